"""What the pages say, against scipy and the lectures' figures."""

import numpy as np
import pytest
from scipy import integrate, stats

from bayes_app.models import MODELS
from bayes_app.priors.picker import any_prior
from tests.app.screens import PAGES, Screen, number, opened

CONJUGATE = {
    "beta_binomial?a=2.5&b=7&n=40&y=13": (stats.beta(15.5, 34), 14.5 / 47.5),
    "poisson_gamma?a=10&b=2&n=4&y=11": (stats.gamma(21, scale=1 / 6), 20 / 6),
    "poisson_gamma?a=10&b=0.5&form=scale&n=4&y=11": (stats.gamma(21, scale=1 / 6), 20 / 6),
    "normal_normal?mu=0&tau=2&sigma=3&n=9&mean=-5": (stats.norm(-4, 0.8**0.5), -4),
    "normal_variance?a=3&b=2&n=10&ss=40": (stats.invgamma(8, scale=22), 22 / 9),
    "exponential_rate?a=2&b=3&n=8&total=20": (stats.gamma(10, scale=1 / 23), 9 / 23),
    "exponential_mean?a=2&b=3&n=8&total=20": (stats.invgamma(10, scale=23), 23 / 11),
    "improper_priors?a=0&b=0&n=10&y=3": (stats.beta(3, 7), 0.25),
    "non_conjugate?formula=theta^2&n=10&y=3": (stats.beta(6, 8), 5 / 12),
}


def interval(cell):
    return [number(end) for end in cell.split(" to ")]


@pytest.mark.parametrize("address", CONJUGATE)
def test_the_table_and_the_curve_are_the_posterior(address):
    screen, (exact, mode) = opened(address), CONJUGATE[address]
    *figures, ends = screen.row("Posterior")
    expected = [exact.mean(), exact.median(), mode, exact.std(), *exact.interval(0.95)]
    assert [*map(number, figures), *interval(ends)] == pytest.approx(expected, rel=6e-4)
    [(x, y)] = screen.marks("lines", "posterior")
    assert y == pytest.approx(exact.pdf(x), abs=2e-3 * y.max())
    [(x, y)] = screen.marks("areas", "band")
    assert np.trapezoid(y, x) == pytest.approx(0.95, abs=2e-3)


def test_the_likelihood_of_three_in_ten_is_beta_four_eight():
    [(x, y)] = opened("beta_binomial?a=5&b=2").marks("lines", "likelihood")
    assert y == pytest.approx(stats.beta(4, 8).pdf(x), abs=1e-3)


LISTED = {
    "prior=t&centre=0.6&scale=0.1&df=3": stats.t(3, 0.6, 0.1).pdf,
    "prior=cauchy&centre=0.6&scale=0.1": stats.cauchy(0.6, 0.1).pdf,
    "prior=laplace&centre=0.6&scale=0.1": stats.laplace(0.6, 0.1).pdf,
    "prior=lognormal&centre=0.6&sd=0.3": stats.lognorm(0.3, scale=0.6).pdf,
    "prior=logitnormal&location=1&sd=0.5": lambda x: (
        stats.norm(1, 0.5).pdf(np.log(x / (1 - x))) / (x - x * x)
    ),
    "prior=triangular&lo=0.2&hi=1&centre=0.6": stats.triang(0.5, 0.2, 0.8).pdf,
    "prior=triangular&lo=0.2&hi=1&centre=0.2": stats.triang(0, 0.2, 0.8).pdf,
    "prior=truncated&centre=0.6&scale=0.1&lo=0.2&hi=0.6": stats.truncnorm(-4, 0, 0.6, 0.1).pdf,
}


