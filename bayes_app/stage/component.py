"""The live stage's Python end: one component that carries requests up and replies down."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import orjson
import streamlit as st

from bayes_app.address import from_pairs
from bayes_app.frames import View
from bayes_app.stage.assets import script_address

# Streamlit repeats a component's script in every message, so this only loads the real one.
_LOADER = """export default ({ data, parentElement, setTriggerValue }) => {
  const reply = JSON.parse(new TextDecoder().decode(data));
  import(new URL(reply.script, location.href)).then(
    (stage) => stage.receive(parentElement, reply, (ask) => setTriggerValue("ask", ask)),
    () => (parentElement.textContent = "The page did not load in full. Please reload it."),
  );
}"""


@dataclass(frozen=True)
class Ask:
    """A commit of `fields`; or, with `stops`, a sweep of `moved`; or, with `page`, a jump.

    A commit may ask for a `file` too.
    """

    number: int
    user: str
    fields: dict[str, str]
    moved: str
    scene: str
    page: str
    file: str
    stops: list[str]
    urgent: bool


def pending_ask(key: str) -> Ask | None:
    if not (ask := st.session_state.get(key, {}).get("ask")):
        return None
    fields = from_pairs((str(name), str(text)) for name, text in ask["fields"].items())
    names = "user", "moved", "scene", "page", "file"
    words = {name: str(ask.get(name, ""))[:40] for name in names}
    stops = [str(stop) for stop in ask.get("stops", [])]
    return Ask(
        int(ask["number"]), fields=fields, stops=stops, urgent=bool(ask.get("urgent")), **words
    )


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    return st.components.v2.component("stage", js=_LOADER, isolate_styles=False)


def show_stage(key: str, ask: Ask | None, view: View, sweep: bytes, file: bytes) -> None:
    head = {
        "script": script_address(),
        "url": st.context.url,
        "number": ask and ask.number,
        # A sweep's view of the fields it was asked with is no news, and may have been overtaken.
        "echo": bool(ask and ask.stops and ask.fields == view.fields),
    }
    reply = b'%b,"view":%b,"sweep":%b,"file":%b}' % (
        orjson.dumps(head)[:-1],
        view.json,
        sweep,
        file,
    )
    _component()(key=key, data=reply, on_ask_change=lambda: None)
