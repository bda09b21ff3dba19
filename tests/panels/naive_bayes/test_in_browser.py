from playwright.sync_api import expect

from tests.browser.canvas import card

DAY = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}


def test_play_tennis_is_worked_out_as_the_controls_move(lab):
    panel = lab.show("ui = bn.NaiveBayesPanel(bn.examples.play_tennis(), 'PlayTennis'); ui")
    sheet = panel.get_by_role("table", name="Worksheet")
    for feature, value in DAY.items():
        panel.get_by_label(f"Value of {feature}").select_option(value)
    expect(sheet).to_contain_text("0.720067")
    panel.get_by_role("slider", name="Pseudocount").press("Home")
    for number in ("0.0205714", "0.00529101", "0.795417"):
        expect(sheet).to_contain_text(number)
    expect(panel.get_by_role("img", name="Total: 1.96 bits for No")).to_be_visible()
    expect(panel.get_by_role("region", name="Held-out accuracy")).to_contain_text("64.3% by guess")
    panel.get_by_label("Data row").click()
    lab.page.keyboard.type("13")
    expect(panel).to_contain_text("✓ row 13 is labelled Yes")
    panel.get_by_text("Features: 4 of 4").click()
    panel.get_by_role("checkbox", name="Wind").click()
    expect(sheet).not_to_contain_text("Wind")
    panel.get_by_label("Class", exact=True).select_option("Humidity")
    expect(panel.get_by_role("region", name="Prediction")).to_contain_text("Humidity = ")


def test_an_uploaded_table_reaches_the_canvas_on_request_and_stays_linked(lab, tmp_path):
    widgets = lab.show("ui = bn.Canvas(bn.examples.burglary()); ui", "bn.NaiveBayesPanel(ui)")
    canvas, panel = widgets.nth(0), widgets.nth(1)
    expect(panel).to_contain_text("not naive Bayes")
    lab.run(f"bn.examples.play_tennis().to_csv({str(tmp_path / 'days.csv')!r}, index=False)")
    panel.locator("input[type=file]").set_input_files(tmp_path / "days.csv")
    panel.get_by_label("Value of Outlook").select_option("Sunny")
    assert lab.value("ui.network.nodes[0]") == "Burglary"
    panel.get_by_role("button", name="Put on the canvas").click()
    sunny = card(canvas, "Outlook").get_by_role("button", name="Outlook = Sunny")
    expect(sunny).to_have_attribute("aria-pressed", "true")
    card(canvas, "Wind").get_by_role("button", name="Wind = Strong").click()
    expect(panel.get_by_label("Value of Wind")).to_have_value("Strong")
    lab.run("ui.workspace.undo(); ui.workspace.undo()")
    expect(card(canvas, "Burglary")).to_be_visible()
