import re

from playwright.sync_api import expect

from tests.browser import grid
from tests.browser.canvas import card


def explorer(lab, example, *tabs):
    ui = lab.show(f"ui = bn.explore(bn.examples.{example}(), height=700); ui")
    for tab in tabs:
        ui.get_by_role("tab", name=tab, exact=True).click()
    return ui, ui.locator(".bnw-panel")


def test_picking_on_the_canvas_gives_a_verdict_that_follows_evidence_and_edits(lab):
    ui, panel = explorer(lab, "burglary", "Independence")
    expect(ui).to_contain_text("Click a node to pick X")
    card(ui, "Burglary").click()
    expect(card(ui, "JohnCalls")).to_contain_text("influenced")
    expect(card(ui, "Earthquake")).not_to_contain_text("influenced")
    card(ui, "Earthquake").click()
    expect(panel).to_contain_text("Burglary ⊥ Earthquake Guaranteed.")
    card(ui, "JohnCalls").get_by_role("button", name="JohnCalls = yes").click()
    expect(panel).to_contain_text("Burglary may depend on Earthquake, given JohnCalls Not guar")
    expect(panel).to_contain_text("is open, because its descendant JohnCalls is observed")
    panel.get_by_role("group", name="Open path 1").hover()
    expect(card(ui, "Alarm")).to_contain_text("collider, open")
    expect(card(ui, "JohnCalls")).to_contain_text("opens Alarm")
    panel.get_by_role("button", name="Numbers").click()
    expect(panel).to_contain_text("Dependent.")
    lab.run("ui.network = ui.network.with_cpt('JohnCalls', [[0.5, 0.5]] * 2)")
    expect(panel).to_contain_text("The graph allows a dependence that the numbers do not have")
    panel.get_by_role("button", name="Blanket").click()
    expect(card(ui, "Earthquake")).to_contain_text("co-parent")


def test_the_dentist_joint_is_marginalised_and_conditioned_by_clicking(lab):
    _, panel = explorer(lab, "dentist", "Query", "Joint")
    expect(panel).to_contain_text("32 cells split into independent tables of 8 and 4 cells")
    panel.get_by_role("button", name="Remove Weather").click()
    cells = ["0.108", "0.012", "0.072", "0.008", "0.016", "0.064", "0.144", "0.576"]
    expect(panel.locator(".bnw-joint tbody td")).to_have_text(cells)
    panel.get_by_role("button", name="Sum out Catch").click()
    panel.get_by_role("button", name="Given Toothache = yes").first.click()
    expect(panel.locator("td.bnw-lit")).to_have_text(["0.108", "0.012"])
    expect(panel.get_by_role("group", name="Result")).to_contain_text("0.12 / 0.2 = 0.6")
    panel.get_by_role("button", name="Given Catch = yes").first.click()
    expect(panel.get_by_role("group", name="Result")).to_contain_text("0.870968")


def test_a_joint_is_typed_in_and_made_a_network(lab):
    panel = lab.show("panel = bn.JointPanel(); panel")
    panel.get_by_role("button", name="Typed in").click()
    for name in ("A", "B"):
        panel.get_by_label("Variable", exact=True).fill(name)
        lab.page.keyboard.press("Enter")
        expect(panel.get_by_role("button", name=f"Sum out {name}")).to_be_visible()
    grid.cell(panel, 0, 0).click()
    for text in ("6%", "0,14"):
        lab.page.keyboard.type(text)
        lab.page.keyboard.press("Tab")
    grid.paste(panel, "0.24\t14/25")
    expect(panel).to_contain_text("split into independent tables of 2 and 2 cells")
    grid.cell(panel, 1, 1).click()
    lab.page.keyboard.type("0.9\n")
    expect(panel).to_contain_text("The cells sum to 1.34")
    lab.page.keyboard.type("0.56")  # Still being typed, so the click also takes the warning away.
    panel.get_by_role("button", name="Make it the network").click(delay=150)
    assert lab.value("[panel.network.edges, round(panel.network['B'].cpt[0], 9)]") == [[], 0.3]


def test_a_derivation_steps_reorders_and_copies(lab):
    _, panel = explorer(lab, "burglary", "Query", "Working")
    lab.run("ui.evidence = {'JohnCalls': 'yes', 'MaryCalls': 'yes'}")
    steps = panel.locator(".bnw-steps > li")
    for button, count in [("Next", 2), ("Next", 3), ("Back", 2), ("All", 5)]:
        panel.get_by_role("button", name=button, exact=True).click()
        expect(steps).to_have_count(count)
    expect(steps.last).to_contain_text(re.compile("0.0020841.*0.284172"))
    expect(panel).to_contain_text("0.000628111")
    panel.get_by_role("button", name="Variable elimination").click()
    panel.get_by_text("Elimination order:").click()
    panel.locator("[data-sort] li", has_text="Alarm").press("ArrowUp")
    expect(panel).to_contain_text("Elimination order: Alarm and Earthquake")
    panel.get_by_role("button", name="Copy LaTeX").click()
    lab.settle()
    assert r"\sum_{\text{Alarm}}" in lab.page.evaluate("navigator.clipboard.readText()")


def test_a_satellite_assignment_multiplies_out_and_lights_its_cells(lab):
    _, panel = explorer(lab, "satellite", "Independence", "Factorisation")
    expect(panel).to_contain_text("10 free parameters31 in the full joint")
    for name in ("Battery", "SolarPanel", "Electrical", "CommunicationLoss"):
        panel.get_by_label(f"State of {name}").select_option("no")
    expect(panel).to_contain_text("0.99 × 0.98 × 0.9 × 0.04 × 0.98 = 0.0342287")
    panel.get_by_role("button", name="Factor of Deviation").click()
    expect(panel.locator("td.bnw-lit")).to_have_text("0.04")


def test_dragging_the_order_gives_10_13_and_31_parameters(lab):
    _, panel = explorer(lab, "burglary", "Independence", "Build order")
    rows, count = panel.locator("[data-sort] li"), panel.get_by_role("status")
    expect(count).to_have_text("10 parameters4 arcs")

    def drag(name, to):
        panel.locator(f"[data-sort] [data-key={name}]").drag_to(rows.nth(to))
        expect(rows.nth(to).locator("strong")).to_have_text(name)

    for to, name in enumerate(["MaryCalls", "JohnCalls", "Alarm"]):
        drag(name, to)
    expect(count).to_have_text("13 parameters6 arcs")
    drag("Alarm", 4)
    drag("Earthquake", 2)
    expect(count).to_have_text("31 parameters10 arcs")
    panel.get_by_role("button", name="Use this network").click()
    assert lab.value("ui.network.n_parameters") == 31
