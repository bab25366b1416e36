"""Fuzz typed priors: python -m fuzz.formula [libFuzzer's flags]. It needs `pip install atheris`.

Every input must give a sound posterior or a BayesError, with no warning, within a second.
"""

import inspect
import math
import sys
import time
import warnings
from contextlib import suppress

import atheris  # type: ignore[import-untyped, import-not-found, unused-ignore]

from bayes_core import BayesError, Binomial, Formula, NormalMean, Poisson, update
from bayes_core.formula import FUNCTIONS, reader

# Flags given on the command line come later, and so override these.
LIMITS = [
    "-max_total_time=600",
    "-rss_limit_mb=1024",
    "-timeout=30",
    "-max_len=400",
    "-len_control=0",
]
SECONDS = 1.0  # of processor time, so that a busy machine raises no false alarm
DATA = [Binomial(3, 10), Binomial(0, 10**9), Poisson(11, 4), NormalMean(5, 25, 2), Poisson(0, 0)]
OPERATORS = ["+", "-", "*", "/", "^", "<", ">="]
LEAVES = ["theta"] * 6 + [
    "(1-theta)",
    "0",
    "1",
    "2",
    "0.5",
    "0.3",
    "9",
    "1e3",
    "1e-9",
    "1e300",
    "e",
]


def expression(codes: list[int], depth: int = 0) -> str:
    """A well-formed formula, which random text would seldom be."""
    code = codes.pop() if codes and depth < 30 else 0
    kind, which = code % 4, code // 4
    if kind == 0:
        return LEAVES[which % len(LEAVES)]
    if kind == 1:
        name = list(FUNCTIONS)[which % len(FUNCTIONS)]
        return f"{name}({','.join(expression(codes, depth + 1) for _ in range(FUNCTIONS[name]))})"
    left, right = expression(codes, depth + 1), expression(codes, depth + 1)
    return f"({left}{OPERATORS[which % len(OPERATORS)]}{right})"


def analyse(text: str, choice: int) -> None:
    data = DATA[choice % len(DATA)]
    with suppress(BayesError):
        posterior = update(Formula(text, *data.domain), data).posterior
        lo, hi = posterior.interval(0.95)
        assert data.domain[0] <= lo <= hi <= data.domain[1], text
        assert math.isfinite(posterior.mean() + posterior.std()) or not data.size, text
        assert all(map(math.isfinite, posterior.modes())), text
        assert all(start <= end for start, end in posterior.hpd(0.95)), text


def try_input(given: bytes) -> None:
    choice, rest = given[0] if given else 0, given[1:]
    text = rest.decode(errors="replace") if choice % 2 else expression(list(rest[::-1]))
    start = time.process_time()
    analyse(text, choice // 2)
    assert time.process_time() - start < SECONDS, text


if __name__ == "__main__":
    warnings.simplefilter("error")
    # Only the reader is traced: atheris never frees the result of comparing two arrays.
    for _, function in inspect.getmembers(reader, inspect.isfunction):
        atheris.instrument_func(function)
    atheris.instrument_func(expression)
    atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[1:]], try_input)
    atheris.Fuzz()
