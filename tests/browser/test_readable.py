"""Panels open on the selected node, and their numbers can be read on a small screen."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser import canvas, grid, hands

WORDY = """
states = [f"a state with a long name, number {n}" for n in range(3)]
names = [f"A_NODE_WITH_A_LONG_NAME_{n}" for n in range(4)]
net = bn.Network(bn.Node(name, states, names[:at]) for at, name in enumerate(names))
ui = bn.explore(net); ui.workspace.pin(names[:3])
ui.screen.views["independence"].ask(names[0], names[1], names[2:])
ui
"""
CUT = """panel => [...panel.querySelectorAll("th, td, .bnw-bar > *")].filter(cell =>
    cell.scrollWidth > cell.clientWidth + 1
    || cell.getBoundingClientRect().right > panel.getBoundingClientRect().right
).map(cell => cell.textContent)"""


@pytest.fixture
def small(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    return lab


def test_panels_open_on_the_selected_node_and_keep_it_while_evidence_is_set(small):
    ui = small.show("ui = bn.explore(bn.examples.burglary()); ui")
    panel = ui.locator(".bnw-panel")
    canvas.header(ui, "Alarm").click()
    canvas.state(ui, "JohnCalls", "yes").click()
    for tab, page, answer in [
        ("Query", "Queries", "4.3%"),
        ("Query", "Marginals", "4.3%"),
        ("Query", "Working", "4.3%"),
        ("Independence", "Is it independent?", "Observing Alarm can change"),
        ("Analysis", "What if", "4.3%"),
        ("Analysis", "Likeliest", "95.7%"),
        ("Analysis", "Next", "P(Alarm | JohnCalls = yes) leaves"),
        ("Analysis", "Sensitivity", "4.3%"),
    ]:
        hands.open_page(small, ui, tab, page)
        expect(panel.get_by_text(answer).first).to_be_in_viewport()
    panel.locator(".bnw-tornado button").filter(has_text="P(JohnCalls").first.click()
    hands.open_page(small, ui, "Analysis", "Sensitivity")
    expect(panel).to_contain_text("P(Alarm = yes | JohnCalls = yes) is")
    canvas.header(ui, "Burglary").click()
    expect(panel).to_contain_text("P(Burglary = yes | JohnCalls = yes) is 1.6%")


def test_no_label_is_cut_and_no_number_is_off_to_the_right(small):
    ui = small.show(WORDY)
    panel = ui.locator(".bnw-panel")
    for tab, page, button in [
        ("Query", "Queries", None),
        ("Independence", "Is it independent?", "Numbers"),
        ("Independence", "Factorisation", "Factor of A_NODE_WITH_A_LONG_NAME_3"),
        ("Analysis", "What if", None),
        ("Analysis", "Likeliest", None),
    ]:
        hands.open_page(small, ui, tab, page)
        if button:
            panel.get_by_role("button", name=button).click()
            small.settle()
        assert panel.locator("td, .bnw-bar").count()
        assert panel.evaluate(CUT) == [], page


def test_next_stays_under_the_pointer_through_a_derivation(small):
    ui = small.show("ui = bn.explore(bn.examples.asia()); ui.workspace.selection = 'dysp'; ui")
    hands.open_page(small, ui, "Query", "Working")
    place = canvas.centre(ui.get_by_role("button", name="Next"))
    for _ in range(4):
        small.page.mouse.click(*place)
        small.settle()
    expect(ui).to_contain_text("5 of 5")


def test_the_build_order_preview_follows_the_dark_theme(lab):
    lab.theme("Dark")
    ui = lab.show("bn.ConstructionPanel(bn.examples.sprinkler())")
    card = ui.locator(".bn-svg-node").first
    expect(card.locator("rect").first).to_have_css("fill", "rgb(28, 31, 36)")
    expect(card.locator("path").first).to_have_css("fill", "rgb(42, 47, 55)")
    for text in card.locator("text").all():
        expect(text).to_have_css("fill", "rgb(231, 234, 239)")


def test_a_long_heading_hides_no_digit_of_the_joint(small):
    ui = small.show("""
states = ["conventional open surgery", "keyhole"]
bn.explore(bn.Network([bn.Node("A", ["a", "b"]), bn.Node("Treatment", states)]))""")
    hands.open_page(small, ui, "Query", "Joint")
    cells = [
        cell.bounding_box() for cell in ui.locator(".bnw-joint tbody tr").first.locator("td").all()
    ]
    assert len(cells) == 2
    assert all(a["x"] + a["width"] <= b["x"] + 1 for a, b in pairwise(cells))


def test_the_headings_of_a_joint_stay_above_its_scrolled_rows(small):
    ui = small.show(
        "bn.explore(bn.Network([bn.Node('A', range(20)), bn.Node('B', ['on', 'off'])]))"
    )
    hands.open_page(small, ui, "Query", "Joint")
    table = ui.get_by_role("group", name="Joint table")
    table.hover()
    small.page.mouse.wheel(0, 300)
    expect(table.get_by_role("button", name="Given A = 14")).to_be_in_viewport()
    expect(table.get_by_role("button", name="Given B = on")).to_be_in_viewport(ratio=1)


def test_no_digit_is_cut_from_counts_or_from_a_small_probability(small):
    ui = small.show("""
states = ["Thousand", "TenThousand", "HundredThousand", "Million"]
rows = [[0.0007047, 0.2, 0.3, 0.4992953]] * 4
net = bn.Network([bn.Node("Value", states), bn.Node("Cost", states, ["Value"], rows)])
net.sample(900, seed=0).to_csv("costs.csv", index=False)
ui = bn.explore(net); ui.workspace.selection = "Cost"; ui""")
    expect(grid.cell(ui, 0, 0)).to_have_text("0.000705")
    hands.open_page(small, ui, "Data", "Learn tables")
    ui.get_by_placeholder("or name a file").fill("costs.csv")
    small.page.keyboard.press("Enter")
    ui.get_by_text("Counts and formulas").click()
    expect(ui.get_by_role("table", name="Counts of Cost")).to_be_visible()
    counts = ui.locator(".bnw-learning-scroll").first
    assert counts.evaluate("box => box.scrollWidth <= box.clientWidth")
