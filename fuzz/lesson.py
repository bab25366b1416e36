"""Fuzz lessons: python -m fuzz.lesson [libFuzzer's flags]. It needs `pip install atheris`.

Every input must be read, or refused with a LessonError, within a second. One that is read must
survive its link, and be worked out or refused with nothing logged.
"""

import logging
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import atheris  # type: ignore[import-untyped, import-not-found, unused-ignore]

# Only the reader is traced: atheris never frees the result of comparing two arrays.
TRACED = [f"bayes_app.lessons.{name}" for name in ("reader", "phrases", "packing")]
with atheris.instrument_imports(include=TRACED):
    from bayes_app.lessons.lesson import LessonError
    from bayes_app.lessons.packing import pack, unpack
    from bayes_app.lessons.reader import decoded, read_lesson

from bayes_app.catalogue import load_pages  # noqa: E402
from bayes_app.lessons.shelf import SHIPPED  # noqa: E402
from bayes_app.lessons.working import worked  # noqa: E402

# Flags given on the command line come later, and so override these.
LIMITS = ["-max_total_time=600", "-rss_limit_mb=1024", "-timeout=60", "-max_len=24000"]
SECONDS = 1.0  # of processor time, so that a busy machine raises no false alarm


class Loud(logging.Handler):
    """A scene logs an unexpected error where it would otherwise crash."""

    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(self.format(record))


def try_input(given: bytes) -> None:
    start, steps = time.process_time(), ()
    with suppress(LessonError):
        text = unpack(given.decode("latin-1")) if given.startswith(b"z.") else decoded(given)
        steps = read_lesson(text).steps
        assert unpack(pack(text)) == text
    assert time.process_time() - start < SECONDS
    for step in steps:
        with suppress(LessonError):
            assert 0 <= worked(step).right < len(step.options)


def sow(folder: Path) -> None:
    """Each shipped step as a lesson of its own, and each lesson packed."""
    for name, path in SHIPPED.items():
        text = path.read_text("utf-8")
        (folder / name).write_text(pack(text))
        for i, step in enumerate(text.split("\n\n")[1:]):
            (folder / f"{name}-{i}").write_text(f"Lesson: A\n{step}", "utf-8")


if __name__ == "__main__":
    load_pages()
    logging.getLogger("bayes_app").addHandler(Loud())
    with tempfile.TemporaryDirectory() as corpus:
        sow(Path(corpus))
        atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[1:], corpus], try_input)
        atheris.Fuzz()
