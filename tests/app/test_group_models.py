"""The exported programs describe the model that `pool` fits."""

import shutil
import subprocess
import sys
from unittest.mock import MagicMock

import numpy as np
import pytest

from bayes_app.exports.group_models import jags_text, pymc_text
from bayes_core.families import Gamma, Normal
from bayes_core.pooling import pool

MU, TAU = Normal(-0.5, 0.4), Gamma(6, 3)


@pytest.mark.skipif(shutil.which("jags") is None, reason="JAGS is not installed")
@pytest.mark.parametrize(("successes", "trials"), [([0, 7, 30, 0], [5, 7, 90, 0]), ([3], [10])])
def test_jags_run_as_its_comment_says_agrees_with_pool(tmp_path, successes, trials):
    text = jags_text(successes, trials, MU, TAU)
    commands = [line[1:] for line in text.splitlines() if line.startswith("#    ")]
    (tmp_path / "groups.bug").write_text(text)
    (tmp_path / "groups.cmd").write_text("\n".join(commands) + "\n")
    subprocess.run(["jags", "groups.cmd"], cwd=tmp_path, check=True, capture_output=True)

    fit = pool(successes, trials, MU, TAU)
    draws = np.loadtxt(tmp_path / "CODAchain1.txt", usecols=1).reshape(2 + len(trials), -1)
    for part, chain in zip([fit.mu, fit.tau, *fit.groups], draws, strict=True):
        # About seven Monte Carlo standard errors, since JAGS seeds itself from the clock.
        assert chain.mean() == pytest.approx(part.mean(), abs=0.05 * part.std())
        assert chain.std() == pytest.approx(part.std(), rel=0.05)


@pytest.mark.parametrize(
    ("tau", "latent"), [(Gamma(10, 0.001), "offset"), (Gamma(10, 10000), "log_odds")]
)
def test_pymc_is_given_the_priors_and_the_data(monkeypatch, tau, latent):
    pymc = MagicMock()
    monkeypatch.setitem(sys.modules, "pymc", pymc)
    successes, trials = np.arange(40, 100), np.full(60, 140.0)
    exec(pymc_text(successes[:3], trials[:3], MU, tau), {"__name__": "groups"})
    first, second = pymc.Normal.call_args_list
    assert first.kwargs == {"mu": -0.5, "sigma": 0.4}
    assert second.args == (latent,)
    assert pymc.Gamma.call_args.kwargs == {"alpha": 10, "beta": tau.rate}

    exec(pymc_text(successes, trials, MU, tau), {"__name__": "groups"})
    assert pymc.Binomial.call_args.kwargs["observed"] == list(range(40, 100))
    assert pymc.Binomial.call_args.kwargs["n"] == [140] * 60
