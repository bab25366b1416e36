import base64
import json
import math
import random
import re
import zlib
from pathlib import Path

import pytest
from scipy import integrate, stats

from bayes_app.catalogue import load_pages
from bayes_app.frames import view
from bayes_app.lessons import lesson as limits
from bayes_app.lessons import quantities
from bayes_app.lessons.authoring import publish
from bayes_app.lessons.lesson import LessonError
from bayes_app.lessons.packing import MARK, pack, unpack
from bayes_app.lessons.phrases import read_page
from bayes_app.lessons.reader import decoded, read_lesson
from bayes_app.lessons.shelf import SHIPPED, find_lesson
from bayes_app.lessons.situation import Situation
from bayes_app.lessons.working import worked
from bayes_app.wording import BOLD

PAGES = load_pages()
DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "lessons.md").read_text("utf-8")
LIMITS = (DOCS / "limits.md").read_text("utf-8").partition("**Lessons**")[2]
EXAMPLE = re.search(r"```text\n(.*?)```", GUIDE, re.DOTALL)[1]
STEPS = [(name, i + 1) for name in SHIPPED for i in range(len(find_lesson(name).steps))]
STEP = """Step: One
Page: beta_binomial n=10 y=3
Ask: Which?
Choice: Low; right if {mean} < 0.5
Choice: High; right otherwise
Try: Drag {slider y}.
Change: y=9
Explain: It is {mean}.
"""
SMALL = f"Lesson: Small\n{STEP}"


class Student:
    """Presses the banner's buttons as the browser does."""

    def __init__(self, page, **fields):
        self.open(page, fields)

    def open(self, page, fields):
        self.page = page
        self.seen = json.loads(view(PAGES[page], fields).json)
        self.fields = self.seen["fields"]

    def change(self, **changes):
        fields = self.fields | changes
        self.open(self.page, {name: text for name, text in fields.items() if text is not None})

    @property
    def blocks(self):
        return self.seen["scenes"]["lesson"]["frame"]["blocks"]

    @property
    def reads(self):
        return self.blocks[0]["text"].replace(BOLD, "")

    @property
    def buttons(self):
        last = self.blocks[-1]
        rows = [stack[0] for stack in last["stacks"]] if "stacks" in last else [last]
        return {each["label"]: each for row in rows for each in row["buttons"]}

    def press(self, *labels):
        for label in labels:
            [way] = [way for text, way in self.buttons.items() if text.startswith(label)]
            self.open(way["page"], way["fields"]) if "page" in way else self.change(**way["set"])
            assert not self.seen["notice"]
            assert not any(scene["frame"]["problems"] for scene in self.seen["scenes"].values())


def at_step(name, number):
    student = Student("lessons", lesson=name, step=str(number))
    student.press("Start" if number == 1 else "Go to")
    return student


def explained(text):
    return worked(read_lesson(text).steps[0]).explanation


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_shipped_step_plays_and_has_one_right_choice(name, number):
    step, verdicts = worked(find_lesson(name).steps[number - 1]), []
    for option in step.options:
        student = at_step(name, number)
        assert step.question.replace(BOLD, "") in student.reads
        assert "Put the page back" not in student.buttons
        student.change(**student.buttons[option]["set"])
        assert f"You predict “{option}”" in student.reads
        student.press("Check")
        assert "Put the page back" not in student.buttons
        assert not re.search(r"[{}]|undefined|\bnan\b", student.reads)
        assert len(student.reads) < 450  # three lines
        verdicts.append("Right:" in student.reads)
    assert verdicts.count(True) == 1
    assert len(set(step.options)) == len(step.options)


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_shipped_task_can_be_done_by_dragging(name, number):
    step = find_lesson(name).steps[number - 1]
    before = Situation(PAGES[step.page], dict(step.settings(after=False)))
    after = Situation(PAGES[step.page], dict(step.settings(after=True)))
    assert not before.fields.get("panel")  # opening one would scroll the banner away
    stops = {each.get("name"): each.get("stops") for each in before.controls}
    for each in step.placeholders():
        sort, _, field = each.quantity.partition(" ")
        if sort == "slider":
            assert field in [control.get("name") for control in after.controls]
            # The track of y grows with n, and inf is typed.
            if stops.get(field) and field != "y" and after.fields.get(field, "inf") != "inf":
                assert after.fields[field] in stops[field]


