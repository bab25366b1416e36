"""Point estimates: each loss makes another guess the best."""

from dataclasses import replace

import numpy as np

from bayes_app.analysis import Setting
from bayes_app.blocks import Block, columns, say
from bayes_app.charts.axes import up_to
from bayes_app.charts.chart import Axis, Chart
from bayes_app.charts.overlay import Trace, overlay
from bayes_app.fields import Choice, Number
from bayes_app.form import Form
from bayes_app.memo import remembered
from bayes_app.panels.panel import ModelPanel, along
from bayes_app.sliders import Ratio, round_up
from bayes_app.summary import spread_of
from bayes_app.wording import bold, figure, listed, percent, plain
from bayes_core import Distribution, LinearLoss, Loss, SquaredLoss, ZeroOneLoss
from bayes_core.numeric.arrays import Array

_LOSSES = {
    "squared": "Squared",
    "absolute": "Absolute",
    "zero_one": "0–1",
    "asymmetric": "Asymmetric",
}
_LOSS = Choice("loss", "Loss", "squared", "What a wrong guess costs.", _LOSSES)
_GUESS = Number("guess", "Your guess", "0", "You can also drag along either chart.")
_WIDTH = Number("width", "Width ε", "1", "A guess this near θ costs nothing.", lo=0, open=True)
_RATIO = Number(
    "ratio",
    "Cost ratio",
    "3",
    "Too low a guess costs this many times as much.",
    Ratio(0.01, 100),
    1e-6,
    1e6,
)


@remembered
def _loss_curve(
    dist: Distribution, kind: str, size: float, axis: Axis
) -> tuple[Loss, float, Array, Array]:
    loss: Loss = SquaredLoss() if kind == "squared" else LinearLoss(size)
    if kind == "zero_one":
        loss = ZeroOneLoss(size)
    best = loss.best_guess(dist)
    # A 0–1 loss jumps as a point mass enters its window.
    values, masses = dist.atoms()
    jumps = np.add.outer(
        values[np.argsort(-masses)[:20]], size * np.array([-1.001, -0.999, 0.999, 1.001])
    )
    x = np.append(jumps if kind == "zero_one" else [], np.nan_to_num(best))
    x = np.union1d(np.linspace(axis.lo, axis.hi, 121), x[(x >= axis.lo) & (x <= axis.hi)])
    return loss, best, x, loss.expected(dist, x)


def _scene(form: Form, setting: Setting) -> list[Block]:
    posterior = setting.fit.posterior
    axis = setting.axis(posterior)
    kind, size = form(_LOSS), 1.0
    guess = form(along(_GUESS, axis, 0.7))
    if kind == "zero_one":
        wide = round_up((axis.hi - axis.lo) / 10)
        size = form(
            replace(_WIDTH, default=plain(wide), track=Ratio(wide / 1000, 2 * wide), automatic=True)
        )
    elif kind == "asymmetric":
        size = form(_RATIO)
    form.check()

    loss, best, x, expected = _loss_curve(posterior, kind, size, axis)
    if not np.isfinite(expected).all():
        tails = "The posterior's tails are so heavy that every guess has an infinite expected loss."
        return [say(f"{tails} Try the 0–1 loss.", "note")]
    yours, least = loss.expected(posterior, np.array([guess, best])).tolist()
    spread = spread_of(posterior)
    words = (
        f"Your guess {plain(guess)} has expected loss {bold(figure(yours))}. The least is "
        f"{figure(least)}, at {bold(figure(best, spread))}: {_what_it_is(posterior, kind, size)}"
    )
    y = up_to("Expected loss", float(expected.max()))
    if kind == "zero_one" and expected.min() > 0.5:
        depth = round_up(max(1 - float(expected.min()), 1e-9) * 1.1)
        y = Axis(y.title, max(0, 1 - depth), 1 + depth / 8)
    losses = Chart(axis._replace(title="Guess"), y, words, handles=("guess",))
    losses.add("lines", "accent", x, expected)
    losses.upright(best, "band", "Best")
    if axis.lo <= guess <= axis.hi:
        losses.add("points", "posterior", guess, yours)
        losses.label(guess, min(yours, y.lo + 0.8 * (y.hi - y.lo)), "Your guess", "posterior")

    window = ((guess - size, guess + size),) * (kind == "zero_one")
    curve = overlay([Trace(posterior, "posterior", "Posterior", window)], axis, "The posterior.")
    curve.handles = ("guess",)
    curve.upright(best, "band")
    curve.upright(guess, "guide")
    return [say(words), columns([losses], [curve])]


def _what_it_is(posterior: Distribution, kind: str, ratio: float) -> str:
    if kind == "squared":
        return f"the posterior {bold('mean')}. Squaring makes far misses count most."
    if kind == "absolute":
        return f"the posterior {bold('median')}. It leaves half of the probability on each side."
    if kind == "asymmetric":
        quantile = bold(f"{percent(ratio / (1 + ratio), 4)} quantile")
        return f"the posterior's {quantile}. The guess leans away from the dearer mistake."
    modes = [figure(mode, spread_of(posterior)) for mode in posterior.highest_modes()[:4]]
    limit = (
        f"the {bold('mode')}, {listed(modes, 'or')}" if modes else "no one value: the top is flat"
    )
    return f"the centre of the likeliest window. As the width shrinks it tends to {limit}."


ESTIMATES = ModelPanel("Estimates", _scene, fields=("loss", "guess", "width", "ratio"))
