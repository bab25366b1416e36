"""Server time to open each panel, for a typed prior and a million trials."""

import random
import time

from bayes_app.catalogue import load_pages
from bayes_app.form import Form
from bayes_app.frames import view
from bayes_app.panels.derivation import derivation


def measure(seed):
    rng, page = random.Random(seed), load_pages()["non_conjugate"]
    cases = [{"panel": key} for key in page.panels] + [{"panel": "simulation", "draws": "1000000"}]
    for case in [{}, *cases]:  # the first warms the imports
        # A new prior and new data each time, so that nothing is cached.
        formula = f"exp({rng.uniform(-3, 3):.3f}*theta)/(1+{rng.randrange(2, 90)}*(theta-0.5)^2)"
        fields = case | {"formula": formula, "n": "1000000", "y": str(rng.randrange(10**6))}
        start = time.perf_counter()
        assert b'"problems":["' not in view(page, fields, "").json
        if case.get("panel") == "derivation":
            derivation(page.read(Form(fields)))
        if case:
            yield " ".join(case.values()), 1000 * (time.perf_counter() - start)
