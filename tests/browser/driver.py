"""Working the app in a browser as a user would."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

CURVES = ".vega-embed .mark-line path"
expect.set_options(timeout=20_000)

# Nothing is being typed, sent or waited for, and every chart has been drawn.
_AT_REST = """() => {
  const stage = document.querySelector('.stage')?.parentElement.stage;
  const committing = stage?.wire.waiting && !stage.wire.waiting.stops;
  return stage?.view && !stage.dirty && !committing && !stage.jump
    && [...document.querySelectorAll('.stage .chart[role=img]')]
      .every(c => c.querySelector('svg') && !c.firstChild.style.visibility);
}"""


class App:
    def __init__(self, page, url):
        self.page, self.url, self.errors = page, url, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, address):
        self.page.goto(self.url + address)
        return self.rest()

    def rest(self):
        self.page.wait_for_function(_AT_REST)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self

    @property
    def fields(self):
        return dict(
            parse_qsl(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True)
        )

    @property
    def result(self):
        return self.page.locator(".of-main .result").first

    @property
    def panel(self):
        return self.page.locator(".stage .panel")

    @property
    def alerts(self):
        return self.page.get_by_role("alert")

    def row(self, name):
        cells = self.page.get_by_role("row", name=re.compile(f"^{name}")).first.locator("td")
        return cells.all_inner_texts()

    def shapes(self):
        return self.page.locator(f".of-main {CURVES}").evaluate_all(
            "ps => ps.map(p => p.getAttribute('d'))"
        )

    def picture(self):
        """Everything that the results show, apart from Vega's ids."""
        html = "".join(
            self.page.locator(".stage .blocks").evaluate_all(
                "ns => ns.map(n => n.innerText + [...n.querySelectorAll('.role-mark path, "
                ".role-mark line')].map(p => p.outerHTML).join())"
            )
        )
        return re.sub(r"#clip\d+", "", html)

    def slider(self, name):
        return self.page.get_by_role("slider", name=re.compile(name)).first

    def box(self, name):
        return self.page.get_by_role("textbox", name=re.compile(name)).first

    def type(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")
        return self.rest()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.rest()

    def choose(self, name, label):
        self.page.get_by_role("combobox", name=name).select_option(label=label)
        return self.rest()

    def hold(self, target, *places):
        """Press on `target` and move through these (across, down) shares of it, not letting go."""
        target.scroll_into_view_if_needed()
        target.hover()
        box = target.bounding_box()
        points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in places]
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=4)

    def drag(self, target, *places):
        self.hold(target, *places)
        self.page.mouse.up()
        return self.rest()
