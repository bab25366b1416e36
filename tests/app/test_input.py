"""Bad input is named and kept; limits hold on both sides; links come back whole."""

import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_app.address import MAX_ADDRESS, from_pairs, to_query
from bayes_app.fields import BadValue, read_number
from bayes_app.models import MODELS
from bayes_app.priors.picker import any_prior
from bayes_app.wording import exact
from tests.app.screens import PAGES, Screen, number, opened

seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("beta_binomial?n=10&y=11", "Observed successes y is 11, which is more than Trials n"),
        ("beta_binomial?n=2.5", "Trials n must be a whole number"),
        ("beta_binomial?a=abc", "Prior successes a must be a number, not “abc”"),
        ("beta_binomial?a=", "Prior successes a is blank"),
        ("beta_binomial?a=nan", "Prior successes a must be a number"),
        ("beta_binomial?a=1,000", "could mean 1000 or 1.000"),
        ("beta_binomial?a=1&a=2", "Prior successes a is given twice"),
        ("beta_binomial?a=2&amp;b=3", "“amp;b” where b was probably meant"),
        ("beta_binomial?a%3D2%26b%3D3", "The link is damaged"),
        ("beta_binomial?panel=nope", "panel must be none, estimates"),
        ("beta_binomial?level=1", "Level must lie strictly between 0 and 1"),
        ("beta_binomial?xmin=1&xmax=0", "(xmax) must be above the lowest"),
        ("normal_normal?sigma=-1", "Known sd σ (sigma) must be above 0"),
        ("normal_normal?tau=-inf", "Prior sd τ (tau)"),
        ("poisson_gamma?n=0&y=3", "Total count y must be 0"),
        ("mixture?w1=0&w2=0", "as all the weights are"),
        ("mixture?b2=-1", "(b2) must be 0 or more"),
        ("mixture?model=weibull", "Model must be binomial, poisson"),
        ("non_conjugate?formula=theta-1", "Prior formula: The formula is negative"),
        ("non_conjugate?formula=exp(theta", "Prior formula: The brackets do not match"),
        ("non_conjugate?formula=open(theta)", "Prior formula: "),
        ("discrete?weights=0,0,0,0,0", "is 0 in every row"),
        ("discrete?values=0.1,2&weights=1,1", "in row 2 must be at most 1"),
        ("discrete?values=0.1,0.2&weights=1", "in row 2 is blank"),
        ("own_prior?q1=0.6&q2=0.4", "out of order"),
        ("beta_binomial?prior=drawn&heights=0,0,0", "(heights) is empty"),
        ("data_swamp?pin2=a:-1", "Pinned prior 2 (pin2): Prior successes a"),
        ("data_swamp?seen=500", "only 200 observations"),
        ("calibration?a=0&b=0", "improper"),
        ("hierarchy?successes=1,30&trials=20,20", "in row 2 is 30"),
        ("hierarchy?successes=1,-3&trials=20,20", "in row 2 must be 0 or more"),
    ],
)
def test_bad_input_is_named_and_kept_and_shows_no_result(address, message):
    screen = opened(address)
    assert message in " ".join(screen.alerts)
    assert not screen.of_kind("chart") and not screen.rows
    assert (
        from_pairs(parse_qsl(address.partition("?")[2], True)).items() <= screen.fields.items()
        or "damaged" in screen.alerts[0]
    )


def test_a_bad_field_of_a_panel_spares_the_main_result():
    screen = opened("beta_binomial?panel=questions&from=0.6&to=0.4")
    assert "the range is reversed" in screen.alerts[0]
    assert len(screen.of_kind("chart")) == 1


def test_an_improper_posterior_has_its_reason_and_no_figures():
    for address in ("improper_priors?y=0", "non_conjugate?formula=1/theta^5"):
        screen = opened(address)
        assert "posterior is improper" in screen.alerts[0]
        assert not screen.rows and not screen.marks("lines", "posterior")
        assert "Prior (kernel)" in [label[2] for label in screen.of_kind("chart")[0]["labels"]]


def test_a_hidden_bad_field_gets_a_control():
    assert any(c.get("name") == "b2" and c["bad"] for c in opened("mixture?b2=-1").controls)


