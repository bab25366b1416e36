"""A link to exactly this state: as text, as a QR code for the hall, and for a course page."""

import html
import io
from collections.abc import Callable

import segno
import streamlit as st

from bayes_app.address import to_query
from bayes_app.form import Form
from bayes_app.page import Panel
from bayes_app.settings import SHARED_PANEL

MAX_QR = 2_900  # characters that the largest QR code holds


def link_fields(texts: dict[str, str]) -> dict[str, str]:
    """The state, with the panel that was open before this one."""
    fields = {name: text for name, text in texts.items() if name not in ("panel", SHARED_PANEL)}
    return fields | ({"panel": texts[SHARED_PANEL]} if SHARED_PANEL in texts else {})


def show_link(form: Form, link_holds: str) -> None:
    link = f"{st.context.url}?{to_query(link_fields(form.texts))}"
    text, picture = st.columns([3, 2])
    text.markdown("**Link**")
    text.code(link, language=None, wrap_lines=True)
    text.caption(link_holds)
    text.markdown("**Embed it in a course page**")
    source = html.escape(f"{link}&embed=true")
    frame = f'<iframe src="{source}" title="Bayes Explorer" width="100%" height="760"></iframe>'
    text.code(frame, language=None, wrap_lines=True)
    if len(link) > MAX_QR:
        picture.info(f"This link has {len(link):,} characters, and a QR code holds {MAX_QR:,}.")
        return
    code = io.BytesIO()
    segno.make_qr(link).save(code, kind="png", scale=12, border=3)
    picture.image(
        code.getvalue(),
        "Scan to open this page. Enlarge it for the hall.",
        width="stretch",
        output_format="PNG",
        alt="A QR code of the link to this page",
    )


def share(link_holds: Callable[[Form], str] = lambda form: "") -> Panel:
    def widgets(form: Form) -> None:
        show_link(form, link_holds(Form(form.texts)))

    return Panel("Share", widgets=widgets, fields=(SHARED_PANEL,), place="tools")
