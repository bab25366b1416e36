"""From a lesson's text to its steps. Nothing is computed here."""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

import charset_normalizer

from bayes_app.lessons import lesson as limits
from bayes_app.lessons.lesson import Address, Lesson, LessonError, Option, Step
from bayes_app.lessons.phrases import read_condition, read_page, read_settings, read_template
from bayes_app.wording import listed, quoted

_OPENING, _IN_A_STEP = ("Lesson", "About"), ("Page", "Ask", "Choice", "Try", "Change", "Explain")
_KEYWORDS = (*_OPENING, "Step", *_IN_A_STEP)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Editors curl quotation marks and leave invisible marks; neither changes what is meant.
_TIDY = str.maketrans("‘’“”", "''\"\"", "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")
_TOO_LONG = f"A lesson has at most {limits.MAX_CHARACTERS:,} characters. Split this one in two."
_NOT_TEXT = "This is not a plain text file. Save the lesson as plain text (.txt), in UTF-8."


class Entry(NamedTuple):
    keyword: str
    text: str
    line: int


def decoded(data: bytes) -> str:
    if len(data) > 4 * limits.MAX_CHARACTERS:
        raise LessonError(_TOO_LONG)
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match) or data.startswith(b"{\\rtf"):
        raise LessonError(_NOT_TEXT)
    return str(match)


def read_lesson(text: str) -> Lesson:
    if len(text) > limits.MAX_CHARACTERS:
        raise LessonError(_TOO_LONG)
    sections: list[list[Entry]] = [[]]
    for entry in _entries(text):
        if entry.keyword == "Step":
            sections.append([])
        if (entry.keyword in _OPENING) != (len(sections) == 1):
            side = "before" if entry.keyword in _OPENING else "after"
            raise LessonError(f"“{entry.keyword}:” belongs {side} the first “Step:”.", entry.line)
        sections[-1].append(entry)
    opening, *steps = sections
    title = _required(opening, "Lesson", 1)
    if not steps:
        raise LessonError("the lesson has no steps. Begin each with “Step:”.", title.line)
    if len(steps) > limits.MAX_STEPS:
        raise LessonError(f"a lesson has at most {limits.MAX_STEPS} steps.", steps[-1][0].line)
    about = _short(_optional(opening, "About"), limits.MAX_PARAGRAPH)
    return Lesson(_short(title, limits.MAX_LABEL).text, about.text, tuple(map(_step, steps)))


def _entries(text: str) -> list[Entry]:
    """A line with no keyword continues the one above it."""
    entries: list[Entry] = []
    tidy = unicodedata.normalize("NFC", text).translate(_TIDY)
    for number, raw in enumerate(re.split(r"\r\n?|[\n\u2028\u2029]", tidy), start=1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", line):
            raise LessonError("this line holds a character that cannot be printed.", number)
        start = re.match(r"([A-Za-z]{2,10}) ?: ?", line)
        word = start[1].title() if start else ""
        if start and word in _KEYWORDS:
            entries.append(Entry(word, line[start.end() :], number))
        elif word and (meant := get_close_matches(word, _KEYWORDS, 1, 0.8)):
            raise LessonError(f"“{word}:” is not a keyword. Did you mean “{meant[0]}:”?", number)
        elif entries:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {line}".lstrip())
        else:
            raise LessonError(f"begin with “Lesson:” and a title, not {quoted(line)}.", number)
    return entries


def _optional(section: list[Entry], keyword: str) -> Entry:
    found = [entry for entry in section if entry.keyword == keyword]
    if len(found) > 1:
        raise LessonError(f"“{keyword}:” was already given on line {found[0].line}.", found[1].line)
    return found[0] if found else Entry(keyword, "", 0)


def _required(section: list[Entry], keyword: str, line: int) -> Entry:
    entry = _optional(section, keyword)
    if not entry.text:
        fault = "has nothing after it" if entry.line else "is missing"
        raise LessonError(f"“{keyword}:” {fault}.", entry.line or line)
    return entry


def _short(entry: Entry, most: int) -> Entry:
    if len(entry.text) > most:
        raise LessonError(f"“{entry.keyword}:” takes at most {most} characters.", entry.line)
    return entry


def _option(entry: Entry) -> Option:
    text = _short(entry, limits.MAX_PARAGRAPH).text
    parts = re.fullmatch(r"(?i)(.+); ?right (?:if (.+?)|otherwise)\.?", text)
    if not parts:
        endings = listed(["“; right if” and a condition", "“; right otherwise”"], "or")
        raise LessonError(f"end the choice with {endings}.", entry.line)
    label = _short(entry._replace(text=parts[1].strip()), limits.MAX_LABEL).text
    condition = read_condition(parts[2], entry.line) if parts[2] else ()
    return Option(read_template(label, entry.line), condition)


def _step(section: list[Entry]) -> Step:
    line = section[0].line
    title = _short(_required(section, "Step", line), limits.MAX_LABEL).text
    page, change = _required(section, "Page", line), _optional(section, "Change")
    slug, fields = read_page(page.text, page.line)
    question, task, explanation = (
        read_template(_short(entry, limits.MAX_PARAGRAPH).text, entry.line)
        for entry in (_required(section, keyword, line) for keyword in ("Ask", "Try", "Explain"))
    )
    choices = [entry for entry in section if entry.keyword == "Choice"]
    if not 2 <= len(choices) <= limits.MAX_CHOICES:
        raise LessonError(f"a step has 2 to {limits.MAX_CHOICES} “Choice:” lines.", line)
    start = Address(fields, page.line)
    changed = Address(read_settings(change.text, change.line), change.line or page.line)
    options = tuple(map(_option, choices))
    step = Step(title, slug, start, changed, question, options, task, explanation, line)
    _check_cost(step)
    return step


def _check_cost(step: Step) -> None:
    placeholders = step.placeholders()
    if len(placeholders) > limits.MAX_PLACEHOLDERS:
        raise LessonError(f"a step has at most {limits.MAX_PLACEHOLDERS} placeholders.", step.line)
    states = {step.settings(False), step.settings(True)}
    for each in placeholders:
        states.add(step.settings(each.after, each.changes))
        if len(states) > limits.MAX_STATES:
            most = f"{limits.MAX_STATES} different settings of its page"
            raise LessonError(f"a step can use at most {most}.", each.line)
