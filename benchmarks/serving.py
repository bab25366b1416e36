"""Starting a Streamlit server and a browser on loopback, for benchmarks and browser tests."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

APP = Path(__file__).parents[1] / "app.py"


class Server(NamedTuple):
    url: str  # ends with a slash
    process: subprocess.Popen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(script=APP, *, port=None, prefix="", command=None, cwd=None, log=subprocess.DEVNULL):
    """`command` replaces `streamlit run script`. `prefix` is a base path, such as "~/+"."""
    port = port or free_port()
    flags = ["--server.headless=true", "--server.address=127.0.0.1", f"--server.port={port}"]
    flags += [f"--server.baseUrlPath={prefix}", "--browser.gatherUsageStats=false"]
    command = command or [sys.executable, "-m", "streamlit", "run", str(script)]
    process = subprocess.Popen([*command, *flags], cwd=cwd or script.parent, stdout=log, stderr=log)
    url = f"http://127.0.0.1:{port}/{prefix}".rstrip("/") + "/"
    try:
        deadline = time.monotonic() + 90
        while not _is_up(url):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.1)
        yield Server(url, process)
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()


def _is_up(url):
    try:
        urllib.request.urlopen(url + "_stcore/health", timeout=1).close()
    except OSError:
        return False
    return True


@contextmanager
def chromium(*flags):
    """The chromium on PATH if there is one, and otherwise Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
