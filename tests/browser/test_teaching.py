"""Own data, links, presenting and downloads."""

import asyncio
import csv
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect
from scipy import stats

import bayes_app
from benchmarks.student import student

DATA = Path(bayes_app.__file__).with_name("data")
MARKUP = "<img src=x> *a* $b$ :red[c] -> www.example.org"


def paste(app, text):
    box = app.click("Use my data").page.get_by_role("textbox", name=re.compile("Paste"))
    box.fill(text)
    box.press("Control+Enter")


def upload(app, name):
    app.click("Use my data").page.locator("input[type=file]").set_input_files(DATA / name)


def test_pasted_values_drive_the_sliders_and_stay_out_of_the_link(app):
    paste(app.open("beta_binomial"), "1\n0\n1\n1\n\n1\n")
    expect(app.result).to_contain_text("4 successes in 5 trials")
    app.slider(r"\by\b").press("ArrowLeft")
    expect(app.rest().result).to_contain_text("3 successes in 5 trials")
    assert app.fields == {"a": "1", "b": "1", "n": "5", "y": "3", "panel": "data"}


def test_a_late_sweep_does_not_bring_back_the_data_from_before_a_paste(app):
    servers, held = [], []
    app.page.route_web_socket(
        "**/stream", lambda socket: servers.append((socket, socket.connect_to_server()))
    )
    box = app.open("beta_binomial?panel=data").page.get_by_role("textbox", name=re.compile("Paste"))
    [(socket, server)] = servers
    socket.on_message(lambda message: held.append(message))

    def next_held():
        for _ in range(400):
            if held:
                break
            app.page.wait_for_timeout(50)
        return held.pop(0)

    box.fill("1\n0\n1\n1\n1")
    box.press("Control+Enter")
    pasted = next_held()
    app.slider("Prior successes").focus()
    sweep_with_the_old_address = next_held()
    waiting = "document.querySelector('.stage').parentElement.stage.wire.waiting?.number"
    number = app.page.evaluate(waiting)
    server.send(pasted)
    expect(app.result).to_contain_text("4 successes in 5 trials")
    server.send(sweep_with_the_old_address)
    app.page.wait_for_function(f"{waiting} !== {number}")
    assert "4 successes in 5 trials" in app.result.inner_text()


def test_the_user_picks_which_label_is_success(app):
    paste(app.open("beta_binomial"), "cat\ndog\ndog\ndog\ncat\ndog")
    app.page.locator(".st-key-widgets").get_by_role("combobox", name=re.compile("success")).click()
    app.page.get_by_role("option", name="cat").click()
    expect(app.result).to_contain_text("2 successes in 6 trials")


@pytest.mark.parametrize(
    ("address", "name", "expected"),
    [
        ("poisson_gamma", "horse_kicks.csv", "122 events over an exposure of 200"),
        ("normal_normal?tau=inf", "midge_wings.csv", "between 1.720 and 1.889"),
        ("exponential_mean", "air_conditioning.csv", "12 waits totalling 1297"),
        ("normal_variance", "midge_wings.csv", "8 squared deviations"),
        ("data_swamp?model=poisson", "airline_accidents.csv", "238 events"),
    ],
)
def test_an_upload_applies_at_once(app, address, name, expected):
    upload(app.open(address), name)
    expect(app.result).to_contain_text(expected)


def test_an_unreadable_cell_is_named_and_shown_as_text(app):
    paste(app.open("normal_normal"), "size\n" + "1.5\n" * 20 + "*x*$y$<b>\n2.5")
    expect(app.page.locator(".st-key-widgets")).to_contain_text(re.compile(r"[Rr]ow 22"))
    assert "*x*$y$<b>" in app.page.locator(".st-key-widgets").inner_text().replace("\u2060", "")
    expect(app.result).to_contain_text("25 measurements")


def test_a_copied_link_restores_the_screen(app, new_user):
    app.open("draw_prior").drag(app.page.locator(".chart.pen"), (0.2, 0.2), (0.6, 0.7))
    app.click("Axes").type("Name of", MARKUP[:40]).click("Questions").type("Range to", "0.9")
    link = app.click("Copy link").page.evaluate("navigator.clipboard.readText()")
    assert new_user(link).open("").picture() == app.picture()
    expect(app.result).to_contain_text(MARKUP[:40])
    shared = app.click("Share").page.locator(".st-key-widgets code").first
    assert new_user(shared.inner_text()).open("").fields == new_user(link).open("").fields
    expect(app.page.locator(".st-key-widgets img")).to_have_count(1)


def test_typed_limits_survive_changes_until_one_click(app):
    app.open("beta_binomial").click("Axes").type("Highest value", "0.4").type(r"\by\b", "9")
    ticks = app.page.locator(".of-main .role-axis-label").first.locator("text")
    assert max(map(float, ticks.all_text_contents())) == 0.4
    app.click("Automatic axes")
    assert max(map(float, ticks.all_text_contents())) == 1


def test_presenting_reveals_one_curve_at_a_time_in_larger_type(app):
    size = "n => parseFloat(getComputedStyle(n).fontSize)"
    usual = app.open("beta_binomial?a=4").result.evaluate(size)
    assert app.click("Present").result.evaluate(size) > 1.3 * usual
    for count, step in enumerate(("Prior only", "Reveal the data", "Reveal the posterior"), 1):
        assert len(app.click(step).shapes()) == count
        expect(app.page.get_by_role("row", name=re.compile("^Posterior"))).to_have_count(
            int(count == 3)
        )


def download(app, label):
    with app.page.expect_download() as event:
        app.page.get_by_role("button", name=label).click()
    return Path(event.value.path()).read_bytes()


def test_downloads(app):
    app.open("beta_binomial?panel=download&name==1%2B1<b>")
    assert b"=1+1&lt;b&gt;" in download(app, "Chart as SVG")
    assert download(app, "Chart as PNG").startswith(b"\x89PNG")
    assert download(app, "Chart as PDF").startswith(b"%PDF")
    head, *rows = csv.reader(io.StringIO(download(app, "Curves as CSV").decode("utf-8-sig")))
    assert head[:3] == ["'=1+1<b>", "prior density", "posterior density"]
    assert [float(row[2]) for row in rows] == pytest.approx(
        stats.beta(4, 8).pdf([float(row[0]) for row in rows])
    )
    assert b"0.1092634" in download(app, "Summary as CSV")
    assert b"scipy" in download(app, "Python script")
    assert b"<-" in download(app, "R script")


def test_downloads_arrive_whole_and_current_while_a_class_is_at_work(app):
    done = threading.Event()

    async def classmate():
        async with student(app.url, "beta_binomial") as user:
            while not done.is_set():
                await user.run()

    app.open("beta_binomial?a=2&b=3&n=20&y=7&panel=download")
    with ThreadPoolExecutor() as threads:
        others = [threads.submit(asyncio.run, classmate()) for _ in range(2)]
        try:
            for y in range(8, 14):
                app.slider("successes y").press("ArrowRight")
                posterior = download(app, "Summary as CSV").decode().splitlines()[-1]
                assert f",{(2 + y) / 25}," in posterior
        finally:
            done.set()
    assert [other.result() for other in others] == [None, None]