def test_next_leads_through_every_lesson_and_keeps_presenting():
    student, visited = at_step(*STEPS[0]), []
    student.change(present="1")
    for _ in STEPS:
        visited.append((student.fields["lesson"], int(student.fields["step"])))
        assert student.seen["present"]
        student.change(answer="1")
        student.press("Check")
        student.press("Next" if visited[-1] != STEPS[-1] else "Practise")
    assert visited == STEPS
    assert student.page == "practice"


def test_sliders_cannot_change_the_explanation():
    student = at_step("first-update", 3)
    student.press("Nowhere")
    student.change(n="77", a="0.3")
    student.press("Check")
    explanation = student.reads
    assert "Not quite. The answer is “Towards the prior mean”" in explanation
    assert (student.fields["n"], student.fields["a"]) == ("10", "20")
    student.change(y="9", b="500")
    assert student.reads == explanation
    student.press("Put the page back")
    assert (student.fields["y"], student.fields["b"]) == ("3", "20")
    assert student.reads == explanation


def test_back_and_leave():
    student = at_step("first-update", 3)
    start = student.fields
    student.press("Nowhere", "Check", "Back")
    assert student.fields == start
    student.press("Back")
    assert student.reads.startswith("Step 2 of")
    student.press("Leave")
    assert "lesson" not in student.seen["scenes"]
    assert not student.fields.keys() & {"lesson", "step", "answer"}


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"lesson": "../../README"}, "no lesson called"),
        ({"lesson": ""}, "no lesson called"),
        ({"lesson": "summaries", "step": "99"}, "Step must be at most 7"),
        ({"lesson": "summaries", "step": "two"}, "Step must be a number"),
        ({"lesson": "summaries", "answer": "9"}, "Answer must be"),
        ({"lesson": pack(SMALL)[:-9]}, "damaged or cut short"),
        ({"lesson": MARK + "é"}, "damaged or cut short"),
        ({"lesson": pack(SMALL.replace("{mean}.", "{weight 1}"))}, "Line 9"),
        ({"lesson": "z" * (limits.MAX_PACKED + 1)}, "longer than"),
    ],
)
def test_a_bad_link_gets_a_message_and_a_way_out(fields, fault):
    student = Student("beta_binomial", **fields)
    assert student.blocks[0]["tone"] == "alert"
    assert fault in student.reads
    student.press("Leave")
    assert "lesson" not in student.fields


def kernel(theta):
    return theta**3 * (1 - theta) ** 7 * math.exp(theta)


POSTERIOR, FUTURE = stats.beta(5, 10), stats.betabinom(4, 5, 10)
BETA, MIX = "beta_binomial a=2 b=3 n=10 y=3", "mixture n=10 y=3"
FORMULA, COINS = "non_conjugate formula=exp(theta) n=10 y=3", "hierarchy b=10000"
ODDS = [0.4, 0.6] * stats.betabinom.pmf(3, 10, [1, 4], [3, 2])


