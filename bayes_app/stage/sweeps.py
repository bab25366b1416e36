"""Frames for the stops of a slider, computed ahead of the hand with the time there is to spare."""

import threading
import time

from cachetools import TTLCache

from bayes_app.frames import frame, scenes_of
from bayes_app.page import Page
from bayes_app.sliders import MAX_STOPS
from bayes_app.stage.component import Ask

URGENT, PATIENT = 0.02, 0.15  # seconds of computing for a reply that is awaited, or is not
TOO_SLOW = 0.25  # frames that cost more are computed only under the thumb
MAX_REPLY = 2**20
# Those who asked within the window share this much of the processor. In a full hall each gets
# one short reply, and their slider moves in wider steps.
WINDOW, SPARE, FEW = 2.0, 0.25, 6
LEAST = 3  # frames that span a track; with fewer, the browser would only ask again

_recent: TTLCache[str, None] = TTLCache(10_000, WINDOW)
_lock = threading.Lock()


def _company(user: str) -> int:
    with _lock:
        _recent[user] = None
        return len(_recent)


def sweep(page: Page, ask: Ask) -> bytes:
    """The first stop's frame, and as many of the next as fit the budget."""
    users = _company(ask.user)
    budget = min(URGENT if ask.urgent and users <= FEW else PATIENT, SPARE * WINDOW / users)
    frames: list[bytes] = []
    # By the clock, so that a busy server gives less.
    start, end, size = time.thread_time(), time.perf_counter() + budget, 0
    for stop in ask.stops[:MAX_STOPS] if ask.scene in scenes_of(page, ask.fields) else ():
        frames.append(frame(page, {**ask.fields, ask.moved: stop}, ask.scene, ask.moved))
        size += len(frames[-1])
        enough = len(frames) >= LEAST or time.thread_time() - start > URGENT
        if (enough and time.perf_counter() > end) or size > MAX_REPLY:
            break
    more = users <= FEW and time.thread_time() - start < TOO_SLOW * len(frames)
    return b'{"more":%b,"frames":[%b]}' % (b"true" if more else b"false", b",".join(frames))
