"""Timing a page under the hand, by watching when its marks change on the screen."""

import json
import statistics
import time

from websockets.sync.client import connect

from benchmarks.serving import free_port

MOUSE_PORT = free_port()  # the browser's debugging port
MOVES_A_SECOND = 62
MARKS = ".vega-embed .role-mark"
# `changes` holds when any mark changed; `paints` the animation frames in which one had.
_WATCH = """(selector) => {
  const log = (window.log = { presses: [], changes: [], paints: [] });
  for (const kind of ["keydown", "pointerdown"]) {
    addEventListener(kind, () => log.presses.push(performance.now()), true);
  }
  const counts = ({ target }) => target.closest(selector);
  const watching = { subtree: true, childList: true, attributeFilter: ["d", "transform"] };
  new MutationObserver((records) => records.some(counts) && log.changes.push(performance.now()))
    .observe(document.body, watching);
  let seen = 0;
  (function tick() {
    if (log.changes.length > seen) log.paints.push(performance.now());
    seen = log.changes.length;
    requestAnimationFrame(tick);
  })();
}"""


class Hand:
    def __init__(self, browser, url, slowdown=1, watched=MARKS):
        self.page = browser.new_page(
            viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
        )
        self.page.goto(url)
        self.page.locator(".vega-embed .mark-line path").first.wait_for(state="attached")
        self.first_chart = self.now()
        self.page.wait_for_timeout(500)
        self.page.evaluate(_WATCH, watched)
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.page.close()

    def now(self):
        return self.page.evaluate("performance.now()")

    def _delay(self):
        """From the last press to the first change after it, in ms."""
        self.page.wait_for_function("log.changes.at(-1) > log.presses.at(-1)", timeout=10_000)
        return self.page.evaluate(
            "log.changes.find(t => t > log.presses.at(-1)) - log.presses.at(-1)"
        )

    def step(self, slider, keys=("ArrowLeft", "ArrowRight"), times=3):
        slider.focus()
        self.page.wait_for_timeout(700)
        delays = []
        for key in (key for key in keys for _ in range(times)):
            slider.press(key)
            delays.append(self._delay())
            self.page.wait_for_timeout(300)
        return statistics.median(delays)

    def _track(self, slider):
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        return lambda share: (box["x"] + share * box["width"], box["y"] + box["height"] / 2)

    def grab(self, slider, share):
        """Pressing a slider that was never hovered."""
        self.page.mouse.move(*self._track(slider)(share))
        self.page.mouse.down()
        delay = self._delay()
        self.page.mouse.up()
        self.page.wait_for_timeout(200)
        return delay

    def rate(self, action):
        """Frames a second in which a mark changed during `action`."""
        start = self.now()
        action()
        end = self.now()
        return (
            1000 * sum(start <= t <= end for t in self.page.evaluate("log.paints")) / (end - start)
        )

    def stroke(self, points, wait=500):
        mouse = self.page.mouse
        mouse.move(*points[0])
        self.page.wait_for_timeout(wait)
        mouse.down()
        self.page.wait_for_timeout(wait)
        rate = self.rate(lambda: self._glide(points[1:]))
        mouse.move(*points[-1])
        mouse.up()
        return rate

    def _glide(self, points):
        """As a real mouse moves: by the clock, and skipping what a busy page has no time for.

        Playwright's own mouse waits on the page three times for each move.
        """
        target = self.session.send("Target.getTargetInfo")["targetInfo"]["targetId"]
        address = f"ws://127.0.0.1:{MOUSE_PORT}/devtools/page/{target}"
        with connect(address) as mouse:
            start, sent = time.perf_counter(), 0
            while (at := (time.perf_counter() - start) * MOVES_A_SECOND) < len(points):
                x, y = points[int(at)]
                move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
                sent += 1
                mouse.send(
                    json.dumps({"id": sent, "method": "Input.dispatchMouseEvent", "params": move})
                )
                if sent > 1:  # one move may wait while another is handled
                    mouse.recv()
                time.sleep(max(0, start + (int(at) + 1) / MOVES_A_SECOND - time.perf_counter()))

    def drag(self, slider):
        at = self._track(slider)
        return self.stroke([at(0.1 + i / 90) for i in range(76)])
