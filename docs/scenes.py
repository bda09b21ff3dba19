"""What each picture of the manual shows. A scene takes a `Lab`, and returns what to photograph."""

import re
from pathlib import Path

from nbconvert import HTMLExporter

from bnwidgets import cli
from tests.browser import canvas
from tests.browser.test_cytoscape import show as show_cytoscape

DOCS = Path(__file__).parent
SETUP = """
from bnwidgets.examples import *

def explorer(thing, page, selected=(), evidence=None, height=440, **options):
    ui = bn.explore(thing, height=height, **options)
    ui.workspace.update(selection=selected, evidence=evidence or ui.evidence)
    ui.screen.handle("explorer.show", {"page": page})
    return ui

def clinic():
    net = asia()
    for name in "tub", "lung", "bronc":
        net = net.with_node(net[name].replace(role="target", group="Diseases", colour="#e5484d"))
    for name, cost in {"asia": 1, "smoke": 1, "dysp": 1, "xray": 20}.items():
        net = net.with_node(net[name].replace(role="test", cost=cost))
    return net.described(title="Chest clinic")

calls = {"JohnCalls": "yes", "MaryCalls": "yes"}
cases = asia().sample(2000, seed=0)
"""


def example(page, number=0):
    """One of a page's own examples, so that its picture shows the code that the reader sees."""
    text = (DOCS / f"{page}.md").read_text("utf-8")
    return re.findall(r"^```python\n(.*?)^```", text, flags=re.S | re.M)[number]


def cell(code, *buttons, until=None):
    """The widget of one cell, after pressing some buttons and waiting for a text."""

    def scene(lab):
        ui = lab.show(code).first
        for button in buttons:
            ui.get_by_role("button", name=button, exact=True).click()
            lab.settle()
        if until:
            ui.get_by_text(until).first.wait_for()
        return ui

    return scene


def opened(lab, path, height, fragment=""):
    """A file in another tab."""
    page = lab.page.context.new_page()
    page.set_viewport_size({"width": 1100, "height": height})
    page.goto(path.as_uri() + fragment)
    return page


def editor(lab):
    ui = lab.show("bn.explore(burglary(), height=400)")
    canvas.state(ui, "JohnCalls", "yes").click()
    canvas.state(ui, "MaryCalls", "yes").click()
    canvas.header(ui, "Alarm").click()
    return ui


def drawing(lab):
    ui = lab.show("bn.Canvas(clinic(), height=520)")
    canvas.header(ui, "xray").click()
    lab.page.keyboard.press("p")
    return ui


def focus(lab):
    ui = lab.show("bn.Canvas(bn.Workspace(asia(), {'smoke': 'yes'}), height=400)")
    canvas.header(ui, "either").click()
    lab.page.keyboard.press("f")
    ui.get_by_role("button", name="Blanket").wait_for()
    return ui


def reasoning(lab):
    ui = lab.show("explorer(burglary(), 'independence', evidence={'JohnCalls': 'yes'})")
    for name in "Burglary", "Earthquake":
        canvas.header(ui, name).click()
        lab.settle()
    return ui


def numeric_nodes(lab):
    ui = lab.show(f"{example('numeric-nodes')}explorer(net, 'table', height=340)")
    canvas.header(ui, "Pain").click()
    return ui


def dashboards(lab):
    lab.show(example("dashboards"))
    return lab.page.locator(".jp-OutputArea-output .widget-vbox").first


def cytoscape(lab):
    return show_cytoscape(lab, "bn.CytoscapeCanvas(bn.Workspace(burglary(), calls))", n_nodes=5)


def course(lab):
    ui = lab.show(
        example("course", 1).replace(
            'start="Cold; Cough; Smoking"', 'start="Cold -> Cough; Smoking", height=300'
        )
    )
    ui.get_by_role("button", name="Check").click()
    return ui


def reports(lab):
    lab.run("bn.report(bn.Workspace(clinic(), {'dysp': 'yes'}), 'report.html')")
    return opened(lab, lab.folder / "report.html", 760)


def slides(lab):
    deck = lab.folder / "deck.html"
    cli.main(["slides", str(DOCS.parent / "notebooks/lecture.ipynb"), "--hide-code", f"-o{deck}"])
    page = opened(lab, deck, 620, "#7")
    page.locator("iframe:visible").first.content_frame.locator(".bnw").wait_for()
    return page


def sharing(lab):
    lab.show("explorer(burglary(), 'table', ['Alarm'], calls)")
    lab.settle()
    lab.command("docmanager:save")
    html, _ = HTMLExporter(exclude_input=True).from_filename(lab.folder / lab.name)
    (path := lab.folder / "shared.html").write_text(html, "utf-8")
    return opened(lab, path, 500)


SCENES = {
    "editor": editor,
    "drawing": drawing,
    "focus": focus,
    "tables": cell("explorer(sprinkler(), 'table', ['WetGrass'], {'Rain': 'yes'})"),
    "scenarios": cell(
        "ui = explorer(sprinkler(), 'scenarios', ['Rain'])\n"
        "ui.scenarios = {'Wet morning': {'WetGrass': 'yes'},\n"
        "                'Watered': bn.Scenario(interventions={'Sprinkler': 'yes'})}\n"
        "ui"
    ),
    "saving": cell("explorer(burglary(), 'table', ['Alarm'], height=300)", "Download"),
    "reasoning": reasoning,
    "working": cell("explorer(burglary(), 'derivation', ['Burglary'], calls)"),
    "data-files": cell(
        "explorer(None, 'reading', data=play_tennis(), height=520)", "Create nodes from the columns"
    ),
    "learning": cell("explorer(asia(), 'learning', ['dysp'], data=cases, height=560)"),
    "learning-arcs": cell(
        "explorer(asia(), 'structure', data=cases, height=560)",
        "How sure is each arc?",
        until="resamples of the rows.",
    ),
    "validation": cell(
        "bn.ValidationPanel(asia(), cases, 'bronc', height=720)", "Validate", until="Brier"
    ),
    "prediction": cell("explorer(asia(), 'scoring', ['bronc'], data=cases)", "Score the cases"),
    "naive-bayes": cell(
        "model = bn.NaiveBayes().fit(play_tennis(), 'PlayTennis')\n"
        "day = {'Outlook': 'Sunny', 'Temperature': 'Cool', 'Humidity': 'High', 'Wind': 'Strong'}\n"
        "bn.NaiveBayesPanel(bn.Workspace(model.network_, day))"
    ),
    "gates": cell(f"{example('gates')}explorer(net, 'table', ['Fever'], height=460)"),
    "numeric-nodes": numeric_nodes,
    "time": cell(
        "ui = explorer(umbrella_days(), 'timeline')\n"
        "ui.observations = {'Umbrella': ['yes', 'yes', 'no', 'yes', 'yes']}\n"
        "ui.steps, ui.step = 8, 4\n"
        "ui"
    ),
    "decisions": cell("explorer(oil_wildcatter(), 'decide')"),
    "diagnosis": cell("explorer(clinic(), 'diagnose', evidence={'dysp': 'yes'}, height=520)"),
    "analysis": cell("explorer(burglary(), 'sensitivity', ['Burglary'], calls)"),
    "sampling": cell(
        "explorer(sprinkler(), 'sampling', ['Rain'], {'WetGrass': 'yes'})", "Next", "Next"
    ),
    "reports": reports,
    "slides": slides,
    "course": course,
    "dashboards": dashboards,
    "cytoscape": cytoscape,
    "own-panels": cell(
        f"{example('own-panels')}bn.explore(asia(), tabs=[Referral, 'Table'], height=400)"
    ),
    "sharing": sharing,
}
