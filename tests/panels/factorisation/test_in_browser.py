from playwright.sync_api import expect

from tests.browser.hands import explorer


def test_a_satellite_assignment_multiplies_out_and_lights_its_cells(lab):
    _, panel = explorer(lab, "satellite", "Independence", "Factorisation")
    expect(panel).to_contain_text("10 free parameters31 in the full joint")
    for name in ("Battery", "SolarPanel", "Electrical", "CommunicationLoss"):
        panel.get_by_label(f"State of {name}").select_option("no")
    expect(panel).to_contain_text("0.99 × 0.98 × 0.9 × 0.04 × 0.98 = 0.0342287")
    panel.get_by_role("button", name="Factor of Deviation").click()
    expect(panel.locator("td.bnw-lit")).to_have_text("0.04")