def test_tracking_fields_are_ignored_and_strange_ones_are_mentioned():
    assert opened("beta_binomial?utm_source=x&fbclid=y").view["notice"] == ""
    assert "“alpha”" in opened("beta_binomial?alpha=2").view["notice"]


def test_a_heavy_tail_on_whole_numbers_shows_where_it_is_cut():
    screen = opened("unknown_n?prior=cauchy&p=0.3&y=2990")
    assert any(c.get("label") == "Largest θ" and c["text"] == "10000" for c in screen.controls)
    # So far out, the prior is nearly 1/θ², which takes about 2(1 − p)/p from the flat prior's mean.
    mean = screen.changed({"hi": "50000"}).row("Posterior")[0]
    assert number(mean) == pytest.approx(2991 / 0.3 - 1 - 2 * 0.7 / 0.3, abs=1)


def ones(count):
    return ",".join("1" * count)


@pytest.mark.parametrize(
    ("template", "inside", "outside"),
    [
        ("beta_binomial?n={}", 10**10, 10**10 + 1),
        ("beta_binomial?a={}", "1e10", "1.1e10"),
        ("beta_binomial?a={}", "1e-6", "0.9e-6"),
        ("normal_normal?mu={}", "1e-50", "1e-51"),
        ("beta_binomial?a={}", "1." + "0" * 38, "1." + "0" * 39),
        ("beta_binomial?level={}", "0.999999999", "0.9999999999"),
        ("beta_binomial?level={}", "1e-6", "1e-7"),
        ("beta_binomial?name={}", "x" * 40, "x" * 41),
        ("beta_binomial?panel=simulation&draws={}", 10**6, 10**6 + 1),
        ("beta_binomial?prior=drawn&heights={}", ones(101), ones(102)),
        ("normal_normal?mean={}&tau=inf&sigma=1e45", "1e50", "1e51"),
        ("mixture?k={}", 5, 6),
        ("non_conjugate?formula={}", "1." + "0" * 298, "1." + "0" * 299),
        ("non_conjugate?grid={}", "1e-5", "0.9e-5"),
        ("discrete?values={0}&weights={0}&y=10", ones(1000), ones(1001)),
        ("unknown_n?more={}", ones(199), ones(200)),
        ("data_swamp?length={}", 10_000, 10_001),
        ("data_swamp?source=listed&observations={}", ones(1000), ones(1001)),
        ("hierarchy?successes={0}&trials={0}", ones(2000), ones(2001)),
        ("beta_binomial?guess={}", "x" * (MAX_ADDRESS - 5), "x" * (MAX_ADDRESS - 4)),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_limit_on_both_sides(template, inside, outside):
    assert opened(template.format(inside)).alerts == []
    assert opened(template.format(outside)).alerts


@seeded
@given(st.floats(-1e50, 1e50).filter(lambda x: x == 0 or abs(x) >= 1e-50))
def test_a_number_reads_back_exactly(value):
    assert read_number(exact(value)) == value


@seeded
@given(st.text("0123456789.,-+eE/% ", max_size=8))
def test_any_text_is_a_finite_number_or_a_message(text):
    try:
        assert abs(read_number(text)) <= 1e50
    except BadValue as fault:
        assert str(fault)


@seeded
@given(st.dictionaries(st.from_regex(r"[a-d][a-z0-9]{0,2}", fullmatch=True), st.text()))
def test_a_link_round_trips(fields):
    assert from_pairs(parse_qsl(to_query(fields), keep_blank_values=True)) == fields


def test_the_documented_address_format_lists_every_field():
    documented = set(
        re.findall(r"`(\w+)", (Path(__file__).parents[2] / "docs/addresses.md").read_text("utf-8"))
    )
    screens = [
        Screen(slug, {"panel": panel})
        for slug, page in PAGES.items()
        for panel in ("none", *page.panels)
    ]
    screens += [Screen(m.page, {"prior": kind}) for m in MODELS.values() for kind in any_prior(m)]
    names = {name for screen in screens for name in screen.fields}
    names |= {
        control["name"] for screen in screens for control in screen.controls if "name" in control
    }
    names |= {*PAGES, *MODELS, *(panel for page in PAGES.values() for panel in page.panels)}
    assert {
        name
        for name in names
        if name not in documented and name.rstrip("2345") + "1" not in documented
    } == set()
