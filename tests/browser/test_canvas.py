import random
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from bnwidgets.drawing.numbers import percent
from tests.browser.canvas import (
    add_node,
    arc,
    card,
    centre,
    click_arc,
    drag,
    drag_arc,
    draw_arc,
    header,
    point,
    stage,
    state,
)
from tests.browser.hands import act

BURGLARY = "ui = bn.Canvas(bn.examples.burglary()); ui"
ASKING = """
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.screen import Screen
from bnwidgets.views.view import View
class Asking(View):
    name, picked = "asking", ()
    def prompt(self): return "" if None in self.picked else "Pick some nodes."
    def pick(self, node): self.picked += (node,)
    def marks(self):
        nodes = {name: Mark("first", "picked") for name in self.picked if name}
        arcs = {("Burglary", "Alarm"): "open", ("Earthquake", "Alarm"): "blocked"}
        return Marks(nodes, arcs, {"Alarm": "no"}, {("Alarm", "JohnCalls"): 1}, dim=True)
asking = Asking(ui.workspace)
screen = Screen(ui.workspace, [asking])
ui.workspace.touch()
"""


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)


def view(widget):
    return widget.locator(".bnw-world").evaluate("world => world.style.transform")


def test_clicks_observe_clear_and_rule_out(lab):
    w = lab.show(BURGLARY)
    state(w, "JohnCalls", "yes").click()
    state(w, "MaryCalls", "no").click(modifiers=["Alt"])
    expect(w.get_by_role("button", name="Burglary = yes")).to_contain_text("28.4%")
    expect(state(w, "JohnCalls", "yes")).to_have_attribute("aria-pressed", "true")
    state(w, "JohnCalls", "yes").click()
    assert lab.value("[ui.evidence, ui.workspace.selection]") == [
        {"MaryCalls": "yes"},
        ["JohnCalls"],
    ]


def test_percentages_read_as_in_python(lab):
    rng = random.Random(0)
    wanted = [0, 1, 0.0625, 0.1875, 0.3125, 0.00125, 1 / 1024, 0.01, 0.99, 0.00999, 1e-6, 1e-9]
    wanted += [10 ** rng.uniform(-9, 0) for _ in range(40)]
    nodes = f"[bn.Node(at, ['a', 'b'], cpt=[p, 1 - p]) for at, p in enumerate({wanted})]"
    w = lab.show(f"ui = bn.Canvas(bn.Network({nodes})); ui")
    exact = lab.value("ui.workspace.beliefs.values.tolist()")
    assert w.locator(".bnw-state-value").all_text_contents() == list(map(percent, exact))


def test_gestures_made_while_the_kernel_is_busy_all_count(lab):
    w = lab.show("ui = bn.Canvas(); ui")
    with lab.busy():
        for name, x in [("dd", 200), ("<b>x</b>", 500)]:
            lab.page.mouse.dblclick(*point(w, x, 100))
            lab.page.keyboard.type(f"{name}\n")
        press(lab, "a", "ArrowLeft", "Enter", "1")
    assert lab.value("[ui.network.edges, ui.evidence]") == [[["<b>x</b>", "dd"]], {"dd": "yes"}]
    expect(header(w, "<b>x</b>")).to_have_text("<b>x</b>")


def test_a_cycle_is_forbidden_during_the_drag_and_named_on_the_drop(lab):
    w = lab.show(BURGLARY)
    drag_arc(w, "JohnCalls", "Burglary", release=False)
    expect(card(w, "Burglary")).to_have_attribute("data-forbidden", "")
    expect(card(w, "MaryCalls")).not_to_have_attribute("data-forbidden", "")
    lab.page.mouse.up()
    expect(w.locator(".bnw-status")).to_contain_text("would be a cycle")
    assert lab.value("ui.network == bn.examples.burglary()")


def test_arcs_are_drawn_reversed_and_deleted(lab):
    w = lab.show("ui = bn.Canvas(); ui")
    add_node(w, "A", 200, 80)
    add_node(w, "B", 300, 300)
    draw_arc(w, "A", "B")
    click_arc(w, "A", "B")
    w.get_by_role("button", name="Reverse arc").click()
    expect(arc(w, "B", "A")).to_be_focused()
    press(lab, "Delete")
    assert lab.value("[ui.network.nodes, ui.network.edges]") == [["A", "B"], []]


def test_a_box_selects_cards_that_move_as_one_undo_step(lab):
    w = lab.show(BURGLARY)
    before = lab.value("ui.workspace.positions")
    lab.page.keyboard.down("Shift")
    drag(lab.page, point(w, 5, 5), (point(w, 1100, 0)[0], centre(header(w, "Burglary"))[1]))
    lab.page.keyboard.up("Shift")
    x, y = centre(state(w, "Burglary", "yes"))
    drag(lab.page, (x, y), (x - 90, y))
    after = lab.value("ui.workspace.positions")
    assert {name for name in before if before[name] != after[name]} == {"Burglary", "Earthquake"}
    press(lab, "Control+z")
    assert lab.value("[ui.workspace.positions, ui.evidence]") == [before, {}]


