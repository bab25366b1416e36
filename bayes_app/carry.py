"""Taking a prior, with the data, to its model's own page."""

from collections.abc import Mapping
from typing import Any

from bayes_app.analysis import Setting
from bayes_app.blocks import link
from bayes_app.fields import written
from bayes_app.page import PAGES


def carry(setting: Setting, prior_fields: Mapping[str, str]) -> dict[str, Any]:
    model = setting.model
    fields = {**prior_fields, **written(model.write(setting.data))}
    return link(f"Take this prior to the {PAGES[model.page].title} page", model.page, fields)
