"""What a lesson is made of, once read, and how large it may be."""

from typing import NamedTuple

MAX_CHARACTERS = 20_000
MAX_PACKED = 12_000  # half of an address, which leaves the rest to the page's own fields
MAX_STEPS = 20
MAX_CHOICES = 5
MAX_PLACEHOLDERS = 40  # in one step
MAX_STATES = 4  # different settings of the page in one step: each costs a fit
MAX_LABEL, MAX_PARAGRAPH = 120, 700  # as written, placeholders included

Fields = tuple[tuple[str, str], ...]


class LessonError(ValueError):
    """The lesson cannot be played. The message is for its author."""

    def __init__(self, fault: str, line: int = 0) -> None:
        super().__init__(f"Line {line}: {fault}" if line else fault)


class Placeholder(NamedTuple):
    quantity: str
    after: bool  # whether the step's change is made first
    changes: Fields
    line: int


Template = tuple[str | Placeholder, ...]


class Term(NamedTuple):
    factor: float
    of: Placeholder | None  # None: the factor by itself


class Comparison(NamedTuple):
    left: Term
    sign: str
    right: Term


class Option(NamedTuple):
    label: Template
    right_if: tuple[Comparison, ...]  # all must hold; none means "otherwise"


class Address(NamedTuple):
    fields: Fields
    line: int


class Step(NamedTuple):
    title: str
    page: str
    start: Address
    change: Address  # what the student is asked to alter
    question: Template
    options: tuple[Option, ...]
    task: Template
    explanation: Template
    line: int

    def placeholders(self) -> list[Placeholder]:
        texts = (self.question, self.task, self.explanation, *(o.label for o in self.options))
        tests = (test for option in self.options for test in option.right_if)
        parts = [part for text in texts for part in text]
        compared = [term.of for test in tests for term in (test.left, test.right)]
        return [part for part in (*parts, *compared) if isinstance(part, Placeholder)]

    def settings(self, after: bool, changes: Fields = ()) -> Fields:
        return tuple(sorted(dict(self.start.fields + self.change.fields * after + changes).items()))


class Lesson(NamedTuple):
    title: str
    about: str
    steps: tuple[Step, ...]
