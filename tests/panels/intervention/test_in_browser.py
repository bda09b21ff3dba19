from playwright.sync_api import expect

from tests.browser import canvas


def test_an_intervention_cuts_arcs_for_every_panel(lab):
    ui = lab.show("ui = bn.explore(bn.examples.sprinkler()); ui.workspace.pin('Rain'); ui")
    panel = ui.locator(".bnw-panel")
    canvas.state(ui, "Sprinkler", "yes").click(modifiers=["ControlOrMeta"])
    expect(canvas.arc(ui, "Cloudy", "Sprinkler")).to_have_attribute("data-tone", "cut")
    expect(canvas.state(ui, "WetGrass", "yes")).to_contain_text("94.5%")
    ui.get_by_role("tab", name="Query").click()
    expect(panel.get_by_role("group", name="P(Rain | do(Sprinkler = yes))")).to_contain_text(
        "50.0%"
    )
    ui.get_by_role("tab", name="Independence").click()
    expect(ui).to_contain_text("Click a node to pick X")
    canvas.card(ui, "Sprinkler").click()
    canvas.card(ui, "Rain").click()
    expect(panel).to_contain_text("Sprinkler ⊥ Rain | do(Sprinkler = yes) Guaranteed.")
    ui.get_by_role("tab", name="Analysis").click()
    expect(panel.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["50.0%", "30.0%", "50.0%"]
    )
    canvas.state(ui, "Sprinkler", "yes").click()
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("30.0%")
    assert lab.value("ui.workspace.interventions") == {}
    lab.page.keyboard.press("d")
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("50.0%")