def test_arcs_go_round_a_card_that_is_dropped_in_their_way(lab):
    ui = lab.show(
        "ui = bn.Canvas(bn.Network(bn.Node(n, [0, 1], p, position=at) for n, p, at in "
        "[('A', [], (0, 0)), ('B', ['A'], (0, 300)), ('C', [], (400, 150))])); ui"
    )
    line = arc(ui, "A", "B").locator(".bnw-arc-line")
    straight, bent = re.compile("^[^Q]+$"), re.compile("Q")
    expect(line).to_have_attribute("d", straight)
    x, y = centre(header(ui, "C"))
    drag(lab.page, (x, y), (centre(header(ui, "A"))[0], y))
    expect(line).to_have_attribute("d", bent)
    lab.page.keyboard.press("Control+z")
    expect(line).to_have_attribute("d", straight)
    lab.page.keyboard.press("Control+Shift+z")
    expect(line).to_have_attribute("d", bent)
    drag(lab.page, centre(header(ui, "B")), (x, y), release=False)
    expect(line).to_have_attribute("d", straight)
    lab.page.mouse.up()


def test_tidy_fills_the_canvas_whatever_its_shape(lab):
    ui = lab.show(
        "ui = bn.Canvas(bn.Network(bn.Node(n, [0, 1], [n // 2][:n]) for n in range(60)), "
        "height=700, layout={'width': '560px'}); ui"
    )
    act(ui, "Tidy layout")
    lab.settle()
    places = np.array(lab.value("[node.position for node in ui.network.members]"))
    (width, height), box = np.ptp(places, axis=0), stage(ui).bounding_box()
    assert width / height == pytest.approx(box["width"] / box["height"], rel=0.25)


def test_focus_stays_in_the_widget_when_its_card_is_deleted(lab):
    w = lab.show(BURGLARY)
    header(w, "Alarm").click()
    press(lab, "Delete")
    expect(card(w, "Alarm")).to_have_count(0)
    expect(stage(w)).to_be_focused()
    press(lab, "d", "d", "Control+z")
    expect(card(w, "Alarm")).to_be_visible()


def test_states_and_notes_are_edited_by_keyboard_without_waiting(lab):
    w = lab.show(BURGLARY)
    header(w, "Alarm").click()
    with lab.busy():
        lab.page.keyboard.type("sloud\nsoft\noff\n")
    w.get_by_role("button", name="Move state 3 up").click()
    w.get_by_role("button", name="Remove state 1").click()
    w.get_by_label("Label", exact=True).fill("The bell")
    press(lab, "Tab", "Control+a")
    lab.page.keyboard.type("Rings.")
    press(lab, "Escape")
    expect(header(w, "Alarm")).to_have_text("The bell")
    assert lab.value("[(n := ui.network['Alarm']).states, n.note]") == [["off", "soft"], "Rings."]


def test_a_network_is_built_and_queried_by_keyboard_alone(lab):
    w = lab.show("ui = bn.Canvas(); ui")
    stage(w).focus()
    lab.page.keyboard.type("nRain\nnWet\n")
    lab.settle()
    press(lab, "ArrowLeft", "a", "ArrowRight", "Enter", "Enter", "ArrowDown", "Enter")
    assert lab.value("[ui.network.edges, ui.evidence]") == [[["Rain", "Wet"]], {"Wet": "no"}]
    lab.page.keyboard.type("/ra\nl0.8")
    press(lab, "Tab", *"0.2", "Enter")
    expect(state(w, "Rain", "yes")).to_contain_text("80.0%")
    press(lab, "e", "r")
    assert lab.value("ui.network.edges") == [["Wet", "Rain"]]
    expect(w.locator(".bnw-stage[tabindex='0'], .bnw-stage [tabindex='0']")).to_have_count(1)


def test_nodes_are_copied_between_canvases(lab):
    w = lab.show("ui = bn.Canvas(bn.examples.burglary(), height=300); ui", "b = bn.Canvas(); b")
    header(w.first, "Alarm").click()
    header(w.first, "JohnCalls").click(modifiers=["Shift"])
    press(lab, "Control+c")
    lab.page.mouse.click(*point(w.nth(1), 30, 30), button="right")
    w.get_by_role("menuitem", name="Paste").click()
    assert lab.value("b.network.edges") == [["Alarm", "JohnCalls"]]


