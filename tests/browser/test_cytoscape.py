"""The Cytoscape canvas under a real mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import table_tool

_CY = "document.querySelector('.bnw-cytoscape > .custom-widget')?._cyreg?.cy"
_FITTED = """(({x1, x2, y1, y2}, {clientWidth: width, clientHeight: height}) =>
    x1 > -2 && y1 > -2 && Math.hypot(x1 + x2 - width, y1 + y2 - height) < 4
)(cy.elements().renderedBoundingBox(), cy.container())"""


def show(lab, code, n_nodes):
    lab.show(code)
    until(lab, f"cy?.nodes().length === {n_nodes}")
    lab.run("")  # Python has now heard of the new view, and asked for it to be fitted.
    until(lab, _FITTED)
    return lab.page.locator(".bnw-cytoscape")


def until(lab, condition):
    lab.page.wait_for_function(f"() => {{ const cy = {_CY}; return {condition}; }}")


def point(lab, selector):
    """Where an element is on the page."""
    script = f"""selector => {{
        const cy = {_CY}, element = cy.$(selector), box = cy.container().getBoundingClientRect();
        const at = element.isNode() ? element.renderedPosition() : element.renderedMidpoint();
        return [box.x + at.x, box.y + at.y];
    }}"""
    return lab.page.evaluate(script, selector)


def tap(lab, name):
    lab.page.mouse.click(*point(lab, f'[name = "{name}"]'), delay=30)


def drag(lab, start, end):
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    lab.page.mouse.move(*end, steps=8)
    lab.page.mouse.up()


def press(ui, name):
    ui.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def ui(lab):
    return show(lab, "ui = bn.explore(bn.examples.burglary(), canvas='cytoscape'); ui", 5)


def test_taps_and_toolbar_set_evidence_and_edit(lab, ui):
    tap(lab, "JohnCalls")
    press(ui, "JohnCalls = yes")
    assert lab.value("dict(ui.evidence)") == {"JohnCalls": "yes"}
    expect(ui.get_by_role("grid")).to_contain_text("Alarm")

    press(ui, "Add arc")
    tap(lab, "JohnCalls")
    tap(lab, "Burglary")
    expect(ui.locator(".bnw-status")).to_contain_text("cycle")

    ui.get_by_label("Name of the new node").fill("Radio")
    press(ui, "Add node")
    until(lab, "cy.nodes().length === 6")
    press(ui, "Add arc")
    expect(ui).to_contain_text("Click the parent")
    tap(lab, "Earthquake")
    tap(lab, "Radio")
    until(lab, "cy.edges().length === 5")

    lab.page.mouse.click(*point(lab, '[from = "Burglary"]'))
    expect(ui).to_contain_text("Burglary → Alarm")
    press(ui, "Delete")
    until(lab, "cy.edges().length === 4 && cy.$('[from = \"Burglary\"]').empty()")
    tap(lab, "Alarm")
    expect(ui).to_contain_text("Observe Alarm")
    press(ui, "Delete")
    until(lab, "cy.nodes().length === 5 && cy.edges().length === 1")
    press(ui, "Undo")
    until(lab, "cy.nodes().length === 6 && cy.edges().length === 4")


def test_a_drag_is_saved_and_undone(lab, ui):
    home = lab.value("ui.workspace.positions['Alarm']")
    x, y = point(lab, '[name = "Alarm"]')
    drag(lab, (x, y), (x + 90, y))
    expect(ui.get_by_role("button", name="Undo")).to_have_attribute("aria-disabled", "false")
    assert lab.value("ui.network['Alarm'].position")[0] > home[0] + 30
    press(ui, "Undo")
    until(lab, f"cy.$('[name = \"Alarm\"]').position('x') === {home[0]}")


def test_a_box_round_the_cards_saves_a_layout(lab, ui):
    ui.get_by_label("Layout").select_option("circle")
    expect(ui).to_contain_text("0 of 5")
    box = ui.locator(".custom-widget").bounding_box()
    left, top = box["x"] + 4, box["y"] + 4
    lab.page.keyboard.down("Shift")
    drag(lab, (left, top), (left + box["width"] - 8, top + box["height"] - 8))
    lab.page.keyboard.up("Shift")
    expect(ui.locator(".bnw-status")).to_contain_text("Saved the circle layout")
    expect(ui.get_by_label("Layout")).to_have_value("saved")


def test_taps_pick_for_the_independence_panel(lab, ui):
    ui.get_by_role("tab", name="Independence").click()
    expect(ui).to_contain_text("Click a node to pick")
    tap(lab, "Burglary")
    tap(lab, "MaryCalls")
    until(lab, "cy.$('edge.open').length === 2")


def test_keys_stay_in_the_widget_and_states_are_edited_in_the_table(lab, ui):
    keys = lab.page.keyboard
    ui.get_by_label("Name of the new node").click()
    keys.type("Radio\nDog\n")
    until(lab, "cy.nodes().length === 7")
    keys.press("ControlOrMeta+z")
    until(lab, "cy.nodes().length === 6")
    tap(lab, "Alarm")
    expect(ui.get_by_role("grid")).to_contain_text("Earthquake")
    keys.press("ControlOrMeta+z")
    until(lab, "cy.nodes().length === 5")
    table_tool(ui, "States…")
    keys.type("on\noff\nbroken\n")
    press(ui, "Remove state 2")
    expect(ui.get_by_label("State 3", exact=True)).to_have_count(0)
    assert lab.value("ui.network['Alarm'].states") == ["on", "broken"]


def test_a_tap_lands_on_its_card_after_the_output_above_has_grown(lab):
    code = "import ipywidgets; above = ipywidgets.HTML('a'); display(above)\n"
    ui = show(lab, code + "bn.CytoscapeCanvas(bn.examples.burglary())", 5)
    tap(lab, "Alarm")
    expect(ui).to_contain_text("Observe Alarm")
    lab.run("above.value = 'grown<br>' * 5")
    expect(lab.page.locator(".widget-html")).to_contain_text("grown")
    tap(lab, "Burglary")
    expect(ui).to_contain_text("Observe Burglary")


def test_ctrl_click_intervenes_as_on_the_default_canvas(lab, ui):
    tap(lab, "Alarm")
    ui.get_by_role("button", name="Alarm = yes").click(modifiers=["ControlOrMeta"])
    assert lab.value("dict(ui.workspace.interventions)") == {"Alarm": "yes"}
    assert lab.value("dict(ui.evidence)") == {}
