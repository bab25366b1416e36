"""A sheet of an xlsx workbook to cells."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from xml.parsers import expat

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError

from .report import MAX_BYTES, MAX_COLUMNS, SIZE_LIMIT, ReadError, Reading, Table

MAX_SHEET_CELLS = 2_000_000
_ADDRESS = re.compile(r"\$?([A-Z]+)\$?(\d+)")
_TOO_LARGE = f"Unpacked, this workbook is larger than {SIZE_LIMIT}. Save the sheet as CSV."
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_workbook(data: bytes, reading: Reading) -> Table:
    try:
        book = CalamineWorkbook.from_filelike(_checked_copy(data))
        sheets = {
            name: sheet
            for name in book.sheet_names
            if (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).start is not None
        }
    except ReadError:
        raise
    except _DAMAGE:
        raise ReadError(
            "This workbook cannot be opened. It may be damaged, have a password or be in another "
            "format, such as xls or ods. Save it again as xlsx or CSV."
        ) from None
    if not sheets:
        raise ReadError("There are no data in this workbook. Choose another file.")
    sheet = max(sheets.values(), key=lambda sheet: sheet.height * sheet.width)
    if len(sheets) > 1:
        sheet = reading.ask("sheet", "Which sheet holds the data?", sheets, sheet)
    # Row by row, so that the blank rows above a far cell cost no memory.
    numbers, text = [], []
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            numbers.append(number)
            text.append(tuple(map(_as_text, row)))
    return Table(pd.DataFrame(text, index=numbers, dtype="str"))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 must not look like a thousand written with a point.
        return text + "0" if text[-4:-3] == "." else text
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _checked_copy(data: bytes) -> io.BytesIO:
    """The XML parts, once measured: calamine allocates a sheet's whole rectangle at once."""
    copy, cells, text = io.BytesIO(), 0, _SharedText()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as checked:
        if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
            raise ReadError(_TOO_LARGE)
        for part in packed.infolist():
            with packed.open(part) as stream:
                xml, extent = stream.read(part.file_size), _Extent(text)
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.CharacterDataHandler = extent.visit, extent.read
            parser.buffer_text = True
            try:
                parser.Parse(xml, True)
            except expat.ExpatError:
                continue  # pictures and the like
            cells += extent.rows * extent.columns
            if cells > MAX_SHEET_CELLS or extent.columns > MAX_COLUMNS:
                raise ReadError(
                    f"A sheet reaches row {extent.rows:,} and column {extent.columns:,}. The limit "
                    f"is {MAX_COLUMNS:,} columns, and {MAX_SHEET_CELLS:,} cells in the workbook, "
                    "blank ones included. Copy the data alone to a new workbook."
                )
            checked.writestr(part.filename, xml)
    if text.size() > MAX_BYTES:
        raise ReadError(_TOO_LARGE)
    copy.seek(0)
    return copy


class _SharedText:
    """A workbook stores a repeated text once, and calamine copies it into every cell."""

    def __init__(self) -> None:
        self.lengths: list[int] = []
        self.uses: Counter[int] = Counter()

    def size(self) -> int:
        return sum(length * self.uses[at] for at, length in enumerate(self.lengths))


class _Extent:
    """How far the cells with values reach. The extent a sheet declares is often wrong."""

    def __init__(self, text: _SharedText) -> None:
        self.rows = self.columns = self._row = self._column = 0
        self._text, self._within = text, ""

    def read(self, characters: str) -> None:
        if self._within == "si":
            self._text.lengths[-1] += len(characters)
        elif self._within == "s" and characters.strip().isdecimal():
            self._text.uses[int(characters)] += 1

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._column, self._within = self._column + 1, attributes.get("t", "")
            if address := _ADDRESS.fullmatch(attributes.get("r", "").upper()):
                self._row, self._column = int(address[2]), 0
                for letter in address[1][:4]:
                    self._column = 26 * self._column + ord(letter) - ord("A") + 1
        elif tag in ("v", "is"):
            self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)
        elif tag == "si":
            self._within = tag
            self._text.lengths.append(0)
