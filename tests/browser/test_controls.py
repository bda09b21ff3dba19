"""Keys and clicks land where they are aimed, and act once."""

from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid, hands

TARGETS = "[query.targets[0] for query in ui.workspace.queries]"
WARD = """
names = ["HISTORY", "HYPOVOLEMIA", "PCWP", "HR", "HRBP", "OXYGEN"]
net = bn.Network([
    *(bn.Node(name, ["yes", "no"]) for name in names),
    bn.Node("N7", ["yes", "no"], label="Fièvre"),
    bn.Node("Age", ["up to 35", "35 to 520", "over 520"], bins=[35, 520]),
])
"""


def test_a_menu_acts_only_when_a_row_is_chosen(lab):
    ui, keys = lab.show(WARD + "ui = bn.QueryPanel(net); ui"), lab.page.keyboard
    menu, rows = ui.get_by_label("New query…").first, ui.locator(".bnw-picker [role=option]")
    menu.focus()
    keys.type("hypo", delay=30)
    expect(rows).to_have_text(["HYPOVOLEMIA"])
    assert lab.value(TARGETS) == []
    keys.press("Enter")
    expect(menu).to_be_focused()
    for key in ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowDown", "Escape", *"dd", "Enter"]:
        keys.press(key)
    expect(ui).to_contain_text("Nothing matches.")
    keys.press("Escape")
    hands.pick(menu, "hr")
    hands.pick(menu, "fievre")
    menu.click()
    hands.double_click(lab, rows.get_by_text("PCWP"))
    expect(rows).to_have_count(0)
    assert lab.value(TARGETS) == ["HYPOVOLEMIA", "HR", "N7", "PCWP"]


def test_a_menu_works_without_a_kernel(offline):
    page = offline(bn.examples.asia())
    hands.pick(page.get_by_label("Node whose table is shown"), "bro")
    grid.wait_for_table(page, "bronc")


def test_a_binned_condition_takes_a_number(lab):
    ui = lab.show(WARD + "ui = bn.QueryPanel(net, ['HR']); ui")
    hands.pick(ui.get_by_label("Add condition…"), "age")
    ui.get_by_label("Age as a number").click()
    lab.page.keyboard.type("600\n", delay=30)
    expect(ui).to_contain_text("P(HR | Age = over 520)")
    hands.pick(ui.get_by_label("State of Age"), "5")
    expect(ui).to_contain_text("P(HR | Age = up to 35)")


def test_a_double_click_or_a_held_key_acts_once(lab):
    ui = lab.show(WARD + "ui = bn.QueryPanel(net, names); ui")
    remove = ui.get_by_label("Remove this query").first
    hands.double_click(lab, remove)
    assert len(lab.value(TARGETS)) == 5
    remove.focus()
    for _ in range(3):
        lab.page.keyboard.down("Enter")
        lab.settle()
    lab.page.keyboard.up("Enter")
    assert len(lab.value(TARGETS)) == 4


def test_apply_makes_one_undo_step_and_undo_counts_its_clicks(lab):
    ui = lab.show("ui = bn.explore(bn.examples.burglary()); ui")
    canvas.state(ui, "JohnCalls", "yes").click()
    ui.get_by_role("tab", name="Independence").click()
    ui.get_by_role("tab", name="Build order").click()
    ui.get_by_role("button", name="Reverse").click()
    hands.double_click(lab, ui.get_by_role("button", name="Use this network"))
    hands.double_click(lab, ui.get_by_role("button", name="Undo"))
    assert lab.value("[ui.evidence, ui.network.n_parameters]") == [{}, 10]


def test_a_redraw_waits_for_the_button_that_is_down(lab):
    ui = lab.show(WARD + "ui = bn.QueryPanel(net, ['HR', 'PCWP']); ui")
    lab.page.mouse.move(*canvas.centre(ui.get_by_label("Remove this query").last))
    lab.page.mouse.down()
    lab.start("ui.workspace.queries = [['HR', 'Age'], 'PCWP']")
    lab.start("pass")  # It starts once the change has been sent.
    lab.page.mouse.up()
    assert lab.value(TARGETS) == ["HR"]


def test_a_slider_keeps_every_step_of_a_held_key(lab):
    ui = lab.show(
        hands.SLOW_KERNEL + "data = bn.examples.play_tennis()\n"
        "ui = bn.LearningPanel(bn.learn(data, []), data); slowed(ui.screen, 0.05); ui"
    )
    slider = ui.get_by_role("slider", name="Pseudocount")
    start = float(slider.input_value())
    slider.focus()
    for _ in range(30):
        lab.page.keyboard.press("ArrowRight", delay=25)
    lab.settle()
    expect(slider).to_have_attribute("value", f"{start + 3:g}")


def test_two_removals_before_the_first_is_answered_take_the_two_that_were_clicked(lab):
    ui = lab.show(hands.SLOW_KERNEL + WARD + "ui = bn.QueryPanel(net, names[:3]); ui")
    lab.run("slowed(ui.screen, 0.3)")
    first, second, _ = map(canvas.centre, ui.get_by_label("Remove this query").all())
    lab.page.mouse.click(*first)
    lab.page.mouse.click(*second)
    assert lab.value(TARGETS) == ["PCWP"]


def test_a_page_takes_a_number_for_a_binned_feature(offline):
    age = bn.Node("Age", ["young", "old"], "Ill", [[0.1, 0.9], [0.7, 0.3]], bins=[40])
    ill, cough = bn.Node("Ill", ["yes", "no"]), bn.Node("Cough", ["yes", "no"], "Ill")
    page = offline(bn.Network([ill, age, cough]))
    field = page.get_by_role("group", name="Panel").get_by_label("Age as a number")
    field.click()
    page.page.keyboard.type("old age\n")
    expect(field).to_have_value("old age")
    page.page.keyboard.type("52\n")
    expect(page.get_by_role("group", name="P(Ill | Age = old)")).to_contain_text("75.0%")


def test_arrows_move_among_a_questions_choices_without_answering(offline):
    page = offline(bn.quiz(bn.examples.burglary(), seed=1))
    choices = page.locator(".bnw-question").first.get_by_role("radio")
    choices.first.focus()
    page.page.keyboard.press("ArrowDown")
    expect(page.locator(":checked")).to_have_count(0)
    page.page.keyboard.press("Space")
    expect(choices.nth(1)).to_be_checked()
