"""Each exported script is run, and what it prints is compared with the core."""

import ast
import contextlib
import io
import math
import re
import shutil
import subprocess
import sys
from unittest.mock import MagicMock

import numpy as np
import pytest
from scipy import stats

import bayes_core as core
from bayes_app.exports.scripts import python_script, r_script

KINDS = ["equal", "lower", "upper", "hpd"]
needs_r = pytest.mark.skipif(shutil.which("Rscript") is None, reason="R is not installed")

# Written as text, so that each is its own test name and none is built unless it is run.
CASES = [
    # One conjugate family
    "Beta(1, 1), Binomial(3, 10)",
    "Beta(1, 1), Binomial(0, 10)",
    "Beta(2, 1), Binomial(9, 9)",
    "Beta(0.5, 0.7), Binomial(0, 0)",
    "Beta(1, 1), Binomial(0, 0)",
    "Beta(0, 0), Binomial(300_000, 1_000_000)",
    "Beta(1, 1), Binomial(999, 10**9)",
    "Beta(0.01, 0.02), Binomial(0, 0)",
    "Gamma(10, 2), Poisson(11, 4)",
    "Gamma(0.5, 0), Poisson(0, 3)",
    "Gamma(0, 0), ExponentialRate(12.5, 7)",
    "Normal(6.5, 0.4), NormalMean(5.735, 25, 0.5)",
    "Normal(0, inf), NormalMean(-3, 4, 2)",
    "InverseGamma(0, 0), NormalVariance(7, 2)",
    "InverseGamma(0.6, 4), ExponentialMean(0, 0)",
    "InverseGamma(3, 10), ExponentialMean(40, 6)",
    # Conjugate mixtures
    "Mixture([0.4, 0.6], [Beta(1, 3), Beta(4, 2)]), Binomial(3, 10)",
    "Mixture([1, 1], [Normal(-5, 0.5), Normal(5, 0.5)]), NormalMean(0, 1, 3)",
    "Mixture([1, 1, 0], [PointMass(0.5), Beta(1, 1), Beta(2, 2)]), Binomial(15, 20)",
    "Mixture([1, 1], [PointMass(1), Beta(0.5, 0.5)]), Binomial(0, 3)",
    "Mixture([1, 2], [Gamma(2, 1), Gamma(90, 3)]), Poisson(0, 0)",
    "Mixture([1, 2], [InverseGamma(1, 1), InverseGamma(9, 30)]), ExponentialMean(4, 1)",
    "Mixture([1, 1], [Beta(2, 0.1), Beta(3, 3)]), Binomial(2, 2)",
    # Sums
    "Discrete([0, 0.25, 0.5, 1], [1, 2, 0, 1]), Binomial(0, 2)",
    "Discrete(range(1, 30), [1] * 29), Poisson(0, 0)",
    "PointMass(0.3), Binomial(3, 10)",
    "Formula('1/theta', 1, inf), BinomialTrials((12, 15, 12), 0.3)",
    "Gamma(5, 0.1), BinomialTrials(20, 0.5).with_sample(70, 3)",
    "Mixture([1, 1, 1], [PointMass(30), Gamma(9, 1), Normal(60, 5)]), BinomialTrials(9, 0.3)",
    # Integration
    "Formula('exp(theta)', 0, 1), Binomial(3, 10)",
    "Formula('2 + sin(6 pi theta)', 0, 1), Binomial(300_000, 1_000_000)",
    "Formula('1/sqrt(theta (1 - theta))', 0, 1), Binomial(0, 0)",
    "Formula('e^(-theta^2 / 2)'), NormalMean(80, 100, 1)",
    "Formula('exp(theta) / (1 + exp(theta))^2'), NormalMean(900, 1, 2)",
    "Formula('1 / (1 + theta^2)'), NormalMean(0, 0, 1)",
    "Formula('exp(-abs(theta - 1))'), NormalMean(1.1, 2, 1)",
    "Formula('(0.2 < theta < 0.4) + 3 (theta > 0.6)', 0, 1), Binomial(5, 11)",
    "Formula('max(0, (theta - 2)(1 - theta))', 0, 5), Poisson(3, 1)",
    "Formula('1 + 1e6 exp(-((theta - 0.7) / 1e-6)^2)', 0, 1), Binomial(3, 10)",
    "Formula('exp(-logit(theta)^2) / (theta (1 - theta))', 0, 1), Binomial(2, 2)",
    "Formula('1 - tanh(theta)^2'), NormalMean(1.46, 2, 0.618)",
    "Formula('1', 0, inf), NormalVariance(5, 7)",
    "Formula('1/theta', 0, inf), ExponentialMean(5, 2)",
    "Piecewise([0, 0.2, 0.5, 0.9], [0, 3, 0.5, 2]), Binomial(4, 9)",
    "Truncated(Normal(0, 1), 40, 41), NormalMean(0, 3, 1)",
    "Truncated(Formula('theta^2', 0, 1), 0.5, 0.8), Binomial(1, 7)",
    "Mixture([1, 1], [Formula('exp(-theta)', 0, inf), InverseGamma(1.11, 12.8)]), Poisson(0, 0)",
    "Normal(2, 3), Poisson(0, 2)",
    "Gamma(0, 0), NormalVariance(9, 12)",
    "InverseGamma(2, 3), ExponentialRate(2e6, 1_000_000)",
    "Mixture([1, 2, 1], [Formula('theta', 0, 4), Normal(1, 1), PointMass(2)]), Poisson(3, 2)",
]


