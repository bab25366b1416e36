"""Downloads. Each file is made only when its button is pressed.

Files travel with the stage's replies. Streamlit deletes a file that `st.download_button` made on
request once anyone's script has run twice, which in a class is before the browser can fetch it.
"""

from collections.abc import Callable
from functools import partial

from bayes_app.blocks import Block, buttons, charts_in, download, say
from bayes_app.exports.pictures import picture
from bayes_app.form import Form
from bayes_app.page import Files, Panel, Scene
from bayes_app.panels.panel import following

_NOTHING = say("There is nothing to download yet: see the message above.", "note")


def downloads(main: Scene, files_of: Callable[[Form], Files]) -> Panel:
    def files(form: Form) -> Files:
        def chart_file(kind: str) -> str | bytes:
            return picture(next(charts_in(main(Form(form.texts)))), kind)

        pictures: Files = {
            f"Chart as {kind.upper()}": (f"chart.{kind}", partial(chart_file, kind))
            for kind in ("svg", "png", "pdf")
        }
        return {**pictures, **files_of(form)}

    def offered(form: Form) -> Files:
        main(form)  # it may refuse, or push a tied slider along
        form.check()
        return files(form)

    def scene(form: Form, offer: Files) -> list[Block]:
        return [buttons(*map(download, offer), label="Files")]

    return Panel("Download", following(offered, scene, _NOTHING), place="tools", files=files)
