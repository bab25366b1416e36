"""Each way of installing the app, in a new environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from benchmarks.serving import serving
from tests.deployment.visiting import ROOT, opens_every_page, uses_the_app

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def venv(tmp_path):
    yield tmp_path / "venv"
    shutil.rmtree(tmp_path / "venv", ignore_errors=True)  # over half a gigabyte


def pip_install(venv, *what):
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", *what)
    return [venv / "bin/bayes-explorer"]


def docker_context(folder):
    """.dockerignore leaves out everything but the names that it lists after a "!"."""
    lines = (ROOT / ".dockerignore").read_text("utf-8").splitlines()
    for name in (line[1:] for line in lines if line.startswith("!")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the files that Docker is given, which shows that those are enough."""
    folder = docker_context(tmp_path_factory.mktemp("context"))
    run(*UV, "build", cwd=folder)
    return next(folder.glob("dist/*.whl"))


def test_the_wheel_holds_every_file_of_the_app_in_two_packages(wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert {name.partition("/")[0] for name in names} == {"bayes_app", "bayes_core"}
    sources = ("bayes_app", "bayes_core", "pages", "app.py", ".streamlit")
    tracked = run("git", "ls-files", *sources, cwd=ROOT).splitlines()
    assert set(tracked) <= {name.removeprefix("bayes_app/site/") for name in names}


def test_the_wheel_serves_the_whole_app(wheel, venv, tmp_path, page):
    # A folder's own pages/ and app.py must not be taken for ours.
    (tmp_path / "pages").mkdir()
    for name in ("pages/__init__.py", "app.py"):
        (tmp_path / name).write_text("raise RuntimeError")
    with serving(command=pip_install(venv, wheel), cwd=tmp_path) as server:
        uses_the_app(page, server.url)
        opens_every_page(page, server.url)


@pytest.mark.parametrize(
    "source", [[f"git+{ROOT.as_uri()}"], ["--editable", ROOT]], ids=["git", "editable"]
)
def test_other_installs_serve_the_app(source, venv, tmp_path, page):
    with serving(command=pip_install(venv, *source), cwd=tmp_path) as server:
        uses_the_app(page, server.url)


@pytest.mark.parametrize(
    ("python", "versions"),
    [*((f"3.{minor}", "highest") for minor in range(11, 15)), ("3.11", "lowest-direct")],
)
def test_app_py_runs_from_requirements_alone(python, versions, venv, page):
    run(*UV, "venv", "--python", python, venv)
    install = ["pip", "install", "--python", venv, "--resolution", versions]
    run(*UV, *install, "-r", ROOT / "requirements.txt")
    with serving(command=[venv / "bin/streamlit", "run", "app.py"]) as server:
        uses_the_app(page, server.url)
        opens_every_page(page, server.url)


def test_the_dockerfiles_health_check_tells_up_from_down():
    lines = (ROOT / "Dockerfile").read_text("utf-8").splitlines()
    [check] = [line.partition(" CMD ")[2] for line in lines if line.startswith("HEALTHCHECK")]

    def status(server):
        port = server.url.rstrip("/").rpartition(":")[2]
        variables = os.environ | {"STREAMLIT_SERVER_PORT": port}
        return subprocess.run([sys.executable, *json.loads(check)[1:]], env=variables).returncode

    with serving() as server:
        assert status(server) == 0
    assert status(server) == 1
