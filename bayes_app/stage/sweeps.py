"""Frames for the stops of a slider, computed ahead of the hand while there is time to spare."""

import time
from collections.abc import Sequence

from bayes_app.frames import Texts, frame, scenes_of
from bayes_app.page import Page
from bayes_app.sliders import MAX_STOPS

BUDGET = 0.05  # seconds of computing for one reply
TOO_SLOW = 0.25  # frames that cost more are computed only under the thumb
MAX_REPLY = 2**20


def sweep(page: Page, texts: Texts, scene: str, name: str, stops: Sequence[str]) -> bytes:
    """The first stop's frame, and as many of the next as fit the budget."""
    frames: list[bytes] = []
    start, size = time.perf_counter(), 0
    for stop in stops[:MAX_STOPS] if scene in scenes_of(page, texts) else ():
        frames.append(frame(page, {**texts, name: stop}, scene, name))
        size += len(frames[-1])
        if time.perf_counter() - start > BUDGET or size > MAX_REPLY:
            break
    more = bool(frames) and (time.perf_counter() - start) / len(frames) < TOO_SLOW
    return b'{"more":%b,"frames":[%b]}' % (b"true" if more else b"false", b",".join(frames))
