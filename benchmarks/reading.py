"""Time the reading of a million rows against plain pandas: python -m benchmarks.reading"""

import csv
import io
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from bayes_app.reading import interpret

ROWS = 1_000_000
SHEET_ROWS = 400_000  # about as many as fit in the size limit once unpacked


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def read(data: bytes, kind: str, answers: dict[str, str]) -> None:
    reading = interpret(data, kind, answers)
    if reading.statistics is None:
        raise SystemExit(reading.problem or reading.questions[-1].label)


def main() -> None:
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "id": np.arange(ROWS),
            "hit": random.integers(0, 2, ROWS),
            "toss": random.choice(["heads", "tails"], ROWS),
            "height": random.normal(170, 10, ROWS).round(5),
            "deaths": random.poisson(3, ROWS),
            "exposure": random.uniform(1, 9, ROWS).round(2),
            "group": random.choice(list("ABCDEFGH"), ROWS),
        }
    )
    shapes = [
        ("0/1", "binomial", ["hit"], ",", "."),
        ("two labels", "binomial", ["toss"], ",", "."),
        ("decimals", "normal", ["height"], ",", "."),
        ("semicolons, decimal commas", "normal", ["height", "group"], ";", ","),
        ("counts with exposure", "poisson", ["deaths", "exposure"], ",", "."),
        ("outcomes by group", "groups", ["toss", "group"], ",", "."),
        ("one of four columns", "normal", ["height", "id", "hit", "group"], ",", "."),
        ("quoted, one of two columns", "normal", ["height", "id"], ",", "."),
    ]
    print(f"{'shape':28}{'MB':>6}{'seconds':>9}{'ratio to read_csv':>19}")
    for name, kind, columns, separator, decimal in shapes:
        quoting = csv.QUOTE_ALL if name.startswith("quoted") else csv.QUOTE_MINIMAL
        text = table[columns].to_csv(index=False, sep=separator, decimal=decimal, quoting=quoting)
        data = text.encode()
        answers = {"values": columns[0]}
        if kind == "normal":
            answers["partner"] = "No other column"
        ours = best_seconds(partial(read, data, kind, answers))
        plain = best_seconds(partial(read_plainly, data, separator, decimal))
        print(f"{name:28}{len(data) / 2**20:6.1f}{ours:9.2f}{ours / plain:19.1f}")
    book = io.BytesIO()
    table[["height"]].head(SHEET_ROWS).to_excel(book, index=False)
    ours = best_seconds(partial(read, book.getvalue(), "normal", {}))
    print(f"{f'xlsx, {SHEET_ROWS:,} rows':28}{len(book.getvalue()) / 2**20:6.1f}{ours:9.2f}")


def read_plainly(data: bytes, separator: str, decimal: str) -> None:
    pd.read_csv(io.BytesIO(data), sep=separator, decimal=decimal)


if __name__ == "__main__":
    main()
