"""The menu, and the way from one page to another."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from bayes_app.catalogue import load_pages
from bayes_app.page import SECTIONS
from bayes_app.shell import show


def navigate() -> None:
    """app.py calls this, and so does each page file: on a fresh server Streamlit runs the file
    that a deep link names before it has ever run app.py."""
    pages = load_pages()

    def open_page(slug: str, fields: Mapping[str, str]) -> None:
        if slug in entries:
            st.switch_page(entries[slug], query_params=dict(fields))

    entries = {
        slug: st.Page(partial(show, page, open_page), title=page.title, url_path=slug)
        for slug, page in pages.items()
    }
    menu = {s: [entries[p.slug] for p in pages.values() if p.menu[0] == s] for s in SECTIONS}
    # Streamlit gives the default page no address, so the first page is listed a second time.
    first = partial(show, next(iter(pages.values())), open_page)
    home = st.Page(
        first, title="Bayes Explorer", url_path="home", default=True, visibility="hidden"
    )
    menu[SECTIONS[0]].append(home)
    st.navigation(menu, position="top").run()
