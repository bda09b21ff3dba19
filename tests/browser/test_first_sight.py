"""What a newcomer sees on a laptop, and how they find the rest."""

from playwright.sync_api import expect

from tests.browser import canvas, grid
from tests.browser.hands import act, pick, table_tool

BURGLARY = "ui = bn.explore(bn.examples.burglary()); ui"


def test_a_click_adds_no_tool_and_marks_no_card(lab):
    ui = lab.show(BURGLARY)
    grid.wait_for_table(ui, "Burglary")
    tools = ui.get_by_role("group", name="Canvas tools").get_by_role("button")
    expect(tools).to_have_count(5)
    canvas.state(ui, "JohnCalls", "yes").click()
    expect(ui.get_by_role("group", name="Moved most")).to_contain_text("Alarm")
    expect(tools).to_have_count(5)
    expect(canvas.card(ui, "Alarm").locator(".bnw-card-change")).to_be_hidden()


def test_a_question_opens_its_page_by_mouse_and_by_keys(lab):
    ui = lab.show(BURGLARY)
    pick(ui.get_by_label("Ask a question"), "Find the Markov blankets of Flu")
    canvas.header(ui, "JohnCalls").click()
    expect(ui.get_by_label("Node whose blanket is shown")).to_have_value("JohnCalls")
    lab.page.keyboard.press("ControlOrMeta+k")
    lab.page.keyboard.type("adjust for\n")
    expect(ui.get_by_role("button", name="Confounding")).to_have_attribute("aria-pressed", "true")
    ui.get_by_role("button", name="10 parameters").click()
    expect(ui.get_by_role("tab", name="Factorisation")).to_have_attribute("aria-selected", "true")


def test_a_menu_is_worked_by_keys_and_closed_by_its_button(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    opener = ui.get_by_role("button", name="Table tools")
    for count in (1, 0):
        opener.click()
        expect(ui.get_by_role("menu")).to_have_count(count)
    opener.press("Enter")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    expect(ui.get_by_role("grid")).to_be_focused()
    assert lab.value("ui.network['Burglary'].cpt.tolist()") == [0.5, 0.5]


def test_experience_shows_once_it_is_asked_for_or_given(lab):
    ui = lab.show(BURGLARY)
    grid.wait_for_table(ui, "Burglary")
    field = ui.get_by_label("Rests on")
    expect(field).to_be_hidden()
    table_tool(ui, "Experience…")
    lab.page.keyboard.type("40\n")
    assert lab.value("float(ui.network['Burglary'].experience)") == 40
    expect(field).to_be_visible()
    expect(field).to_have_value("40")


def test_a_box_selects_without_a_key(lab):
    ui = lab.show(BURGLARY)
    act(ui, "Select with a box")
    canvas.drag(lab.page, canvas.point(ui, 4, 4), canvas.centre(canvas.card(ui, "Earthquake")))
    assert lab.value("sorted(ui.workspace.selection)") == ["Burglary", "Earthquake"]
    expect(ui.locator(".bnw-prompt")).to_be_hidden()


def test_six_tabs_fit_beside_the_file_browser_and_full_screen_shows_every_card(lab):
    lab.width(1100)
    ui = lab.show("bn.explore(bn.examples.oil_wildcatter())")
    tabs = ui.get_by_role("tablist", name="Panels").get_by_role("tab")
    expect(tabs).to_have_count(6)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=0.99)
    canvas.drag(lab.page, canvas.point(ui, 300, 4), canvas.point(ui, 4, 4))
    ui.get_by_role("button", name="Full screen").click()
    for card in ui.locator(".bnw-card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    ui.get_by_role("button", name="Full screen").click()


def test_a_saved_network_is_offered_when_its_cell_runs_again(lab):
    ui = lab.show("ui = bn.explore(); ui  # Homework")
    ui.get_by_role("button", name="Open", exact=True).click()
    pick(ui.get_by_label("An example"), "dentist")
    ui.get_by_role("button", name="Save", exact=True).click()
    ui.get_by_label("Save in the notebook's folder as").fill("homework")
    with lab.timers_run_out():
        ui.get_by_role("button", name="Save file").click()
    ui = lab.rerun()
    ui.get_by_role("button", name="Reopen it").click()
    expect(canvas.card(ui, "Cavity")).to_be_visible()
