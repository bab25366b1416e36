"""Which column holds the values, and which second column goes with them."""

import re
from dataclasses import dataclass

import pandas as pd

from .cells import counts_up, fold_labels, is_measure, is_missing, is_number
from .report import SAMPLE_ROWS, Reading, Table, check_rows, quote

ALL_COLUMNS = "All columns, as one list"
_ROW_NAME = (
    r"(?:year|month|week|day|date|index|row|trial|run|obs(?:ervation)?|subject|student|group|coin|"
    r"toss|experiment|unnamed: 0)(?:[ _](?:no\.?|number))?|(?:.*[ _])?(?:id|#)"
)
_SUCCESSES = "success(es)?|heads|hits|events|deaths|cases|y"
_DERIVED = "cum|cumulative|rel|relative|expected|log|hz"  # as in "cumulative frequency"


@dataclass(frozen=True)
class Role:
    """What a second column can mean, and the headers that say so or hint at it."""

    meaning: str
    says: str
    hints: str
    numeric: bool = True


FREQUENCY = Role("how often each value occurs", "freq|frequency|frequencies", "counts?|n|f|times")
EXPOSURE = Role("the exposure of each count", "exposures?", "years|hours|time|miles|population|n|t")
TRIALS = Role("the number of trials", "trials|attempts", "n|total|size|tosses|flips|patients")
FAILURES = Role("the number of failures", "failures", "misses|losses|tails")
GROUP = Role("the group of each outcome", "group", "coin|class|site|team", numeric=False)
Partner = tuple[str, Role | None]
_ALONE: Partner = ("", None)


@dataclass(frozen=True)
class Columns:
    values: pd.Series
    role: Role | None
    partner: pd.Series  # empty without a role


def choose_columns(
    table: Table,
    roles: tuple[Role, ...],
    reading: Reading,
    *,
    labels: bool = False,
    durations: bool = False,
) -> Columns:
    """The values may be two outcomes if `labels`, and may be days or years if `durations`."""
    cells, nothing = table.cells, pd.Series(dtype="str")
    if cells.shape[1] == 1:
        if table.unfilled and counts_up(cells.iloc[:, 0]):  # a form that was never filled in
            label = f"A column has no values, and {quote(cells.columns[0])} only counts up. Use it?"
            reading.ask("unfilled", label, {"Yes, these are the values": True})
        return Columns(cells.iloc[:, 0], None, nothing)
    # A column that starts late is judged by its own first cells.
    sample = {str(name): cells[name][cells[name] != ""].head(SAMPLE_ROWS) for name in cells}
    numeric = [name for name, column in sample.items() if is_measure(column).any()]
    outcomes = [name for name, column in sample.items() if labels and _has_two_outcomes(column)]
    partners = [(name, r) for name in sample for r in roles if name in numeric or not r.numeric]
    stated = [(n, r) for n, r in partners if _mentions(n, r.says) and not _mentions(n, _DERIVED)]
    usable = [n for n in sample if n in numeric or (n in outcomes and sample[n].nunique() > 1)]
    tally = labels and FREQUENCY in roles and len(cells) <= 2 and len(numeric) == 1
    if tally and (not table.named or _mentions(numeric[0], FREQUENCY.hints + "|number")):
        stated, usable = [(numeric[0], FREQUENCY)], list(sample)  # "heads 7" above "tails 3"
    if any(role in (TRIALS, FAILURES) for _, role in stated):
        stated, usable = [pair for pair in stated if pair[1] is not GROUP], numeric
    row_names = [name for name in usable if _names_rows(name, sample[name], table)]
    if durations:
        row_names = [name for name in row_names if not _mentions(name, "year|month|week|day")]
    taken = [name for name, _ in stated]
    candidates = [name for name in usable if name not in taken + row_names]
    name = _ask_values(table, candidates, taken or row_names, outcomes if labels else None, reading)
    if name == ALL_COLUMNS:
        check_rows(cells.size)
        listed = pd.concat([cells[column] for column in cells]).sort_index(kind="stable")
        reading.notes.append("Read all columns as one list of values.")
        return Columns(listed[listed != ""].rename("the list"), None, nothing)
    reading.notes.append(f"Read the values from {quote(name)}.")
    partners = [pair for pair in partners if pair[0] != name]
    likely = [
        (other, role)
        for other, role in partners
        if role is GROUP or other not in row_names
        if _fits(role, sample[name], sample[other], name in outcomes, labels)
    ]
    needed = labels and (name not in outcomes or FREQUENCY not in roles)
    partner, role = _ask_partner(partners, likely, stated, needed, sample[name], reading)
    if role is None:
        return Columns(cells[name], None, nothing)
    reading.notes.append(f"Read {quote(partner)} as {role.meaning}.")
    return Columns(cells[name], role, cells[partner])


