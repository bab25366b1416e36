"""Fuzz the address reader: python -m fuzz.address -max_total_time=600 -rss_limit_mb=2048 -timeout=5

Every address must give a page or a clear message, within a second of processor time.
"""

import sys
import time
from urllib.parse import parse_qsl

import atheris

with atheris.instrument_imports(include=["bayes_app", "pages"]):
    from bayes_app.address import from_pairs
    from bayes_app.catalogue import load_pages
    from bayes_app.frames import view

    PAGES = list(load_pages().values())

NAMES = """
a b n y mu tau sigma mean ss total p more form level interval prior model formula lo hi centre
scale df sd k w1 w2 a1 b1 kind1 at1 values weights heights q1 q2 p1 panel loss guess width from
to point draws future grid xmin xmax ymax zoom name show pin1 source observations seen truth
successes trials group nature lesson step answer seed
"""
WORDS = """
0 1 2 0.5 -1 1e-9 1e9 1e50 inf 1,2,3 0,1 hpd upper poisson normal variance trials mixture
formula t drawn discrete jeffreys flat quantiles point scale estimates intervals questions
simulation prediction frequentist order listed summary other posterior zero_one a:2;b:2 1/theta
"""


def open_address(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    page, pairs = source.PickValueInList(PAGES), []
    for _ in range(source.ConsumeIntInRange(0, 8)):
        typed = source.ConsumeIntInRange(0, 3) == 0
        text = source.ConsumeUnicode(12) if typed else source.PickValueInList(WORDS.split())
        pairs.append((source.PickValueInList(NAMES.split()), text))
    if source.ConsumeBool():
        pairs += parse_qsl(source.ConsumeUnicode(200), keep_blank_values=True)
    start = time.process_time()
    shown = view(page, from_pairs(pairs), "").json
    assert b"fault in the app" not in shown, (page.slug, pairs)
    assert time.process_time() - start < 1, (page.slug, pairs)


if __name__ == "__main__":
    atheris.Setup(sys.argv, open_address)
    atheris.Fuzz()
