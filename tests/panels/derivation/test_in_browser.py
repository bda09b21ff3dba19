import re

from playwright.sync_api import expect

from tests.browser.hands import explorer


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
