"""Values from mpmath and from the literature, kept in cases/*.json.

A case makes `fit`, then evaluates each expression in `expect`. A number holds to the case's `rtol`,
a string to its last printed digit, and {"value", "atol"} absolutely. {"raises"} names an error.
"""

import json
import math
from decimal import Decimal
from pathlib import Path

import pytest
from scipy import stats

import bayes_core

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def matcher(want, rtol):
    match want:
        case None | bool():
            return want
        case list():
            return [matcher(each, rtol) for each in want]
        case str():
            last_digit = 10.0 ** Decimal(want).as_tuple().exponent
            return pytest.approx(float(want), rel=0, abs=0.51 * last_digit)
        case {"value": value, "atol": atol}:
            return pytest.approx(value, rel=0, abs=atol)
    return pytest.approx(want, rel=rtol, abs=1e-300)


def as_lists(got, want):
    if not isinstance(want, list):
        return got
    return [as_lists(*pair) for pair in zip(got, want, strict=True)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES)
def test_reference_case(case):
    names = {**vars(bayes_core), "math": math, "stats": stats}
    names["fit"] = eval(case["fit"], names)
    for expression, want in case["expect"].items():
        if isinstance(want, dict) and "raises" in want:
            with pytest.raises(names[want["raises"]]):
                eval(expression, names)
        else:
            got = as_lists(eval(expression, names), want)
            assert got == matcher(want, case["rtol"]), expression
