"""Views end up showing what Python holds, though Jupyter drops messages or Ctrl-C strikes."""

import pytest
from playwright.sync_api import expect

from tests.browser import canvas
from tests.browser.test_cytoscape import show, until

CALLS = "{'JohnCalls': 'yes', 'MaryCalls': 'yes'}"
FLOOD = """
import ipywidgets
bar = ipywidgets.IntProgress(max=4000)
for bar.value in range(4000): pass
"""
# The pause outlasts the three seconds over which Jupyter counts messages.
LATER = "import time; time.sleep(3.5); ui.workspace.selection = 'Alarm'"
INTERRUPT = """
import signal, unittest.mock, bnwidgets.inference
ctrl_c = lambda *args: signal.raise_signal(signal.SIGINT)
try:
    with unittest.mock.patch.object(bnwidgets.inference, "marginals", ctrl_c):
        ui.evidence = {'JohnCalls': 'yes', 'MaryCalls': 'yes'}
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize(
    "code",
    [
        f"{FLOOD}ui.evidence = {CALLS}",
        f"{FLOOD}ui.evidence = {CALLS}\n{LATER}",
        INTERRUPT,
    ],
    ids=["last message", "a gap", "Ctrl-C"],
)
def test_every_view_catches_up(lab, code):
    widgets = lab.show("ui = bn.explore(bn.examples.burglary()); ui", "bn.Canvas(ui)")
    expect(widgets).to_have_count(2)
    lab.start(code)
    for widget in widgets.all():
        expect(canvas.state(widget, "Burglary", "yes")).to_contain_text("28.4%")
        expect(widget).to_have_attribute("data-link", "ready")


def test_a_click_whose_answer_is_dropped_ends(lab):
    ui = lab.show("ui = bn.explore(bn.examples.burglary()); ui")
    lab.run("ui._send = lambda *args, **options: None")
    canvas.state(ui, "JohnCalls", "yes").click()
    canvas.state(ui, "MaryCalls", "yes").click()
    lab.start("import time\nwhile len(ui.evidence) < 2: time.sleep(0.01)\ndel ui._send")
    expect(canvas.state(ui, "Burglary", "yes")).to_contain_text("28.4%")
    lab.settle()
    expect(ui).to_have_attribute("data-link", "ready")


def card_shows(name, text):
    image = f"cy?.$('[name = \"{name}\"]').style('background-image')"
    return f"atob(String({image} ?? '').split(',')[1] ?? '').includes('{text}')"


@pytest.mark.parametrize(
    "code", [f"{FLOOD}ui.evidence = {CALLS}", INTERRUPT], ids=["flood", "Ctrl-C"]
)
def test_cytoscape_catches_up_with_evidence(lab, code):
    show(lab, "ui = bn.CytoscapeCanvas(bn.examples.burglary()); ui", 5)
    lab.start(code)
    until(lab, card_shows("Burglary", "28.4%") + " && cy.$('.observed').length === 2")
    expect(lab.page.locator(".bnw")).to_have_attribute("data-link", "ready")


def test_cytoscape_catches_up_with_nodes_that_never_arrived(lab):
    show(lab, "ui = bn.CytoscapeCanvas(bn.examples.burglary()); ui", 5)
    lab.start(f"{FLOOD}ui.network = bn.examples.asia()")
    until(lab, "cy?.nodes().length === 8 && cy.edges().length === 8")
    expect(lab.page.locator(".bnw")).to_have_attribute("data-link", "ready")
    lab.run("ui.network = ui.network.without_node('xray')")
    until(lab, "cy.nodes().length === 7")
