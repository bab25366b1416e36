"""Downloads. Each file is made only when its button is pressed."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from bayes_app.blocks import charts_in
from bayes_app.exports.pictures import picture
from bayes_app.form import Form, Refused
from bayes_app.page import Panel, Scene
from bayes_core import BayesError

Files = Mapping[str, tuple[str, Callable[[], str | bytes]]]  # label: file name, and its maker


def downloads(main: Scene, files_of: Callable[[Form], Files]) -> Panel:
    def chart_file(texts: Mapping[str, str], kind: str) -> str | bytes:
        return picture(next(charts_in(main(Form(texts)))), kind)

    def widgets(form: Form) -> None:
        try:
            files = files_of(form)
        except (Refused, BayesError):
            st.caption("There is nothing to download yet: see the message above.")
            return
        pictures: Files = {
            f"Chart as {kind.upper()}": (f"chart.{kind}", partial(chart_file, form.texts, kind))
            for kind in ("svg", "png", "pdf")
        }
        with st.container(horizontal=True):
            for label, (name, make) in {**pictures, **files}.items():
                st.download_button(label, make, name, on_click="ignore")

    return Panel("Download", widgets=widgets, place="tools")
