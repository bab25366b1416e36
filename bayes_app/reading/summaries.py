"""Rows that summarise the data, such as a total or a mean, and are no part of them."""

import numpy as np
import pandas as pd

from .report import Reading, name_rows, quote_row

_TOTAL = r"(?:grand |sub)?total[es]?|sum|summe|gesamt|totaal|all"
_STATISTIC = (
    r"mean|average|avg|median|mode|min(?:imum)?|max(?:imum)?|range|var(?:iance)?|count|"
    r"s\.?d|st(?:d|andard)?\.? ?(?:dev(?:iation)?)?|mittelwert|moyenne|media|points possible"
)
_SUMMARY = rf"(?:{_TOTAL}|{_STATISTIC})(?: ?\(.*\)| (?:of|for) .*)?[ .:=]*"
_KEEP_OR_SKIP = {"Leave it out": True, "Keep it as data": False}


def without_summaries(body: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Leave out rows that are labelled as summaries."""
    marked = np.zeros(len(body), bool)
    for name in body:
        # Matching only the distinct words is far quicker than matching every cell.
        words = body[name][body[name] >= "A"].drop_duplicates()
        if len(found := words[words.str.fullmatch(_SUMMARY, case=False)]):
            marked |= body[name].isin(found).to_numpy()
    if not marked.any() or marked.all():
        return body
    rows, where = body[marked], name_rows(body.index[marked])
    total = rows.iloc[0].str.match(rf"(?:{_TOTAL})\b", case=False).any()
    final_total = total and not marked[:-1].any()
    label = f"{quote_row(rows, 0)} looks like a summary of the data ({where}). Leave it out?"
    # Below a single row, as in "heads 3" and "total 10", a total adds up something else.
    sure = bool(final_total) and body.index.is_unique and len(body) > 2
    if not reading.ask("summary", label, _KEEP_OR_SKIP, True, sure=sure):
        return body
    reading.notes.append(f"Skipped {where} as a summary of the other rows.")
    return body.iloc[np.flatnonzero(~marked)]


def without_bare_summary(rows: pd.DataFrame, paired: bool, reading: Reading) -> pd.DataFrame:
    """Ask about last rows that begin with the sum or mean of the rest, as a formula leaves them."""
    numbers = (rows if paired else rows[["value"]]).to_numpy()
    for at in range(max(3, len(rows) - 3), len(rows) if rows.index.is_unique else 0):
        last, rest = numbers[at], numbers[:at]
        apart = rows.index[at] - rows.index[at - 1] > 1
        # Small whole numbers are a sum or a mean too easily by chance.
        total = (apart or last.max() >= 10) and np.allclose(rest.sum(0), last, rtol=1e-9, atol=0)
        mean = (apart or last[0] % 1 != 0) and np.allclose(rest.mean(0), last, rtol=1e-6, atol=0)
        if (total or mean) and not (rest == last).all(axis=1).any():
            what, where = "sum" if total else "mean", name_rows(rows.index[at:])
            label = f"Row {rows.index[at]} is the {what} of the rows above. Leave out {where}?"
            if reading.ask("total", label, _KEEP_OR_SKIP, True):
                reading.notes.append(f"Skipped {where} as a summary of the other rows.")
                return rows.iloc[:at]
            break
    return rows
