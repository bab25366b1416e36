"""The files that the browser needs, served by Streamlit from this host and sent once."""

import atexit
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import streamlit as st
import streamlit.components.v1 as components
import vl_convert

from bayes_app.charts.chart import LAYERS, MARGIN, STEPS
from bayes_app.charts.palette import css_variables
from bayes_app.charts.spec import chart_spec
from bayes_app.fields import CELL_COMMA
from bayes_app.wording import BOLD

BROWSER = Path(__file__).with_name("browser")


@st.cache_resource(show_spinner="Starting up…")
def script_address() -> str:
    """Relative to the page. It changes with the files, so no browser keeps stale ones."""
    files = {path.name: path.read_text("utf-8") for path in sorted(BROWSER.iterdir())}
    shared = {
        "SPEC": chart_spec(lambda name: f"var(--{name})", font="inherit"),
        "LAYERS": LAYERS,
        "STEPS": STEPS,
        "MARGIN": MARGIN,
        "BOLD": BOLD,
        "CELL_COMMA": CELL_COMMA,
    }
    files["shared.js"] = "".join(
        f"export const {k} = {json.dumps(v)};\n" for k, v in shared.items()
    )
    files["vega.js"] = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    files["stage.css"] = css_variables() + files["stage.css"]

    folder = Path(tempfile.mkdtemp(prefix="bayes-explorer-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    version = hashlib.sha256("".join(files.values()).encode()).hexdigest()[:12]
    return f"component/{components.declare_component(version, path=folder).name}/stage.js"
