"""Each package that we import is listed, and in one place."""

import ast
import re
import sys
from importlib.metadata import packages_distributions

from tests.deployment.visiting import ROOT

APP = ("bayes_core", "bayes_app", "pages")
TOOLS = ("tests", "benchmarks")


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def listed(file):
    lines = (ROOT / file).read_text("utf-8").splitlines()
    return [normalised(name[0]) for line in lines if (name := re.match(r"[\w.-]+", line))]


def imported(folders):
    paths = [ROOT / "app.py", *(p for folder in folders for p in (ROOT / folder).rglob("*.py"))]
    modules = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.split(".")[0])
    # Tests and benchmarks import their neighbours by bare name.
    neighbours = {
        p.stem
        for folder in folders
        if folder in TOOLS
        for p in paths
        if p.is_relative_to(ROOT / folder)
    }
    foreign = modules - sys.stdlib_module_names - neighbours - {*APP, *TOOLS}
    owners = packages_distributions()
    return {normalised(owners.get(module, [module])[0]) for module in foreign}


def test_requirements_are_exactly_what_the_app_imports():
    assert set(listed("requirements.txt")) == imported(APP)


def test_what_tests_and_benchmarks_import_is_listed():
    assert imported(TOOLS) <= {*listed("requirements.txt"), *listed("requirements-dev.txt")}


def test_nothing_is_listed_twice():
    names = listed("requirements.txt") + listed("requirements-dev.txt")
    assert sorted(names) == sorted(set(names))


def test_community_cloud_finds_no_file_that_it_prefers_to_requirements_txt():
    # uv.lock would come first too. Git ignores it.
    assert not [name for name in ("Pipfile", "environment.yml") if (ROOT / name).exists()]
    assert "uv.lock" in (ROOT / ".gitignore").read_text("utf-8").split()
