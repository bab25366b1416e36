"""Which column holds the values, and which second column goes with them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from .cells import fold_labels, is_missing, is_number
from .report import SAMPLE_ROWS, Reading, Table, quote

ALL_COLUMNS = "All columns, as one list"
_ROW_NAMES = r"\b(year|month|week|day|date|id|index|no|nr|row|trial|run|obs|subject|unnamed)\b"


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


@dataclass(frozen=True)
class Columns:
    values: pd.Series
    role: Role | None
    partner: pd.Series  # empty without a role


def choose_columns(
    table: Table, roles: tuple[Role, ...], reading: Reading, *, labels: bool = False
) -> Columns:
    """`labels` says that the values may be two outcomes instead of numbers."""
    cells, nothing = table.cells, pd.Series(dtype="str")
    if cells.shape[1] == 1:
        return Columns(cells.iloc[:, 0], None, nothing)
    sample = cells.head(SAMPLE_ROWS)
    names = list(sample.columns)
    numeric = [name for name in names if is_number(sample[name]).any()]
    outcomes = [name for name in names if labels and _has_two_outcomes(sample[name])]
    partners = {
        f"{name}: {role.meaning}": (name, role)
        for name in names
        for role in roles
        if name in numeric or not role.numeric
    }
    stated = [(name, role) for name, role in partners.values() if _mentions(name, role.says)]
    usable = [n for n in names if n in numeric or (n in outcomes and sample[n].nunique() > 1)]
    tally = labels and FREQUENCY in roles and len(sample) <= 2 and len(numeric) == 1
    if tally and (not table.named or _mentions(numeric[0], FREQUENCY.hints + "|number")):
        stated, usable = [(numeric[0], FREQUENCY)], names  # "heads 7" above "tails 3"
    if any(role in (TRIALS, FAILURES) for _, role in stated):
        stated, usable = [pair for pair in stated if pair[1] is not GROUP], list(numeric)
    taken = [name for name, _ in stated]
    candidates = [name for name in usable if name not in taken]
    if all(_mentions(name, _ROW_NAMES) for name in candidates):
        candidates += taken  # "year, frequency" is a series, not a frequency table
    name = _ask_values(table, candidates, labels, reading)
    if name == ALL_COLUMNS:
        listed = pd.Series(
            cells.to_numpy().ravel(), cells.index.repeat(cells.shape[1]), dtype="str"
        )
        reading.notes.append("Read all columns as one list of values.")
        return Columns(listed[listed != ""].rename("the list"), None, nothing)
    reading.notes.append(f"Read the values from {quote(name)}.")
    partners = {text: pair for text, pair in partners.items() if pair[0] != name}
    stated = [pair for pair in stated if pair[0] != name]
    needed = labels and (name not in outcomes or FREQUENCY not in roles)
    partner, role = _ask_partner(partners, stated, needed, reading) if partners else ("", None)
    if role is None:
        return Columns(cells[name], None, nothing)
    reading.notes.append(f"Read {quote(partner)} as {role.meaning}.")
    return Columns(cells[name], role, cells[partner])


def _mentions(name: str, words: str) -> bool:
    return bool(re.search(rf"\b({words})\b", name.lower().replace("_", " ")))


def _has_two_outcomes(column: pd.Series) -> bool:
    shares = fold_labels(column[~is_missing(column)]).value_counts(normalize=True)
    if is_number(column).any():
        return set(shares.index[:2]) <= {"0", "1"} or len(shares) == 2 < len(column) / 2
    return bool(shares.head(2).sum() >= 0.8)  # allows for slips, which are named later


def _ask_values(table: Table, candidates: list[str], labels: bool, reading: Reading) -> str:
    cells = table.cells
    likely = [name for name in candidates if not _mentions(name, _ROW_NAMES)]
    guess = next(iter(likely or candidates), None)
    sure = len(candidates) == 1 and bool(likely)
    options = {str(name): str(name) for name in cells}
    if not table.named:
        options[ALL_COLUMNS] = ALL_COLUMNS
        sample = cells.head(SAMPLE_ROWS)
        filled, numbers = sample != "", sample.apply(is_number)
        alike = numbers.any().all() or not numbers.any().any()
        if alike and len(cells) == 1:
            # For a binomial, "3 10" may be successes and trials.
            if not labels or _has_two_outcomes(sample.iloc[0]):
                guess, sure = ALL_COLUMNS, True
        elif alike and cells.shape[1] > 2:
            wrapped = filled.eq(filled.cummin(axis=1)).all().all() and not filled.all().all()
            guess, sure = ALL_COLUMNS, table.pasted and table.separator != "\t" and bool(wrapped)
    label = f"Which column holds the {'outcomes or successes' if labels else 'values'}?"
    return reading.ask("values", label, options, guess, sure=sure)


def _ask_partner(
    partners: Mapping[str, tuple[str, Role]],
    stated: list[tuple[str, Role]],
    needed: bool,
    reading: Reading,
) -> tuple[str, Role | None]:
    alone = ("", None)
    hinted = [(name, role) for name, role in partners.values() if _mentions(name, role.hints)]
    guess = next(iter(stated or hinted or (partners.values() if needed else [])), alone)
    options: dict[str, tuple[str, Role | None]] = {"No other column": alone, **partners}
    sure = len(stated) == 1 or guess is alone
    return reading.ask("partner", "Which other column is needed?", options, guess, sure=sure)
