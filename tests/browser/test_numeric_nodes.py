"""Numeric nodes with real mouse and keys."""

from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid, hands
from tests.browser.hands import table_tool

NET = """bn.Network([
    bn.Node("Dose", ["1", "2"], cpt=[0.5, 0.5], values=[2, 4]),
    bn.Node("Pain", ["(0, 4]", "(4, 10]"], ["Dose"], [[0.2, 0.8], [0.6, 0.4]]),
])"""


def mean(widget, node):
    return canvas.card(widget, node).locator(".bnw-card-moments")


def observe_numbers(widget, keyboard):
    expect(mean(widget, "Dose")).to_have_text("3 ± 1")
    canvas.header(widget, "Pain").click()
    expect(widget.get_by_label("Pain as a number")).to_be_visible()
    keyboard.type("3,5\n")
    expect(mean(widget, "Dose")).to_have_text("3.5 ± 0.866")
    keyboard.type("11\n")
    expect(widget).to_contain_text("11 is outside the intervals of 'Pain', which cover (0, 10].")


def test_means_follow_typed_numbers(lab):
    observe_numbers(lab.show(f"bn.explore({NET})"), lab.page.keyboard)


def test_means_follow_typed_numbers_on_a_page(offline):
    page = offline(eval(NET, {"bn": bn}))
    observe_numbers(page, page.page.keyboard)


def test_a_pickers_field_goes_by_value_and_its_menu_by_name(lab):
    ui = lab.show(f"ui = bn.QueryPanel({NET}, ['Pain']); ui")
    hands.pick(ui.get_by_label("Add condition…"), "Dose")
    hands.pick(ui.get_by_label("State of Dose"), "2")
    expect(ui).to_contain_text("P(Pain | Dose = 2)")
    ui.get_by_label("Dose as a number").click()
    lab.page.keyboard.type("2\n")
    expect(ui).to_contain_text("P(Pain | Dose = 1)")


def test_cuts_and_values_are_edited_where_states_are(lab):
    ui, keyboard = lab.show(f"ui = bn.explore({NET}); ui"), lab.page.keyboard
    canvas.header(ui, "Pain").click()
    keyboard.press("s")
    ui.get_by_label("Cut points").click()
    keyboard.press("End")
    keyboard.type(", 12\n")
    expect(ui.get_by_role("alert").filter(has_text="10 follows 12")).to_be_visible()
    for key in ("Tab", "Tab", "2", "0", "Enter"):
        keyboard.press(key)
    expect(ui.get_by_label("State 3", exact=True)).to_have_value("(12, 20]")
    expect(canvas.state(ui, "Pain", "(4, 12]")).to_contain_text("60.0%")
    keyboard.press("Escape")
    ui.get_by_role("button", name="Undo").click()
    expect(canvas.state(ui, "Pain", "(4, 10]")).to_be_visible()

    canvas.header(ui, "Dose").click()
    grid.wait_for_table(ui, "Dose")
    table_tool(ui, "States…")
    ui.get_by_label("Value of state 1").dblclick()
    keyboard.type("0,5\n1,5\n")
    expect(mean(ui, "Dose")).to_have_text("1 ± 0.5")
    ui.get_by_label("Values", exact=True).click()
    expect(mean(ui, "Dose")).to_have_count(0)
    assert lab.value("ui.network['Dose'].values") is None