@pytest.mark.parametrize("prior", LISTED)
def test_a_listed_prior_is_the_one_that_it_names(prior):
    def moment(k):
        kernel = lambda x: x ** (3 + k) * (1 - x) ** 7 * LISTED[prior](x)  # noqa: E731
        return integrate.quad(kernel, 0, 1, points=[0.2, 0.6])[0]

    mean = opened(f"non_conjugate?{prior}").row("Posterior")[0]
    assert number(mean) == pytest.approx(moment(1) / moment(0), rel=3e-4)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("non_conjugate?formula=exp(theta)&n=10&y=3", ["0.001066499", "0.105 to 0.625"]),
        ("non_conjugate?model=poisson&formula=1&n=2&y=3", [f"is {6 / 2**4:.7f}"]),
        ("non_conjugate?model=normal&formula=1&n=4&sigma=2", [f"is {(2 * np.pi) ** 0.5:.6f}"]),
        ("non_conjugate?model=variance&formula=1&n=6&ss=4", ["is 0.2500000"]),
        ("non_conjugate?model=exponential_rate&formula=1&n=2&total=2", ["is 0.2500000"]),
        ("mixture?n=10&y=3", ["0.6117 × Beta(4, 10)", "0.3883 × Beta(7, 9)"]),
        ("beta_binomial", ["0.3333 = 0.1667 × 0.5000 (prior mean) + 0.8333 × 0.3000"]),
        ("normal_normal", ["1/τ² = 6.250, plus data n/σ² = 100.0"]),
        ("beta_binomial?n=493472&y=241945&panel=questions&from=0.5&to=1", ["1.146e-42"]),
        ("beta_binomial?n=7&y=7&panel=questions&point=0.5", ["θ = 0.5: 0.06250", "16.00 times"]),
        ("improper_priors?panel=questions", ["No Bayes factor", "prior is improper"]),
        ("beta_binomial?panel=prediction", [f"p(y) = {1 / 11:.5f}", "agree"]),
        ("beta_binomial?a=50&b=5&panel=prediction", ["conflict"]),
        ("beta_binomial?n=1000&y=0&panel=prediction", ["agree"]),
        ("mixture?a1=5&b1=50&a2=50&b2=5&n=100&y=50&panel=prediction", ["conflict"]),
        (
            "beta_binomial?panel=estimates&guess=0.5",
            [f"loss {stats.beta(4, 8).var() + 1 / 36:.5f}"],
        ),
        (
            "beta_binomial?panel=estimates&loss=asymmetric&ratio=9",
            [f"at {stats.beta(4, 8).ppf(0.9):.4f}"],
        ),
        ("beta_binomial?panel=estimates&loss=zero_one&width=0.0001", ["at 0.3000"]),
        ("beta_binomial?panel=frequentist", ["MLE 0.3000", "error 0.1449", "0.06674 to 0.6525"]),
        ("non_conjugate?model=normal&prior=cauchy&n=0&panel=estimates", ["undefined", "infinite"]),
        ("discrete?values=0.5,1&weights=99,1&n=7&y=7", [f"| {1 / (1 + 99 / 128):.4f}"]),
        ("unknown_n?prior=flat&p=0.25&y=10", [f"mean is {11 / 0.25 - 1:.2f}"]),
        ("default_priors?n=2&y=0", ["no proper posterior", "Jeffreys Beta(0.5, 0.5) | 0.1667"]),
        (
            "hierarchy?b=0.001&panel=bugs",
            ["μ | 0.1381 | 0.1316", "0.1407 | 0.1296", "poorly mixed"],
        ),
        ("hierarchy?b=2", ["pooled: 0.535", "0.6128"]),
    ],
)
def test_a_page_says(address, expected):
    text = opened(address).text
    assert [each for each in expected if each not in text] == [], text


def test_switching_to_the_scale_form_keeps_the_prior():
    rate = opened("poisson_gamma?a=10&b=4")
    options = next(control for control in rate.controls if control.get("name") == "form")["options"]
    scale = rate.changed(options[1]["set"])
    assert scale.fields["b"] == "0.25"
    assert scale.row("Prior Gamma(10, 0.25)") == rate.row("Prior Gamma(10, 4)")


def test_removing_a_component_keeps_the_others():
    screen = opened("mixture?k=3&kind3=point&at3=0.2&w3=0.2&edit=1").click("Remove")
    assert screen.row("Weights before") == ["0.7500 × Beta(4, 2)", "0.2500 × point at 0.2"]


def test_simulation_is_seeded_and_within_its_stated_error():
    screen = opened("mixture?panel=simulation&draws=100000")
    for _, simulated, exact, error in screen.of_kind("table")[-1]["rows"]:
        assert abs(number(simulated) - number(exact)) < 4 * number(error) + 1e-4
    [(left, _, right, height)] = screen.marks("bars", "band", chart=1)
    assert height @ (right - left) / 0.92 == pytest.approx(1, abs=0.01)
    assert screen.click("Draw again").rows != screen.rows


@pytest.mark.parametrize("model", MODELS)
def test_jeffreys_prior_derived_on_the_other_scale_lies_on_the_carried_one(model):
    screen = opened(f"default_priors?model={model}")
    [line], [dots] = screen.marks("lines", "pin 3", -1), screen.marks("points", "posterior", -1)
    assert dots[1] == pytest.approx(np.interp(dots[0], *line), rel=0.01, abs=1e-3 * dots[1].max())


@pytest.mark.parametrize("model", [key for key in MODELS if key != "trials"])
def test_order_and_other_samples_with_the_same_statistic_give_one_posterior(model):
    rows = opened(f"data_swamp?model={model}&seen=30&panel=order").of_kind("table")[-1]["rows"]
    assert len({row[1] for row in rows}) > 2
    assert len({tuple(row[2:]) for row in rows}) == 1


def test_pigheaded_priors_never_learn():
    screen = opened("data_swamp").click("Pigheaded priors").changed({"seen": "200"})
    assert screen.row("2: Point") == ["0.5000", "0.5 (holds 100%)"]
    [(x, y)] = screen.marks("lines", "pin 1")
    assert not y[np.abs(x - 0.7) < 0.149].any()
    assert number(screen.row("Your prior")[0]) == pytest.approx(0.7, abs=0.07)


def test_intervals_keep_their_promise_only_under_natures_prior():
    def covered(screen):
        return number(screen.text.split("covered the true θ in ")[1])

    assert covered(opened("calibration").click("Nature agrees")) == pytest.approx(950, abs=25)
    assert covered(opened("calibration").click("Confident and wrong")) < 600


@pytest.mark.parametrize("slug", PAGES)
def test_every_example_and_panel_opens(slug):
    first = Screen(slug, {})
    for screen in [first, *map(first.press, first.view["examples"])]:
        assert not screen.view["notice"]
        assert all("improper" in alert for alert in screen.alerts), screen.alerts
    for panel in PAGES[slug].panels:
        assert not first.changed({"panel": panel}).alerts


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_every_model_takes_every_prior_and_credits_its_data(model):
    for kind in any_prior(model):
        screen = Screen(model.page, {"prior": kind})
        assert not screen.alerts and screen.marks("lines", "posterior")
    for example in model.examples:
        assert "Data: " in Screen(model.page, {}).click(example.label).view["story"]
