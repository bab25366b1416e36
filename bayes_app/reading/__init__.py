"""From pasted text or an uploaded file to a model's sufficient statistics.

>>> interpret("H T T H H", "binomial").statistics
{'n': 5, 'y': 3}
"""

from collections.abc import Mapping

from .delimited import read_text
from .kinds import KINDS
from .layout import find_table
from .report import (
    MAX_BYTES,
    SIZE_LIMIT,
    Question,
    ReadError,
    Reading,
    Statistics,
    Unanswered,
)
from .workbook import read_workbook

__all__ = ["EXTENSIONS", "KINDS", "MAX_BYTES", "Question", "Reading", "Statistics", "interpret"]

EXTENSIONS = ("csv", "tsv", "txt", "xlsx")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def interpret(source: bytes | str, kind: str, answers: Mapping[str, str] | None = None) -> Reading:
    """Read as far as `answers` allow. Bad data sets `Reading.problem` and raises nothing."""
    model, reading = KINDS[kind], Reading(answers or {})
    try:
        if len(source) > MAX_BYTES:
            raise ReadError(f"The data are larger than {SIZE_LIMIT}. Keep only what you need.")
        if isinstance(source, bytes) and source.startswith((_ZIP, _OLD_EXCEL)):
            table = read_workbook(source, reading)
        else:
            table = read_text(source, reading, fractional=model.fractional, outcomes=model.outcomes)
        reading.statistics = model.summarise(find_table(table, reading), reading)
    except Unanswered:
        pass
    except ReadError as error:
        reading.problem = str(error)
    return reading
