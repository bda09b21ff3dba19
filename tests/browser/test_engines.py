"""The main gestures, a page and a deck, in Chromium, Firefox and WebKit."""

import secrets

import pytest
from selenium.webdriver import Keys

import bnwidgets as bn
from bnwidgets.cli import main
from tests.browser.lab import KERNEL, jupyter, write_notebook
from tests.publish.notebooks import code, notebook, prose

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="3"/></svg>'


def card(name, part=""):
    return f".bnw-card[aria-label='{name}'] {part}"


def state(node, name):
    return f".bnw-state[aria-label^='{node} = {name}']"


def cell(row, column):
    return f".bnw-grid-body [data-key='{row}'] > [data-key='{column}']"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    with jupyter(folder) as url:
        yield folder, url


def run_cell(window):
    window.holds(f"{KERNEL}?.connectionStatus === 'connected'")
    window.holds("!document.querySelector('#jupyterlab-splash')")
    window.script("jupyterapp.commands.execute('notebook:run-all-cells')")


def test_a_network_is_drawn_typed_pasted_downloaded_and_restored(window, server):
    folder, url = server
    name = secrets.token_hex(4)
    write_notebook(folder / f"{name}.ipynb", "import bnwidgets as bn; bn.explore()")
    window.open(url(f"lab/workspaces/{name}/tree/{name}.ipynb"), 1500, 950)
    run_cell(window)
    x, y = window.centre(".bnw-stage")
    for node, down in [("Rain", -170), ("Wet", 150)]:
        window.mouse((x - 150, y + down), "down", "up", "down", "up")
        window.holds("document.activeElement.matches('.bnw input')")
        window.type(node, Keys.ENTER)
        window.find(card(node))
    window.mouse(window.centre(card("Rain")))
    window.drag(window.centre(card("Rain", ".bnw-handle")), window.centre(card("Wet")))
    window.holds("document.querySelector(\"[aria-label='Arc Rain → Wet']\")")
    x, y = window.centre(card("Wet", ".bnw-card-head"))
    window.drag((x, y), (x + 90, y))
    window.until(lambda: window.centre(card("Wet"))[0] > x + 80, "the card moves")

    window.click(card("Rain", ".bnw-card-head"))
    window.find("[role=grid][aria-label='Table of Rain']")
    window.click(cell(0, 0))
    window.type("0.2", Keys.ENTER)
    window.find(state("Rain", "yes"), "20")
    window.click(cell(0, 0))
    window.type(Keys.ARROW_RIGHT, holding=Keys.SHIFT)
    window.holds("!document.querySelector('.bnw[data-waiting]')")
    window.type("c", holding=Keys.CONTROL)
    window.click(card("Wet", ".bnw-card-head"))
    window.find("[role=grid][aria-label='Table of Wet']")
    window.click(cell(0, 0))
    window.type("0.9", Keys.ENTER)
    window.click(cell(1, 0))
    window.type("v", holding=Keys.CONTROL)
    window.find(state("Wet", "yes"), "34")
    window.click(state("Wet", "yes"))
    window.find(state("Rain", "yes"), "52.9%")
    window.type("z", holding=Keys.CONTROL)
    window.find(state("Rain", "yes"), "20")
    window.click(state("Wet", "no"))
    window.find(state("Rain", "yes"), "3.0")

    window.click(".bnw button", "Download")
    window.click(".bnw [aria-label='For another program']")
    window.click(".bnw-picker [role=option]", "GeNIe")
    saved = window.until(
        lambda: [
            path for path in window.downloads.glob("*.xdsl") if b"</smile>" in path.read_bytes()
        ],
        "a download",
    )
    assert bn.load(saved[0]).query("Wet")["yes"] == pytest.approx(0.34)

    window.script("jupyterapp.commands.execute('notebook:run-all-cells')")
    window.click(".bnw button", "Restore")
    window.find(state("Rain", "yes"), "3.0")
    # JupyterLab would ask before leaving an unsaved notebook.
    window.script("return jupyterapp.commands.execute('docmanager:save').then(() => null)")
    window.script("return jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def test_a_page_takes_evidence_and_numbers(window, tmp_path):
    bn.export(bn.examples.burglary(), tmp_path / "page.html")
    window.open((tmp_path / "page.html").as_uri())
    for caller in ("JohnCalls", "MaryCalls"):
        window.click(state(caller, "yes"))
    window.find(state("Burglary", "yes"), "28.4%")
    window.click(card("Burglary", ".bnw-card-head"))
    window.find("[role=grid][aria-label='Table of Burglary']")
    window.click(cell(0, 0))
    window.type("0.5", Keys.ENTER)
    window.find(state("Burglary", "yes"), "99.75%")


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    (folder / "disc.svg").write_text(PICTURE)
    path = notebook(
        folder,
        code("import bnwidgets as bn\nnet = bn.examples.burglary()", "skip"),
        prose(r"$$\left\{ \sqrt{\frac{\sum_i a_i}{b}} \right\} \tag{1}$$", "slide"),
        prose("## Beside\n\n![](disc.svg)", "slide"),
        code("bn.Canvas(net)"),
        code("net.explain('Burglary', {'JohnCalls': 'yes'})", "slide"),
        prose("## Quiz", "slide"),
        code("bn.quiz(net, seed=1, n=2, kinds='posterior')"),
        prose("## End", "slide"),
    )
    assert main(["slides", str(path), "--hide-code"]) == 0
    return path.with_suffix(".html").as_uri()


def box(window, selector):
    return window.script(
        "return arguments[0].getBoundingClientRect().toJSON()", window.find(selector)
    )


def at_slide(window, number):
    window.holds(f"location.hash === '#{number}'")


def test_formulas_stretch_and_a_picture_stands_beside_its_network(window, deck):
    window.open(deck)
    brace, fraction = (box(window, f"[data-mml-node={kind}]") for kind in ("mo", "mfrac"))
    assert brace["height"] > fraction["height"] > 50
    window.type(Keys.PAGE_DOWN)
    picture, network = box(window, ".deck-picture"), box(window, "iframe")
    assert picture["right"] < network["left"]
    assert network["height"] > 550


def test_space_goes_on_after_a_click_and_a_rehearsal_leaves_nothing_revealed(window, deck):
    window.open(deck + "#2")
    window.click_in_frame(".bnw-in-deck " + state("JohnCalls", "yes"))
    with window.inside():
        window.find(state("Burglary", "yes"), "1.6%")
    window.type(" ")
    at_slide(window, 3)
    window.type(Keys.PAGE_DOWN, Keys.PAGE_DOWN)
    with window.inside():
        window.holds("/[23] of 5/.test(document.body.innerText)")
    window.type(Keys.END, Keys.HOME, Keys.PAGE_DOWN)
    at_slide(window, 2)
    with window.inside():
        window.find(state("Burglary", "yes"), "1.6%")
    window.type(Keys.PAGE_DOWN)
    at_slide(window, 3)
    with window.inside():
        window.find(".bnw", "1 of 5")
        assert box(window, ".bnw-formula")["height"] < 45, "the formula takes one line"


def test_turning_the_slide_ends_a_widgets_full_screen(window, deck):
    window.open(deck + "#2")
    window.click_in_frame(".bnw-in-deck [data-fullscreen]")
    window.holds("document.fullscreenElement")
    window.type(Keys.PAGE_DOWN)
    at_slide(window, 3)
    window.holds("!document.fullscreenElement && innerWidth === 1280 && innerHeight === 720")
    window.click(".deck-controls [aria-label=Back]")
    at_slide(window, 2)


def test_the_clicker_reaches_the_end_of_each_worked_answer(window, deck):
    window.open(deck + "#4")
    with window.inside():
        window.find(".bnw-in-deck")
        window.script(
            """window.seen = new Set();
            const ends = [...document.querySelectorAll(".bnw-worked li:last-child")];
            const note = () => ends.forEach((end, at) => {
                const {bottom} = end.getBoundingClientRect();
                if (bottom > 0 && bottom <= innerHeight) seen.add(at);
            });
            addEventListener("message", note);"""
        )
    window.type(*[Keys.PAGE_DOWN] * 20)
    at_slide(window, 5)
    with window.inside("[aria-label='Slide 4'] iframe"):
        assert window.script("return [...seen]") == [0, 1]
