"""What the steps of reading hand to each other and to the user."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import pandas as pd

MAX_BYTES = 25 * 2**20
SIZE_LIMIT = f"{MAX_BYTES // 2**20} MB"
MAX_ROWS, MAX_COLUMNS = 2_000_000, 1_000
SAMPLE_ROWS = 200

Statistics = Mapping[str, float | list[int]]
T = TypeVar("T")


class ReadError(ValueError):
    """The data are refused; the message is for the user."""


class Unanswered(Exception):
    """Reading stops here until the user answers the last question."""


@dataclass(frozen=True)
class Table:
    """Cells as stripped text, indexed by the row numbers that the user sees."""

    cells: pd.DataFrame
    separator: str = ""
    pasted: bool = False
    named: bool = False
    unfilled: bool = False  # the header names a column that has no values


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    options: tuple[str, ...]
    answer: str | None
    suggestion: str | None  # a guess too uncertain to apply
    minor: bool  # settled without the user, so a form may fold it away


@dataclass
class Reading:
    """Ends with statistics, a problem, or a last question that has no answer."""

    answers: Mapping[str, str]
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    preview: pd.DataFrame = field(default_factory=pd.DataFrame)
    statistics: Statistics | None = None
    problem: str | None = None

    def ask(
        self,
        key: str,
        label: str,
        options: Mapping[str, T],
        guess: T | None = None,
        *,
        sure: bool = False,
        minor: bool = False,
    ) -> T:
        """Return the user's choice, or else a guess that is sure; stop if there is neither."""
        guessed = next((text for text, value in options.items() if value == guess), None)
        answer = self.answers.get(key)
        if answer not in options:
            answer = guessed if sure else None
        self.questions.append(Question(key, label, tuple(options), answer, guessed, minor and sure))
        if answer is None:
            raise Unanswered
        return options[answer]

    def show(self, cells: pd.DataFrame) -> None:
        self.preview = cells.iloc[:10, :30].rename_axis("Row")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ReadError(f"There are {rows:,} rows or values, and the limit is {MAX_ROWS:,}.")


def shorten(text: object) -> str:
    line = " ".join(str(text)[:200].split())
    return line if len(line) <= 40 else line[:39] + "…"


def quote(text: object) -> str:
    return f"“{shorten(text)}”"


def quote_row(cells: pd.DataFrame, position: int) -> str:
    return quote(" | ".join(filter(None, cells.iloc[position])))


def name_rows(rows: Iterable[int]) -> str:
    """For example 'row 4' or 'rows 4, 9'."""
    distinct = pd.Index(rows).unique()
    listed = ", ".join(map(str, distinct[:8]))
    more = f" and {len(distinct) - 8:,} more" if len(distinct) > 8 else ""
    return f"row{'s' * (len(distinct) > 1)} {listed}{more}"
