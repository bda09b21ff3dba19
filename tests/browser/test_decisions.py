"""Decision networks on the canvas and in the table, by mouse, keys and touch."""

from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid
from tests.browser.hands import act, table_tool
from tests.browser.test_access import AXE, SERIOUS, press


def add(ui, key, name, x, y):
    """Add a node by its key, name it, and drag it to its place."""
    keyboard = ui.page.keyboard
    ui.page.mouse.click(*canvas.point(ui, 4, 4))
    keyboard.press(key)
    keyboard.type(f"{name}\n")
    expect(ui.locator(".bnw-status")).to_contain_text(f"Added {name}.")
    canvas.drag(ui.page, canvas.centre(canvas.header(ui, name)), canvas.point(ui, x, y))


def name_states(ui, node, states):
    canvas.header(ui, node).click()
    ui.page.keyboard.press("s")
    ui.page.keyboard.type("\n".join(states) + "\n")
    expect(canvas.state(ui, node, states[-1])).to_be_visible()
    ui.page.keyboard.press("Escape")


def fill(ui, node, rows):
    canvas.header(ui, node).click()
    grid.type_table(ui, node, rows)


def draw_oil_wildcatter(ui):
    canvas.add_node(ui, "Oil", 590, 80)
    add(ui, "Shift+D", "Test", 110, 44)
    add(ui, "n", "Result", 350, 44)
    add(ui, "u", "Cost", 110, 260)
    add(ui, "u", "Profit", 590, 260)
    act(ui, "Add decision")
    ui.page.keyboard.type("Drill\n")
    expect(ui.locator(".bnw-status")).to_contain_text("Added Drill.")
    canvas.drag(ui.page, canvas.centre(canvas.header(ui, "Drill")), canvas.point(ui, 350, 220))
    name_states(ui, "Oil", ["dry", "wet", "soaking"])
    name_states(ui, "Result", ["diffuse", "open", "closed", "none"])
    arcs = "Test Result, Oil Result, Test Drill, Result Drill, Test Cost, Drill Profit, Oil Profit"
    for arc in arcs.split(", "):
        canvas.draw_arc(ui, *arc.split())
    fill(ui, "Oil", [[0.5, 0.3]])
    patterns = [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5]]
    fill(ui, "Result", patterns + [[0, 0, 0]] * 3)
    fill(ui, "Cost", [[-10], [0]])
    fill(ui, "Profit", [[-70], [50], [200], [0], [0], [0]])


def test_the_oil_wildcatter_is_drawn_from_an_empty_canvas(lab):
    lab.width(1366, 650)
    ui = lab.show("ui = bn.explore(); ui")
    draw_oil_wildcatter(ui)
    legend = ui.locator(".bnw-legend")
    expect(legend).to_have_text("Expected utility 22.5, with Test and Drill taken at their best.")
    best = canvas.state(ui, "Test", "yes")
    expect(best).to_have_accessible_name("Test = yes, 22.5 in expected utility, best")
    expect(canvas.card(ui, "Drill")).to_contain_text("by Result 22.5")
    expect(canvas.arc(ui, "Result", "Drill")).not_to_have_css("stroke-dasharray", "none")
    expect(canvas.arc(ui, "Oil", "Result")).to_have_css("stroke-dasharray", "none")
    assert lab.value("ui.network.solve().expected_utility") == 22.5

    canvas.state(ui, "Result", "closed").click()
    ui.get_by_role("button", name="Choose Test = yes").click()
    expect(canvas.state(ui, "Drill", "yes")).to_contain_text("77.5")
    canvas.state(ui, "Drill", "no").click()
    expect(legend).to_have_text("Expected utility -10.")


UMBRELLA = "ui = bn.explore(bn.examples.umbrella_decision(), tabs=['Table']); ui"


