from playwright.sync_api import expect

from bnwidgets.cli import main
from tests.browser.hands import explorer
from tests.publish.notebooks import code, notebook, prose


def test_samples_are_drawn_on_the_canvas_and_then_run(lab):
    ui, panel = explorer(lab, "sprinkler", "Analysis", "Sampling")
    lab.run("ui.evidence = {'Sprinkler': 'yes'}")
    panel.get_by_role("button", name="Weighting").click()
    panel.get_by_role("button", name="Next").click()
    expect(ui.locator("[data-pointed]")).to_have_count(1)
    lab.page.keyboard.press("Enter")
    expect(ui.get_by_role("group", name="Sprinkler", exact=True)).to_contain_text("weight × 0.")
    panel.get_by_role("button", name="Whole sample").click()
    expect(panel).to_contain_text("from 1 drawn")
    panel.get_by_role("button", name="Compare them").click()
    panel.get_by_role("button", name="100,000").click()
    expect(panel.locator("polyline")).to_have_count(3)
    expect(ui.locator("[data-pointed]")).to_have_count(0)


def test_the_clicker_plays_the_draws_until_the_evidence_changes(sealed, tmp_path):
    shown = "import bnwidgets as bn\nbn.SamplingPanel(bn.examples.sprinkler(), 'Rain')"
    path = notebook(tmp_path, code(shown, "slide"), prose("# After", "slide"))
    assert main(["slides", str(path), "--hide-code"]) == 0
    sealed.goto(path.with_suffix(".html").as_uri())
    frame = sealed.frame_locator("iframe")
    for step, drawn in enumerate([0, *[1, 2, 3, 4, 4] * 3][:-1], 1):
        expect(frame.locator(".bnw-stepper")).to_contain_text(f"{step} of 16")
        expect(frame.locator("[data-pointed]")).to_have_count(drawn)
        sealed.keyboard.press("PageDown")
    expect(frame.locator(".bnw-panel")).to_contain_text("from 3 drawn")
    frame.get_by_role("button", name="Rain = yes").press("Enter")
    expect(frame.locator("[data-pointed]")).to_have_count(0)
    frame.get_by_role("button", name="Go back to those").press("Enter")
    expect(frame.locator("[data-pointed]")).to_have_count(4)
    sealed.keyboard.press("PageDown")
    expect(sealed.get_by_text("After")).to_be_visible()
