"""From an address to what the browser shows: one scene's frame, the page's view, or a file."""

import base64
import hashlib
import logging
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache, cached

from bayes_app import address
from bayes_app.blocks import Block, button
from bayes_app.charts.chart import Chart
from bayes_app.fields import Choice, Control, Field
from bayes_app.form import Form, Refused
from bayes_app.page import Page, Scene
from bayes_app.settings import ABOUT_THE_PAGE, DISPLAY, LESSON, PRESENT, SHARED_PANEL
from bayes_core import BayesError
from bayes_core.numeric.arrays import quietly

Texts = Mapping[str, str]
FRAME_CACHE_BYTES, VIEW_CACHE_BYTES = 24 * 2**20, 12 * 2**20
_FAULT = "These settings could not be computed. That is a fault in the app, not in your input."


class View(NamedTuple):
    fields: dict[str, str]  # the address, tidied
    json: bytes


@quietly
def play(scene: Scene, form: Form) -> Sequence[Block]:
    """The scene's blocks, or none and the reasons in `form.problems`."""
    try:
        blocks = scene(form)
        form.check()
        return blocks
    except Refused:
        pass
    except BayesError as error:
        if not form.problems:
            form.problems[""] = str(error)
    except Exception:
        logging.getLogger(__name__).exception("A scene failed")
        form.problems[""] = _FAULT
    return ()


def scenes_of(page: Page, texts: Texts) -> dict[str, Scene]:
    scenes = {"main": page.main}
    panel = page.open_panel(texts)
    if panel and panel.scene:
        scenes["panel"] = panel.scene
    if "lesson" in texts and page.lesson:
        scenes["lesson"] = page.lesson
    return scenes


def _key(page: Page, texts: Texts, *rest: str) -> tuple[object, ...]:
    # A digest, so that a long address takes no room that the cache has not counted.
    return page.slug, hashlib.sha256(ascii(sorted(texts.items())).encode()).digest(), *rest


def _weight(json: bytes) -> int:
    return len(json) + 500


@cached(LRUCache(FRAME_CACHE_BYTES, getsizeof=_weight), key=_key, lock=threading.Lock())
def frame(page: Page, texts: Texts, scene: str, moved: str) -> bytes:
    form = Form(texts, moved)
    blocks = play(scenes_of(page, texts)[scene], form)
    tied = {name: form.thumb(name) for name in form.tied if name != moved}
    return _json(_frame(form, blocks) | {"tied": tied})


@cached(
    LRUCache(VIEW_CACHE_BYTES, getsizeof=lambda view: 2 * _weight(view.json)),
    key=_key,
    lock=threading.Lock(),
)
def view(page: Page, texts: Texts, moved: str = "") -> View:
    forms, blocks = {}, {}
    for name, scene in scenes_of(page, texts).items():
        forms[name] = form = Form(texts, moved)
        if name == "main":
            form(PRESENT, shown=False)
            form(_panel_choice(page), shown=False)
            if excess := address.too_long(texts):
                form.problems[""] = excess
        blocks[name] = () if "" in form.problems else play(scene, form)
        texts = form.texts
    main = forms["main"]
    known = {name for form in forms.values() for name in form.asked}
    known.update(LESSON, *(panel.fields for panel in page.panels.values()))
    unknown = [name for name in texts if name not in known]
    if damage := address.garbled(unknown, known):
        main.problems |= dict(zip(unknown, damage, strict=False))
        blocks = dict.fromkeys(blocks, ())
    elif any(form.problems for form in forms.values()):
        unknown = []  # a scene that stopped early has not asked for all of its fields

    fields = {name: main.text(each) for name, each in main.asked.items() if _is_written(each)}
    fields |= {name: text for name, text in texts.items() if name not in unknown}
    controls = {name: form.controls() for name, form in forms.items()}
    in_panel = {control.get("name") for control in controls.get("panel", [])} - {None}
    controls["main"] = [each for each in controls["main"] if each.get("name") not in in_panel]
    shown = {
        "title": page.title,
        "lead": page.lead,
        "hint": page.hint,
        "fields": fields,
        "present": texts.get(PRESENT.name) == "1",
        "notice": "" if damage else address.ignored(unknown),
        **_examples(page, fields),
        **_tabs(page, texts.get("panel", page.first_panel)),
        "scenes": {
            name: {"controls": controls[name], "frame": _frame(form, blocks[name])}
            for name, form in forms.items()
        },
    }
    return View(fields, _json(shown))


def file(page: Page, texts: Texts, label: str) -> bytes:
    """One of the open panel's files, as a frame whose only block is that file."""

    def scene(form: Form) -> list[Block]:
        panel = page.open_panel(texts)
        files = panel.files(form) if panel and panel.files else {}
        if label not in files:
            return []
        name, make = files[label]
        contents = made.encode() if isinstance(made := make(), str) else made
        return [{"name": name, "base64": base64.b64encode(contents).decode()}]

    form = Form(texts)
    return _json(_frame(form, play(scene, form)))


def _panel_choice(page: Page) -> Choice:
    options = {"none": "None"} | {key: panel.title for key, panel in page.panels.items()}
    return Choice("panel", "The open panel", page.first_panel, options=options)


def _is_written(field: Field) -> bool:
    """Whether an address spells out this field's default, so that a link is whole by itself."""
    quiet = isinstance(field, Choice) or getattr(field, "automatic", False)
    return bool(field.default) and not quiet and field.name not in DISPLAY


def _examples(page: Page, fields: Texts) -> dict[str, Any]:
    form = Form(fields)
    cleared = form.cleared("model", *ABOUT_THE_PAGE)
    examples, story = [], ""
    for example in page.examples(form):
        marks = example.data or example.fields
        if on := all(fields.get(name) == text for name, text in marks.items()):
            story = story or example.story
        changes = {**cleared, **example.fields, **example.data}
        examples.append(button(example.label, changes, on=on, help=example.story))
    return {"examples": examples, "story": story}


def _tabs(page: Page, opened: str) -> dict[str, list[Control]]:
    tabs: dict[str, list[Control]] = {"tabs": [], "tools": []}
    for key, panel in page.panels.items():
        target = "none" if key == opened else key
        changes = {"panel": None if target == page.first_panel else target}
        if key == "share":
            covered = (
                opened if opened in page.panels and page.panels[opened].place == "tabs" else None
            )
            changes[SHARED_PANEL] = covered
        if panel.place or key == opened:
            tabs[panel.place or "tabs"].append(button(panel.title, changes, on=key == opened))
    return tabs


def _frame(form: Form, blocks: Sequence[Block]) -> dict[str, Any]:
    return {"problems": list(form.problems.values()), "blocks": blocks}


def _json(data: object) -> bytes:
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(data, default=_plain_data, option=options)


def _plain_data(item: Any) -> object:
    if isinstance(item, Chart):
        return item.packed()
    return dict(item) if isinstance(item, Mapping) else list(item)
