"""Find the first row of data, and ask wherever a header could as well be a value."""

import re
from difflib import get_close_matches

import pandas as pd

from .cells import LABEL_PAIRS, fold_labels, is_measure, is_missing, is_number
from .report import SAMPLE_ROWS, Reading, quote_row

_LABEL_HEADER = r"(?:outcome|result|response|answer|toss|flip|coin|status|value|label|data)e?s?"
_DAMAGED_NUMBER = r"[-+−~<>=$€£(.,\s]*(?:\d|inf(?:inity)?$|∞)|#[a-z/0]+[!?]|[lio][\d.,]+$"
_NON_ANSWER = (
    r"absent|missing|unknown|none|n\.?[ad]\.?|tbd|error|maybe|unsure|refused|zero|one|two|"
    r"not \w+|no (?:data|answer|response)"
)


def ask_start(cells: pd.DataFrame, reading: Reading) -> int:
    sample = cells.head(SAMPLE_ROWS)
    numbers, missing = sample.apply(is_measure), sample.apply(is_missing)
    numeric = 3 * numbers.sum() >= max(1, (~missing).any(axis=1).sum())
    if numeric.any():
        words = ~(numbers | missing).loc[:, numeric]
        start, sure = _start_of_numbers(sample.loc[:, numeric], numbers.loc[:, numeric], words)
    else:
        counts = (~missing).sum()
        well_filled = sample.loc[:, 2 * counts >= counts.max()]
        name = min(well_filled.items(), key=lambda item: _unlike_outcomes(item[1]))[0]
        start, sure = _start_of_labels(cells[name])
    if start and sure:
        # Different words over several columns of numbers are no slip: they are a header.
        names = set(sample.iloc[start - 1][numeric]) - {""}
        sure = len(names) > 1 or not _doubtful_header(sample.iloc[:start], sample.iloc[start:])
    label = "Where do the data start?"
    if not (sure := sure and (start == 0 or cells.index[start - 1] < cells.index[start])):
        row = cells.index[start - 1]
        label = f"In row {row}, {quote_row(cells, start - 1)} may be a header or a value. {label}"
    options: dict[str, int] = {}
    for at in range(min(len(cells), start + 10)):
        place = f"Row {cells.index[at]}" if cells.index.is_unique else f"Value {at + 1}"
        options[f"{place}: {quote_row(cells, at)}"] = at
    return reading.ask("start", label, options, start, sure=sure, minor=True)


def is_units(row: pd.Series) -> bool:
    return bool(row.str.fullmatch(r"(?:[(\[].*[)\]])?").all())


def _doubtful_header(above: pd.DataFrame, body: pd.DataFrame) -> bool:
    """Whether the row taken for a header may be the first row of data, with a slip in it."""
    used = above.loc[:, (body != "").any()]
    last = used.iloc[-1]
    if last.str.fullmatch(_NON_ANSWER, case=False).any():
        return True
    if len(above) < 2 or above.index[-1] - above.index[-2] > 1:
        return False
    # Then the row before it is the real header: it fills every column and is no sentence.
    before = used.iloc[-2]
    title = len(before) == 1 and re.search(r"[\s#:]", " ".join(above.iloc[-2]).strip())
    return bool((before != "").all() and not (is_units(last) or title))


def _start_of_numbers(
    sample: pd.DataFrame, numbers: pd.DataFrame, words: pd.DataFrame
) -> tuple[int, bool]:
    """The data start after the last row of words that precedes a clean row of numbers."""
    has_number, has_word = numbers.any(axis=1).to_numpy(), words.any(axis=1).to_numpy()
    clean = has_number & ~has_word
    first = int(clean.argmax() if clean.any() else has_number.argmax())
    wordy = [at for at in range(first) if has_word[at] and not has_number[at]]
    if not wordy:
        # Above a blank row and a header, numbers may be part of a title, such as "Year | 2023".
        for at in range(first + 1, min(len(sample) - 1, 10)):
            apart = sample.index[at] - sample.index[at - 1] > 1
            if apart and words.iloc[at].all() and clean[at + 1]:
                return at + 1, False
        return (1, False) if _has_number_as_header(sample) else (0, True)
    last = wordy[-1]
    pattern = _DAMAGED_NUMBER
    if last - 1 in wordy and sample.index[last] - sample.index[last - 1] <= 1:
        pattern += r"|.*\b\d"  # "about 5", below what may be the real header
    return last + 1, not all(re.match(pattern, cell.lower()) for cell in sample.iloc[last] if cell)


def _has_number_as_header(sample: pd.DataFrame) -> bool:
    """Whether a year, or the 0 that pandas writes, stands above values far from it."""
    column = sample.iloc[:, -1]
    values = pd.to_numeric(column.str.replace(",", "."), errors="coerce").iloc[1:]
    pattern = r"(?:19|20)\d\d" + "|0" * bool((values % 1 > 0).any())
    if len(values) < 2 or not sample.index.is_unique or not re.fullmatch(pattern, column.iloc[0]):
        return False
    return bool((values - int(column.iloc[0])).abs().min() > values.max() - values.min())


def _start_of_labels(column: pd.Series) -> tuple[int, bool]:
    """Labels repeat, and a header does not."""
    labels = fold_labels(column).reset_index(drop=True)
    labels = labels[~is_missing(labels)]
    head = labels.head(SAMPLE_ROWS)
    repeated = labels.duplicated(keep=False).head(SAMPLE_ROWS)
    data = (repeated | is_number(head) | _is_known_label(head)).to_numpy()
    first, sure = int(data.argmax()) if data.any() else min(len(head) - 1, 2), True
    if first > 0 and labels.iloc[first:].nunique() == 1:
        above = head.iloc[first - 1]
        if not column.index.is_unique:
            first -= 1
        else:
            sure = bool(re.fullmatch(_LABEL_HEADER, above) or is_number(head).iloc[first])
    elif first > 0 and not is_number(head.iloc[first:]).any():
        above, below = head.iloc[first - 1], list(head.iloc[first:].unique())
        slip = get_close_matches(above, below) or any(label.startswith(above) for label in below)
        sure = not slip  # "yse" or "y" above "yes"
    return (int(head.index[first - 1]) + 1 if first > 0 else 0), sure


def _unlike_outcomes(column: pd.Series) -> tuple[bool, bool, int]:
    return not _is_known_label(column).any(), column.iloc[1:].nunique() < 2, column.nunique()


def _is_known_label(column: pd.Series) -> pd.Series:
    """Cells such as "yes", where the column holds "no" too."""
    folded = column.str.lower()
    present = set(folded)
    return folded.isin([label for pair in LABEL_PAIRS if set(pair) <= present for label in pair])