def edit_comfort(ui):
    """Type, paste, drag and forbid, and watch the cards."""
    legend, keyboard = ui.locator(".bnw-legend"), ui.page.keyboard
    canvas.header(ui, "Comfort").click()
    grid.wait_for_table(ui, "Comfort")
    keyboard.type("-1e6\n")  # Straight from the card.
    expect(canvas.state(ui, "Umbrella", "leave")).to_contain_text("-700000")
    keyboard.press("ArrowUp")
    keyboard.type("100\n")
    expect(legend).to_contain_text("Expected utility 77.7")
    grid.drag_bar(ui, 3, 0, 0.5)
    expect(grid.cell(ui, 3, 0)).to_have_text("120")
    keyboard.press("Alt+ArrowDown")
    expect(grid.cell(ui, 3, 0)).to_have_text("119")
    table_tool(ui, "Forbid")
    expect(canvas.state(ui, "Umbrella", "take")).to_contain_text("forbidden")
    expect(legend).to_contain_text("Expected utility 70")
    canvas.header(ui, "Umbrella").click()
    grid.wait_for_table(ui, "Umbrella")
    expect(grid.cell(ui, 0, 0)).to_have_text("★ best")


def test_utilities_are_edited_in_the_grid(lab):
    ui = lab.show(UMBRELLA)
    edit_comfort(ui)
    canvas.header(ui, "Comfort").click()
    grid.wait_for_table(ui, "Comfort")
    grid.paste(ui, "\tleave\ttake\nsun\t$1,000\t-20\nrain\t(50)\t70")
    expect(grid.cell(ui, 2, 0)).to_have_text("-50")
    assert lab.value("ui.network['Comfort'].table.tolist()") == [[1000, -20], [-50, 70]]
    lab.page.add_script_tag(path=AXE)
    assert ui.evaluate(SERIOUS) == []


def test_utilities_are_edited_on_an_offline_page(offline):
    page = offline(bn.examples.umbrella_decision())
    page.get_by_role("tab", name="Table").click()
    edit_comfort(page)


def test_kinds_change_and_choices_are_made_by_keys(lab):
    ui = lab.show(UMBRELLA)
    canvas.header(ui, "Weather").click()
    press(lab, "k", "Enter")
    expect(canvas.card(ui, "Weather")).to_have_attribute("data-kind", "decision")
    expect(canvas.state(ui, "Weather", "sun")).to_be_visible()
    press(lab, "Enter", "ArrowDown", "Enter")
    expect(canvas.card(ui, "Weather")).to_contain_text("chosen")
    expect(ui.locator(".bnw-legend")).to_contain_text("Expected utility 70")
    press(lab, "ControlOrMeta+z", "ControlOrMeta+z")
    expect(canvas.state(ui, "Weather", "sun")).to_contain_text("70.0%")


def test_a_finger_adds_a_utility_and_chooses(touch_lab):
    ui = touch_lab.show(UMBRELLA)
    canvas.state(ui, "Umbrella", "take").tap()
    expect(ui.locator(".bnw-legend")).to_have_text("Expected utility 35.")
    ui.get_by_role("button", name="Actions").tap()
    ui.get_by_role("menuitem", name="Add utility").tap()
    touch_lab.page.keyboard.type("Fee\n")
    grid.wait_for_table(ui, "Fee")
    grid.cell(ui, 0, 0).tap()
    touch_lab.page.keyboard.type("-5\n")
    expect(ui.locator(".bnw-legend")).to_have_text("Expected utility 30.")


def test_a_minus_from_an_input_method_starts_a_number(lab):
    ui = lab.show(UMBRELLA)
    canvas.header(ui, "Comfort").click()
    grid.wait_for_table(ui, "Comfort")
    grid.cell(ui, 1, 0).click()
    lab.page.keyboard.insert_text("\N{MINUS SIGN}")
    lab.page.keyboard.type("35\n")
    expect(grid.cell(ui, 1, 0)).to_have_text("-35")


def test_the_foot_of_a_card_is_whole_at_every_zoom(offline):
    loss = bn.Utility("Loss", ["Oil"], [-1234567, 250000, -99999])
    ui = offline(bn.Canvas(bn.examples.oil_wildcatter().with_node(loss)))
    feet, cut = ui.locator(".bnw-card-moments > span"), "s => s.scrollWidth > s.clientWidth"
    expect(canvas.card(ui, "Loss")).to_contain_text("expected")
    while canvas.stage(ui).get_attribute("data-detail") != "far":
        assert feet.evaluate_all(f"all => all.filter({cut}).map(s => s.textContent)") == []
        ui.get_by_role("button", name="Zoom out").click()
