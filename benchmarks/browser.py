"""Every slider of every page and panel in the browser, beside the plain page."""

import random
import re
import statistics

from playwright.sync_api import TimeoutError as NoChange

from bayes_app.address import to_query
from bayes_app.catalogue import load_pages
from benchmarks.delay import delayed
from benchmarks.hand import MARKS, Hand

PLAIN_QUERY = "?a=1&b=1&n=100&y=30"
Y = re.compile(r"\by\b")
MAIN = f".of-main {MARKS}"


def states(seed):
    """A small and a large input for each page that takes counts, and the harder priors."""
    rng = random.Random(seed)
    small, large = rng.randrange(100, 150), rng.randrange(10**6, 10**9)
    counts = [{"n": n, "y": round(n * rng.uniform(0.3, 0.6))} for n in (small, large)]
    formula = f"exp({rng.uniform(-3, 3):.2f}*theta)*(1.2+sin({rng.randrange(4, 15)}*theta))"
    for slug, page in load_pages().items():
        if page.menu[0] != "Lessons":
            takes_counts = slug in (
                "beta_binomial",
                "mixture",
                "non_conjugate",
                "discrete",
                "own_prior",
                "draw_prior",
                "default_priors",
                "improper_priors",
            )
            extra = {
                "mixture": {"k": 5},
                "non_conjugate": {"formula": formula},
                "own_prior": {"show": 3},
            }.get(slug, {})
            yield slug, (counts[0] if takes_counts else {}) | extra
            if slug in ("beta_binomial", "mixture", "non_conjugate"):
                yield slug, counts[1] | extra
    yield "non_conjugate", counts[0] | {"prior": "t"}


def _address(slug, fields):
    return f"{slug}?{to_query({name: str(value) for name, value in fields.items()})}"


def _measure(browser, url, selector, i, plain_step):
    """Each slider gets a fresh page, so that it has never been hovered."""
    with Hand(browser, url) as hand:
        slider = hand.page.locator(selector).nth(i)
        name, stops = slider.get_attribute("aria-label"), int(slider.get_attribute("max")) + 1
        try:
            grab = hand.grab(slider, 0.42 if int(slider.input_value()) > 0.5 * stops else 0.58)
            step, fps = hand.step(slider), hand.drag(slider)
        except NoChange:  # as with the level, when one value holds nearly all the probability
            print(f"  {name:28} NOT TIMED: a step moved no mark", flush=True)
            return None
    missed = " MISSED" * (plain_step / step < 10 or fps < 45 or grab > 150)
    print(
        f"  {name:28} grab {grab:4.0f} ms  step {step:5.1f} ms {plain_step / step:5.1f}x  drag "
        f"{fps:3.0f} fps  {stops:3} stops{missed}",
        flush=True,
    )
    return grab, plain_step / step, fps


def sliders(browser, ours, plain_step, seed, only=""):
    figures = []
    panels = [
        ("non_conjugate", {"n": 100, "y": 30, "panel": key})
        for key in load_pages()["non_conjugate"].panels
    ]
    panels += [("data_swamp", {"panel": "traces", "seen": 100}), ("hierarchy", {"panel": "group"})]
    runs = [(state, ".side") for state in states(seed)] + [(state, ".panel") for state in panels]
    for (slug, fields), part in runs:
        address, selector = _address(slug, fields), f"{part} input[type=range]"
        if not re.search(only, address):
            continue
        print(address)
        with Hand(browser, ours + address, watched=MAIN) as hand:
            count = hand.page.locator(selector).count()
            if part == ".panel":
                slider = hand.page.locator(".side input[type=range]").first
                step = hand.step(slider)
                print(
                    f"  main chart, panel open: step {plain_step / step:.1f}x, drag "
                    f"{hand.drag(slider):.0f} fps"
                )
        timed = (_measure(browser, ours + address, selector, i, plain_step) for i in range(count))
        figures += filter(None, timed)
    for name, values in zip(
        ("grab, ms", "step, x", "drag, fps"), zip(*figures, strict=True), strict=False
    ):
        print(
            f"{len(values)} sliders, {name}: {min(values):.0f} to {max(values):.0f}, median "
            f"{statistics.median(values):.0f}"
        )


def plain_step(browser, plain):
    with Hand(browser, plain + PLAIN_QUERY) as hand:
        step = hand.step(hand.page.get_by_role("slider", name=Y), times=5)
    print(f"plain page: step {step:.0f} ms")
    return step


def conditions(browser, ours, plain, seed):
    """A cold browser, a far server, a slow computer, the pen and playback."""
    firsts = {url: [] for url in (f"{ours}beta_binomial", plain)}
    for _ in range(6):
        for url, times in firsts.items():
            with Hand(browser, url + PLAIN_QUERY) as hand:
                times.append(hand.first_chart)
    here, there = (statistics.median(times[1:]) for times in firsts.values())
    print(
        f"first chart, cold browser: {here:.0f} ms, {here / there:.2f} of the plain page's "
        f"{there:.0f} ms"
    )

    chosen = [
        state for state in states(seed) if state[0] in ("beta_binomial", "mixture", "non_conjugate")
    ]
    with delayed(ours, 0.1) as far:
        for label, url, slowdown in (("100 ms away", far, 1), ("CPU slowed 4x", ours, 4)):
            for slug, fields in chosen[:6:2]:
                with Hand(
                    browser,
                    url + _address(slug, fields | {"level": 0.9 + slowdown / 100}),
                    slowdown,
                ) as hand:
                    print(
                        f"{label}, {slug}: "
                        f"{hand.drag(hand.page.get_by_role('slider', name=Y)):.0f} fps"
                    )

    with Hand(browser, f"{ours}draw_prior", watched=f"{MARKS}.mark-line") as hand:
        points = [(450 + 5 * i, 250 + 7 * i % 150) for i in range(150)]
        print(f"drawing, the posterior follows at: {hand.stroke(points):.0f} fps")
    with Hand(
        browser, f"{ours}data_swamp?seen=0&seed={seed}&pin1=a:30;b:30&pin2=prior:t", watched=MAIN
    ) as hand:
        hand.page.get_by_role("button", name="Play").click()
        print(
            f"playback of three priors: {hand.rate(lambda: hand.page.wait_for_timeout(4000)):.0f} "
            "fps"
        )
