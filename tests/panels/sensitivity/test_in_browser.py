from playwright.sync_api import expect

from tests.browser import canvas, grid
from tests.browser.hands import open_page


def test_clicking_a_bar_opens_its_cell_in_the_explorer(lab):
    explorer = lab.show("bn.explore(bn.examples.burglary())")
    open_page(lab, explorer, "Analysis", "Sensitivity")
    explorer.get_by_label("Target", exact=True).select_option("Burglary")
    canvas.state(explorer, "Alarm", "yes").click()
    bar = explorer.get_by_role("button", name="P(Alarm = yes | Burglary = no, Earthquake = no)")
    expect(bar).to_contain_text("from 0 to 0.101 lowers the target from 61.9%")
    bar.click()
    grid.wait_for_table(explorer, "Alarm")
    expect(grid.cell(explorer, 3, 0)).to_have_attribute("data-lit", "")


def test_a_bar_opens_a_far_cell_in_a_separate_editor_by_keyboard(lab):
    widgets = lab.show("""
import ipywidgets
causes = [bn.Node(f"C{at}", ["yes", "no"], cpt=[0.01, 0.99]) for at in range(9)]
effect = bn.Node("E", ["yes", "no"], [cause.name for cause in causes])
ws = bn.Workspace(bn.Network([*causes, effect]))
ipywidgets.HBox([bn.SensitivityPanel(ws, "E"), bn.CptEditor(ws)])
""")
    chart = widgets.nth(0).get_by_role("group", name="Tornado chart")
    chart.get_by_role("button").first.press("Enter")
    expect(grid.cell(widgets.nth(1), 511, 0)).to_have_attribute("data-lit", "")
    expect(grid.cell(widgets.nth(1), 511, 0)).to_be_in_viewport()


def test_sensitivity_shows_the_digits_that_move(lab):
    ui = lab.show(
        "calls = {'JohnCalls': 'yes', 'MaryCalls': 'yes'}\n"
        "bn.SensitivityPanel(bn.Workspace(bn.examples.burglary(), calls), 'Burglary')"
    )
    ui.get_by_role("button", name="±0.01").click()
    lab.settle()
    texts = ui.locator(".bnw-tornado button").all_inner_texts()
    ends = [text.rpartition("target from ")[2].rstrip(".").split(" to ") for text in texts]
    assert len(ends) == 10
    assert all(low != high for low, high in ends)
