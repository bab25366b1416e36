"""One run of one page: answer the browser, keep the address up to date, show the stage."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import streamlit as st

from bayes_app import address, progress
from bayes_app.form import Form
from bayes_app.frames import View, file, play, view
from bayes_app.page import Page
from bayes_app.stage.component import Ask, pending_ask, show_stage
from bayes_app.stage.sweeps import sweep


@st.fragment  # so that a slider does not rebuild the menu
def show(page: Page, open_page: Callable[[str, Mapping[str, str]], None]) -> None:
    key = f"stage-{page.slug}"
    ask = pending_ask(key)
    if ask and ask.page:
        open_page(ask.page, ask.fields)
    with _progress_bar():
        current = _current_view(page, ask)
        frames = sweep(page, ask) if ask and ask.stops else b"null"
        wanted = file(page, current.fields, ask.file) if ask and ask.file else b"null"
    show_stage(key, ask, current, frames, wanted)

    panel = page.open_panel(current.fields)
    if panel and (widgets := panel.widgets):
        with st.container(key="widgets"):
            play(lambda form: widgets(form) or (), Form(current.fields))


def _current_view(page: Page, ask: Ask | None) -> View:
    query = st.query_params
    texts = address.from_pairs((name, text) for name in query for text in query.get_all(name))
    if ask and not ask.stops:
        current = view(page, ask.fields, ask.moved)
        if current.fields != texts:
            query.from_dict(texts := current.fields)
    else:
        # A sweep leaves the view as it was, and in a full hall the shared cache has lost it.
        shown_at, shown = st.session_state.get("shown", (None, None))
        current = shown if ask and shown_at == (page.slug, texts) else view(page, texts, "")
    st.session_state["shown"] = (page.slug, texts), current
    return current


@contextmanager
def _progress_bar() -> Iterator[None]:
    bar = cache(st.bottom.empty)  # made only if something is slow
    progress.listener.set(lambda done: bar().progress(done, "Fitting…"))
    yield
    progress.listener.set(None)
    if bar.cache_info().currsize:
        bar().empty()
