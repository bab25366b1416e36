"""Imports run one way, and use no library's private names."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imports_in(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def libraries_of(package):
    return {name.split(".")[0] for name in imports_in(package)} - sys.stdlib_module_names


def test_the_core_stands_on_numpy_and_scipy_alone():
    assert libraries_of("bayes_core") == {"bayes_core", "numpy", "scipy"}


@pytest.mark.parametrize("package", ["bayes_app", "pages"])
def test_nothing_imports_a_page(package):
    assert "bayes_core" in libraries_of(package)
    assert not libraries_of(package) & {"pages", "app", "tests", "benchmarks"}


@pytest.mark.parametrize("package", ["bayes_core", "bayes_app", "pages"])
def test_no_private_name_is_imported(package):
    assert [
        name for name in imports_in(package) if "._" in name or name.startswith("streamlit.runtime")
    ] == []
