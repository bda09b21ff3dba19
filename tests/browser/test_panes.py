"""Widgets in a row stand side by side on a page and on a slide, and stay linked."""

from ipywidgets import HBox
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.cli import main
from tests.browser import canvas, grid
from tests.browser.words import broken_words
from tests.publish.notebooks import code, notebook

TABLES = "HBox([bn.CptEditor(ws, name) for name in ['Burglary', 'Alarm', 'JohnCalls']])"
TOPS = "panes => panes.map(pane => pane.offsetTop)"


def test_an_edit_in_one_pane_shows_in_the_others_and_is_undone_from_any(offline):
    ws = bn.Workspace(bn.examples.burglary())
    panes = offline(HBox([bn.Canvas(ws), *(bn.CptEditor(ws, n) for n in ["Burglary", "Alarm"])]))
    expect(panes).to_have_count(3)
    drawn, prior, alarm = panes.all()
    grid.type_table(prior, "Burglary", [["1/10"]])
    expect(canvas.state(drawn, "Burglary", "yes")).to_contain_text("10.0%")
    alarm.get_by_role("button", name="Undo").click()
    expect(grid.cell(prior, 0, 0)).to_have_text("0.001")
    assert panes.evaluate_all(TOPS) == [0, 0, 0]
    panes.page.set_viewport_size({"width": 400, "height": 800})
    assert len(set(panes.evaluate_all(TOPS))) == 3


def test_a_canvas_marks_the_paths_of_the_pane_beside_it(offline):
    ws = bn.Workspace(bn.examples.burglary())
    verdict = bn.IndependencePanel(ws, "Burglary", "Earthquake")
    panes = offline(HBox([bn.Canvas(ws), bn.CptEditor(ws, "Alarm"), verdict]))
    arc = canvas.arc(panes.first, "Burglary", "Alarm")
    expect(arc).to_have_attribute("data-tone", "blocked")
    canvas.state(panes.first, "Alarm", "yes").click()
    expect(arc).to_have_attribute("data-tone", "open")
    expect(panes.last).to_contain_text("may depend")


def test_three_tables_fit_side_by_side_on_a_slide(sealed, tmp_path):
    setup = "import bnwidgets as bn\nfrom ipywidgets import HBox\n"
    setup += "ws = bn.Workspace(bn.examples.burglary())"
    path = notebook(tmp_path, code(setup, "skip"), code(TABLES, "slide"))
    assert main(["slides", str(path), "--hide-code"]) == 0
    sealed.goto(path.with_suffix(".html").as_uri())
    panes = sealed.frame_locator(".deck-now iframe").locator(".bnw")
    expect(panes.get_by_role("grid")).to_have_count(3)
    assert panes.evaluate_all(TOPS) == [0, 0, 0]
    assert broken_words(panes.get_by_role("columnheader")) == []
    expect(panes.locator("[data-more]")).to_have_count(0)
