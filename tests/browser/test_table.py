import pytest
from playwright.sync_api import expect

from tests.browser import grid
from tests.browser.hands import table_tool

SMALL = """
import ipywidgets
ws = bn.Workspace(bn.Network([
    bn.Node("A", ["yes", "no"], cpt=[0.5, 0.5]),
    bn.Node("B", ["lo", "mid", "hi"], ["A"]),
]))
ws.selection = ["B"]
ipywidgets.HBox([bn.CptEditor(ws), bn.MarginalsPanel(ws)])
"""
LARGE = """
parents = [bn.Node(f"P{i}", "a b c d".split()) for i in range(%d)]
ws = bn.Workspace(bn.Network([*parents, bn.Node("X", ["yes", "no"], [p.name for p in parents])]))
bn.CptEditor(ws, "X")
"""
TABLE = "ws.network['B'].cpt.tolist()"


@pytest.fixture
def editor(lab):
    widget = lab.show(SMALL).first
    grid.wait_for_table(widget, "B")
    return widget


def test_typing_ahead_of_a_busy_kernel_loses_no_key(lab, editor):
    lab.run("import time; ws.observe(lambda _: time.sleep(0.1), 'network')")
    grid.type_table(editor, "B", [["0.2", "30%", "1/2"], ["0,7", "0.24"]])
    assert lab.value(TABLE) == [[0.2, 0.3, 0.5], [0.7, 0.24, 0.06]]
    assert grid.row_texts(editor, 1) == ["0.7", "0.24", "0.06"]
    expect(editor.locator("[data-unfilled]")).to_have_count(0)


def test_a_draft_shows_its_reason_until_it_is_normalised(lab, editor):
    grid.type_table(editor, "B", [[2, 3, 5]])
    expect(editor.locator(".bnw-grid-drafts")).to_contain_text("5 is above 1")
    assert lab.value(TABLE)[0] == [1 / 3] * 3
    editor.get_by_role("button", name="Normalise row").click()
    assert lab.value(TABLE)[0] == [0.2, 0.3, 0.5]
    expect(editor.get_by_role("grid")).to_be_focused()


def test_escape_cancels_f2_amends_and_undo_takes_back(lab, editor):
    keys = lab.page.keyboard
    grid.type_table(editor, "B", [[0.2, 0.3, 0.5]])
    for key in ["ArrowUp", "9", "Escape", "F2", "5", "Enter"]:
        keys.press(key)
    assert lab.value(TABLE)[0][0] == 0.25
    keys.press("Control+z")
    assert lab.value(TABLE)[0] == [0.2, 0.3, 0.5]
    keys.press("Escape")
    keys.press("Tab")
    expect(editor.get_by_role("grid")).not_to_be_focused()


def test_blocks_go_to_and_from_the_clipboard(lab, editor):
    grid.cell(editor, 0, 0).click()
    grid.paste(editor, "A\thi\tmid\tlo\r\nno\t10%\t20%\t70%\r\nyes\t0,123456789\t0,5\t\r\n")
    assert lab.value(TABLE) == [[0.376543211, 0.5, 0.123456789], [0.7, 0.2, 0.1]]
    grid.drag(editor, grid.centre(grid.cell(editor, 0, 1)), grid.centre(grid.cell(editor, 1, 2)))
    lab.page.keyboard.press("Control+c")
    assert grid.clipboard(editor) == "0.5\t0.123456789\n0.2\t0.1"
    grid.paste(editor, "0.1\t0.2\t0.3\t0.4")
    expect(editor.get_by_role("status")).to_contain_text("4 columns")


def test_dragging_a_bar_moves_the_marginals_as_one_undo_step(lab, editor):
    editor.get_by_role("combobox").select_option("A")
    grid.wait_for_table(editor, "A")
    grid.cell(editor, 0, 0).locator("i").click()
    grid.drag(editor, grid.centre(grid.cell(editor, 0, 0)), grid.centre(grid.cell(editor, 0, 1)))
    assert not lab.value("ws.history.can_undo")
    grid.drag_bar(editor, 0, 0, 0.3)
    expect(lab.page.locator(".bnw").last).to_contain_text("80.0%")
    lab.page.keyboard.press("Control+z")
    assert lab.value("ws.network['A'].cpt.tolist()") == [0.5, 0.5]


def test_forms_fill_the_table(lab, editor):
    table_tool(editor, "Noisy-MAX…")
    expect(editor.get_by_label("A = yes: lo")).to_be_focused()
    lab.page.keyboard.type("0.6")
    editor.get_by_label("A = yes: mid").fill("15%")
    lab.page.keyboard.press("Enter")
    assert lab.value(TABLE) == [[0.6, 0.15, 0.25], [0, 0, 1]]
    expect(editor.get_by_role("grid")).to_be_focused()
    table_tool(editor, "Deterministic…")
    editor.get_by_label("State otherwise").select_option("mid")
    editor.get_by_role("button", name="Fill the table").click()
    assert lab.value(TABLE) == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("n_parents", [8, 10])
def test_the_far_end_of_a_large_table_can_be_typed_at_once(lab, n_parents):
    editor = lab.show(LARGE % n_parents)
    grid.cell(editor, 0, 0).click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.type("0.94\n")
    assert lab.value("ws.network['X'].cpt.ravel()[-2:].tolist()") == [0.06, 0.94]
    last = grid.cell(editor, 4**n_parents - 1, 0)
    expect(last).to_have_text("0.06")
    expect(last).to_be_in_viewport(ratio=0.9)
    assert editor.get_by_role("row").count() < 40


def test_nudges_ahead_of_a_busy_kernel_all_count(lab, editor):
    lab.run("import time; ws.observe(lambda _: time.sleep(0.1), 'network')")
    grid.type_table(editor, "B", [[0.2, 0.3, 0.5], [0.4]])
    for _ in range(5):
        lab.page.keyboard.press("Alt+ArrowUp")
    assert lab.value(TABLE)[1][0] == 0.45


def test_a_cell_that_a_panel_lights_scrolls_into_sight(lab):
    widgets = lab.show(LARGE % 5, "bn.FactorisationPanel(ws, height=200)")
    editor, panel = widgets.first, widgets.last
    for parent, row in [("P0", 768), ("P1", 960)]:
        panel.get_by_label(f"State of {parent}").select_option("d")
        editor.scroll_into_view_if_needed()
        expect(grid.cell(editor, row, 0)).to_have_text("0.5")
        expect(grid.cell(editor, row, 0)).to_be_in_viewport(ratio=0.9)


def test_a_finger_selects_then_edits(touch_lab):
    lab = touch_lab
    editor = lab.show(SMALL).first
    grid.cell(editor, 1, 1).tap()
    expect(editor.get_by_label("Probability")).to_be_hidden()
    grid.cell(editor, 1, 1).tap()
    lab.page.keyboard.type("0.5")
    grid.cell(editor, 0, 0).tap()
    assert lab.value(TABLE)[1] == [0.25, 0.5, 0.25]