def _mentions(name: str, words: str) -> bool:
    return bool(re.search(rf"\b({words})\b", name.lower().replace("_", " ")))


def _names_rows(name: str, column: pd.Series, table: Table) -> bool:
    """Row numbers and years count up, under a header that says so or is left blank."""
    unnamed = table.named and name == "Column 1"
    return bool(unnamed or re.fullmatch(_ROW_NAME, name.lower())) and counts_up(column)


def _has_two_outcomes(column: pd.Series) -> bool:
    shares = fold_labels(column[~is_missing(column)]).value_counts(normalize=True)
    if is_number(column).any():
        return set(shares.index[:2]) <= {"0", "1"} or len(shares) == 2 < len(column) / 2
    return bool(shares.head(2).sum() >= 0.8)  # allows for slips, which are named later


def _fits(role: Role, values: pd.Series, other: pd.Series, two_valued: bool, labels: bool) -> bool:
    """Whether the cells allow `other` to play this role."""
    if role is GROUP:
        return two_valued
    if role is not EXPOSURE and other.str.fullmatch(r".*[.,](\d?[1-9]|\d{3,}[1-9])0*").any():
        return False  # fractions
    if role is FREQUENCY:
        return values.is_unique and (two_valued or not labels)
    return bool(is_number(values).any())


def _ask_values(
    table: Table,
    candidates: list[str],
    others: list[str],
    outcomes: list[str] | None,
    reading: Reading,
) -> str:
    """`outcomes` lists the columns of two labels, and is None where labels have no use."""
    cells = table.cells

    def unlikely(name: str) -> tuple[float, ...]:
        row_name = bool(re.fullmatch(_ROW_NAME, name.lower()))
        if outcomes is None:
            return (row_name,)
        size = pd.to_numeric(cells[name].head(SAMPLE_ROWS), errors="coerce").max()
        # Successes are fewer than their trials.
        return row_name, not _mentions(name, _SUCCESSES), name not in outcomes, size

    guess = min(candidates or others, key=unlikely, default=None)
    sure = len(candidates) == 1 and (guess in (outcomes or []) or not unlikely(candidates[0])[0])
    options = {str(name): str(name) for name in [*cells, ALL_COLUMNS]}
    if not table.named:
        sample = cells.head(SAMPLE_ROWS)
        filled, numbers = sample != "", sample.apply(is_number)
        alike = numbers.any().all() or not numbers.any().any()
        if alike and len(cells) == 1:
            # For a binomial, "3 10" may be successes and trials.
            if outcomes is None or _has_two_outcomes(sample.iloc[0]):
                guess, sure = ALL_COLUMNS, True
        elif alike and cells.shape[1] > 2:
            wrapped = filled.iloc[:-1].all().all() and not filled.iloc[-1].all()
            guess, sure = ALL_COLUMNS, table.pasted and table.separator != "\t" and bool(wrapped)
    label = f"Which column holds the {'values' if outcomes is None else 'outcomes or successes'}?"
    return reading.ask("values", label, options, guess, sure=sure)


def _ask_partner(
    partners: list[tuple[str, Role]],
    likely: list[tuple[str, Role]],
    stated: list[tuple[str, Role]],
    needed: bool,
    values: pd.Series,
    reading: Reading,
) -> Partner:
    """Ignoring a column that could hold frequencies or exposures takes the user's word."""
    if not partners:
        return _ALONE
    stated = [pair for pair in stated if pair in partners]
    hinted = [(name, role) for name, role in likely if _mentions(name, role.hints)]
    guess = next(iter(stated or hinted or (likely if needed or counts_up(values) else [])), _ALONE)
    options = {"No other column": _ALONE} | {f"{n}: {r.meaning}": (n, r) for n, r in partners}
    doubtful = guess[1] is FREQUENCY and not values.is_unique
    sure = len(stated) == 1 and not doubtful if stated else not likely
    return reading.ask("partner", "Which other column is needed?", options, guess, sure=sure)
