"""A column's text to numbers or to successes and failures. Skipped cells become NaN."""

import re

import numpy as np
import pandas as pd

from .report import SAMPLE_ROWS, ReadError, Reading, name_rows, quote, shorten


def _number_pattern(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}{_GAPS}][0-9]{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[-+−–]?{digits}(?:[eE][-+−]?[0-9]+)?"


_GAPS = " '’\u00a0\u2009\u202f"
_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
NUMBER = "(?:{}|{})".format(*_PATTERNS.values())
# A number with a unit is not read, but it is a value and not a label or a header.
MEASURE = rf"(?:[-−$€£] ?)?{NUMBER} ?(?:[%$€£]|[ckm]?[mgl]|lbs?|in|ft|m?s|sec|min|h|hours|°[CF]?)?"
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "<na>", "-", "–", "—", ".", "?")
# Each pair is (success, failure).
LABEL_PAIRS = re.findall(
    r"(\w+)/(\w+)",
    "1/0 true/false t/f yes/no y/n heads/tails head/tail h/t success/failure s/f pass/fail "
    "win/loss hit/miss positive/negative ja/nein oui/non wahr/falsch vrai/faux",
)
LARGEST, LARGEST_WHOLE = 1e100, 1e15  # squares stay finite; counts stay exact


def is_missing(column: pd.Series) -> pd.Series:
    return column.str.lower().isin(_MISSING)


def is_number(column: pd.Series) -> pd.Series:
    return column.str.fullmatch(NUMBER)


def is_measure(column: pd.Series) -> pd.Series:
    return column.str.fullmatch(MEASURE)


def counts_up(column: pd.Series) -> bool:
    """Whether the column runs 1, 2, 3 or 1976, 1977, as row numbers and years do."""
    steps = pd.to_numeric(column.head(SAMPLE_ROWS), errors="coerce").diff().iloc[1:]
    return len(steps) > 0 and bool((steps == 1).all())


def refuse(column: pd.Series, bad: pd.Series, fault: str, reading: Reading) -> None:
    """Stop at the cells marked bad, unless the user chooses to skip them."""
    if not bad.any():
        return
    cells = column[bad]
    where = name_rows(cells.index)
    label = f"What should happen where {quote(column.name)} {fault}?"
    options = {"Stop, so that I can correct it": False, "Skip these values": True}
    if not reading.ask(f"skip:{column.name}:{fault}", label, options, False, sure=True):
        others = f" This happens {len(cells):,} times, in {where}." if len(cells) > 1 else ""
        raise ReadError(
            f"Row {cells.index[0]} of {quote(column.name)} holds {quote(cells.iloc[0])}, which "
            f"{fault}.{others} Correct the data, change how they are read, or choose to skip it."
        )
    reading.notes.append(f"Skipped {where}, where {quote(column.name)} {fault}.")


def _present(column: pd.Series, reading: Reading) -> pd.Series:
    missing = is_missing(column)
    if missing.any():
        where = name_rows(column.index[missing])
        reading.notes.append(f"Skipped blank or missing values of {quote(column.name)} in {where}.")
    return ~missing


def read_numbers(
    column: pd.Series, separator: str, reading: Reading, *, whole: bool, signed: bool = False
) -> pd.Series:
    present = _present(column, reading)
    mark, readable = _decimal_mark(column, separator, whole, reading)
    style = "a number" + " with a decimal comma" * (mark == ",")
    refuse(column, present & ~readable, f"is not {style}", reading)
    text = column.where(readable).str.replace("," if mark == "." else ".", "")
    if not text.str.isascii().all() or text.str.contains("[ ']").any():
        text = text.str.replace(f"[{_GAPS}]", "", regex=True).str.replace("[−–]", "-", regex=True)
    values = text.str.replace(",", ".").astype("float64[pyarrow]").astype(float)
    faults = {
        "is too large": values.abs() > (LARGEST_WHOLE if whole else LARGEST),
        "is negative": (values < 0) & (not signed),
        "is not a whole number": (values > np.floor(values)) & whole,
    }
    for fault, bad in faults.items():
        refuse(column, bad, fault, reading)
        values = values.mask(bad)
    return values


