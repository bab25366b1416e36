"""Find the data among titles, headers, blank rows and totals."""

import re
from dataclasses import replace

import pandas as pd

from .cells import LABEL_PAIRS, fold_labels, is_missing, is_number
from .report import SAMPLE_ROWS, ReadError, Reading, Table, name_rows, quote, shorten

_TOTAL = r"(?:grand |sub)?total[es]?|sum|summe|gesamt|totaal"
_SUMMARY = rf"(?:{_TOTAL}|mean|average|sd) ?:?"
_LABEL_HEADER = r"(?:outcome|result|response|answer|toss|flip|coin|status|value|label|data)e?s?"
_DAMAGED_NUMBER = r"[-+−~<>=$€£.,\s]*(?:\d|inf(?:inity)?$|∞)|#[a-z/0]+[!?]"
KEEP_OR_SKIP = {"Leave it out": True, "Keep it as data": False}


def find_table(table: Table, reading: Reading) -> Table:
    filled = table.cells != ""
    cells = table.cells.loc[filled.any(axis=1), filled.any()]
    if cells.empty:
        raise ReadError("There are no data here: every cell is blank.")
    reading.show(cells.rename(columns=lambda position: f"Column {position + 1}"))
    start = _ask_start(cells, reading)
    above, body = cells.iloc[:start], cells.iloc[start:]
    body = body.loc[:, (body != "").any()]
    header = _header(above, body)
    names = {int(at): shorten(" ".join(header[at])) for at in cells.columns}
    if len(header):
        heading = quote(", ".join(filter(None, names.values())))
        reading.notes.append(f"Read {name_rows(header.index)} as the header: {heading}.")
        unused = [name for at, name in names.items() if name and at not in body]
        reading.notes += [f"The column {quote(name)} has no values." for name in unused]
        if table.separator == ",":
            _refuse_overflow(body, max(position for position in names if names[position]))
    if len(title := above.iloc[: start - len(header)]):
        reading.notes.append(f"Skipped {name_rows(title.index)} as a title: {_text(title, 0)}.")
    blank = table.cells.index[~filled.any(axis=1)]
    if len(blank := blank[(blank >= body.index[0]) & (blank <= body.index[-1])]):
        reading.notes.append(f"Skipped blanks in {name_rows(blank)}.")
    labels = {at: name or f"Column {at + 1}" for at, name in names.items() if at in body}
    if len(set(labels.values())) < len(labels):
        labels = {at: f"{name} ({at + 1})" for at, name in labels.items()}
    body = _without_summaries(body.rename(columns=labels), reading)
    reading.show(body)
    return replace(table, cells=body, named=len(header) > 0)


def _text(cells: pd.DataFrame, position: int) -> str:
    return quote(" | ".join(filter(None, cells.iloc[position])))


def _ask_start(cells: pd.DataFrame, reading: Reading) -> int:
    sample = cells.head(SAMPLE_ROWS)
    numbers, missing = sample.apply(is_number), sample.apply(is_missing)
    numeric = 3 * numbers.sum() >= max(1, (~missing).any(axis=1).sum())
    if numeric.any():
        words = ~(numbers | missing).loc[:, numeric]
        start, sure = _start_of_numbers(sample.loc[:, numeric], numbers.loc[:, numeric], words)
    else:
        counts = (~missing).sum()
        well_filled = sample.loc[:, 2 * counts >= counts.max()]
        start, sure = _start_of_labels(cells[well_filled.nunique().idxmin()])
    label = "Where do the data start?"
    if not (sure := sure and (start == 0 or cells.index[start - 1] < cells.index[start])):
        row = cells.index[start - 1]
        label = f"In row {row}, {_text(cells, start - 1)} may be a header or a value. {label}"
    options: dict[str, int] = {}
    for at in range(min(len(cells), start + 10)):
        place = f"Row {cells.index[at]}" if cells.index.is_unique else f"Value {at + 1}"
        options[f"{place}: {_text(cells, at)}"] = at
    return reading.ask("start", label, options, start, sure=sure, minor=True)


def _start_of_numbers(
    sample: pd.DataFrame, numbers: pd.DataFrame, words: pd.DataFrame
) -> tuple[int, bool]:
    """The data start after the last row of words that precedes a clean row of numbers."""
    has_number, has_word = numbers.any(axis=1).to_numpy(), words.any(axis=1).to_numpy()
    clean = has_number & ~has_word
    first = int(clean.argmax() if clean.any() else has_number.argmax())
    wordy = [at for at in range(first) if has_word[at] and not has_number[at]]
    if not wordy:
        return 0, True
    last = wordy[-1]
    pattern = _DAMAGED_NUMBER
    if last - 1 in wordy and sample.index[last] - sample.index[last - 1] <= 1:
        pattern += r"|.*\b\d"  # "about 5", below what may be the real header
    return last + 1, not all(re.match(pattern, cell.lower()) for cell in sample.iloc[last] if cell)


def _start_of_labels(column: pd.Series) -> tuple[int, bool]:
    """Labels repeat, and a header does not."""
    labels = fold_labels(column).reset_index(drop=True)
    labels = labels[~is_missing(labels)]
    head = labels.head(SAMPLE_ROWS)
    data = (labels.duplicated(keep=False).head(SAMPLE_ROWS) | is_number(head)).to_numpy()
    first, sure = int(data.argmax()) if data.any() else min(len(head) - 1, 2), True
    if first > 0 and labels.iloc[first:].nunique() == 1:
        above, below = head.iloc[first - 1], head.iloc[first]
        if {above, below} in map(set, LABEL_PAIRS) or not column.index.is_unique:
            first -= 1
        else:
            sure = bool(re.fullmatch(_LABEL_HEADER, above))
    return (int(head.index[first - 1]) + 1 if first > 0 else 0), sure


def _header(above: pd.DataFrame, body: pd.DataFrame) -> pd.DataFrame:
    """The row above the data, or two if both are full, as with a row of units."""
    filled = above[body.columns].tail(2) != ""
    if body.shape[1] == 1 or above.empty:
        return above.tail(int(filled.tail(1).to_numpy().any()))
    if not filled.iloc[-1, 1:].any():
        return above.head(0)  # a title
    adjacent = len(above) > 1 and above.index[-1] - above.index[-2] == 1
    return above.tail(2 if adjacent and filled.iloc[0].all() else 1)


def _refuse_overflow(body: pd.DataFrame, last_named: int) -> None:
    """A comma inside a cell shifts the rest of its row into the wrong columns."""
    overflows = (body[[at for at in body.columns if int(at) > last_named]] != "").any(axis=1)
    if 0 < overflows.sum() < len(body):
        raise ReadError(
            f"There are more cells than the header has names in {name_rows(body.index[overflows])}."
            " Put quotation marks around any value that holds a comma, or name every column."
        )


def _without_summaries(body: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    marked: pd.Series = body.apply(lambda column: column.str.fullmatch(_SUMMARY, case=False)).any(
        axis=1
    )
    if not marked.any() or marked.all():
        return body
    rows, where = body[marked], name_rows(body.index[marked])
    final_total = not marked.iloc[:-1].any() and rows.iloc[0].str.match(_TOTAL, case=False).any()
    label = f"{_text(rows, 0)} looks like a summary of the data ({where}). Leave it out?"
    sure = bool(final_total) and body.index.is_unique
    if not reading.ask("summary", label, KEEP_OR_SKIP, True, sure=sure):
        return body
    reading.notes.append(f"Skipped {where} as a summary of the other rows.")
    return body[~marked]
