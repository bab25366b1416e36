"""A class opening a page at once, and a lecture hall at work on the sliders."""

import asyncio
import random
import re
import time
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.student import student

PAGES = ["beta_binomial"] * 4 + ["poisson_gamma", "normal_normal", "mixture", "non_conjugate"]


def megabytes(servers):
    status = "".join(Path(f"/proc/{each.process.pid}/status").read_text() for each in servers)
    return sum(map(int, re.findall(r"VmRSS:\s*(\d+)", status))) / 1024


async def _visit(servers):
    for server in servers:
        async with student(server.url, "beta_binomial") as user:
            await user.run()


async def pages_a_second(url, slug):
    async def load(number):
        async with student(url, slug) as user:
            for a in range(1, 7):
                user.query = f"a={a}&b=2&n=100&y={number}"
                await user.run()
            assert not user.errors

    await load(99)
    start = time.perf_counter()
    await asyncio.gather(*map(load, range(25)))
    return 25 * 6 / (time.perf_counter() - start)


async def _work(url, rng, end, frames):
    await asyncio.sleep(rng.uniform(0, 5))
    async with student(url, rng.choice(PAGES)) as user:
        view = (await user.run())["view"]
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(3, 6))
            slider = rng.choice([c for c in view["scenes"]["main"]["controls"] if "stops" in c])
            target = rng.randrange(len(slider["stops"]))
            frames.append(await user.drag(view["fields"], slider, target))
            await asyncio.sleep(0.5)
            fields = view["fields"] | {slider["name"]: slider["stops"][target]}
            reply = await user.run({"fields": fields, "moved": slider["name"]})
            view = reply["view"]
            if view["fields"].get(slider["name"]) != fields[
                slider["name"]
            ] or "fault in the app" in str(view["scenes"]["main"]["frame"]["problems"]):
                user.errors.append(str(fields))
        return user


async def _heavy(url, rng, end):
    """One student refits 1,000 groups every half minute."""
    async with student(url, "hierarchy") as user:
        while time.monotonic() < end - 30:
            await asyncio.sleep(25)
            trials = [rng.randrange(20, 200) for _ in range(1000)]
            successes = ",".join(str(rng.randrange(n // 4, n // 2)) for n in trials)
            user.query = f"successes={successes}&trials={','.join(map(str, trials))}"
            await user.run()
        return user


async def hall(servers, students, seconds, seed, heavy):
    await _visit(servers)
    memory, frames, end = [megabytes(servers)], [], time.monotonic() + seconds
    rngs = [random.Random(f"{seed} {i}") for i in range(students)]
    seats = zip(cycle(servers), rngs)
    work = asyncio.gather(*(_work(server.url, rng, end, frames) for server, rng in seats))
    burden = asyncio.create_task(_heavy(servers[0].url, random.Random(seed), end if heavy else 0))
    while not work.done():
        await asyncio.wait([work], timeout=seconds / 10)
        memory.append(megabytes(servers))
    users, waits = work.result(), [wait for user in work.result() for wait in user.waits]
    median, p95, worst = 1000 * np.quantile(waits, [0.5, 0.95, 1])
    print(
        f"{students} students for {seconds} s: {len(waits):,} replies, "
        f"{sum(len(u.errors) for u in users)} errors"
    )
    print(f"  replies: median {median:.0f} ms, 95% within {p95:.0f} ms, worst {worst:.0f} ms")
    print(f"  frames for each grab: median {np.median(frames):.0f}")
    if heavy_waits := (await burden).waits:
        print(
            f"  beside {len(heavy_waits)} fits of 1,000 groups, of {np.median(heavy_waits):.1f} s "
            "each"
        )
    print(f"  memory, MB: {' '.join(f'{each:.0f}' for each in memory)}")
    await asyncio.sleep(40)
    await _visit(servers)
    await asyncio.sleep(5)
    print(f"  after they have left: {megabytes(servers):.0f} MB")