def _decimal_mark(
    column: pd.Series, separator: str, whole: bool, reading: Reading
) -> tuple[str, pd.Series]:
    """The column's decimal mark, and which cells are numbers written with it."""
    fits = {mark: column.str.fullmatch(pattern) for mark, pattern in _PATTERNS.items()}
    lead = int(fits["."].sum() - fits[","].sum())
    mark = "," if lead < 0 else "."
    either = column[fits["."] & fits[","]]
    either = either[either.str.contains("[.,]")]
    if len(either):
        example = either.head(1)
        # A count of 1,234 has no decimals, and 1.234 has unless the file looks European.
        usual = whole if either.str.contains(",").any() else not whole and separator != ";"
        options = {"Point: 1,234.5": ".", "Comma: 1.234,5": ","}
        sure = usual or lead != 0
        thousands = either[~either.str.contains(mark, regex=False)]
        if len(thousands) and not whole:
            # "1.234" beside "2,5" may be a slip, unless a cell such as "1.234,5" shows the habit.
            example = thousands.head(1)
            sure = bool(column[fits[mark]].str.contains("[.,].*[.,]").any())
        label = f"Row {example.index[0]} holds {quote(example.iloc[0])}. Which is the decimal mark?"
        mark = reading.ask(f"decimal:{column.name}", label, options, mark, sure=sure, minor=True)
    return mark, fits[mark]


def fold_labels(column: pd.Series) -> pd.Series:
    """Make 'Yes' and 'yes', or '1.0' and '1', the same label."""
    codes, distinct = pd.factorize(column)
    folded = distinct.str.lower().str.replace(r"^([0-9]+)[.,]0+(?:e\+?0+)?$", r"\1", regex=True)
    return pd.Series(folded.take(codes), index=column.index)


def read_outcomes(column: pd.Series, reading: Reading) -> pd.Series:
    """1 for a success and 0 for a failure."""
    folded, missing = fold_labels(column), is_missing(column)
    labels = list(folded[~missing].value_counts().index[:2])
    if len(labels) == 1 and missing.any() and _gaps_are_failures(column, missing, reading):
        return (~missing).astype(float)
    present = _present(column, reading)
    if not labels:
        raise ReadError(f"There are no values in {quote(column.name)}. Choose another column.")
    if {"trials", "total"} & set(labels) or (
        len(column) == 1 and re.search(r"[2-9]|\d\d", labels[0])
    ):
        raise ReadError(
            f"{quote(column.iloc[-1])} in row {column.index[-1]} is not the outcome of one trial. "
            "Give each outcome, or put successes and trials side by side in two columns."
        )
    known = folded.isin(labels)
    pair = " nor ".join(map(quote, labels))
    refuse(column, present & ~known, f"is neither {pair} (there can be two outcomes)", reading)
    options = {quote(column[folded == label].iloc[0]): label for label in sorted(labels)}
    if len(labels) == 1:
        options[f"None: every {shorten(labels[0])} is a failure"] = ""
    # A lone T is true or tails, so the pairs it fits disagree.
    guesses = {
        success if success in labels else ""
        for success, failure in LABEL_PAIRS
        if set(labels) <= {success, failure}
    }
    guess = guesses.pop() if len(guesses) == 1 else None
    label = "Which outcome counts as a success?"
    success = reading.ask("success", label, options, guess, sure=guess is not None)
    return (folded == success).astype(float).where(known)


def _gaps_are_failures(column: pd.Series, missing: pd.Series, reading: Reading) -> bool:
    """A checklist marks successes, and leaves a blank or a dash for failures."""
    where, mark = name_rows(column.index[missing]), quote(column[~missing].iloc[0])
    label = f"{mark} is the only outcome, with nothing or a dash in {where}. What do those mean?"
    return reading.ask("gaps", label, {f"Failures: {mark} is a success": True, "Missing": False})
