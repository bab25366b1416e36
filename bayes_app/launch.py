"""The `bayes-explorer` command: `streamlit run` on the app, from any folder."""

import os
import sys
from pathlib import Path

from streamlit.web import cli

# As variables, so that the user's own variables and flags win.
DEFAULTS = {"STREAMLIT_SERVER_ADDRESS": "localhost", "STREAMLIT_SERVER_SHOW_EMAIL_PROMPT": "false"}


def app_script() -> Path:
    """Streamlit finds pages/ and .streamlit/ beside it: in the wheel, or in a checkout."""
    package = Path(__file__).parent
    shipped = package / "site" / "app.py"
    return shipped if shipped.exists() else package.parent / "app.py"


def main() -> None:
    for name, value in DEFAULTS.items():
        os.environ.setdefault(name, value)
    cli.main(["run", str(app_script()), *sys.argv[1:]], prog_name="streamlit")