@pytest.mark.parametrize(
    ("address", "quantity", "expected"),
    [
        (BETA, "mean", 1 / 3),
        (BETA, "prior mean", 0.4),
        (BETA, "likelihood mean", 4 / 12),
        (BETA, "median", POSTERIOR.median()),
        (BETA, "mode", 4 / 13),
        (BETA, "sd", POSTERIOR.std()),
        (BETA, "variance", POSTERIOR.var()),
        (BETA, "quantile 90%", POSTERIOR.ppf(0.9)),
        (BETA, "lower end", POSTERIOR.ppf(0.025)),
        (f"{BETA} interval=lower level=0.8", "upper end", POSTERIOR.ppf(0.8)),
        (BETA, "length", POSTERIOR.ppf(0.975) - POSTERIOR.ppf(0.025)),
        (BETA, "probability below 1/4", POSTERIOR.cdf(0.25)),
        (BETA, "probability above .5", POSTERIOR.sf(0.5)),
        (BETA, "probability between 0.2 and 0.4", POSTERIOR.cdf(0.4) - POSTERIOR.cdf(0.2)),
        (BETA, "density at mode", POSTERIOR.pdf(4 / 13)),
        (BETA, "squared loss at 0.5", POSTERIOR.var() + (0.5 - 1 / 3) ** 2),
        (BETA, "absolute loss at 1", 2 / 3),
        (BETA, "prediction 4 probability of 1", FUTURE.pmf(1)),
        (BETA, "prediction 4 probability below 2", FUTURE.cdf(1)),
        (BETA, "prior prediction 10 mean", 4),
        (BETA, "standard error", math.sqrt(0.021)),
        (BETA, "data share", 10 / 15),
        (BETA, "information at 0.2", 1 / 0.16),
        (BETA, "marginal likelihood", stats.betabinom.pmf(3, 10, 2, 3)),
        (BETA, "bayes factor for 0.5", POSTERIOR.pdf(0.5) / stats.beta.pdf(0.5, 2, 3)),
        (BETA, "bayes factor between 0 and 0.5", (1 / POSTERIOR.sf(0.5) - 1) / (11 / 5)),
        (MIX, "weight 1", ODDS[0] / ODDS.sum()),
        (MIX, "prior weight 2", 0.6),
        ("normal_normal tau=0.5 sigma=2 n=12", "precision", 4 + 3),
        ("poisson_gamma form=scale a=3 b=0.5 n=4 y=9", "mean", 12 / 6),
        (FORMULA, "kernel area", integrate.quad(kernel, 0, 1)[0]),
        (FORMULA, "grid 0.01 lower end", 0.105),
        (FORMULA, "grid 0.01 upper end", 0.625),
        ("improper_priors a=0 b=0 n=10 y=0", "proper", 0),
        ("data_swamp source=listed observations=1,1,0 seen=3 pin1=a:4;b:1", "pin 1 mean", 6 / 8),
        (COINS, "group 2 mle", 0.4),
        (COINS, "pooled standard error", math.sqrt(0.535 * 0.465 / 200)),
    ],
)
def test_a_quantity_agrees_with_its_oracle(address, quantity, expected):
    assert measured(address, quantity) == pytest.approx(expected, rel=1e-6)


def measured(address, quantity):
    page, fields = read_page(address, 1)
    return Situation(PAGES[page], dict(fields)).attempt(quantities.look_up(quantity)).number


def test_quantities_with_only_an_approximate_oracle():
    assert measured(COINS, "group 1 sd") == pytest.approx(stats.beta.std(14, 6), rel=0.01)
    assert measured("hierarchy b=2", "group 1 mean") == pytest.approx(0.6122, abs=0.002)  # BUGS
    assert measured("calibration level=0.8", "coverage") == pytest.approx(0.8, abs=0.04)
    error = POSTERIOR.std() / 100
    assert measured(BETA, "error of 10000 draws") == pytest.approx(error, rel=0.03)
    assert measured(BETA, "mean of 10000 draws") == pytest.approx(1 / 3, abs=4 * error)


@pytest.mark.parametrize("width", ["0.1", "0.01", "0.001"])
def test_the_grid_is_the_one_that_the_page_draws(width):
    page, fields = read_page(f"{FORMULA} grid={width}", 1)
    lo, hi = (measured(FORMULA, f"grid {width} {side} end") for side in ("lower", "upper"))
    assert f"{lo:g} to {hi:g}" in view(PAGES[page], dict(fields)).json.decode()


