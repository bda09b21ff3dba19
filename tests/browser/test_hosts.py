"""The explorer in each host, and through a reload, a long cell and a restart."""

import secrets
import socket
import sys
from importlib.metadata import version

import psutil
import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid
from tests.browser.lab import KERNEL, free_port, jupyter, serving, write_notebook

EXPLORE = "import bnwidgets as bn; ui = bn.explore(bn.examples.burglary()); ui"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        context.set_default_timeout(90_000)
        yield context.new_page()


def query_and_edit(ui):
    """Burglary by mouse and keys, from no evidence."""
    canvas.state(ui, "JohnCalls", "yes").click()
    canvas.state(ui, "MaryCalls", "yes").click()
    expect(canvas.state(ui, "Burglary", "yes")).to_contain_text("28.4%")
    canvas.header(ui, "Burglary").click()
    grid.type_table(ui, "Burglary", [[0.5]])
    expect(canvas.state(ui, "Burglary", "yes")).to_contain_text("99.75%")


def test_notebook_7(page, tmp_path):
    write_notebook(tmp_path / "test.ipynb", EXPLORE)
    with jupyter(tmp_path, "notebook") as url:
        page.goto(url("notebooks/test.ipynb"))
        page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        query_and_edit(page.locator(".bnw"))
        snapshot = page.locator(".bnw-saved")
        expect(snapshot).to_contain_text("Given JohnCalls = yes")
        expect(snapshot).to_be_hidden()


def test_serve_opens_a_model_for_this_user_only_and_cleans_up(page, tmp_path, monkeypatch):
    model, scratch = tmp_path / 'Ann\'s <b>"model" 天气.bn.json', tmp_path / "scratch"
    bn.examples.burglary().save(model)
    (tmp_path / "private.png").write_text("private")
    (tmp_path / "voila.py").write_text("raise SystemExit('read as configuration')")
    scratch.mkdir()
    port, token = free_port(), secrets.token_hex(16)
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setenv("JUPYTER_TOKEN", token)
    command = [sys.executable, "-P", "-m", "bnwidgets", "serve", model.name, "--no-browser"]
    address = f"http://127.0.0.1:{port}"
    with serving([*command, f"--port={port}"], tmp_path, f"{address}/login") as server:
        process = psutil.Process(server.pid)
        listening = [c for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
        assert [(c.family, *c.laddr) for c in listening] == [(socket.AF_INET, "127.0.0.1", port)]
        assert "/login" in page.request.get(address).url

        requests = []
        page.context.clear_cookies()
        page.route(lambda url: url.startswith("http") and address not in url, requests.append)
        page.goto(f"{address}/?token={token}", wait_until="commit")
        ui = page.locator(".bnw")
        canvas.state(ui, "Alarm", "yes").click()
        first = process.children(recursive=True)
        page.reload()
        assert first
        assert not psutil.wait_procs(first, timeout=20)[1]
        with page.expect_download():  # Which must not count as leaving the page.
            ui.get_by_role("button", name="Download", exact=True).click()
            ui.get_by_role("button", name=".bn.json").click()
        query_and_edit(ui)
        assert page.title() == model.name
        ui.get_by_role("tab", name="Data").click()
        expect(ui.get_by_text("Upload data…")).to_be_visible()
        expect(ui.locator("input[name=path]")).to_have_count(0)
        expect(ui.get_by_role("button", name="Save", exact=True)).to_have_count(0)
        ui.get_by_role("button", name="Open", exact=True).click()
        expect(ui.get_by_text("Upload a model file")).to_be_visible()
        expect(ui.locator("input[name=path]")).to_have_count(0)
        for name in ("private.png", "bnwidgets.ipynb"):
            assert page.request.get(f"{address}/voila/files/{name}").status in (403, 404)
        assert page.goto(f"{address}/voila/render/nothing.ipynb").status >= 400
        assert not requests
        page.goto(address)
        ui.wait_for()
        kernels = process.children(recursive=True)
    assert kernels
    assert not psutil.wait_procs(kernels, timeout=10)[1]
    assert not list(scratch.iterdir())


def test_a_reload_brings_the_widget_back_working(open_lab):
    lab = open_lab()
    ui = lab.show(EXPLORE)
    canvas.state(ui, "Alarm", "yes").click()
    lab.settle()
    lab.command("docmanager:save")
    lab.page.reload()
    expect(canvas.state(ui, "Alarm", "yes")).to_have_attribute("aria-pressed", "true")
    canvas.state(ui, "Alarm", "yes").click()
    query_and_edit(ui)
    assert lab.value("ui.evidence") == {"JohnCalls": "yes", "MaryCalls": "yes"}

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(ui.get_by_role("alert").filter(has_text="The kernel is gone")).to_be_visible()
    assert not lab.errors
    lab.page.context.close()


def test_a_click_during_a_long_cell_is_answered_or_shown_as_waiting(lab):
    ui = lab.show(EXPLORE)
    with lab.busy():
        canvas.state(ui, "Alarm", "yes").click()
        answered = canvas.state(ui, "Burglary", "yes").filter(has_text="37.4%")
        expect(answered.or_(ui.get_by_text("may be out of date"))).to_be_visible()
    expect(answered).to_be_visible()
    expect(ui).to_have_attribute("data-link", "ready")
    assert lab.value("ui.evidence") == {"Alarm": "yes"}


@pytest.mark.skipif(
    (version("jupyterlab")[:4], version("ipykernel")[:4]) != ("4.4.", "7.0."),
    reason="needs Binder's JupyterLab 4.4 and ipykernel 7.0: run `make test-lowest`",
)
def test_on_binder_clicks_apply_during_a_cell_and_lose_none_of_its_edits(lab):
    ui = lab.show(EXPLORE)
    lab.start(
        "import os, time\n"
        "edits = 0\n"
        "while not os.path.exists('enough'):\n"
        "    edits += 1\n"
        "    ui.network = ui.network.with_cpt('Burglary', [1 / (edits + 1), edits / (edits + 1)])\n"
        "    time.sleep(0.1)\n"
        "seen = dict(ui.evidence)"
    )
    try:
        for caller in ("JohnCalls", "MaryCalls"):
            canvas.state(ui, caller, "yes").click()
            expect(canvas.state(ui, caller, "yes")).to_have_attribute("aria-pressed", "true")
    finally:
        (lab.folder / "enough").touch()
    assert lab.value("seen") == {"JohnCalls": "yes", "MaryCalls": "yes"}
    assert lab.value("float(ui.network['Burglary'].cpt[0]) * (edits + 1)") == pytest.approx(1)
