from playwright.sync_api import expect

from tests.browser import canvas
from tests.browser.hands import open_page


def test_the_explanation_is_marked_on_the_canvas_and_follows_the_evidence(lab):
    explorer = lab.show("bn.explore(bn.examples.sprinkler())")
    open_page(lab, explorer, "Analysis", "Likeliest")
    canvas.state(explorer, "WetGrass", "yes").click()
    expect(canvas.card(explorer, "Cloudy")).to_contain_text("together: 50.1%")
    expect(explorer.locator("[data-pointed]")).to_have_count(3)
    expect(canvas.state(explorer, "Sprinkler", "no")).to_have_attribute("data-pointed", "")
    explorer.get_by_label("Choose nodes…").select_option("Rain")
    expect(explorer.locator("[data-pointed]")).to_have_count(1)
    expect(explorer).to_contain_text("Its probability is 70.8%")