def test_the_guides_example_plays_from_its_link():
    student = Student("lessons", lesson=publish(EXAMPLE))
    student.press("Start", "Something in between", "Check")
    assert "Right" in student.reads
    assert "her belief is Beta(9, 11), with mean 0.4500" in student.reads
    student.press("Next", "At least half", "Check")
    assert "Not quite" in student.reads
    for a, b in ((36, 74), (31, 71)):
        assert "{:.4f} to {:.4f}".format(*stats.beta.interval(0.95, a, b)) in student.reads


def test_the_guide_lists_every_quantity_and_limit():
    for name in (*quantities.DISTRIBUTIONS, *quantities.MEASURES, *quantities.OTHERS):
        assert f"`{re.sub(' at [a-z]+$', ' at #', name)}`" in GUIDE
    for name, most in (vars(limits) | vars(quantities)).items():
        assert not name.startswith("MAX_") or f"| {most:,} |" in LIMITS


CURLED = EXAMPLE.replace('"Reveal the posterior"', "“Reveal the posterior”")


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        EXAMPLE.encode("utf-16-be"),
        EXAMPLE.replace("\n", "\r\n").encode(),
        EXAMPLE.replace("\n", "\r").encode(),
        CURLED.encode(),
        CURLED.encode("cp1252"),
        EXAMPLE.replace(": ", " :\t").replace("a=6 b=4", "a = 6,\u00a0b = 4").encode(),
        EXAMPLE.replace("Choice:", "CHOICE:").replace("{mean}", "{ Mean }").encode(),
        EXAMPLE.replace(
            "beta_binomial a=6 b=4 n=10 y=3\n",
            "https://example.org/~/+/beta_binomial?a=6&b=4&n=10&y=3&present=1&step=4\n",
        ).encode(),
    ],
    ids=lambda saved: "",
)
def test_a_lesson_reads_the_same_however_it_was_saved(saved):
    assert read_lesson(decoded(saved)) == read_lesson(EXAMPLE)


@pytest.mark.parametrize(
    "saved", [b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\xdf\xa4\x81", b"{\\rtf1 a}"]
)
def test_a_word_processors_file_is_refused(saved):
    with pytest.raises(LessonError, match="plain text"):
        publish(saved)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Lesson: Small", "Small", "Line 1: begin with “Lesson:”"),
        ("Lesson: Small", "About: it", "Line 1: “Lesson:” is missing"),
        (STEP, "", "Line 1: the lesson has no steps"),
        ("Step: One\n", "", "Line 2: “Page:” belongs after"),
        ("Ask: Which?\n", "", "Line 2: “Ask:” is missing"),
        ("Ask: Which?", "Ask:", "Line 4: “Ask:” has nothing"),
        ("Try:", "Ask:", "Line 7: “Ask:” was already given on line 4"),
        ("Choice: High", "Chioce: High", "Line 6: .* Did you mean “Choice:”"),
        ("; right otherwise", "", "Line 6: end the choice with"),
        ("Choice: High; right otherwise\n", "", "Line 2: a step has 2 to 5"),
        ("beta_binomial", "beta", "Line 3: there is no page “beta”"),
        ("beta_binomial n=10 y=3", "practice", "Line 3: there is no page “practice”"),
        ("y=3", "y=30", "Line 3: .*successes cannot exceed trials"),
        ("y=3", "y=3 y=4", "Line 3: .*given twice"),
        ("y=3", "heads=3", "Line 3: .* no setting “heads”"),
        ("y=9", "y 9", "Line 8: write settings as"),
        ("y=9", "y=-1", "Line 8: .*must be 0 or more"),
        ("{mean}.", "{mean", "Line 9: a brace has no partner"),
        ("{mean}.", "{maen}", "Line 9: .* the nearest is {mean}"),
        ("{mean}.", "{quantile #}", "Line 9: .* must be a number"),
        ("{mean}.", "{__import__('os')}", "Line 9: .* is not a quantity"),
        ("{mean}.", "{mean with m=3}", "Line 9: .* no setting “m”"),
        ("{mean}.", "{coverage}", "Line 9: .* no repeated experiments"),
        ("{mean}.", "{group 1 mean}", "Line 9: .* no groups"),
        ("{mean}.", "{prior mode}", "Line 9: .* no single mode"),
        ("{mean}.", "{mean of 10001 draws}", "Line 9: .* from 2 to 10,000"),
        ("{mean}.", "{grid 9e-6 lower end}", "Line 9: .* 100,000 cells"),
        ("{mean}.", f"{BOLD}loud{BOLD}", "Line 9: .* cannot be printed"),
        ("{slider y}", "{slider tau}", "Line 7: .* It has: a, b, n, y"),
        ("{mean} < 0.5", "{mean}", "Line 5: a condition compares"),
        ("{mean} < 0.5", "0.3 < 0.5", "Line 5: each comparison needs a placeholder"),
        ("{mean} < 0.5", "{mean} + 1 < 0.5", "Line 5: .* is not a number, a placeholder"),
        ("{mean} < 0.5", "{name} < 0.5", "Line 5: {name} is not a number"),
        ("otherwise", "if {mean} > 0", "Line 2: one choice must be right, but 2 are"),
        ("< 0.5\nChoice: High; right otherwise", "< 0\nChoice: No; right if {sd} < 0", "but none"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    assert old in SMALL
    with pytest.raises(LessonError, match=message):
        publish(SMALL.replace(old, new))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("{mean} = 1/3", True),
        ("{mean} < 1/3", False),
        ("{mean} ≤ 1/3", True),
        ("{mean} = 0.3333", False),
        ("–1 < {mean} < 30%", False),
        ("{mean after} = 2.5 x {mean}", True),
        ("{mean} > 0 and {probability between 0 and 0.5} < 0.5", False),
        ("{mean after with n=20} >= {mean with y=9 n=20}", True),
    ],
)
def test_conditions(condition, holds):
    step = read_lesson(SMALL.replace("{mean} < 0.5", condition)).steps[0]
    assert worked(step).right == (0 if holds else 1)


