"""Time `pool`, and compare it with JAGS at the same accuracy: python -m benchmarks.pooling

Times are CPU times. Set OPENBLAS_NUM_THREADS=1, or idle threads are counted too.
"""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import fft, special

from bayes_app.exports.group_models import jags_text
from bayes_core.families import Gamma, Normal
from bayes_core.pooling import pool

HEADS, TOSSES = [14, 8, 11, 14, 11, 11, 8, 10, 12, 8], [20] * 10
LECTURE = Normal(0, 1), Gamma(10, 2)
VAGUE = Normal(0, 1000), Gamma(0.001, 0.001)
RATS_FILE = Path(__file__).parents[1] / "bayes_app" / "data" / "rat_tumours.csv"
EFFECTIVE_DRAWS = 1_000_000  # makes the Monte Carlo error of a mean a thousandth of an sd
PILOT_DRAWS = 200_000


def pool_seconds(
    successes: Sequence[int], trials: Sequence[int], priors: tuple[Normal, Gamma], runs: int
) -> float:
    """The median time to fit, with the mean, sd and 95% interval of mu, tau and every group."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        fit = pool(successes, trials, *priors)
        for part in (fit.mu, fit.tau, *fit.groups):
            part.mean(), part.std(), part.interval(0.95)
        times.append(time.process_time() - start)
    return statistics.median(times)


def run_jags(folder: Path, commands: str) -> float:
    (folder / "groups.bug").write_text(jags_text(HEADS, TOSSES, *LECTURE))
    start_up = "model in groups.bug\ncompile\ninitialize\nupdate 1000\n"
    monitors = "monitor mu\nmonitor tau\nmonitor p\n"
    (folder / "groups.cmd").write_text(start_up + monitors + commands)
    start = os.times()
    subprocess.run(["jags", "groups.cmd"], cwd=folder, check=True, capture_output=True)
    end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def effective_share(chain: NDArray[np.float64]) -> float:
    """Effective draws per draw, summing autocorrelations until they first turn negative."""
    power = np.abs(fft.rfft(chain - chain.mean(), 2 * len(chain))) ** 2
    covariance = fft.irfft(power)[: len(chain)]
    positive = covariance[: np.argmax(covariance < 0)] / covariance[0]
    return float(1 / (2 * positive.sum() - 1))


def jags_seconds() -> tuple[float, int]:
    """One run, sized from a pilot so that the slowest quantity reaches EFFECTIVE_DRAWS.

    Writing out and summarising the draws is not timed, which favours JAGS.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_jags(folder, f"update {PILOT_DRAWS}\ncoda *\n")
        chains = np.loadtxt(folder / "CODAchain1.txt", usecols=1).reshape(-1, PILOT_DRAWS)
        draws = round(EFFECTIVE_DRAWS / min(effective_share(chain) for chain in chains))
        return run_jags(folder, f"update {draws}\n"), draws


def main() -> None:
    for rate in (0.001, 2, 10_000):
        seconds = pool_seconds(HEADS, TOSSES, (Normal(0, 1), Gamma(10, rate)), runs=21)
        print(f"ten coins, b = {rate:g}: {1000 * seconds:.1f} ms")
    print(f"ten coins, vague: {1000 * pool_seconds(HEADS, TOSSES, VAGUE, runs=21):.1f} ms")

    stops = [(Normal(0, 1), Gamma(10, rate)) for rate in np.logspace(-3, 4, 71)]
    sweep = [pool_seconds(HEADS, TOSSES, priors, runs=3) for priors in stops]
    print(f"ten coins, 71 values of b: {sum(sweep):.2f} s, slowest {1000 * max(sweep):.1f} ms")
    print(f"ten coins, all heads, vague: {pool_seconds(TOSSES, TOSSES, VAGUE, runs=3):.2f} s")

    tumours, rats = np.loadtxt(RATS_FILE, delimiter=",", skiprows=1, dtype=int).T.tolist()
    for name, priors in (("b = 2", LECTURE), ("vague", VAGUE)):
        print(f"rats, {name}: {1000 * pool_seconds(tumours, rats, priors, runs=5):.0f} ms")

    random = np.random.default_rng(0)
    for groups, priors in ((250, LECTURE), (1000, LECTURE), (1000, VAGUE), (2000, LECTURE)):
        trials = np.arange(20, 20 + groups)
        successes = random.binomial(trials, special.expit(random.normal(-1, 0.7, groups)))
        seconds = pool_seconds(successes.tolist(), trials.tolist(), priors, runs=1)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # kB on Linux
        name = f"{groups:,} distinct groups, {'vague' if priors is VAGUE else 'b = 2'}"
        print(f"{name}: {seconds:.2f} s, process peak {megabytes:.0f} MB")

    if shutil.which("jags") is None:
        print("JAGS is not installed, so there is no comparison.")
        return
    theirs, draws = jags_seconds()
    ours = pool_seconds(HEADS, TOSSES, LECTURE, runs=21)
    print(f"JAGS, b = 2, {draws:,} draws: {theirs:.1f} s, {theirs / ours:,.0f} times as long")


if __name__ == "__main__":
    main()
