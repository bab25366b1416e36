"""Use my data: paste or upload, see what was read, and let its summary drive the page."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

import streamlit as st

from bayes_app.blocks import Block, say
from bayes_app.fields import written
from bayes_app.form import Form
from bayes_app.models import Upload
from bayes_app.page import Panel

if TYPE_CHECKING:
    from bayes_app.reading import Reading


def as_text(text: str) -> str:
    """Markdown that shows exactly this text."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
    # Streamlit makes links, arrows and icons even of escaped text. A word joiner stops that.
    return re.sub(r"www|\\[-:@<>](?=\S)", "\\g<0>\u2060", escaped)


def _read(source: bytes | str, identity: str, kind: str) -> Reading:
    """Read once for each source and set of answers: the page reruns for every slider."""
    from bayes_app.reading import interpret  # pandas takes a while to load

    prefix = f"answer {hash((identity, kind))} "
    state = st.session_state
    answers = {
        str(k).removeprefix(prefix): state[k]
        for k in state
        if str(k).startswith(prefix) and state[k]
    }
    if state.get("reading", (None,))[0] != (prefix, answers):
        state["reading"] = (prefix, answers), interpret(source, kind, answers)
    reading: Reading = state["reading"][1]

    minor = [question for question in reading.questions if question.minor]
    folded = st.expander("How it was read") if minor else st
    for question in reading.questions:
        # What the reader settled itself stays a placeholder, free to follow other answers.
        (folded if question.minor else st).selectbox(
            as_text(question.label),
            question.options,
            index=None,
            placeholder=question.answer or "Choose one",
            key=prefix + question.key,
        )
    return reading


def _widgets(form: Form, upload: Upload) -> None:
    from bayes_app.reading import EXTENSIONS

    left, right = st.columns(2)
    pasted = left.text_area("Paste values, then press Ctrl+Enter or click outside", height=122)
    file = right.file_uploader("Or upload a file", EXTENSIONS)
    if not file and not pasted.strip():
        for key in ("reading", "applied"):
            st.session_state.pop(key, None)
        return
    if file and pasted.strip():
        st.caption("The file is used. Remove it to use the pasted values.")
    reading = (
        _read(file.getvalue(), file.file_id, upload.kind)
        if file
        else _read(pasted, pasted, upload.kind)
    )
    if reading.problem:
        st.error(as_text(f"{reading.problem} The page still shows the earlier data."))
    elif reading.statistics is None:
        st.info("Answer the question above. Until then the page shows the earlier data.")
    else:
        fields = written(upload.fields(reading.statistics, form))
        form.check()
        options = [form.text(option) for option in upload.options(form)]
        stamp = st.session_state["reading"][0], options
        if st.session_state.get("applied") != stamp:
            st.session_state["applied"] = stamp
            st.query_params.update(fields)
            st.rerun()
        found = ", ".join(f"{k} = {v[:60]}" for k, v in written(reading.statistics).items())
        st.success(as_text(f"Read: {found}."))
    for note in reading.notes:
        st.text(note)
    if len(reading.preview):
        st.dataframe(reading.preview)


def own_data(upload_of: Callable[[Form], Upload]) -> Panel:
    def scene(form: Form) -> list[Block]:
        upload = upload_of(Form(form.texts))
        for option in upload.options(form):
            form.optional(option) if option.default == "" else form(option)  # type: ignore[arg-type, call-overload]
        return [
            say(upload.hint),
            say(f"Uploads are not kept or logged. {upload.link_holds}", "small"),
        ]

    def widgets(form: Form) -> None:
        _widgets(form, upload_of(Form(form.texts)))

    return Panel("Your data", scene, widgets, ("spread", "known"), place="")
