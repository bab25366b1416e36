"""The parts of one line of a lesson: settings, placeholders and conditions."""

import re
from urllib.parse import parse_qsl

from bayes_app.address import from_pairs
from bayes_app.fields import BadValue, read_number
from bayes_app.lessons.lesson import Comparison, Fields, LessonError, Placeholder, Template, Term
from bayes_app.lessons.quantities import NAMES, look_up
from bayes_app.settings import LESSON, PRESENT
from bayes_app.wording import quoted

HOME = "beta_binomial"  # the page behind the app's bare address
_OUTSIDE_BRACES = r"(?![^{}]*\})"
_SIGNS = {"≤": "<=", "≥": ">="}
_MINUS = str.maketrans("−–—", "---")  # word processors turn a hyphen into a dash


def read_settings(text: str, line: int) -> Fields:
    """
    >>> read_settings("n=10, y = 3 formula=1 + theta values=0.5,1", 1)
    (('n', '10'), ('y', '3'), ('formula', '1 + theta'), ('values', '0.5,1'))
    """
    before, *parts = re.split(r"(?:^|[ ,&])(\w+) ?=(?!=)", text.translate(_MINUS))
    if before.strip():
        raise LessonError(f"write settings as n=10 y=3, not {quoted(text)}.", line)
    values = (value.strip(" ,") for value in parts[1::2])
    return _for_the_page(list(zip(parts[::2], values, strict=True)))


def read_page(text: str, line: int) -> tuple[str, Fields]:
    """A page's name and settings, or a link copied from the app."""
    first, _, rest = text.partition(" ")
    path, is_link, query = text.partition("?") if "?" in first else (first, "", "")
    pairs = parse_qsl(query, keep_blank_values=True)
    slug = re.sub(r"^\w+://[^/]*", "", path).rstrip("/").rpartition("/")[2].lower() or HOME
    return slug, _for_the_page(pairs) if is_link else read_settings(rest, line)


def _for_the_page(pairs: list[tuple[str, str]]) -> Fields:
    """A copied link may hold fields that belong to whoever is playing the lesson."""
    return tuple(
        item for item in from_pairs(pairs).items() if item[0] not in (*LESSON, PRESENT.name)
    )


def read_placeholder(text: str, line: int) -> Placeholder:
    words, *settings = re.split(r" with ", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    words = words.strip().lower().translate(_MINUS)
    quantity = words.removesuffix(" after")
    try:
        look_up(quantity)
    except BadValue as fault:
        raise LessonError(f"{quoted(f'{{{text}}}')} {fault}.", line) from None
    # A control may only appear once the step's change is made, as a panel's slider does.
    after = quantity != words or quantity.startswith(NAMES)
    return Placeholder(quantity, after, read_settings("".join(settings), line), line)


def read_template(text: str, line: int) -> Template:
    parts = re.split(r"\{([^{}]*)\}", re.sub(r'"([^"]*)"', r"“\1”", text))
    if any(re.search("[{}]", words) for words in parts[::2]):
        raise LessonError("a brace has no partner. Write a placeholder as {mean}.", line)
    return tuple(read_placeholder(part, line) if i % 2 else part for i, part in enumerate(parts))


def read_condition(text: str, line: int) -> tuple[Comparison, ...]:
    """Chains such as 0.2 < {mean} < 0.4, joined by "and"."""
    tests: list[Comparison] = []
    for chain in re.split(rf"(?i)\band\b{_OUTSIDE_BRACES}", text):
        parts = re.split(rf"(<=|>=|[<>=≤≥]){_OUTSIDE_BRACES}", chain)
        if len(parts) == 1:
            raise LessonError("a condition compares with <, > or =, as in {mean} < 0.5.", line)
        terms = [_read_term(part.strip(), line) for part in parts[::2]]
        signs = (_SIGNS.get(sign, sign) for sign in parts[1::2])
        tests += map(Comparison, terms, signs, terms[1:])
    if not all(test.left.of or test.right.of for test in tests):
        raise LessonError("each comparison needs a placeholder, so that it is computed.", line)
    return tuple(tests)


def _read_term(text: str, line: int) -> Term:
    scaled = re.fullmatch(r"(?:([^{}]+)[×*x] ?)?\{([^{}]*)\}", text)
    try:
        factor = read_number((scaled[1] or "1" if scaled else text).translate(_MINUS))
    except BadValue:
        forms = "a number, a placeholder, or a product such as 2 × {sd}"
        raise LessonError(f"{quoted(text)} is not {forms}.", line) from None
    return Term(factor, read_placeholder(scaled[2], line) if scaled else None)
