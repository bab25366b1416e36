"""What a scene is made of. Blocks are plain data, and the browser shows their text as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from bayes_app.charts.chart import Chart
from bayes_app.fields import Changes

Block = dict[str, Any] | Chart


def say(text: str, tone: str = "") -> Block:
    """A paragraph. Tones: "result" (announced on change), "note", "small" and "heading"."""
    return {"kind": "say", "text": text, "tone": tone}


def table(
    caption: str, head: Sequence[str], rows: Iterable[Sequence[str]], roles: Sequence[str] = ()
) -> Block:
    """Each row starts with its name, in the colour of its role if it has one."""
    return {"kind": "table", "caption": caption, "head": head, "rows": list(rows), "roles": roles}


def shares(*parts: tuple[str, float, str]) -> Block:
    """One bar split into (label, share, role) parts."""
    return {
        "kind": "shares",
        "parts": [(text, round(share, 4), role) for text, share, role in parts],
    }


def button(
    label: str, changes: Changes, *, on: bool | None = None, help: str = ""
) -> dict[str, Any]:
    return {"label": label, "set": changes, "on": on, "help": help}


def link(label: str, page: str, fields: Mapping[str, str]) -> dict[str, Any]:
    """A button that opens another page."""
    return {"label": label, "page": page, "fields": fields}


def download(label: str) -> dict[str, Any]:
    """A button that saves one of the open panel's files."""
    return {"label": label, "file": label}


def buttons(*each: dict[str, Any], label: str = "", tone: str = "") -> Block:
    return {"kind": "buttons", "buttons": each, "label": label, "tone": tone}


def columns(*stacks: Sequence[Block]) -> Block:
    """Stacks of blocks side by side, or one under another on a narrow screen."""
    return {"kind": "columns", "stacks": stacks}


def charts_in(blocks: Iterable[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        else:
            for stack in block.get("stacks", ()):
                yield from charts_in(stack)
