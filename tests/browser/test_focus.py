"""Focus, folded groups and the arcs that stand out, live and on a page."""

import random

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.inference.pruning import prune
from bnwidgets.model.evidence import read_findings
from tests.browser.canvas import add_node, arc, card, centre, drag, header, stage, state
from tests.browser.hands import act

BURGLARY = "ui = bn.explore(bn.examples.burglary()); ui"
CHAIN = """bn.Network([
    bn.Node(f"N{i}", ["a", "b"], [f"N{i - 1}"][:i],
            group=["Top", "Low/Left", "Low/Right"][i // 22]) for i in range(66)])"""


def shown(ui):
    cards = stage(ui).locator(".bnw-card:not([hidden])")
    return set(cards.evaluate_all("cards => cards.map(card => card.ariaLabel)"))


def folded(ui, group):
    return stage(ui).get_by_role("button", name=f"Open the group {group}", exact=True)


def find(ui, name):
    ui.get_by_label("Find a node").fill(name)
    ui.page.keyboard.press("Enter")
    expect(card(ui, name)).to_be_in_viewport()


def test_a_focus_shows_the_family_and_going_back_restores_every_place(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    state(ui, "JohnCalls", "yes").click()
    header(ui, "Burglary").click()
    lab.settle()
    before, positions = card(ui, "Alarm").bounding_box(), lab.value("dict(ui.workspace.positions)")
    act(ui, "Focus on its family")
    assert shown(ui) == {"Burglary", "Alarm"}
    expect(ui.get_by_role("group", name="What is shown")).to_contain_text("1 finding outside")
    x, y = centre(header(ui, "Alarm"))
    drag(lab.page, (x, y), (x + 90, y))
    assert centre(header(ui, "Alarm"))[0] == pytest.approx(x + 90, abs=2)
    expect(ui.get_by_text("Moves last for this view only")).to_be_visible()
    keys.press("t")
    keys.press("Escape")
    assert len(shown(ui)) == 5
    lab.settle()
    assert card(ui, "Alarm").bounding_box() == pytest.approx(before, abs=1)
    assert lab.value("dict(ui.workspace.positions)") == positions


def test_edits_in_a_focus_reach_only_what_is_in_sight(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    header(ui, "Burglary").click()
    keys.press("f")
    keys.press("F2")
    keys.type("Theft\n")
    expect(ui.get_by_role("group", name="What is shown")).to_contain_text("Theft")
    add_node(ui, "Dog", 90, 90)
    lab.settle()
    assert shown(ui) == {"Theft", "Alarm", "Dog"}
    keys.press("Control+a")
    keys.press("Delete")
    expect(card(ui, "Earthquake")).to_be_visible()
    assert lab.value("list(ui.network)") == ["Earthquake", "JohnCalls", "MaryCalls"]
    keys.press("Control+z")
    expect(card(ui, "Dog")).to_be_visible()
    assert len(shown(ui)) == 6


def test_a_selection_folds_into_a_card_that_tells_what_is_inside(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    state(ui, "JohnCalls", "yes").click()
    header(ui, "MaryCalls").click(modifiers=["Shift"])
    keys.press("Control+g")
    keys.type("<Calls>\n")
    expect(folded(ui, "<Calls>")).to_have_text("<Calls>2 nodesJohnCalls = yes1 moved")
    expect(stage(ui).get_by_label("2 arcs Alarm → <Calls>")).to_be_attached()
    assert shown(ui) == {"Burglary", "Earthquake", "Alarm"}
    keys.press("ArrowUp")
    expect(card(ui, "Alarm")).to_be_focused()
    keys.press("ArrowDown")
    keys.press("Enter")
    assert len(shown(ui)) == 5
    ui.get_by_role("button", name="Fold the group <Calls>").click()
    expect(folded(ui, "<Calls>")).to_be_focused()
    keys.press("Control+z")
    expect(card(ui, "MaryCalls")).to_be_visible()
    expect(ui.get_by_role("group", name="What is shown")).to_be_hidden()


def test_a_large_network_opens_folded_and_a_finger_opens_it_level_by_level(touch_lab):
    ui = touch_lab.show(f"ui = bn.Canvas({CHAIN}); ui")
    folded(ui, "Low").tap()
    folded(ui, "Low/Left").tap()
    expect(ui.locator("[data-arranging]")).to_have_count(0)
    assert shown(ui) == {f"N{i}" for i in range(22, 44)}
    find(ui, "N50")
    expect(folded(ui, "Low/Right")).to_be_attached()
    ui.get_by_role("button", name="Open all").tap()
    assert len(shown(ui)) == 66


def test_the_arcs_of_the_hovered_card_stand_out_and_else_the_selections(lab):
    ui = lab.show(BURGLARY)
    header(ui, "Burglary").click()
    header(ui, "JohnCalls").hover()
    expect(ui.locator("[data-lit]")).to_have_accessible_name("Arc Alarm → JohnCalls")
    lab.page.mouse.move(0, 0)
    expect(ui.locator("[data-lit]")).to_have_accessible_name("Arc Burglary → Alarm")
    expect(arc(ui, "Alarm", "JohnCalls")).to_have_css("stroke-opacity", "1")


def test_what_bears_on_a_node_follows_the_findings_on_a_page(offline):
    ui = offline(bn.Canvas(bn.examples.burglary()))
    header(ui, "JohnCalls").click()
    ui.page.keyboard.press("w")
    assert shown(ui) == {"Burglary", "Earthquake", "Alarm", "JohnCalls"}
    place = card(ui, "Alarm").bounding_box()
    state(ui, "Alarm", "yes").click()
    expect(card(ui, "Burglary")).to_be_hidden()
    assert card(ui, "Alarm").bounding_box() == place
    state(ui, "Alarm", "yes").click()
    expect(card(ui, "Burglary")).to_be_visible()


@pytest.mark.parametrize("seed", range(3))
def test_a_page_takes_in_the_nodes_that_python_would(offline, seed):
    rng, names = random.Random(seed), list("ABCDEFGHIJKL")
    parents = [rng.sample(names[:at], min(at, rng.randint(0, 2))) for at in range(len(names))]
    net = bn.Network([bn.Node(n, ["a", "b"], p) for n, p in zip(names, parents, strict=True)])
    *seen, weighed = rng.sample(names, 4)
    evidence = dict.fromkeys(seen, "a") | {weighed: {"a": 0.2, "b": 0.7}}
    canvas = bn.Canvas(net)
    canvas.evidence = evidence
    ui = offline(canvas)
    for at, name in enumerate(names):
        find(ui, name)
        ui.page.keyboard.press("Shift+F")
        assert shown(ui) == {name, *net.markov_blanket(name)}
        ui.page.keyboard.press("w")
        others = read_findings(net, {n: f for n, f in evidence.items() if n != name})
        tables = prune(net, others, [at]).nodes
        assert shown(ui) == {names[n] for t in tables for n in (t, *net.dag.parents[t])}


def test_an_intervention_cuts_off_what_bore_on_a_node_and_pasted_nodes_stay_in_sight(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    header(ui, "Burglary").click()
    keys.press("w")
    ui.get_by_label("Find a node").fill("John = yes")
    keys.press("Enter")
    expect(card(ui, "Earthquake")).to_be_visible()
    state(ui, "Alarm", "yes").click(modifiers=["Control"])
    expect(card(ui, "Earthquake")).to_be_hidden()
    assert shown(ui) == {"Burglary", "Alarm"}
    keys.press("Control+c")
    keys.press("Control+v")
    expect(stage(ui).locator(".bnw-card:not([hidden])")).to_have_count(3)
