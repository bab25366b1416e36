"""The `bayes-explorer` command, for someone who has never run Streamlit."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import pytest

from benchmarks.serving import free_port
from tests.deployment.visiting import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")


@contextmanager
def launched(home, *flags, **variables):
    """Gives the address that the command opens in the browser."""
    opener, opened = home / "xdg-open", home / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    desktop = {"HOME": home, "DISPLAY": ":0", "PATH": f"{home}:{os.defpath}", "PYTHONPATH": ROOT}
    command = [sys.executable, "-c", "from bayes_app.launch import main; main()", *flags]
    # Nothing is ever typed, so a prompt for an e-mail address would hold it up for good.
    with subprocess.Popen(command, cwd=home, env=desktop | variables, stdin=subprocess.PIPE) as app:
        try:
            deadline = time.monotonic() + 90
            while not (opened.exists() and opened.read_text()):
                assert app.poll() is None and time.monotonic() < deadline, "no browser opened"
                time.sleep(0.1)
            yield opened.read_text().strip()
        finally:
            app.kill()


def is_healthy(url):
    with urllib.request.urlopen(f"{url}/_stcore/health") as reply:
        return reply.read() == b"ok"


def test_it_opens_the_browser_and_listens_on_localhost_only(tmp_path):
    port = free_port()
    with launched(tmp_path, f"--server.port={port}") as url:
        assert url == f"http://localhost:{port}"
        assert is_healthy(url)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))  # open if it listened everywhere


def test_the_users_variables_win(tmp_path):
    port = free_port()
    variables = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.2", "STREAMLIT_SERVER_PORT": str(port)}
    with launched(tmp_path, **variables) as url:
        assert url == f"http://127.0.0.2:{port}"
        socket.create_connection(("127.0.0.2", port)).close()


def test_the_users_flags_win_over_variables(tmp_path):
    port = free_port()
    flags = ["--server.address", "127.0.0.1", f"--server.port={port}", "--server.baseUrlPath=stats"]
    with launched(tmp_path, *flags, STREAMLIT_SERVER_ADDRESS="127.0.0.2") as url:
        assert url == f"http://127.0.0.1:{port}/stats"
        assert is_healthy(url)
