"""Text to cells."""

import io
import re
from itertools import islice

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

from .report import MAX_COLUMNS, SAMPLE_ROWS, ReadError, Reading, Table, check_rows, quote
from .separators import SEPARATORS, UNSPLIT, guess_separator

MAX_CELLS = 10_000_000
# Among all encodings, a short file of digits is easily taken for an exotic one.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp1251"]
_VECTOR = r"(\s*)(?:[\w.]+ *(?:<-|=) *)?(?:c\(|(?:np\.)?array\(\[|[\[(])([^][()]+)[\])]+"


def read_text(source: bytes | str, reading: Reading, *, fractional: bool, outcomes: bool) -> Table:
    text = source if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise ReadError("This is not a text file or an xlsx workbook. Save it as CSV or xlsx.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _unwrap(text.rstrip("\x1a").rstrip(), outcomes)
    # The start of each line is enough, up to the end of a value.
    sample = islice(re.finditer(r"(\t?\S.{0,2000}[^\s,;]{0,50}).*", text), SAMPLE_ROWS)
    lines = [line[1].strip(" ") for line in sample]
    if not lines:
        raise ReadError("There are no data here. Paste some values or choose another file.")
    guess, doubt = guess_separator(lines, fractional)
    label = "What separates the values on a line?"
    if doubt:
        label = f"{quote(doubt)} can be read with a mark inside a number or between two. {label}"
    separator = reading.ask("separator", label, SEPARATORS, guess, sure=not doubt, minor=True)
    try:
        cells = _split(text, separator, one_line=len(lines) == 1)
    except (pd.errors.ParserError, UnicodeError):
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


def _unwrap(text: str, outcomes: bool) -> str:
    """Drop what comes along when values are copied from code, a console or a chat."""
    text = re.sub(r"```\w*", "", text).rstrip()
    text = re.sub(r'\A"?sep=.*', "", text)  # a line meant for Excel
    if vector := re.fullmatch(_VECTOR, text):
        text = vector[1] + vector[2].replace("'", '"')
    if re.match(r"\s*\[1\] ", text):  # R's printed positions
        text = re.sub(r"\[\d+\] ", "", text)
    if "\n" not in text and (name := re.match(r"[^\d,;\t:=]+[:=] ", text)):
        text = text[name.end() :]
    if outcomes and re.fullmatch(r"(?i)[ht\s]+|\s*[01]{4,}", text):
        text = " ".join(text) if re.search(r"\w\w", text) else text  # "HTTH"
    return text


def _split(text: str, separator: str, one_line: bool) -> pd.DataFrame:
    if separator == ", ":
        text, separator = text.replace(", ", "\t").replace(",\n", "\n"), "\t"
    if separator == " ":
        text = text.replace("\t", " ")
    if separator == "|":
        text = re.sub(r"(?m)^[-:| ]+$", "", text)  # the rule in a Markdown table
    if one_line and text.strip().rstrip(separator).count(separator) > 1:
        # A list may be far longer than a table is wide, so it becomes a column.
        if separator == " ":
            text = re.sub("  +", " ", text)
        parts = text.strip().split('"')
        parts[::2] = [unquoted.replace(separator, "\n") for unquoted in parts[::2]]
        column = _parse('"'.join(parts), UNSPLIT)
        return column.set_axis(np.full(len(column), text.count("\n") + 1))
    return _parse(text, separator)


def _parse(text: str, separator: str) -> pd.DataFrame:
    data = text.encode()
    width = _checked_width(data, separator)
    if b'"' in data or separator == " ":
        # The added row tells pandas the width.
        cells = pd.read_csv(
            io.BytesIO(separator.join("x" * width).encode() + b"\n" + data),
            sep=separator,
            header=None,
            dtype="str",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        ).iloc[1:]
    else:  # Arrow makes no Python object a cell, which saves most of the time and memory
        lines = pc.split_pattern(pa.array([text]), "\n").flatten()
        rows = pc.split_pattern(
            pc.binary_join_element_wise(lines, separator * (width - 1), ""), separator
        )
        cells = pd.DataFrame(
            {at: pd.array(pc.list_element(rows, at), "str") for at in range(width)}
        )
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    return pd.DataFrame({at: cells[at].str.strip() for at in cells})


def _checked_width(data: bytes, separator: str) -> int:
    """The most cells a line can have, found before any memory is spent on them."""
    rows = data.count(b"\n") + 1
    check_rows(rows)
    codes = np.frombuffer(data + b"\n", np.uint8)
    marks = codes == ord(separator)
    if separator == " ":
        marks[1:] &= ~marks[:-1]
    # With all but separators and line ends removed, a line's length is its number of cells.
    width = int(np.diff(np.flatnonzero(codes[marks | (codes == 10)] == 10), prepend=-1).max())
    if width > MAX_COLUMNS or width * rows > MAX_CELLS:
        raise ReadError(
            f"The table has {rows:,} rows and up to {width:,} columns. The limit is "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Keep only the columns you need."
        )
    return width
