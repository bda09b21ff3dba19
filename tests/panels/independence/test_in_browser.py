from playwright.sync_api import expect

from tests.browser.canvas import card
from tests.browser.hands import explorer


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
