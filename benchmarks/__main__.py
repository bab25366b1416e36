"""Time everything beside the plain Streamlit page, in one run: python -m benchmarks [PART ...]"""

import argparse
import asyncio
from contextlib import ExitStack
from pathlib import Path

from benchmarks import browser, core, hall, panels
from benchmarks.hand import MOUSE_PORT
from benchmarks.serving import chromium, serving

PARTS = ("core", "panels", "crowd", "conditions", "sliders", "hall")
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--baseline", type=Path, default=Path(__file__).with_name("plain_app.py"))
parser.add_argument("--only", default="", help="sliders: a pattern that the address must hold")
parser.add_argument("--students", type=int, default=200)
parser.add_argument("--seconds", type=int, default=600)
parser.add_argument("--replicas", type=int, default=1, help="hall: servers that share it")
parser.add_argument("--heavy", action="store_true", help="hall: one student fits 1,000 groups")
options = parser.parse_args()
parts = options.parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")

for name, module in (("core", core), ("panels", panels)):
    if name in parts:
        for label, milliseconds in module.measure(options.seed):
            print(f"{name}: {label:60} {milliseconds:8.2f} ms")

if {"crowd", "conditions", "sliders"} & set(parts):
    with serving() as ours, serving(options.baseline.resolve()) as plain:
        if "crowd" in parts:
            here = asyncio.run(hall.pages_a_second(ours.url, "beta_binomial"))
            there = asyncio.run(hall.pages_a_second(plain.url, ""))
            print(f"a class: {here:.0f} pages a second, {here / there:.1f}x the plain {there:.1f}")
        with chromium(f"--remote-debugging-port={MOUSE_PORT}") as launched:
            if "conditions" in parts:
                browser.conditions(launched, ours.url, plain.url, options.seed)
            if "sliders" in parts:
                step = browser.plain_step(launched, plain.url)
                browser.sliders(launched, ours.url, step, options.seed, options.only)

if "hall" in parts:
    with ExitStack() as stack:
        replicas = [stack.enter_context(serving()) for _ in range(options.replicas)]
        asyncio.run(
            hall.hall(replicas, options.students, options.seconds, options.seed, options.heavy)
        )
