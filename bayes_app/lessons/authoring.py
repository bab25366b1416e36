"""Your own lesson: paste or upload its text, and get a link for the class."""

import streamlit as st

from bayes_app.address import to_query
from bayes_app.blocks import Block, say
from bayes_app.form import Form
from bayes_app.lessons.banner import NAME
from bayes_app.lessons.lesson import LessonError
from bayes_app.lessons.packing import pack
from bayes_app.lessons.reader import decoded, read_lesson
from bayes_app.lessons.shelf import SHIPPED, find_lesson
from bayes_app.lessons.working import worked
from bayes_app.page import Panel
from bayes_app.panels.own_data import as_text
from bayes_app.panels.share import show_link
from bayes_app.wording import BOLD, counted

_LINK_HOLDS = "The whole lesson is inside this link, its answers too. Nothing is stored."


def publish(source: bytes | str) -> str:
    """The value of the `lesson` field, once every step is known to work."""
    text = source if isinstance(source, str) else decoded(source)
    for step in read_lesson(text).steps:
        worked(step)
    return pack(text)


def _scene(form: Form) -> list[Block]:
    return [
        say(
            "A lesson is a plain text file. Download one of ours, change it in any editor, and "
            "paste or upload it here. The guide docs/lessons.md lists all that a lesson can use."
        )
    ]


def _offer_samples() -> None:
    left, right = st.columns(2, vertical_alignment="bottom")
    name = left.selectbox("Start from", SHIPPED, format_func=lambda name: find_lesson(name).title)
    path = SHIPPED[name]
    right.download_button(
        "Download it", path.read_bytes(), path.name, "text/plain", on_click="ignore"
    )


def _widgets(form: Form) -> None:
    _offer_samples()
    left, right = st.columns(2)
    pasted = left.text_area("Paste a lesson, then press Ctrl+Enter or click outside", height=180)
    file = right.file_uploader("Or upload it", ["txt", "md"], max_upload_size=1)
    if not file and not pasted.strip():
        return
    if file and pasted.strip():
        st.caption("The file is used. Remove it to use the pasted text.")
    try:
        packed = publish(file.getvalue() if file else pasted)
    except LessonError as error:
        st.error(as_text(str(error)))
        return
    lesson, fields = find_lesson(packed), {NAME.name: packed}
    st.success(as_text(f"“{lesson.title}” is ready: {counted(len(lesson.steps), 'step')}."))
    st.link_button("Try it in a new tab", f"{st.context.url}?{to_query(fields)}")
    with st.expander("The answers, as computed"):
        for number, step in enumerate(map(worked, lesson.steps), start=1):
            st.text(f"{number}. {step.options[step.right]}. {step.explanation}".replace(BOLD, ""))
    show_link(Form(fields), _LINK_HOLDS)


OWN_LESSON = Panel("Write your own lesson", _scene, _widgets, place="")
