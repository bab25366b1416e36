"""Formulas as students type them either work, or get a message that shows the fix."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import integrate

from bayes_core import BayesError, Formula

X = np.array([0.15, 0.4, 0.85])
MEANINGS = {
    **dict.fromkeys(
        ["θ", "x", "p", "Theta", "λ", "mu", "2theta", "2 θ", "+x", "x/2", "𝜃"], lambda x: x
    ),
    **dict.fromkeys(["e^theta", "exp(θ)", "e**x", "EXP(x)", "e^{x}", "2e^x"], math.exp),
    **dict.fromkeys(["-ln(theta)", "−log(x)", "log10(1/p)"], lambda x: -math.log(x)),
    **dict.fromkeys(["θ²(1 − θ)", "x^2(1-x)", "p·p×[1–p]", "(1-x)x^2"], lambda x: x * x * (1 - x)),
    **dict.fromkeys(["e^-x", "e^(−θ)", "1÷exp(x)"], lambda x: math.exp(-x)),
    **dict.fromkeys(["1", "1/2", "1 + 2", "cos(0.5)", "pi", "x^0", "x/x"], lambda x: 1),
    **dict.fromkeys(["√(x)", "x^.5", "x^(1/2)"], math.sqrt),
    "sin(πx)": lambda x: math.sin(math.pi * x),
    "exp(-x^2)": lambda x: math.exp(-x * x),
    "(x - 0.5)^2": lambda x: (x - 0.5) ** 2,
    "1 + (x - 0.5)^3": lambda x: 1 + (x - 0.5) ** 3,
    "2^x^2": lambda x: 2 ** (x**2),
    "1 - x - x*-x": lambda x: 1 - x + x * x,
    "min(x, 1 - x)": lambda x: min(x, 1 - x),
    "max(0, x - 0.5)": lambda x: max(0, x - 0.5),
    "0.3 < x ≤ 0.5": lambda x: 0.3 < x <= 0.5,
    "log(1 + x) + tanh(x)": lambda x: math.log1p(x) + math.tanh(x),
    "exp(-logit(p)^2)": lambda x: math.exp(-(math.log(x / (1 - x)) ** 2)),
    "1e-3 + abs(x - 0.5)": lambda x: 0.001 + abs(x - 0.5),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_a_formula_means_what_it_looks_like(text):
    meaning = MEANINGS[text]
    area = integrate.quad(meaning, 0, 1, points=[0.3, 0.5])[0]
    assert Formula(text, 0, 1).pdf(X) == approx([meaning(x) / area for x in X], rel=1e-7)


ADVICE = {
    "": "Try exp(theta)",
    "exp theta": "exp(theta)",
    "sqrt": "sqrt(theta)",
    "exp(theta": "a ) is missing",
    "theta)": "a ( is missing",
    "theta^": "both sides",
    "theta2": "theta*2 or theta^2",
    "1/2theta": "1/(2*theta) or 1/2*theta",
    "e^2theta": "e^(2*theta) or e^2*theta",
    "|theta|": "abs(",
    "f = theta": "is not known",
    "p = theta": "right-hand side",
    "\\theta": "write theta",
    "50%": "0.05",
    "3!": "Factorials",
    "0,5*theta": "0.5",
    "exp(0,5)": "decimal points",
    "max(theta)": "max(theta, 0.5)",
    "theta//2": "single /",
    "x*p": "one variable",
    "a*theta": "Use theta, numbers",
    "1e999": "beyond what can be computed",
    "theta - 0.5": "negative at θ",
    "log(theta - 0.5)": "undefined at θ",
    "0*theta": "zero everywhere",
    "9^9^9^9": "too large",
    "__import__('os')": "is not known",
    "theta.real": "not allowed",
    "(lambda: 1)()": "not allowed",
    "()": "out of place",
}


@pytest.mark.parametrize("text", ADVICE)
def test_a_formula_that_cannot_be_used_gets_advice(text):
    with pytest.raises(BayesError) as refusal:
        Formula(text, 0, 1)
    assert ADVICE[text] in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "lo", "hi", "proper"),
    [
        ("1/theta", 0, 1, False),
        ("theta^-0.999", 0, 1, True),
        ("1/theta", 1, math.inf, False),
        ("theta^-1.001", 1, math.inf, True),
        ("1/abs(theta - 0.3)", 0, 1, False),
        ("1/(1 - theta)", 0, 1, False),
        ("1", -math.inf, math.inf, False),
        ("exp(theta)", 0, math.inf, False),
        ("exp(theta)", -math.inf, 0, True),
    ],
)
def test_whether_a_formula_is_proper(text, lo, hi, proper):
    assert Formula(text, lo, hi).proper is proper


def test_a_needle_is_found_wherever_it_stands():
    needle = Formula("1 + 1e7*exp(-((theta - 0.3137)/1e-7)^2)", 0, 1)
    mass = math.sqrt(math.pi)
    assert needle.mean() == approx((0.5 + 0.3137 * mass) / (1 + mass), rel=1e-8)
    assert needle.highest_modes() == approx((0.3137,), abs=1e-12)


def test_moments_that_do_not_exist_are_not_numbers():
    assert math.isnan(Formula("1/(1 + theta^2)").mean())
    assert Formula("theta^-2", 1, math.inf).mean() == math.inf
    pareto = Formula("theta^-2.5", 1, math.inf)
    assert (pareto.mean(), pareto.var()) == (approx(3), math.inf)
    assert Formula("theta^-3.1", 1, math.inf).var() == approx(21 - (2.1 / 1.1) ** 2)


@pytest.mark.parametrize("text", ["1/(theta*log(theta)^2)", "1/(theta*log(theta))"])
def test_a_tail_on_the_edge_of_diverging_is_refused(text):
    with pytest.raises(BayesError, match="too much area"):
        Formula(text, 2, math.inf)
