"""Guess what separates the values on a line."""

import re
from collections.abc import Callable

from .cells import MEASURE, NUMBER

UNSPLIT = "\x1f"
SEPARATORS = {
    "Nothing: each line is one value": UNSPLIT,
    "Commas": ",",
    "Commas followed by a space": ", ",
    "Semicolons": ";",
    "Tabs": "\t",
    "Spaces": " ",
    "Vertical bars": "|",
}
_is_number = re.compile(NUMBER).fullmatch


def guess_separator(lines: list[str], fractional: bool) -> tuple[str, str | None]:
    """The likeliest separator and, if it is in doubt, a line that reads two ways."""
    lines = [re.sub(r'"[^"]*"', "x", line) for line in lines]

    def most(test: Callable[[str], object]) -> bool:
        # In a short file, titles may outnumber the data.
        parts = (lines, lines[min(len(lines) // 2, max(0, len(lines) - 2)) :])
        return any(2 * sum(bool(test(line)) for line in part) >= len(part) for part in parts)

    lists = [line for line in lines if _is_list(line, None)]
    for separator in ("\t", ";", "|"):
        if most(re.compile(re.escape(separator)).search):
            return separator, None
    if len(lines) > 1 and lists and all(map(_is_number, lists)):  # "1 234"
        return (" " if re.match(r"\d{3} ", lists[0]) else UNSPLIT), lists[0]
    if most(lambda line: _is_list(line, None)):
        return " ", None
    if most(lambda line: _is_list(line, ", ") and re.search(r"\d,\d", line)):
        return ", ", next(line for line in lines if re.search(r"\d,\d", line))
    if most(lambda line: "," in line):
        return _guess_comma(lines, fractional)
    return (" " if most(lambda line: _is_spaced(line, len(lines) == 1)) else UNSPLIT), None


def _is_list(line: str, separator: str | None) -> bool:
    parts = line.rstrip(",").split(separator)
    return len(parts) > 1 and all(_is_number(part) and not part.endswith(",") for part in parts)


def _is_spaced(line: str, alone: bool) -> bool:
    """True of "H T T" and "H 3", but not of the label "not cured" or of "170 cm"."""
    words = line.split()
    values = alone or len(set(words)) < len(words) or any(map(_is_number, words))
    return len(words) > 1 and values and not re.fullmatch(MEASURE, line)


def _guess_comma(lines: list[str], fractional: bool) -> tuple[str, str | None]:
    before_digits = [line for line in lines if re.search(r",\d", line)]
    numbers = list(filter(_is_number, before_digits))
    if 2 * len(numbers) <= len(before_digits):
        return ",", None
    example = max(numbers, key=lambda line: line.count(","))
    first = next(at for at, line in enumerate(lines) if _is_number(line))
    if first and "," in lines[first - 1]:  # the header shows how many columns there are
        return ",", None
    if example.count(",") > 1:  # "170,165,180"
        return ",", example
    if first:
        return UNSPLIT, None if fractional else example
    thousands = all(re.fullmatch(r"\d{1,3}(,\d{3})*", line) for line in lines)
    return (UNSPLIT, example) if fractional or thousands else (",", None)
