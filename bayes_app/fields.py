"""A parameter is declared once, here; its control, address field and messages all follow."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bayes_app.sliders import Track, stops_at
from bayes_app.wording import exact, listed, plain, quoted
from bayes_core.errors import LARGEST, MAX_COUNT, SMALLEST

Control = dict[str, Any]
Changes = Mapping[str, str | None]  # None removes a field

MAX_NUMBER_LENGTH = 40
CELL_COMMA = "，"  # stands for a comma typed inside a table's cell
_DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE] ?[+-]?[0-9]{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL}) *(?:(%)|/ *({_DECIMAL}))?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")


class BadValue(ValueError):
    """The text is no value of the field; the message finishes a sentence that names it."""


def read_number(text: str, whole: bool = False) -> float:
    """A number as people type it.

    >>> [read_number(text) for text in ("1/4", "95%", "0,5", "−2e3", "1,234.5")]
    [0.25, 0.95, 0.5, -2000.0, 1234.5]
    """
    typed = text.strip().replace("−", "-").replace(CELL_COMMA, ",")
    if not typed:
        raise BadValue("is blank: enter a number")
    if len(typed) > MAX_NUMBER_LENGTH:
        raise BadValue(f"is longer than {MAX_NUMBER_LENGTH} characters")
    if "," in typed:
        grouped = _GROUPED.fullmatch(typed)
        if grouped and not whole and typed.count(",") == 1 and "." not in typed:
            forms = f"{typed.replace(',', '')} or {typed.replace(',', '.')}"
            raise BadValue(f"is {quoted(typed)}, which could mean {forms}: type one of those")
        typed = typed.replace(",", "" if grouped else ".")
    if not (parts := _NUMBER.fullmatch(typed)):
        raise BadValue(f"must be a number, not {quoted(text.replace(CELL_COMMA, ','))}")
    # A link turns the + of 1e+5 into a space.
    top = float(parts[1].replace(" ", ""))
    bottom = float(parts[3].replace(" ", "")) if parts[3] else 100 if parts[2] else 1
    if not bottom:
        raise BadValue("divides by zero")
    value = top / bottom + 0.0
    if not abs(value) <= LARGEST:
        raise BadValue(f"is too large: the limit is {LARGEST:g}")
    if abs(value) < SMALLEST and re.match(r"[^eE]*[1-9]", parts[1]):
        raise BadValue(f"is too near 0: the limit is {SMALLEST:g}")
    return value


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    default: str
    help: str = ""

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def control(self, text: str) -> Control:
        kind = type(self).__name__.lower()
        return {
            "kind": kind,
            "name": self.name,
            "label": self.label,
            "help": self.help,
            "text": text,
        }


@dataclass(frozen=True)
class Number(Field):
    track: Track | None = None  # None: a typed box alone
    lo: float = -LARGEST
    hi: float = LARGEST
    open: bool = False  # whether lo and hi themselves are ruled out
    whole: bool = False
    infinite: bool = False  # whether "inf" is a value
    automatic: bool = False  # whether the default follows other fields, and a blank restores it
    playable: bool = False

    def read(self, text: str) -> float:
        if self.infinite and text.strip().lower().replace("−", "-").lstrip("+-") in ("inf", "∞"):
            value = -math.inf if text.strip()[0] in "-−" else math.inf
            if value > 0 or self.lo == -LARGEST:
                return value
        value = read_number(text, self.whole)
        hi = min(self.hi, MAX_COUNT) if self.whole else self.hi
        if self.whole and value % 1:
            rule = "be a whole number"
        elif self.lo < value < hi or (not self.open and self.lo <= value <= hi):
            return value
        elif self.open and hi <= 1:
            rule = f"lie strictly between {plain(self.lo)} and {plain(hi)}"
        elif value <= self.lo:
            rule = f"be above {plain(self.lo)}" if self.open else f"be {plain(self.lo)} or more"
        else:
            rule = f"be {'below' if self.open else 'at most'} {hi:,.12g}"
        raise BadValue(f"must {rule}, but it is {text.strip()}")

    def control(self, text: str) -> Control:
        control = super().control(text)
        if self.track is None:
            return control
        try:
            value = self.read(text)
        except BadValue:
            value = self.read(self.default)
        margin = SMALLEST if self.open else 0
        hi = (
            math.nextafter(self.hi, 0)
            if self.open
            else min(self.hi, MAX_COUNT if self.whole else LARGEST)
        )
        stops, at = stops_at(self.track, value, self.whole, self.lo + margin, hi)
        return control | {"kind": "slider", "stops": stops, "at": at, "playable": self.playable}


@dataclass(frozen=True)
class Choice(Field):
    options: Mapping[str, str] = field(default_factory=dict)  # address text: label
    also: Mapping[str, Changes] = field(default_factory=dict)  # what else an option changes

    def read(self, text: str) -> str:
        if text not in self.options:
            raise BadValue(f"must be {listed(self.options, 'or')}, not {quoted(text)}")
        return text

    def control(self, text: str) -> Control:
        options = [
            {"text": key, "label": label, "set": {**self.also.get(key, {}), self.name: key}}
            for key, label in self.options.items()
        ]
        return super().control(text) | {"options": options}


@dataclass(frozen=True)
class Text(Field):
    longest: int = 80

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise BadValue(f"is longer than {self.longest} characters")
        if not " ".join(text.split()).isprintable():
            raise BadValue("holds a character that cannot be printed")
        return " ".join(text.split())


@dataclass(frozen=True)
class Column(Field):
    """Numbers separated by commas, each valid for `cell`."""

    cell: Number = Number("", "", "0")
    longest: int = 1000

    def read(self, text: str) -> tuple[float, ...]:
        cells = text.split(",") if text else []
        if len(cells) > self.longest:
            raise BadValue(f"has {len(cells):,} rows, and the limit is {self.longest:,}")
        values = []
        for row, cell in enumerate(cells, start=1):
            try:
                values.append(self.cell.read(cell))
            except BadValue as fault:
                raise BadValue(f"in row {row} {fault}") from None
        return tuple(values)


@dataclass(frozen=True)
class Drawing(Column):
    """Heights from 0 to 100 at even steps, which the chart's pen edits."""

    cell: Number = Number("", "", "0", lo=0, hi=100)
    longest: int = 101


def joined(values: Iterable[float]) -> str:
    return ",".join(plain(value) for value in values)


def written(values: Mapping[str, Any]) -> dict[str, str]:
    """Numbers, lists of numbers and text, as fields."""
    return {
        name: v if isinstance(v, str) else joined(v) if isinstance(v, list) else exact(v)
        for name, v in values.items()
    }
