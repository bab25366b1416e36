"""A sheet of an xlsx workbook to cells."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError

from .report import MAX_BYTES, MAX_COLUMNS, SIZE_LIMIT, ReadError, Reading, Table

MAX_SHEET_CELLS = 2_000_000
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
    sheet = next(iter(sheets.values()))
    if len(sheets) > 1:
        sheet = reading.ask("sheet", "Which sheet holds the data?", sheets, sheet)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    text = [[_as_text(cell) for cell in row] for row in rows]
    return Table(pd.DataFrame(text, index=range(1, len(rows) + 1), dtype="str"))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 must not look like a thousand written with a point.
        return text + "0" if text[-4:-3] == "." else text
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _checked_copy(data: bytes) -> io.BytesIO:
    """The XML parts, once measured: calamine allocates a sheet's whole rectangle at once."""
    copy, cells = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as checked:
        if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
            raise ReadError(
                f"Unpacked, this workbook is larger than {SIZE_LIMIT}. Save the sheet as CSV."
            )
        for part in packed.infolist():
            with packed.open(part) as stream:
                xml, extent = stream.read(part.file_size), _Extent()
            parser = expat.ParserCreate()
            parser.StartElementHandler = extent.visit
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
    copy.seek(0)
    return copy


class _Extent:
    """How far the cells with values reach. The extent a sheet declares is often wrong."""

    rows = columns = _row = _column = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._column += 1
            if address := re.fullmatch(r"\$?([A-Z]+)\$?(\d+)", attributes.get("r", "").upper()):
                self._row, self._column = int(address[2]), 0
                for letter in address[1][:4]:
                    self._column = 26 * self._column + ord(letter) - ord("A") + 1
        elif tag in ("v", "is"):
            self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)
