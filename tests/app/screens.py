"""Reading a page's view as a user reads the screen, with no browser."""

import json
from base64 import b64decode
from urllib.parse import parse_qsl

import numpy as np

from bayes_app.address import from_pairs
from bayes_app.catalogue import load_pages
from bayes_app.charts.chart import LAYERS, MARGIN, STEPS
from bayes_app.frames import view
from bayes_app.wording import BOLD

PAGES = load_pages()


def flattened(blocks):
    for block in blocks:
        if block["kind"] == "columns":
            for stack in block["stacks"]:
                yield from flattened(stack)
        else:
            yield block


class Screen:
    def __init__(self, slug, fields, moved=""):
        self.slug = slug
        self.view = json.loads(view(PAGES[slug], fields, moved).json)
        self.fields = self.view["fields"]
        scenes = self.view["scenes"].values()
        self.blocks = list(flattened(b for scene in scenes for b in scene["frame"]["blocks"]))
        self.controls = [control for scene in scenes for control in scene["controls"]]
        self.alerts = [text for scene in scenes for text in scene["frame"]["problems"]]
        self.alerts += [block["text"] for block in self.blocks if block.get("tone") == "alert"]

    def of_kind(self, kind):
        return [block for block in self.blocks if block["kind"] == kind]

    @property
    def rows(self):
        return [row for table in self.of_kind("table") for row in table["rows"]]

    @property
    def text(self):
        parts = [block["text"] for block in self.of_kind("say")] + [
            " | ".join(row) for row in self.rows
        ]
        return "\n".join(parts).replace(BOLD, "")

    @property
    def buttons(self):
        groups = [*self.controls, *self.blocks]
        listed = [button for group in groups for button in group.get("buttons", ())]
        return [*listed, *self.view["examples"], *self.view["tabs"], *self.view["tools"]]

    def row(self, name):
        return next(row[1:] for row in self.rows if row[0].startswith(name))

    def marks(self, layer, role, chart=0):
        """Each mark's coordinates, in the axes' units."""
        block = self.of_kind("chart")[chart]
        ends = np.array(
            [[block["signals"][f"{c[0]}_{end}"] for end in ("lo", "hi")] for c in LAYERS[layer]]
        )
        return [
            ends[:, :1]
            + np.diff(ends)
            * (np.frombuffer(b64decode(packed), "<u2").reshape(len(ends), -1) - float(MARGIN))
            / STEPS
            for *kind, packed in block["marks"]
            if kind == [layer, role]
        ]

    def changed(self, changes, moved=""):
        fields = {name: text for name, text in (self.fields | changes).items() if text is not None}
        return Screen(self.slug, fields, moved)

    def click(self, label):
        return self.press(next(button for button in self.buttons if button["label"] == label))

    def press(self, button):
        return (
            Screen(button["page"], button["fields"])
            if "page" in button
            else self.changed(button["set"])
        )


def opened(address):
    slug, _, query = address.partition("?")
    return Screen(slug, from_pairs(parse_qsl(query, keep_blank_values=True)))


def number(text):
    return float(text.replace(",", "").split()[0].rstrip("%"))
