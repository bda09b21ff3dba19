"""A notebook that is saved, and then read with no kernel: reopened, handed on or converted."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import write_notebook

CELLS = (
    "import bnwidgets as bn, ipywidgets\nui = bn.explore()\nui",
    "display(bn.JointPanel(bn.examples.dentist(), ['Cavity', 'Catch']))",
    "ipywidgets.VBox([ipywidgets.Label('$a$ <b>'), bn.CytoscapeCanvas(bn.examples.asia())])",
    "ui.network = bn.examples.burglary()\nui.evidence = {'JohnCalls': 'yes'}",
)
FAULTS = "model not found", "Loading widget", "Explorer on", "VBox("
_OUTPUTS = "JSON.stringify(jupyterapp.shell.currentWidget.content.model.toJSON())"


@pytest.fixture(scope="module")
def own_lab(open_lab):
    """These tests reload the page and open other notebooks, so they do not share one."""
    lab = open_lab()
    yield lab
    lab.page.context.close()
    assert not lab.errors


def wait_until_held(lab, text):
    lab.page.wait_for_function(f"text => {_OUTPUTS}.includes(text)", arg=text)


def state(lab, finding):
    return lab.page.locator(f".bnw-state[aria-label^='{finding},']")


def expect_readable(place, burglary):
    for words in f"Burglary: yes {burglary}", "The joint", "asia: yes 1.0%", "$a$ <b>":
        picture = place.locator(f".bnw-saved img[alt*='{words}']")
        text = place.locator(".bnw-saved").get_by_text(words)  # On a converted page.
        expect(picture.or_(text).locator("visible=true")).to_have_count(1)
    assert place.locator(".bnw-saved img").evaluate_all("all => all.every(i => i.naturalWidth)")
    assert not [fault for fault in FAULTS if fault in "".join(outputs(place))]


def outputs(place):
    return place.locator(".jp-OutputArea").all_inner_texts()


def converted(path, browser, *options):
    command = [sys.executable, "-m", "nbconvert", "--to=html", *options, str(path)]
    subprocess.run(command, check=True, capture_output=True)
    page = browser.new_page()
    page.route(lambda url: not url.startswith(("file:", "data:")), lambda route: route.abort())
    page.goto(path.with_suffix(".html").as_uri())
    return page


def test_a_saved_notebook_shows_the_last_clicks_trusted_or_not_and_converted(own_lab, browser):
    lab, path = own_lab, own_lab.folder / own_lab.name
    lab.show(*CELLS)
    state(lab, "MaryCalls = yes").click()
    wait_until_held(lab, "Burglary: yes 28.4%")
    expect(lab.page.locator(".bnw-saved:visible")).to_have_count(0)
    lab.command("docmanager:save")
    notebook = json.loads(path.read_text())
    (lab.folder / "trusted.ipynb").write_text(path.read_text())
    (lab.folder / "untrusted.ipynb").write_text(json.dumps(notebook | {"nbformat_minor": 6}))
    for name, kernel in ("trusted", True), ("trusted", False), ("untrusted", False):
        preference = {"shouldStart": kernel, "canStart": kernel, "shutdownOnDispose": True}
        lab.command("docmanager:open", path=f"{name}.ipynb", kernelPreference=preference)
        copy = lab.page.locator(".jp-NotebookPanel").last
        expect(copy.locator(".bnw-saved")).to_have_count(3)
        expect(copy.locator(".bnw-saved script")).to_have_count(3 * (name == "trusted"))
        if kernel:
            expect(copy.get_by_text("model not found")).to_have_count(3)
        expect_readable(copy, "28.4%")
        lab.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    lab.command("docmanager:open", path=lab.name)
    with converted(path, browser) as page:
        expect_readable(page, "28.4%")


def test_a_notebook_run_with_no_browser_shows_how_its_cells_left_each_widget(browser, tmp_path):
    write_notebook(tmp_path / "run.ipynb", *CELLS)
    with converted(tmp_path / "run.ipynb", browser, "--execute") as page:
        expect(page.get_by_text("The joint")).to_be_visible()
        expect_readable(page, "1.6%")


def test_saving_leaves_typing_alone_and_goes_on_after_a_reload(own_lab):
    lab = own_lab
    lab.show("ui = bn.explore(bn.examples.burglary())\nui")
    search = lab.page.get_by_label("Find a node")
    search.press_sequentially("Ala")
    lab.run("ui.evidence = {'JohnCalls': 'yes'}")
    wait_until_held(lab, "Burglary: yes 1.6%")
    expect(search).to_be_focused()
    expect(search).to_have_value("Ala")
    lab.command("docmanager:save")
    lab.page.reload()
    state(lab, "MaryCalls = yes").click()
    wait_until_held(lab, "Burglary: yes 28.4%")
    expect(lab.page.locator(".bnw-saved:visible")).to_have_count(0)
    lab.run("ui.close()")
    expect(lab.page.locator(".bnw-saved img")).to_have_count(0)


def test_reaching_for_save_does_not_wait_for_the_widget_to_rest(own_lab):
    own_lab.show("ui = bn.explore(bn.examples.burglary()); ui.delivery._tick = lambda: None; ui")
    state(own_lab, "Alarm = yes").click()
    own_lab.page.keyboard.press("Control")
    wait_until_held(own_lab, "Burglary: yes 37.4%")
    state(own_lab, "Earthquake = yes").click()
    own_lab.page.mouse.move(5, 5)
    wait_until_held(own_lab, "Burglary: yes 0.33%")


def test_the_answer_to_a_quiz_is_saved(own_lab):
    quiz = own_lab.show("bn.quiz(bn.examples.burglary(), seed=1, n=1, kinds='blanket')")
    quiz.get_by_role("radio").first.check()
    wait_until_held(own_lab, "Answer:")
    expect(quiz.get_by_role("radio").first).to_be_checked()


def test_a_widget_made_by_interact_is_saved_with_its_setting(own_lab):
    own_lab.show(
        "import ipywidgets\n"
        "@ipywidgets.interact(calls=False)\n"
        "def show(calls):\n"
        "    evidence = {'JohnCalls': 'yes'} if calls else {}\n"
        "    return bn.Canvas(bn.Workspace(bn.examples.burglary(), evidence))"
    )
    wait_until_held(own_lab, "Burglary: yes 0.1%")
    own_lab.page.get_by_role("checkbox", name="calls").check()
    wait_until_held(own_lab, "Burglary: yes 1.6%")
    wait_until_held(own_lab, "calls True")
    assert "Burglary: yes 0.1%" not in own_lab.page.evaluate(_OUTPUTS)
    expect(own_lab.page.locator(".bnw-saved:visible")).to_have_count(0)
