"""The address holds all of a page's state. This module reads it, and says what it cannot use."""

import re
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import urlencode

from bayes_app.wording import listed, quoted

MAX_ADDRESS = 24_000  # characters of names and values
_NOT_OURS = re.compile(r"embed(_options)?|utm_\w+|\w*clid", re.IGNORECASE)
REPEATED = "\x01"  # joins the values of a field that an address gives twice


def from_pairs(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Leaves out what Streamlit, mail and social sites add to a link."""
    texts: dict[str, str] = {}
    for name, text in pairs:
        if name and not _NOT_OURS.fullmatch(name):
            text = text.encode(errors="replace").decode()
            same = texts.get(name, text) == text
            texts[name.encode(errors="replace").decode()] = (
                text if same else f"{texts[name]}{REPEATED}{text}"
            )
    return texts


def to_query(texts: Mapping[str, str]) -> str:
    """The last character is never one that mail and chat programs drop from a link."""
    query = urlencode(texts, safe=",/")
    return re.sub(r"[.,_~-]$", lambda end: f"%{ord(end[0]):02X}", query)


def too_long(texts: Mapping[str, str]) -> str:
    size = sum(len(name) + len(text) for name, text in texts.items())
    if size <= MAX_ADDRESS:
        return ""
    return f"The settings take {size:,} characters, and an address holds {MAX_ADDRESS:,} at most."


def garbled(unknown: Iterable[str], known: Collection[str]) -> list[str]:
    """Messages for names such as "amp;b" or "N", which were surely meant for a field of ours."""
    return [
        f"The link is damaged: it has a field {quoted(name)} where {meant} was probably meant."
        for name in unknown
        for meant in [word for word in re.findall(r"[a-z_0-9]+", name.lower()) if word in known][:1]
    ][:3]


def ignored(unknown: Collection[str]) -> str:
    if not unknown:
        return ""
    names = listed(quoted(name) for name in list(unknown)[:5])
    return f"The link sets {names}, which this page does not use."