def fit_of(case):
    return core.update(*eval(case, {**vars(core), "inf": math.inf}))


def run_python(script):
    """What it prints, its variables, and the calls that it makes to matplotlib."""
    printed, variables, matplotlib = io.StringIO(), {}, MagicMock()
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(printed), np.errstate():
        patch.setitem(sys.modules, "matplotlib", matplotlib)
        patch.setitem(sys.modules, "matplotlib.pyplot", matplotlib.pyplot)
        exec(script, variables)
    return printed.getvalue(), variables, matplotlib.pyplot


def run_r(script, folder):
    (folder / "script.R").write_text(script, encoding="ascii")
    done = subprocess.run(["Rscript", "script.R"], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def assert_figures(printed, fit, level, kind):
    posterior = fit.posterior
    expected = [
        [value for value in [posterior.mean()] if math.isfinite(value)],
        [posterior.median()],
        list(posterior.highest_modes()),
        [value for value in [posterior.std()] if math.isfinite(value)],
        np.ravel(core.credible_set(posterior, level, kind).pieces).tolist(),
    ]
    spread = float(np.ptp(posterior.ppf([0.1, 0.9])))
    for line, values in zip(printed.splitlines(), expected, strict=True):
        words = re.findall(r"[^\s,\[\]]+", line.partition(":")[2])
        found = [float(word) for word in words if word not in ("and", "none", "undefined")]
        # Four significant digits, which for a figure near 0 are those of the spread.
        assert found == pytest.approx(values, rel=1e-4, abs=1e-5 * spread + 1e-12), line
        # And however narrow the posterior is, right on its own scale.
        assert found == pytest.approx(values, abs=1e-3 * spread + 1e-12, rel=1e-4 * (not spread))


def settings(case):
    """The highest-density set, which is the hardest, and one other kind in turn."""
    return [(0.95, "hpd"), (0.8, KINDS[CASES.index(case) % 3])]


@pytest.mark.parametrize("case", CASES)
def test_python_prints_the_cores_figures(case):
    fit = fit_of(case)
    for level, kind in settings(case):
        assert_figures(run_python(python_script(fit, level, kind, "θ"))[0], fit, level, kind)


@needs_r
@pytest.mark.parametrize("case", CASES)
def test_r_prints_the_cores_figures(case, tmp_path):
    fit = fit_of(case)
    level, kind = settings(case)[CASES.index(case) % 4 == 1]
    assert_figures(run_r(r_script(fit, level, kind, "θ"), tmp_path), fit, level, kind)
    assert (tmp_path / "posterior.png").stat().st_size > 0


@pytest.mark.parametrize(
    "case",
    [
        "Gamma(10, 2), Poisson(11, 4)",
        "Normal(0, 1), NormalMean(80, 100, 1)",
        "InverseGamma(3, 10), ExponentialMean(40, 6)",
        "InverseGamma(3, 10), NormalVariance(40, 6)",
        "Mixture([1, 1], [PointMass(0.5), Beta(1, 1)]), Binomial(15, 20)",
        "Mixture([1, 2], [Formula('theta', 0, 4), Normal(1, 1)]), ExponentialRate(3, 2)",
    ],
)
def test_the_three_curves_are_plotted(case):
    fit = fit_of(case)
    calls = run_python(python_script(fit, 0.95, "equal", "θ"))[2].plot.call_args_list
    for call, curve in zip(calls[:3], (fit.prior, fit.likelihood, fit.posterior), strict=True):
        x, y = call.args[:2]
        np.testing.assert_allclose(y, curve.pdf(x), rtol=1e-5, atol=1e-12)
        assert x[0] < curve.median() < x[-1]


def test_a_highest_density_set_that_ends_far_out_in_a_heavy_tail():
    fit = fit_of("Formula('1', 0, inf), NormalVariance(0.085, 5)")
    assert_figures(run_python(python_script(fit, 0.999, "hpd", "θ"))[0], fit, 0.999, "hpd")


def test_python_runs_alone_without_matplotlib(tmp_path):
    fit = fit_of(CASES[0])
    (tmp_path / "matplotlib.py").write_text("raise ImportError")
    (tmp_path / "bayes_core.py").write_text("raise ImportError")
    (tmp_path / "script.py").write_text(python_script(fit, 0.9, "equal", "θ"), encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    figures, _, advice = printed.strip().rpartition("\n")
    assert_figures(figures, fit, 0.9, "equal")
    assert "matplotlib" in advice


NAMES = ['a "b" \'c\' """', "one\ntwo\r\n", "C:\\new\\", "$x$ {0} %s @title finite(", "θ 🎲", ""]


@pytest.mark.parametrize("name", [*NAMES, "\0\ud800"])
def test_a_name_stays_text_in_python(name):
    fit = fit_of(CASES[0])
    script, plain = (python_script(fit, 0.95, "equal", text) for text in (name, "x"))
    run_python(script.encode())[2].xlabel.assert_called_once_with(name, parse_math=False)
    changed = set(script.splitlines()) - set(plain.splitlines())
    assert [ast.literal_eval(line.removeprefix("name = ")) for line in changed] == [name]


@needs_r
def test_a_name_stays_text_in_r(tmp_path):
    name = " ".join(NAMES)
    script = r_script(fit_of(CASES[0]), 0.95, "equal", name + "\0")
    codes = run_r(script + "cat(utf8ToInt(name))", tmp_path).splitlines()[-1]
    assert "".join(chr(int(code)) for code in codes.split()) == name + "\N{REPLACEMENT CHARACTER}"


@pytest.mark.parametrize(
    "case",
    [
        "Formula('(1 - theta)^-0.9', 0, 1), Binomial(2, 2)",
        "Mixture([1, 1], [Formula('(1 - theta)^-0.9', 0, 1), Beta(1, 1)]), Binomial(2, 9)",
    ],
)
def test_probability_out_of_reach_is_owned_up_to(case):
    assert "Caution" in run_python(python_script(fit_of(case), 0.95, "equal", "θ"))[0]


@pytest.mark.parametrize("write", [python_script, r_script])
@pytest.mark.parametrize(
    ("prior", "level", "kind", "reason"),
    [
        (core.Normal(0, 1), 1.5, "equal", "level"),
        (core.Normal(0, 1), 0.9, "widest", "kind of interval"),
        (stats.laplace(), 0.9, "equal", "type it as a formula"),
    ],
)
def test_refusals_give_their_reason(write, prior, level, kind, reason):
    with pytest.raises(core.BayesError, match=reason):
        write(core.update(prior, core.NormalMean(1, 4, 1)), level, kind, "θ")
