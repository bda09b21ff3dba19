from playwright.sync_api import expect

from tests.browser import canvas


def test_the_ranking_and_the_impacts_follow_the_evidence(lab):
    ui = lab.show("ui = bn.explore(bn.examples.asia()); ui")
    panel = ui.locator(".bnw-panel")
    ui.get_by_role("tab", name="Analysis").click()
    ui.get_by_role("tab", name="Next").click()
    panel.get_by_label("Target", exact=True).select_option("lung")
    panel.get_by_label("Draw stronger arcs thicker").check()
    canvas.state(ui, "dysp", "yes").click()
    expect(panel.get_by_role("group", name="Ranking").get_by_role("button").first).to_have_text(
        "either0.405 bits"
    )
    expect(canvas.card(ui, "either")).to_contain_text("observe next")
    expect(panel.get_by_role("row").nth(1)).to_have_text("dysp = yes5.5%▲ 4.78 points")
    expect(canvas.arc(ui, "either", "xray")).to_have_attribute("style", "--weight:5.35")
