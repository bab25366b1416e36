"""deploy/nginx.conf in front of two replicas. Needs nginx on PATH."""

import http.client
import re
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bayes_app.address import MAX_ADDRESS
from benchmarks.serving import free_port, serving
from tests.deployment.visiting import (
    LINK,
    PATIENCE,
    ROOT,
    download,
    press,
    shows,
    shows_posterior,
    slide_to,
)


class Site:
    """The shipped config, with ports on loopback for its three addresses."""

    def __init__(self, folder, stack):
        self.stack, self.replicas = stack, {}
        self.port, self.log = free_port(), folder / "log"
        self.url = f"http://127.0.0.1:{self.port}/"
        first, second = self.start(free_port()), self.start(free_port())
        config = (ROOT / "deploy/nginx.conf").read_text("utf-8")
        for shipped, here in {
            "app1:8501": f"127.0.0.1:{first}",
            "app2:8501": f"127.0.0.1:{second}",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "/tmp/nginx.pid": f"{folder}/pid",
        }.items():
            assert shipped in config
            config = config.replace(shipped, here)
        (folder / "nginx.conf").write_text(config)
        log = stack.enter_context(self.log.open("a"))
        command = ["nginx", "-c", folder / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
        nginx = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
        stack.callback(nginx.terminate)
        while not (folder / "pid").exists():
            assert nginx.poll() is None, self.log.read_text()
            time.sleep(0.05)

    def start(self, port):
        log = self.stack.enter_context(self.log.open("a"))
        self.replicas[port] = self.stack.enter_context(serving(port=port, log=log)).process
        return port

    def stop(self, port):
        self.replicas[port].kill()
        self.replicas[port].wait()

    def answered(self, path):
        """The ports of the replicas that answered requests for a path, in the log's order."""
        lines = [line for line in self.log.read_text().splitlines() if f" {path}" in line]
        return [int(line.rpartition("127.0.0.1:")[2].split()[0]) for line in lines]

    def last_path(self, start):
        return re.findall(rf" /({start[1:]}\S*)", self.log.read_text())[-1]

    def get(self, target, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", target, headers=headers)
        reply = connection.getresponse()
        reply.read()
        connection.close()
        return reply


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def upload(page, contents):
    press(page, "Use my data")
    file = {"name": "trials.csv", "mimeType": "text/csv", "buffer": contents}
    page.locator("input[type=file]").set_input_files(file, timeout=PATIENCE)


def test_a_page_outlives_its_replica(site, page):
    page.goto(f"{site.url}{LINK}&panel=download")
    shows_posterior(page, 7)
    slide_to(page, 8)
    in_use = site.answered("/component/")[-1]

    with page.expect_websocket(timeout=PATIENCE):
        site.stop(in_use)
    expect(page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED", timeout=PATIENCE
    )
    shows_posterior(page, 8)
    slide_to(page, 9)
    assert b",0.44," in download(page, page, "Summary as CSV")  # 11 / 25
    upload(page, b"success\n1\n0\n1\n")
    shows(page, "Beta(4, 4)")

    # Back with no script run behind it, it gets the browser's requests but has none of its files.
    site.start(in_use)
    for _ in range(300):  # nginx leaves a failed replica alone for some seconds
        page.request.get(f"{site.url}probe")
        if in_use in site.answered("/probe"):
            break
        time.sleep(0.2)
    assert in_use in site.answered("/probe")
    press(page, "Download")
    assert b",0.5," in download(page, page, "Summary as CSV")  # 4 / 8
    assert page.request.get(site.url + site.last_path("/component/")).ok
    page.reload()
    shows(page, "Beta(4, 4)")


def test_a_page_opens_while_its_replica_is_down_and_no_log_holds_its_query(site, page):
    page.goto(site.url + LINK)
    shows_posterior(page, 7)
    page.goto("about:blank")
    site.stop(site.answered("/component/")[-1])
    page.goto(site.url + LINK)
    shows_posterior(page, 7)
    log = site.log.read_text()
    assert "/beta_binomial 200" in log and "502, 200" in log
    assert "a=2" not in log


def test_browsers_at_one_ip_address_are_spread_and_each_stays_put(site):
    for student in range(40):
        cookie = site.get("/", Accept="text/html").getheader("Set-Cookie").partition(";")[0]
        for _ in range(3):
            site.get(f"/student-{student}-", Cookie=cookie)
    for _ in range(6):
        site.get("/no-cookies")
    used = [set(site.answered(f"/student-{student}-")) for student in range(40)]
    assert all(len(ports) == 1 for ports in used)
    assert set.union(*used) == set(site.replicas)
    assert len(set(site.answered("/no-cookies"))) == 1


def test_the_largest_upload_gets_through(site, page):
    page.goto(site.url + LINK)
    shows_posterior(page, 7)
    note = b"x" * 990
    rows = b"1,%b\n0,%b\n" % (note, note)
    pairs = 25_000_000 // len(rows)
    upload(page, b"success,note\n" + rows * pairs)
    shows(page, f"Beta({2 + pairs}, {3 + pairs})")


def test_the_longest_address_gets_through(site, page):
    query = urlencode({"note": ";" * (MAX_ADDRESS - 100)})
    assert len(query) > 70_000
    page.goto(f"{site.url}{LINK}&{query}")
    shows_posterior(page, 7)
