"""The lessons that come with the app, and finding the one that an address names."""

from functools import lru_cache
from pathlib import Path

from bayes_app.lessons.lesson import Lesson, LessonError
from bayes_app.lessons.packing import MARK, unpack
from bayes_app.lessons.reader import read_lesson
from bayes_app.wording import quoted

# The number in front gives the order. It is left out of links, so that the order can change.
SHIPPED = {
    path.stem.split("-", 1)[-1]: path
    for path in sorted((Path(__file__).parent / "texts").glob("*.txt"))
}


@lru_cache(64)
def find_lesson(name: str) -> Lesson:
    if name in SHIPPED:
        return read_lesson(SHIPPED[name].read_text("utf-8"))
    if name.startswith(MARK):
        return read_lesson(unpack(name))
    raise LessonError(f"There is no lesson called {quoted(name)}.")
