"""Reading an address. Asking for a field gives its value and puts its control on the page."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, overload

from bayes_app.address import REPEATED
from bayes_app.fields import BadValue, Changes, Choice, Column, Control, Field, Number, Text
from bayes_app.wording import plain
from bayes_core import BayesError


class Refused(Exception):
    """There is no result to show; the form's `problems` say why."""


class Form:
    def __init__(self, texts: Mapping[str, str], moved: str = "") -> None:
        self.texts = dict(texts)
        self.moved = moved  # the slider in the user's hand
        self.asked: dict[str, Field] = {}
        self.problems: dict[str, str] = {}  # by field name; "" where no one field is at fault
        self.tied: list[str] = []  # sliders that can move when another does
        self._layout: list[Field | Control] = []

    @overload
    def __call__(self, field: Number, shown: bool = True) -> float: ...
    @overload
    def __call__(self, field: Choice | Text, shown: bool = True) -> str: ...
    @overload
    def __call__(self, field: Column, shown: bool = True) -> tuple[float, ...]: ...

    def __call__(self, field: Field, shown: bool = True) -> Any:
        """A bad field yields its default, so that the rest of the form can still be laid out."""
        self.asked[field.name] = field
        if isinstance(field, Number) and field.automatic:
            self.tied.append(field.name)
        try:
            if REPEATED in (text := self.text(field)):
                raise BadValue("is given twice in the link, with different values")
            value = field.read(text)
        except BadValue as fault:
            self.blame(field, str(fault))
            value = field.read(field.default or "0" * isinstance(field, Number))
        if shown:
            self._layout.append(field)
        return value

    def text(self, field: Field) -> str:
        text = self.texts.get(field.name, field.default)
        return field.default if not text and getattr(field, "automatic", False) else text

    def peek(self, field: Number) -> float:
        """The value of a field that is laid out elsewhere."""
        return Form(self.texts)(field)

    def optional(self, field: Number, shown: bool = True) -> float | None:
        """A typed box that may be left blank."""
        if self.texts.get(field.name, "").strip():
            return self(field, shown)
        self.asked[field.name] = field
        if shown:
            self._layout.append(replace(field, default=""))
        return None

    def table(self, columns: Sequence[Column], row: str) -> list[tuple[float, ...]]:
        values = [self(column, shown=False) for column in columns]
        self._layout.append({"kind": "table", "label": row, "columns": columns})
        if len({len(each) for each in values}) > 1 and not self.problems:
            short = min(zip(map(len, values), range(len(values)), strict=True))
            self.blame(columns[short[1]], f"in row {short[0] + 1} is blank: enter a number")
        return values

    def ordered(self, small: Number, large: Number, why: str = "") -> tuple[float, float]:
        """Two fields already asked for. A slider pushes its partner along; typing is refused."""
        self.tied += [small.name, large.name]
        if {small.name, large.name} & self.problems.keys():
            return small.read(small.default), large.read(large.default)
        lo, hi = small.read(self.text(small)), large.read(self.text(large))
        if lo <= hi:
            return lo, hi
        if self.moved == large.name:
            self.texts[small.name] = self.text(large)
            return hi, hi
        if self.moved == small.name:
            self.texts[large.name] = self.text(small)
            return lo, lo
        self.blame(small, f"is {plain(lo)}, which is more than {large.label} ({plain(hi)}){why}")
        return hi, hi

    def heading(self, text: str, role: str = "", *buttons: Control) -> None:
        self._layout.append({"kind": "heading", "label": text, "role": role, "buttons": buttons})

    def buttons(self, *buttons: Control, label: str = "") -> None:
        self._layout.append({"kind": "buttons", "label": label, "buttons": buttons})

    def blame(self, field: Field, fault: str) -> None:
        named = field.name in field.label.split() or field.name == field.label.lower()
        label = field.label if named else f"{field.label} ({field.name})"
        self.problems.setdefault(field.name, f"{label} {fault}.")

    @contextmanager
    def blaming(self, field: Field) -> Iterator[None]:
        """Lay the core's refusal at this field's door."""
        try:
            yield
        except BayesError as error:
            self.problems.setdefault(field.name, f"{field.label}: {error}")
            raise Refused from None

    def check(self) -> None:
        if self.problems:
            raise Refused

    def given(self) -> dict[str, str]:
        """The text of each field that was asked for."""
        return {name: self.text(field) for name, field in self.asked.items()}

    def cleared(self, *kept: str) -> Changes:
        """Changes that put back the default of every field but these."""
        return {name: None for name in self.texts if name not in kept}

    def thumb(self, name: str) -> tuple[str, float]:
        """A slider's text, and how far along its track it stands."""
        control = self.asked[name].control(self.text(self.asked[name]))
        return control["text"], control.get("at", 0) / max(len(control.get("stops", ())) - 1, 1)

    def controls(self) -> list[Control]:
        """What was laid out, and any hidden field that is at fault, so that it can be mended."""
        controls = [self._described(item) for item in self._layout]
        shown = {part.get("name") for each in controls for part in each.get("columns", [each])}
        hidden = [self.asked[name] for name in self.problems if name in self.asked.keys() - shown]
        return controls + [self._control(field) for field in hidden]

    def _described(self, item: Field | Control) -> Control:
        if isinstance(item, Field):
            return self._control(item)
        if item["kind"] == "table":
            return item | {"columns": [self._control(column) for column in item["columns"]]}
        return item

    def _control(self, field: Field) -> Control:
        control = field.control(self.text(field).replace(REPEATED, " & "))
        return control | {"bad": field.name in self.problems, "tied": field.name in self.tied}
