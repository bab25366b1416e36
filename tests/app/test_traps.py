"""Faults that users have reported in tools of this kind, on each page where they could arise."""

import numpy as np
import pytest

from bayes_app.models import MODELS
from bayes_app.wording import figure, percent
from tests.app.screens import opened


# The same prior, as each page takes it.
def pages_with_beta(a, b):
    return [
        f"beta_binomial?a={a}&b={b}",
        f"mixture?k=1&a1={a}&b1={b}",
        f"non_conjugate?formula=theta^({a}-1)*(1-theta)^({b}-1)",
    ]


@pytest.mark.parametrize(
    "address",
    [f"{page}&n=0&y=0" for page in pages_with_beta(2, 2)]
    + [
        "poisson_gamma?n=0&y=0",
        "normal_normal?n=0",
        "normal_variance?n=0",
        "exponential_rate?n=0",
        "discrete?n=0",
    ],
)
def test_with_no_data_the_prior_and_its_interval_are_drawn(address):
    screen = opened(address)
    assert "the posterior equals the prior" in screen.text
    assert screen.marks("lines", "prior")
    assert screen.marks("areas", "band") or screen.marks("bars", "band")


@pytest.mark.parametrize("page", pages_with_beta(0.5, 0.5))
def test_a_u_shape_has_an_hpd_in_two_pieces_and_a_readable_chart(page):
    screen = opened(f"{page}&n=0&y=0&interval=hpd")
    assert screen.row("Posterior")[-1] == "0 to 0.4608 and 0.5392 to 1.000"
    assert len(screen.marks("areas", "band")) == 2
    spiked = opened(f"{page}&n=10&y=3")
    [(_, y)] = spiked.marks("lines", "posterior")
    assert y.max() > 0.5 * spiked.of_kind("chart")[0]["signals"]["y_hi"]


@pytest.mark.parametrize("page", pages_with_beta(1, 1))
def test_a_flat_prior(page):
    assert "not unique" in opened(f"{page}&n=0&y=0&interval=hpd").row("Posterior")[-1]
    for kind, ends in (("hpd", (0, 0.2384)), ("equal", (0.002299, 0.2849))):
        screen = opened(f"{page}&n=10&y=0&interval={kind}")
        [(x, _)] = screen.marks("areas", "band")
        assert screen.row("Posterior")[-1] == "{} to {}".format(*ends)
        assert (x[0], x[-1]) == pytest.approx(ends, abs=1e-4)
    crowded = opened(f"{page}&n=0&y=0&panel=prediction&future=200")
    [(x, y)] = crowded.marks("lines", "prior", -1)
    assert len(x) == 201 and y == pytest.approx(1 / 201, rel=1e-3)


def test_a_discrete_interval_states_its_true_mass():
    screen = opened("discrete?model=poisson&values=0,1,2&weights=1,2,1&n=0&y=0&level=0.9")
    assert screen.row("Posterior")[-1] == "0 to 2 (holds 100%)"
    assert "with 100% probability" in screen.text


@pytest.mark.parametrize("page", pages_with_beta(2, 2))
def test_a_range_has_probabilities(page):
    screen = opened(f"{page}&n=0&y=0&panel=questions&from=0.4&to=0.6")
    assert screen.row("After the data") == ["0.3520", "0.2960", "0.3520"]


@pytest.mark.parametrize("page", pages_with_beta(9999, 1))
def test_a_lopsided_density_is_drawn_and_written_to_enough_digits(page):
    screen = opened(f"{page}&n=0&y=0")
    assert screen.row("Posterior")[-1] == "0.999631 to 0.9999975"
    [(x, y)] = screen.marks("lines", "prior")
    assert x[0] >= 0.999 and y.min() >= 0


@pytest.mark.parametrize(
    "page", ["normal_normal?mu=0&tau=1", "mixture?model=normal&k=1&mu1=0&tau1=1"]
)
def test_far_apart_curves_can_all_be_seen_and_one_click_zooms(page):
    screen = opened(f"{page}&sigma=1&mean=80&n=10000")
    top = screen.of_kind("chart")[0]["signals"]["y_hi"]
    for role in ("prior", "likelihood", "posterior"):
        [(_, y)] = screen.marks("lines", role)
        assert 0.05 * top < y.max() <= top
    signals = screen.click("Zoom to posterior").of_kind("chart")[0]["signals"]
    assert 79.9 < signals["x_lo"] < 79.97 < 80.02 < signals["x_hi"] < 80.1


def test_small_numbers_keep_their_digits():
    assert [figure(0.00501), figure(1e-300), figure(1 - 2e-9)] == [
        "0.005010",
        "1.000e-300",
        "0.999999998",
    ]
    assert percent(1 - 1e-7) != "100%"
    screen = opened("beta_binomial?a=0.00105")
    assert screen.fields["a"] == "0.00105" and screen.row("Prior Beta(0.00105, 1)")


def test_flipped_weights_are_explained():
    screen = opened("mixture?w1=0.1&a1=1.05&b1=1.95&w2=0.9&a2=44&b2=7.76&n=30&y=12")
    assert screen.row("Weights before")[0].startswith("0.1000")
    assert screen.row("Weights after")[0].startswith("0.9")
    assert "why the weights flipped" in screen.text


def test_a_weight_of_zero_gives_the_other_components_answer():
    assert opened("mixture?w1=1&w2=0").row("Posterior") == opened("beta_binomial?a=1&b=3").row(
        "Posterior"
    )


def test_data_can_rule_out_a_point_mass():
    screen = opened("mixture?kind1=point&at1=1&n=1&y=0")
    assert screen.row("Weights after")[0] == "0 × point at 1"
    assert "impossible under component 1" in screen.text
    for address in ("mixture?k=1&kind1=point&at1=1", "discrete?values=1&weights=1"):
        assert "No posterior exists" in opened(f"{address}&n=1&y=0").alerts[0]


def test_the_first_sufficient_n_is_marked():
    screen = opened("data_swamp").click("A run of successes")
    assert "first passed 10 at n = 7, with 16.00" in screen.text


def test_quantiles_that_no_beta_has_are_shown_asked_and_achieved():
    screen = opened("own_prior?quantiles=3&q3=0.28&q1=0.3&q2=0.8")
    assert screen.row("Asked") == ["0.28", "0.3", "0.8"]
    assert np.abs(np.array(screen.row("Achieved"), float) - [0.28, 0.3, 0.8]).max() > 0.05
    assert "No curve of this family" in screen.text


@pytest.mark.parametrize(
    "address",
    ["beta_binomial?a=1e16", "mixture?b2=1e16", "poisson_gamma?a=1e16", "data_swamp?pin1=a:1e16"],
)
def test_huge_parameters_are_refused_with_the_limit(address):
    assert "at most 10,000,000,000" in opened(address).alerts[0]


@pytest.mark.parametrize(
    "slug",
    [
        *(model.page for model in MODELS.values()),
        "mixture",
        "data_swamp",
        "default_priors",
        "draw_prior",
    ],
)
def test_typed_limits_hold_until_one_click(slug):
    screen = opened(f"{slug}?xmin=0.25&xmax=0.75").changed({"level": "0.5"})
    signals = screen.of_kind("chart")[0]["signals"]
    assert (signals["x_lo"], signals["x_hi"]) == (0.25, 0.75)
    assert "xmin" not in screen.click("Automatic axes").fields
