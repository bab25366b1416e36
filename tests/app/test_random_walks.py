"""Seeded walks through every page: each state is shown soundly, or refused with a reason."""

import json
import os
import random
import re
from urllib.parse import parse_qsl

import pytest

from bayes_app.address import from_pairs, to_query
from bayes_app.frames import file, frame
from tests.app.screens import PAGES, Screen

WALKS = range(int(os.environ.get("WALKS", "2")))
EXTREMES = [
    "0",
    "1",
    "2",
    "0.5",
    "1e-9",
    "1e-50",
    "0.999999",
    "1000",
    "1e6",
    "1e10",
    "1e50",
    "-3",
    "-1e9",
    "inf",
]
TYPOS = ["", "abc", "1,5", "nan", "1e999", "θ", "<b>"]
FORMULAS = [
    "1/theta",
    "theta^2",
    "exp(-1000*(theta-0.3)^2)",
    "abs(sin(20*theta))",
    "theta>0.5",
    "1",
    "exp(-theta)",
    "theta-1",
]


def next_screen(screen, rng):
    named = [c for c in screen.controls if "name" in c]
    named += [column for c in screen.controls for column in c.get("columns", ())]
    bad = [control for control in named if control["bad"]]
    if bad and rng.random() < 0.7:
        return screen.changed({control["name"]: None for control in bad})
    if screen.buttons and (not named or rng.random() < 0.35):
        button = rng.choice(screen.buttons)
        return downloaded(screen, button["file"]) if "file" in button else screen.press(button)
    control = rng.choice(named)
    name = control["name"]
    if "options" in control:
        return screen.changed(rng.choice(control["options"])["set"])
    if "stops" in control and rng.random() < 0.5:
        return slid(screen, name, rng.choice([*control["stops"], *control["stops"][:1] * 9]))
    if name == "formula":
        return screen.changed({name: rng.choice(FORMULAS)})
    cells = control["text"].split(",")
    cells[rng.randrange(len(cells))] = rng.choice(EXTREMES * 3 + TYPOS)
    return screen.changed({name: ",".join(cells)})


def downloaded(screen, label):
    made = json.loads(file(PAGES[screen.slug], screen.fields, label))
    assert made["problems"] == [], (screen.slug, screen.fields, label)
    assert made["blocks"][0]["base64"]
    return screen


def slid(screen, name, stop):
    """The frame that follows the hand must be the one that the committed link gives."""
    committed = screen.changed({name: stop}, moved=name)
    reopened = Screen(
        screen.slug, from_pairs(parse_qsl(to_query(committed.fields), keep_blank_values=True))
    )
    assert reopened.fields == committed.fields
    for scene, shown in reopened.view["scenes"].items():
        swept = json.loads(frame(PAGES[screen.slug], screen.fields | {name: stop}, scene, name))
        if not shown["frame"]["problems"]:
            # Buttons list the fields to clear, which committing may have tidied.
            assert results(swept) == results(shown["frame"]), (
                screen.slug,
                screen.fields,
                name,
                stop,
            )
    return committed


def results(frame):
    return [block for block in frame["blocks"] if block["kind"] != "buttons"]


def check(screen):
    where = f"{screen.slug}?{to_query(screen.fields)}"
    assert not [alert for alert in screen.alerts if "fault in the app" in alert], where
    assert not re.search(r"\b(nan|None|np\.)", screen.text), where
    assert screen.alerts or screen.blocks, where
    for chart in screen.of_kind("chart"):
        signals = chart["signals"]
        assert signals["x_lo"] < signals["x_hi"] and signals["y_lo"] < signals["y_hi"], where
        assert chart["marks"] or screen.alerts, where
        assert all(None not in label for label in chart["labels"]), where


def test_files_are_offered_exactly_when_there_is_a_chart():
    pushed = slid(Screen("beta_binomial", {"n": "2", "y": "2", "panel": "download"}), "n", "0")
    assert "Chart as SVG" in [button.get("file") for button in pushed.buttons]
    refused = Screen("hierarchy", {"sd": "1e10", "panel": "download"})
    assert refused.alerts and not [button for button in refused.buttons if "file" in button]


@pytest.mark.parametrize("seed", WALKS)
@pytest.mark.parametrize("slug", PAGES)
def test_a_walk(slug, seed):
    rng, screen = random.Random(f"{slug} {seed}"), Screen(slug, {})
    for _ in range(30):
        screen = next_screen(screen, rng)
        check(screen)
