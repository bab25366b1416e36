"""The sufficient statistics of each kind of model."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayes_core.pooling import MAX_GROUPS

from .cells import is_missing, read_numbers, read_outcomes, refuse
from .columns import (
    EXPOSURE,
    FAILURES,
    FREQUENCY,
    GROUP,
    TRIALS,
    Columns,
    choose_columns,
)
from .report import ReadError, Reading, Statistics, Table, quote
from .summaries import without_bare_summary

MAX_COUNTS = 200


class Kind(NamedTuple):
    summarise: Callable[[Table, Reading], Statistics]
    fractional: bool = False  # whether "1,5" alone on a line can be a value
    outcomes: bool = False  # whether "HTTH" can be four values


def _binomial(table: Table, reading: Reading) -> Statistics:
    columns = choose_columns(table, (TRIALS, FAILURES, FREQUENCY), reading, labels=True)
    rows = _trials(columns, table, reading)
    return {"n": int(rows["size"].sum()), "y": int(rows["value"].sum())}


def _poisson(table: Table, reading: Reading) -> Statistics:
    columns = choose_columns(table, (FREQUENCY, EXPOSURE), reading)
    rows = _numbers(columns, table, reading, whole=True)
    counts = rows["value"] if columns.role is EXPOSURE else rows["value"] * rows["size"]
    exposure = math.fsum(rows["size"].to_numpy())
    return {"n": int(exposure) if exposure.is_integer() else exposure, "y": int(counts.sum())}


def _normal(table: Table, reading: Reading) -> Statistics:
    columns = choose_columns(table, (FREQUENCY,), reading)
    rows = _numbers(columns, table, reading, whole=False, signed=True)
    values, weights = rows["value"].to_numpy(), rows["size"].to_numpy()
    n, rough = int(weights.sum()), np.average(values, weights=weights)
    # The second pass removes the first's rounding, so equal values have an sd of exactly 0.
    mean = float(rough + np.average(values - rough, weights=weights))
    if n < 2:
        return {"n": n, "mean": mean}
    return {"n": n, "mean": mean, "sd": math.sqrt((weights * (values - mean) ** 2).sum() / (n - 1))}


def _waiting(table: Table, reading: Reading) -> Statistics:
    columns = choose_columns(table, (FREQUENCY,), reading, durations=True)
    rows = _numbers(columns, table, reading, whole=False)
    total = math.fsum((rows["value"] * rows["size"]).to_numpy())
    return {"n": int(rows["size"].sum()), "total": total}


def _counts(table: Table, reading: Reading) -> Statistics:
    rows = _numbers(choose_columns(table, (FREQUENCY,), reading), table, reading, whole=True)
    _check_length(int(rows["size"].sum()), MAX_COUNTS, "counts")
    return {"counts": np.repeat(rows["value"].to_numpy(int), rows["size"].to_numpy(int)).tolist()}


def _groups(table: Table, reading: Reading) -> Statistics:
    columns = choose_columns(table, (TRIALS, FAILURES, GROUP), reading, labels=True)
    if columns.role is None:
        raise ReadError(
            "Groups need two columns: successes and trials, or an outcome and its group."
        )
    rows = _trials(columns, table, reading)
    if columns.role is GROUP:
        rows = rows.groupby("group", sort=False).sum()
    _check_length(len(rows), MAX_GROUPS, "groups")
    if columns.role is GROUP:
        names = ", ".join(map(quote, rows.index[:20])) + ", …" * (len(rows) > 20)
        reading.notes.append(f"The groups, in order: {names}")
    return {"successes": list(map(int, rows["value"])), "trials": list(map(int, rows["size"]))}


KINDS = {
    "binomial": Kind(_binomial, outcomes=True),
    "poisson": Kind(_poisson),
    "normal": Kind(_normal, fractional=True),
    "waiting": Kind(_waiting, fractional=True),
    "counts": Kind(_counts),
    "groups": Kind(_groups),
}


def _check_length(length: int, limit: int, what: str) -> None:
    if length > limit:
        raise ReadError(f"There are {length:,} {what}, and this model takes at most {limit:,}.")


def _sizes(columns: Columns, table: Table, reading: Reading) -> pd.Series:
    if columns.role in (None, GROUP):
        return pd.Series(1.0, index=columns.values.index)
    return read_numbers(columns.partner, table.separator, reading, whole=columns.role != EXPOSURE)


def _numbers(
    columns: Columns, table: Table, reading: Reading, *, whole: bool, signed: bool = False
) -> pd.DataFrame:
    """Rows of a value and its frequency, exposure or trials, in the column 'size'."""
    values = read_numbers(columns.values, table.separator, reading, whole=whole, signed=signed)
    sizes = _sizes(columns, table, reading)
    if columns.role is FAILURES:
        sizes = sizes + values
    elif columns.role in (TRIALS, EXPOSURE):
        by_trials = columns.role is TRIALS
        bad = values > sizes if by_trials else (values > 0) & (sizes == 0)
        fault = "is more than the trials in its row" if by_trials else "has an exposure of 0"
        refuse(columns.values, bad, fault, reading)
        values = values.mask(bad)
    rows = pd.DataFrame({"value": values, "size": sizes}).dropna()
    return _counted(without_bare_summary(rows, columns.role is not None, reading), reading)


def _trials(columns: Columns, table: Table, reading: Reading) -> pd.DataFrame:
    """Rows of successes ('value') and trials ('size')."""
    if columns.role in (TRIALS, FAILURES):
        return _numbers(columns, table, reading, whole=True)
    outcomes, sizes = read_outcomes(columns.values, reading), _sizes(columns, table, reading)
    rows = pd.DataFrame({"value": outcomes * sizes, "size": sizes})
    if columns.role is GROUP:
        nameless = is_missing(columns.partner)
        # Often a group is named on its first row only, so these rows are not mere gaps.
        refuse(columns.values, nameless & outcomes.notna(), "has no group in its row", reading)
        rows["group"] = columns.partner.mask(nameless)
    return _counted(rows.dropna(), reading)


def _counted(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    if rows["size"].sum() == 0:
        raise ReadError("No observations are left to use. Check the data and the columns chosen.")
    unit = "row" if rows.index.is_unique else "value"
    reading.notes.append(f"Used {len(rows):,} {unit}{'s' * (len(rows) > 1)}.")
    return rows
