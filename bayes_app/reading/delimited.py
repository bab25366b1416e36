"""Text to cells."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

import charset_normalizer
import numpy as np
import pandas as pd

from .cells import NUMBER
from .report import MAX_COLUMNS, SAMPLE_ROWS, ReadError, Reading, Table, quote

MAX_CELLS = 10_000_000
# Among all encodings, a short file of digits is easily taken for an exotic one.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp1251"]
UNSPLIT = "\x1f"
SEPARATORS = {
    "Nothing: each line is one value": UNSPLIT,
    "Commas": ",",
    "Commas followed by a space": ", ",
    "Semicolons": ";",
    "Tabs": "\t",
    "Spaces": " ",
}


def read_text(source: bytes | str, fractional: bool, reading: Reading) -> Table:
    text = source if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise ReadError("This is not a text file or an xlsx workbook. Save it as CSV or xlsx.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    text = re.sub(r"```\w*", "", text)  # comes along when data are copied from a chat
    sample = islice(re.finditer(r"(?m)^.*\S.*", text), SAMPLE_ROWS)
    lines = [line[0][:2000].strip(" ") for line in sample]
    if not lines:
        raise ReadError("There are no data here. Paste some values or choose another file.")
    guess, sure = _guess_separator([re.sub(r'"[^"]*"', "x", line) for line in lines], fractional)
    label = "What separates the values on a line?"
    if not sure:
        example = next(line for line in reversed(lines) if "," in line)
        label = f"In {quote(example)}, a comma may separate values or be part of a number. {label}"
    separator = reading.ask("separator", label, SEPARATORS, guess, sure=sure, minor=True)
    try:
        cells = _split(text, separator, one_line=len(lines) == 1)
    except (pd.errors.ParserError, csv.Error, UnicodeError):
        rows = (row for row, line in enumerate(text.split("\n"), 1) if line.count('"') % 2)
        row = next(rows, None)
        cause = f"Row {row} has a quotation mark that is never closed." if row else ""
        raise ReadError(f"The text cannot be split into values. {cause}".strip()) from None
    return Table(cells, separator, pasted=isinstance(source, str))


def _decode(data: bytes) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise ReadError("This file cannot be read as text. Save it as CSV UTF-8 or xlsx.")
    return str(match)


def _guess_separator(lines: list[str], fractional: bool) -> tuple[str, bool]:
    """The likeliest separator, and whether it is safe to use without asking."""
    lines = [line for line in lines if not line.startswith("sep=")] or lines

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in lines) >= len(lines)

    def numbers(line: str, separator: str | None) -> bool:
        parts = line.rstrip(",").split(separator)
        return len(parts) > 1 and all(re.fullmatch(NUMBER, part) for part in parts)

    def spaced(line: str) -> bool:  # "H T T" and "H 3", but not the label "not cured"
        words = line.split()
        values = len(set(words)) < len(words) or any(re.fullmatch(NUMBER, w) for w in words)
        return len(words) > 1 and (values or len(lines) == 1)

    for separator in ("\t", ";"):
        if most(re.compile(separator).search):
            return separator, True
    if most(lambda line: numbers(line, None)):
        return " ", True
    if not most(lambda line: "," in line):
        return " " if most(spaced) else UNSPLIT, True
    if most(lambda line: numbers(line, ", ") and re.search(r"\d,\d", line)):
        return ", ", False
    with_digits = [line for line in lines if re.search(r",\d", line)]
    if with_digits and 2 * sum(bool(re.fullmatch(NUMBER, x)) for x in with_digits) > len(
        with_digits
    ):
        first = next(i for i, line in enumerate(lines) if re.fullmatch(NUMBER, line))
        if first:  # the header shows how many columns there are
            header = lines[first - 1]
            return ("," if "," in header else UNSPLIT), "," in header or fractional
        thousands = all(re.fullmatch(r"\d{1,3}(,\d{3})*", line) for line in lines)
        return (UNSPLIT, False) if fractional or thousands else (",", True)
    return ",", True


def _split(text: str, separator: str, one_line: bool) -> pd.DataFrame:
    if separator == ", ":
        text, separator = text.replace(", ", "\t").replace(",\n", "\n"), "\t"
    if separator == " ":
        text = text.replace("\t", " ")
    if one_line:  # may be far longer than a table is wide
        line = text.strip().removeprefix("c(").strip("[]()").rstrip(separator)
        values = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        if len(values) > 2:
            row = text.count("\n") + 1
            column = pd.Series(values, index=np.full(len(values), row), dtype="str")
            return column.str.strip().to_frame(0)
    data = text.encode()
    codes = np.frombuffer(data + b"\n", np.uint8)
    marks = codes == ord(separator)
    if separator == " ":
        marks[1:] &= ~marks[:-1]
    # With all but separators and line ends removed, a line's length is its number of cells.
    widths = np.diff(np.flatnonzero(codes[marks | (codes == 10)] == 10), prepend=-1)
    width = int(widths.max())
    if width > MAX_COLUMNS or width * len(widths) > MAX_CELLS:
        raise ReadError(
            f"The table has {len(widths):,} rows and up to {width:,} columns. The limit is "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Keep only the columns you need."
        )
    # The added row 0 tells pandas the width, and makes the index the user's row numbers.
    cells = pd.read_csv(
        io.BytesIO(separator.join("x" * width).encode() + b"\n" + data),
        sep=separator,
        header=None,
        dtype="str",
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
    )
    return pd.DataFrame({name: cells[name].str.strip() for name in cells}).iloc[1:]
