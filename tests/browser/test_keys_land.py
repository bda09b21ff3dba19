"""Keys go where the outline is, and what is drawn can be seen, on a laptop's screen."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid
from tests.browser.hands import act, table_tool

AGE = """bn.Network([
    bn.Node("Age", ["young", "middle", "old"], cpt=[0.3, 0.3, 0.4], bins=[30, 50]),
    bn.Node("Die", [2, 1, 0], cpt=[0.2, 0.3, 0.5]),
])"""
HIDDEN_HEADS = """widget => {
    const cards = [...widget.querySelectorAll(".bnw-card")].map(it => it.getBoundingClientRect());
    const inside = (a, b) => a.x + a.width / 2 > b.left && a.x + a.width / 2 < b.right
        && a.y + a.height / 2 > b.top && a.y + a.height / 2 < b.bottom;
    return [...widget.querySelectorAll(".bnw-arc-head")]
        .filter(head => cards.some(card => inside(head.getBoundingClientRect(), card)))
        .map(head => head.parentElement.ariaLabel);
}"""


@pytest.fixture(autouse=True)
def laptop(lab):
    lab.width(1366, 650)


def explore(lab, network="bn.examples.burglary()"):
    return lab.show(f"ui = bn.explore({network}); ui")


@pytest.mark.parametrize("kernel_busy", [False, True])
def test_a_number_typed_after_clicking_a_title_goes_into_its_table(lab, kernel_busy):
    ui = explore(lab)
    with lab.busy() if kernel_busy else nullcontext():
        canvas.header(ui, "Alarm").click()
        lab.page.keyboard.type("0.1\n.2\n")
    expect(grid.cell(ui, 1, 1)).to_have_text("0.8")
    assert lab.value("[ui.evidence, ui.network['Alarm'].cpt[0, :, 0].tolist()]") == [{}, [0.1, 0.2]]


def test_after_arrow_keys_no_cell_is_outlined_and_a_digit_observes(lab):
    ui = explore(lab)
    canvas.header(ui, "Burglary").click()
    expect(grid.cell(ui, 0, 0)).to_have_css("outline-style", "solid")
    lab.page.keyboard.press("ArrowRight")
    grid.wait_for_table(ui, "Earthquake")
    expect(grid.cell(ui, 0, 0)).to_have_css("outline-style", "none")
    lab.page.keyboard.press("2")
    assert lab.value("ui.evidence") == {"Earthquake": "no"}


def test_a_binned_card_takes_a_number_and_numbered_states_go_by_name(lab):
    ui = explore(lab, AGE)
    canvas.header(ui, "Age").click()
    expect(ui.get_by_label("Age as a number")).to_be_visible()
    lab.page.keyboard.type("52\n")
    canvas.state(ui, "Die", "1").click()
    lab.page.keyboard.press("0")
    assert lab.value("ui.evidence") == {"Age": "old", "Die": "0"}


def test_a_binned_card_takes_a_number_offline(offline):
    page = offline(eval(AGE, {"bn": bn}))
    canvas.header(page, "Age").click()
    page.page.keyboard.type("50\n")
    expect(canvas.state(page, "Age", "middle")).to_have_attribute("aria-pressed", "true")


def test_a_sensitivity_bar_selects_its_cell_for_keys_and_tools(lab):
    ui = explore(lab)
    canvas.state(ui, "JohnCalls", "yes").click()
    canvas.header(ui, "Burglary").click()
    ui.get_by_role("tab", name="Analysis").click()
    ui.get_by_role("tab", name="Sensitivity").click()
    ui.locator("[data-op='sensitivity.open']").filter(has_text="JohnCalls").filter(
        has_text="Alarm = no"
    ).click()
    expect(ui.get_by_role("grid")).to_be_focused()
    table_tool(ui, "Uniform")
    assert lab.value("ui.network['JohnCalls'].cpt[:, 0].tolist()") == [0.9, 0.5]


@pytest.mark.parametrize(("menu", "item"), [(act, "States and notes…"), (table_tool, "States…")])
def test_states_are_typed_in_turn_whatever_they_were_called(lab, menu, item):
    ui = explore(lab)
    canvas.header(ui, "Alarm").click()
    grid.wait_for_table(ui, "Alarm")
    menu(ui, item)
    lab.page.keyboard.type("no\nslight\nsevere\nspare\n")
    ui.get_by_role("button", name="Remove state 4").click()
    expect(ui.get_by_label("State 4", exact=True)).to_have_count(0)
    assert lab.value("ui.network['Alarm'].states") == ["no", "slight", "severe"]
    assert lab.value("ui.network['Alarm'].cpt[0, 0, 0]") == 0.95


def test_ctrl_s_saves_the_notebook_where_the_widget_has_no_save(lab):
    ui = lab.show("ui = bn.CptEditor(bn.examples.burglary(), 'Burglary'); ui  # Saved by its key")
    grid.cell(ui, 0, 0).click()
    lab.page.keyboard.type("0.4")
    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and lab.name in response.url
    ):
        lab.page.keyboard.press("ControlOrMeta+s")
    assert "Saved by its key" in (lab.folder / lab.name).read_text()
    assert lab.value("ui.network['Burglary'].cpt[0]") == 0.4


def test_the_noisy_or_form_shows_every_cause_and_remembers_it(lab):
    causes = "[bn.Node(n, ['yes', 'no'], range(n) if n == 6 else []) for n in range(7)]"
    ui = explore(lab, f"bn.Network({causes})")
    canvas.header(ui, "6").click()
    table_tool(ui, "Noisy-OR…")
    leak, fill = ui.get_by_label("Other causes"), ui.get_by_role("button", name="Fill the table")
    leak.click(click_count=3)
    lab.page.keyboard.type("0.07")
    for control in (leak, fill):
        expect(control).to_be_in_viewport(ratio=1)
    ui.get_by_role("button", name="Cancel").click()
    table_tool(ui, "Noisy-OR…")
    expect(leak).to_have_value("0.07")


def test_the_conflict_banner_covers_no_card(lab):
    ui = explore(lab, "bn.examples.asia()")
    canvas.state(ui, "lung", "yes").click()
    canvas.state(ui, "either", "no").click()
    banner = ui.locator(".bnw-canvas > .bnw-problem")
    expect(banner).to_be_in_viewport(ratio=1)
    for name in ("xray", "dysp"):
        expect(canvas.card(ui, name)).to_be_in_viewport(ratio=0.99)
    stage = canvas.stage(ui).bounding_box()
    assert stage["y"] + stage["height"] <= banner.bounding_box()["y"] + 1


def test_every_arc_has_a_head_that_can_be_seen(lab):
    places = "position=(230 * (n % 4) + n, 110 * (n // 4))"
    nodes = f"bn.Node(n, [0, 1], range(n % 2, n, 2), {places}) for n in range(12)"
    ui = explore(lab, f"bn.Network({nodes})")
    expect(ui.locator(".bnw-arc")).to_have_count(30)
    assert ui.evaluate(HIDDEN_HEADS) == []


def test_the_joint_of_eight_nodes_shows_its_numbers(lab):
    ui = explore(lab, "bn.examples.asia()")
    ui.get_by_role("tab", name="Query").click()
    ui.get_by_role("tab", name="Joint").click()
    for at in (0, 1):
        expect(ui.locator("table.bnw-joint tbody td").nth(at)).to_be_in_viewport(ratio=0.95)


def test_numbers_for_several_cards_all_land_while_the_kernel_is_busy(lab):
    ui = explore(lab)
    lab.run("import pathlib, time; go = pathlib.Path('go'); go.unlink(missing_ok=True)")
    lab.run("ui.workspace.observe(lambda _: wait(), 'selection')")
    lab.run("def wait():\n    while not go.exists(): time.sleep(0.02)")
    for node, keys in [("Burglary", "0.3\n"), ("Alarm", "0.5\n0.6\n"), ("Earthquake", "0.4\n")]:
        canvas.header(ui, node).click()
        lab.page.keyboard.type(keys)
    (lab.folder / "go").touch()
    expect(grid.cell(ui, 0, 1)).to_have_text("0.6")
    firsts = "[ui.network[n].cpt[..., 0].ravel().tolist() for n in ui.network.nodes[:3]]"
    assert lab.value(firsts) == [[0.3], [0.4], [0.5, 0.6, 0.29, 0.001]]


def test_a_title_always_leads_to_the_first_cell_and_a_decimal_never_observes(lab):
    ui = explore(lab)
    for number in ("0.2", "0.3"):
        canvas.header(ui, "Burglary").click()
        lab.page.keyboard.type(f"{number}\n")
        expect(grid.cell(ui, 0, 0)).to_have_text(number)
    canvas.header(ui, "Burglary").click()
    lab.page.keyboard.press("ArrowRight")
    grid.wait_for_table(ui, "Earthquake")
    lab.page.keyboard.type("0.1\n")
    assert lab.value("[ui.evidence, ui.network['Earthquake'].cpt[0]]") == [{}, 0.1]


def test_escape_closes_the_file_row(lab):
    ui = explore(lab)
    ui.get_by_role("button", name="Save", exact=True).click()
    expect(ui.get_by_label("Save in the notebook's folder as")).to_be_focused()
    lab.page.keyboard.press("Escape")
    expect(ui.get_by_role("group", name="Files")).to_have_count(0)


def test_backspace_and_paste_after_a_click_on_a_title_go_to_the_outlined_cell(lab):
    ui = explore(lab)
    canvas.header(ui, "Burglary").click()
    grid.wait_for_table(ui, "Burglary")
    grid.paste(ui, "0.3\t0.7")
    expect(grid.cell(ui, 0, 1)).to_have_text("0.7")
    canvas.header(ui, "Earthquake").click()
    lab.page.keyboard.press("Backspace")
    lab.page.keyboard.type("0.4\n")
    expect(grid.cell(ui, 0, 1)).to_have_text("0.6")
    canvas.header(ui, "Alarm").click()
    for chord in "cv":
        lab.page.keyboard.press(f"ControlOrMeta+{chord}")
    expect(canvas.card(ui, "Alarm 2")).to_be_attached()


def test_a_dialog_leaves_its_own_card_in_view(lab):
    ui = explore(lab)
    for name in "Burglary", "Earthquake":
        canvas.header(ui, name).click()
        act(ui, "States and notes…")
        card, dialog = (
            canvas.header(ui, name).bounding_box(),
            ui.get_by_role("dialog").bounding_box(),
        )
        assert not dialog["x"] < card["x"] + card["width"] / 2 < dialog["x"] + dialog["width"]
        lab.page.keyboard.press("Escape")
