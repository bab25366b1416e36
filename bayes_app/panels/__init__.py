"""The panels and tools that every one-parameter page has."""

from bayes_app.analysis import Reader
from bayes_app.exports.scripts import python_script, r_script
from bayes_app.exports.sheets import curves_sheet, summary_sheet
from bayes_app.form import Form
from bayes_app.models import Upload
from bayes_app.page import Files, Panel, Scene
from bayes_app.panels.derivation import DERIVATION
from bayes_app.panels.display import DISPLAY
from bayes_app.panels.downloads import downloads
from bayes_app.panels.estimates import ESTIMATES
from bayes_app.panels.frequentist import FREQUENTIST
from bayes_app.panels.intervals import INTERVALS
from bayes_app.panels.own_data import own_data
from bayes_app.panels.prediction import PREDICTION
from bayes_app.panels.questions import QUESTIONS
from bayes_app.panels.share import share
from bayes_app.panels.simulation import SIMULATION
from bayes_app.three_curves import likelihood_beside, three_curves

PANELS = {
    "estimates": ESTIMATES,
    "intervals": INTERVALS,
    "questions": QUESTIONS,
    "simulation": SIMULATION,
    "prediction": PREDICTION,
    "derivation": DERIVATION,
    "frequentist": FREQUENTIST,
}


def tools(reader: Reader, main: Scene) -> dict[str, Panel]:
    def files(form: Form) -> Files:
        setting = reader(Form(form.texts))
        fit, level, kind, name = setting.fit, setting.level, setting.kind, setting.look.name
        ends = {"prior": fit.prior, "posterior": fit.posterior}
        likelihood = likelihood_beside(fit.prior, setting)
        curves = ends | ({"likelihood": likelihood} if likelihood else {})
        return {
            "Curves as CSV": (
                "curves.csv",
                lambda: curves_sheet(curves, three_curves(setting).x, name),
            ),
            "Summary as CSV": ("summary.csv", lambda: summary_sheet(ends, level, kind)),
            "Python script": ("posterior.py", lambda: python_script(fit, level, kind, name)),
            "R script": ("posterior.R", lambda: r_script(fit, level, kind, name)),
        }

    def upload_of(form: Form) -> Upload:
        return reader.read_model(form).upload

    return {
        "data": own_data(upload_of),
        "axes": DISPLAY,
        "download": downloads(main, files),
        "share": share(lambda form: upload_of(form).link_holds),
    }
