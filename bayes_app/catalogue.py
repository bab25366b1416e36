"""Finding the pages. Each file in the pages package defines one, as `PAGE`."""

import gc
import importlib
import pkgutil
from dataclasses import replace
from functools import cache, partial

from bayes_app.lessons.banner import banner
from bayes_app.page import PAGES, SECTIONS, Page


@cache
def load_pages(package: str = "pages") -> dict[str, Page]:
    """By address, in the menu's order."""
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    found: list[Page] = [importlib.import_module(f"{package}.{m.name}").PAGE for m in modules]
    found.sort(key=lambda page: (SECTIONS.index(page.menu[0]), page.menu[1]))
    PAGES.update({page.slug: replace(page, lesson=partial(banner, page.slug)) for page in found})
    # All that is loaded stays. Searching it for garbage would stall every user for 0.2 s at a time.
    gc.freeze()
    return PAGES