def states(count):
    return "".join(f"{{mean with a={a}}}" for a in range(2, count))


@pytest.mark.parametrize(
    ("most", "lesson"),
    [
        (limits.MAX_CHARACTERS, lambda n: SMALL.ljust(n, "#")),
        (limits.MAX_STEPS, lambda n: SMALL + STEP * (n - 1)),
        (limits.MAX_CHOICES, lambda n: SMALL + "Choice: No; right if {sd} < 0\n" * (n - 2)),
        (limits.MAX_PLACEHOLDERS, lambda n: SMALL + "{sd}" * (n - 3)),
        (limits.MAX_STATES, lambda n: SMALL + states(n)),
        (limits.MAX_LABEL, lambda n: SMALL.replace("Low", "w" * n)),
        (limits.MAX_PARAGRAPH, lambda n: SMALL.replace("Which?", "w" * n)),
    ],
)
def test_both_sides_of_a_limit(most, lesson):
    assert unpack(publish(lesson(most))) == lesson(most)
    with pytest.raises(LessonError, match=f" {most:,} "):
        publish(lesson(most + 1))


def test_what_cannot_be_packed_small_enough_is_refused():
    noise = base64.b64encode(random.Random(1).randbytes(9_000)).decode()
    assert len(publish(f"{SMALL}#{noise[:11_000]}")) <= limits.MAX_PACKED
    with pytest.raises(LessonError, match="Split it in two"):
        publish(f"{SMALL}#{noise}")


def test_a_small_link_cannot_unpack_to_megabytes():
    bomb = MARK + base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000, 9)).decode()
    assert len(bomb) < limits.MAX_PACKED
    with pytest.raises(LessonError, match="too long"):
        unpack(bomb)


def test_a_link_copied_from_the_front_page_names_that_page():
    assert read_page("http://localhost:8501/?n=4", 1) == (next(iter(PAGES)), (("n", "4"),))


def test_text_stays_text():
    words = "<b>x</b> **y** [z](z) %s $1$ \\1 👩\u200d🏫 得"
    assert explained(SMALL.replace("It is {mean}.", words)) == words
