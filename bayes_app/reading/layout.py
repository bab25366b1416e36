"""Find the data among titles, headers, blank rows and totals."""

from dataclasses import replace

import pandas as pd

from .cells import counts_up
from .report import ReadError, Reading, Table, name_rows, quote, quote_row, shorten
from .start import ask_start, is_units
from .summaries import without_summaries


def find_table(table: Table, reading: Reading) -> Table:
    filled = table.cells != ""
    cells = table.cells.loc[filled.any(axis=1), filled.any()]
    if cells.empty:
        raise ReadError("There are no data here: every cell is blank.")
    reading.show(cells.rename(columns=lambda position: f"Column {position + 1}"))
    start = ask_start(cells, reading)
    above, body = cells.iloc[:start], cells.iloc[start:]
    body = body.loc[:, (body != "").any()]
    header = _header(above, body)
    if len(header) == 1 and table.separator in (" ", "\t") and _has_row_names(header, body):
        header = header.shift(1, axis=1, fill_value="")
    names = {int(at): shorten(" ".join(header[at])) for at in cells.columns}
    unused = [name for at, name in names.items() if name and at not in body]
    if len(header):
        heading = quote(", ".join(filter(None, names.values())))
        reading.notes.append(f"Read {name_rows(header.index)} as the header: {heading}.")
        reading.notes += [f"The column {quote(name)} has no values." for name in unused]
        if table.separator in (",", " "):
            _refuse_shifted(body, max(at for at in names if names[at]), table.separator)
    if len(title := above.iloc[: start - len(header)]):
        reading.notes.append(f"Skipped {name_rows(title.index)} as a title: {quote_row(title, 0)}.")
    blank = pd.Index(range(body.index[0], body.index[-1])).difference(body.index)
    if len(blank):
        reading.notes.append(f"Skipped blanks in {name_rows(blank)}.")
    labels = {at: name or f"Column {at + 1}" for at, name in names.items() if at in body}
    if len(set(labels.values())) < len(labels):
        labels = {at: f"{name} ({at + 1})" for at, name in labels.items()}
    body = without_summaries(body.rename(columns=labels), reading)
    reading.show(body)
    return replace(table, cells=body, named=len(header) > 0, unfilled=bool(unused))


def _header(above: pd.DataFrame, body: pd.DataFrame) -> pd.DataFrame:
    """The row above the data, or two if the second gives units."""
    filled = above[body.columns].tail(2) != ""
    if body.shape[1] == 1 or above.empty:
        return above.tail(int(filled.tail(1).to_numpy().any()))
    if not filled.iloc[-1, 1:].any():
        return above.head(0)  # a title
    return above.tail(2 if is_units(above.iloc[-1]) else 1)


def _has_row_names(header: pd.DataFrame, body: pd.DataFrame) -> bool:
    """R prints row numbers in a first column that its header leaves out."""
    named = (header.iloc[0] != "").tolist()
    return named == [True] * (body.shape[1] - 1) + [False] and counts_up(body.iloc[:, 0])


def _refuse_shifted(body: pd.DataFrame, last_named: int, separator: str) -> None:
    """A separator inside a cell, or a gap among spaces, moves cells into the wrong columns."""
    shifted = (body[[at for at in body.columns if int(at) > last_named]] != "").any(axis=1)
    if separator == " ":  # a list may end in a short row
        shifted |= (body.iloc[:, -1] == "") & (body.index < body.index[-1])
    if shifted.any():
        raise ReadError(
            f"The cells do not line up with the header in {name_rows(body.index[shifted])}. Name "
            "every column, write NA in gaps, and put quotation marks around any value that holds a "
            f"{'comma' if separator == ',' else 'space'}."
        )
