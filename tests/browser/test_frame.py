"""How the canvas and the panel share the frame."""

from playwright.sync_api import expect

from tests.browser import canvas, grid

WIDE = """
nodes = [bn.Node(f"N{at}", ["yes", "no"], position=(220 * at, 0)) for at in range(9)]
ui = bn.explore(bn.Network(nodes)); ui
"""


def test_a_wide_network_has_the_panels_room_until_a_table_is_wanted(lab):
    ui = lab.show(WIDE)
    chooser = ui.get_by_label("Node whose table is shown")
    with lab.timers_run_out():
        canvas.state(ui, "N8", "yes").click()
    expect(chooser).to_be_hidden()
    canvas.header(ui, "N8").click()
    grid.wait_for_table(ui, "N8")
    expect(canvas.card(ui, "N8")).to_be_in_viewport(ratio=1)
    ui.get_by_role("button", name="Fold or unfold").click()
    expect(chooser).to_be_hidden()
    ui.get_by_role("tab", name="Table").click()
    expect(chooser).to_be_visible()


def test_a_card_says_that_its_table_is_unfilled_until_it_is_typed(lab):
    ui = lab.show("bn.explore(bn.Network([bn.Node('A', ['yes', 'no'])]))")
    card = canvas.card(ui, "A")
    expect(card).to_have_accessible_description("Its table has rows that are not filled in.")
    canvas.header(ui, "A").click()
    grid.type_table(ui, "A", [[0.2]])
    expect(card).to_have_accessible_description("")


def test_a_prompt_in_a_narrow_cell_leaves_find_and_fit_in_reach(lab):
    lab.width(560)
    ui = lab.show("bn.explore(bn.examples.burglary())")
    ui.get_by_role("tab", name="Independence").click()
    prompt = ui.locator(".bnw-prompt")
    expect(prompt).to_be_visible()
    box = prompt.bounding_box()
    assert box["x"] + box["width"] <= ui.get_by_label("Find a node").bounding_box()["x"]
    ui.get_by_role("button", name="Fit to view").click()


def test_the_whole_frame_is_on_a_laptops_screen_under_three_lines_of_code(lab):
    lab.width(1366, 650)
    code = lab.page.add_style_tag(content="body .jp-Cell-inputWrapper { max-height: none }")
    try:
        ui = lab.show("import bnwidgets as bn\nnet = bn.examples.asia()\nbn.explore(net)")
        expect(canvas.card(ui, "dysp")).to_be_visible()
        expect(ui).to_be_in_viewport(ratio=1)
    finally:
        code.evaluate("style => style.remove()")
