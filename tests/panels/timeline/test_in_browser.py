from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid


def cell(ui, node, step):
    return ui.get_by_role("button", name=f"{node} at step {step}:")


def test_umbrellas_are_clicked_typed_and_uploaded(lab):
    ui = lab.show("ui = bn.explore(bn.examples.umbrella_days()); ui")
    rain = canvas.state(ui, "Rain", "yes")
    cell(ui, "Umbrella", 0).click()
    expect(rain).to_contain_text("81.8%")
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.type("ynyy")
    expect(rain).to_contain_text("64.7%")
    expect(cell(ui, "Umbrella", 5)).to_be_focused()
    ui.get_by_role("button", name="Step 1", exact=True).click()
    expect(rain).to_contain_text("88.3%")
    ui.get_by_role("button", name="Smooth").click()
    expect(rain).to_contain_text("82.0%")
    table = {"name": "days.csv", "mimeType": "text/csv", "buffer": b"Umbrella\n" + b"no\n" * 500}
    ui.get_by_label("Upload observations").set_input_files(table)
    expect(cell(ui, "Umbrella", 0)).to_have_text("no")
    cell(ui, "Umbrella", 0).press("End")
    expect(cell(ui, "Umbrella", 499)).to_have_text("no")


def test_a_page_follows_clicks_and_tables_and_clears_an_impossible_step(offline):
    workspace = bn.Workspace(bn.examples.corridor())
    workspace.observations = [{"Place": "1"}]
    page = offline(workspace)
    cell(page, "Place", 1).click()
    page.get_by_role("listbox").get_by_role("option", name="5").click()
    expect(cell(page, "Place", 1)).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="Clear Place = 5").click()
    expect(canvas.state(page, "Place", "2")).to_contain_text("45.0%")
    page.get_by_role("tab", name="Table", exact=True).click()
    canvas.header(page, "Move").click()
    grid.wait_for_table(page, "Move")
    page.get_by_role("gridcell").first.click()
    page.page.keyboard.type("0\n")
    expect(canvas.state(page, "Place", "2")).to_contain_text("90.0%")
