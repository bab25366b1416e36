import json
import math
import re
from fractions import Fraction

import pytest
from scipy import stats

from bayes_app.catalogue import load_pages
from bayes_app.frames import view
from bayes_app.practice.kinds import KINDS, problem_for
from bayes_app.practice.marking import mark
from bayes_app.wording import BOLD
from bayes_core import Formula

PAGES = load_pages()
SEEDS = range(40)


def beta(a, b, y, n):
    return stats.beta(a + y, b + n - y)


def normal(mu, tau, n, sigma, mean):
    """By conditioning a bivariate normal, where the app adds precisions."""
    gain = tau**2 / (tau**2 + sigma**2 / n)
    return stats.norm(mu + gain * (mean - mu), tau * math.sqrt(1 - gain))


def two_coins(fair, biased, bias, y, n):
    joint = [fair, biased] * stats.binom.pmf(y, n, [0.5, bias])
    return joint[1] / joint.sum()


def factor(y, n):
    return stats.binom.pmf(y, n, 0.5) / stats.betabinom.pmf(y, n, 1, 1)


# Each takes the numbers in the order that the question states them.
ORACLES = {
    "beta_mean": lambda *x: beta(*x).mean(),
    "beta_sd": lambda *x: beta(*x).std(),
    "loss": lambda a, b, y, n: (a + y - 1) / (a + b + n - 2),
    "prediction": lambda *x: beta(*x).moment(2),
    "jeffreys": lambda y, n: beta(0.5, 0.5, y, n).mean(),
    "rate": lambda a, b, y, n: stats.gamma(a + y, scale=1 / (b + n)).mean(),
    "normal_mean": lambda *x: normal(*x).mean(),
    "normal_sd": lambda *x: normal(*x).std(),
    "interval": lambda *x: normal(*x[:5]).ppf(0.975) - normal(*x[:5]).ppf(0.025),
    "two_coins": two_coins,
    "mixture": lambda w, rest, a, b, y, n: w * factor(y, n) / (w * factor(y, n) + rest),
    "bayes_factor": lambda y, n, a, b: factor(y, n),
}


def shown(page="practice", **fields):
    return json.loads(view(PAGES[page], fields).json)


def words(seen):
    blocks = seen["scenes"]["main"]["frame"]["blocks"]
    return " ".join(block.get("text", "") for block in blocks).replace(BOLD, "")


def marked(problem, typed):
    return mark(problem, str(typed)).replace(BOLD, "")


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_follows_from_the_question_alone(kind):
    for seed in SEEDS:
        problem = problem_for(kind, seed)
        numbers = map(float, re.findall(r"\d+(?:\.\d+)?", problem.question))
        assert problem.answer == pytest.approx(ORACLES[kind](*numbers), rel=1e-9)
    assert len({problem_for(kind, seed).question for seed in SEEDS}) > len(SEEDS) / 2


@pytest.mark.parametrize("kind", KINDS)
def test_the_worked_solution_adds_up(kind):
    for seed in SEEDS:
        problem = problem_for(kind, seed)
        sum_ = re.search(r"[√(\d][-e\d.×/+√() ]*$", problem.working[-1])[0]
        sum_ = re.sub(r"√([\d.]+)", r"√(\1)", sum_).replace("√", "sqrt").replace("×", "*")
        value = math.exp(Formula(sum_, 0, 1).log_area)  # the area under a constant is itself
        assert value == pytest.approx(problem.answer, rel=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_rounded_answers_pass_and_slips_do_not(kind):
    for seed in SEEDS:
        problem = problem_for(kind, seed)
        answer = problem.answer
        for typed in (
            f"{answer:.3g}",
            f"{100 * answer:.4g}%",
            Fraction(answer).limit_denominator(),
        ):
            assert marked(problem, typed).startswith("Right")
        for slip in problem.slips.values():
            assert marked(problem, f"{slip:.3g}").startswith("Not yet")
        assert marked(problem, answer * 1.01).startswith("Not yet")


def test_feedback_names_the_mistake():
    problem = problem_for("beta_mean", 1)
    fields, answer = problem.fields, problem.answer
    assert "MLE" in marked(problem, f"{fields['y']}/{fields['n']}")
    assert "percentage" in marked(problem, 100 * answer)
    assert "between 0 and 1" in marked(problem, -3)
    assert "close" in marked(problem, answer * 0.98)
    assert "too low" in marked(problem, 0.001)
    assert "too high" in marked(problem, 0.999)
    assert marked(problem, f"{answer:.3f}".replace("0.", ",")).startswith("Right")


def test_a_mixed_set_visits_every_kind():
    seeds = range(1, len(KINDS) + 1)
    mixed = [problem_for("mixed", seed) for seed in seeds]
    assert mixed == [problem_for(kind, seed) for kind, seed in zip(KINDS, seeds, strict=True)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_link_opens_the_problem(kind):
    blocks = shown(topic=kind, seed="5")["scenes"]["main"]["frame"]["blocks"]
    link = blocks[-1]["buttons"][-1]
    opened = shown(link["page"], **link["fields"])
    assert link["fields"] == problem_for(kind, 5).fields
    assert not opened["notice"]
    assert not any(scene["frame"]["problems"] for scene in opened["scenes"].values())


def test_the_answer_is_hidden_until_earned_or_asked_for():
    answer = f"{problem_for('mixed', 1).answer:.4f}"
    assert answer not in words(shown())
    assert answer not in words(shown(reply="0.01"))
    assert answer in words(shown(solution="1"))
    assert f"Right. The answer is {answer}" in words(shown(reply=answer))


@pytest.mark.parametrize(("typed", "fault"), [("half", "must be a number"), ("1/0", "by zero")])
def test_a_mistyped_answer_keeps_the_question(typed, fault):
    text = words(shown(reply=typed))
    assert fault in text
    assert problem_for("mixed", 1).question in text


@pytest.mark.parametrize("fields", [{"seed": "-1"}, {"seed": "x"}, {"topic": "magic"}])
def test_a_bad_link_is_named(fields):
    frame = shown(**fields)["scenes"]["main"]["frame"]
    assert next(iter(fields)) in frame["problems"][0].lower()
    assert not frame["blocks"]
