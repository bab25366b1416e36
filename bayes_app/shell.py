"""One run of one page: answer the browser, keep the address up to date, show the stage."""

from collections.abc import Callable, Mapping
from functools import cache

import streamlit as st

from bayes_app import address, progress
from bayes_app.form import Form
from bayes_app.frames import play, view
from bayes_app.page import Page
from bayes_app.stage.component import pending_ask, show_stage
from bayes_app.stage.sweeps import sweep


def show(page: Page, open_page: Callable[[str, Mapping[str, str]], None]) -> None:
    bar = cache(st.bottom.empty)  # made only if something is slow
    progress.listener.set(
        lambda done: bar().progress(done, "Fitting…") if done < 1 else bar().empty()
    )
    key = f"stage-{page.slug}"
    ask = pending_ask(key)
    if ask and ask.page:
        open_page(ask.page, ask.fields)
    query = st.query_params
    texts = address.from_pairs((name, text) for name in query for text in query.get_all(name))
    if ask and not ask.stops:
        current = view(page, ask.fields, ask.moved)
        if current.fields != texts:
            query.from_dict(current.fields)
    else:
        current = view(page, texts, "")
    if ask and ask.stops:
        show_stage(key, ask, current.json, sweep(page, ask))
    else:
        show_stage(key, ask, current.json)

    panel = page.open_panel(current.fields)
    if panel and (widgets := panel.widgets):
        with st.container(key="widgets"):
            play(lambda form: widgets(form) or (), Form(current.fields))