def test_the_wheel_zooms_only_once_the_canvas_has_focus(lab):
    w = lab.show(BURGLARY)
    lab.page.mouse.move(*point(w, 20, 20))
    fitted = view(w)
    lab.page.mouse.wheel(0, -100)
    lab.value("1")
    assert view(w) == fitted
    lab.page.mouse.click(*point(w, 20, 20))
    lab.page.mouse.wheel(0, -100)
    lab.value("1")
    assert view(w) != fitted
    press(lab, "0")
    assert view(w) == fitted


def test_an_example_opens_fitted_and_a_conflict_clears_in_one_click(lab):
    w = lab.show("ui = bn.Canvas(); ui")
    w.get_by_role("button", name="Asia chest clinic").click()
    expect(card(w, "dysp")).to_be_in_viewport(ratio=0.99)
    state(w, "lung", "yes").click()
    state(w, "either", "no").click()
    expect(state(w, "smoke", "yes")).not_to_contain_text("%")
    w.get_by_role("button", name="Clear either = no").click()
    expect(state(w, "smoke", "yes")).to_contain_text("90.9%")


def test_a_prompt_takes_clicks_on_cards_until_escape(lab):
    w = lab.show(BURGLARY)
    lab.run(ASKING)
    expect(w.locator(".bnw-prompt")).to_contain_text("Pick some nodes.")
    state(w, "Alarm", "yes").click()
    expect(card(w, "Alarm")).to_contain_text("picked")
    press(lab, "Escape")
    expect(w.locator(".bnw-prompt")).to_be_hidden()
    assert lab.value("[asking.picked, ui.evidence]") == [["Alarm", None], {}]


def test_a_network_is_built_and_zoomed_by_touch(touch_lab):
    lab = touch_lab
    w = lab.show("ui = bn.Canvas(); ui")
    for name in "AB":
        w.get_by_role("button", name="Add node").tap()
        lab.page.keyboard.type(f"{name}\n")
    w.get_by_role("button", name="Actions").tap()
    w.get_by_role("menuitem", name="Draw arc").tap()
    header(w, "A").tap()
    state(w, "A", "no").tap()
    assert lab.value("[ui.network.edges, ui.evidence]") == [[["B", "A"]], {"A": "no"}]
    width, (x, y) = card(w, "A").bounding_box()["width"], point(w, 300, 60)
    session = lab.page.context.new_cdp_session(lab.page)
    for kind, gap in [("touchStart", 100), ("touchMove", 75), ("touchMove", 50), ("touchEnd", 0)]:
        fingers = [{"x": x + side * gap, "y": y} for side in (-1, 1) if gap]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert card(w, "A").bounding_box()["width"] == pytest.approx(width / 2, abs=2)


def test_a_random_walk_of_gestures_leaves_the_canvas_equal_to_python(lab):
    w = lab.show("ui = bn.Canvas(bn.examples.asia()); ui")
    rng = random.Random(1)
    keys = ["Delete", "Control+z", "Control+y", "a", "e", "r", "x", "1", "n", "Enter", "Escape"]
    keys += ["Control+c", "Control+v", "ArrowUp", "ArrowLeft", "Shift+ArrowDown", "0"]
    left, top = point(w, 400, 10)

    def somewhere():
        return left + rng.uniform(0, 450), top + rng.uniform(0, 350)

    for _ in range(60):
        lab.page.mouse.click(*somewhere())
        press(lab, rng.choice(keys), rng.choice(keys))
        if rng.random() < 0.15:
            drag(lab.page, somewhere(), somewhere())
    lab.page.mouse.click(*point(w, 3, 3))
    press(lab, "Escape")
    lab.run("ui.evidence = {}")
    labels = "found => found.map(element => element.ariaLabel.split(',')[0])"
    states = lab.value("[f'{n.name} = {s}' for n in ui.network.members for s in n.states]")
    arcs = lab.value("[f'Arc {a} → {b}' for a, b in ui.network.edges]")
    assert sorted(w.locator(".bnw-state").evaluate_all(labels)) == sorted(states)
    assert sorted(w.locator(".bnw-arc").evaluate_all(labels)) == sorted(arcs)


def test_a_large_network_opens_as_chips_that_show_current_numbers_up_close(lab):
    chain = "bn.Node(f'n{i}', ['a', 'b'], [f'n{i - 1}'], [[1, 0], [0, 1]]) for i in range(1, 200)"
    w = lab.show(f"ui = bn.Canvas(bn.Network([bn.Node('n0', ['a', 'b']), *({chain})])); ui")
    expect(stage(w)).to_have_attribute("data-detail", "far")
    lab.run("ui.evidence = {'n0': 'b'}")
    w.get_by_label("Find a node").fill("n150")
    expect(state(w, "n150", "b")).to_contain_text("100%")
    state(w, "n150", "b").click()
    lab.run("ui.evidence = {'n0': 'a'}")
    expect(w.get_by_label("n3 = a, 100%")).to_be_attached()
