"""Panels inside other widgets, with `observe` and `link`."""

from playwright.sync_api import expect

from tests.browser import canvas, grid
from tests.test_manual import ROOT, examples


def test_the_manuals_dashboard_works(lab):
    widgets, page = lab.show(examples(ROOT / "docs/dashboards.md")[0]), lab.page
    graph, bars, table = (widgets.nth(at) for at in range(3))
    expect(page.get_by_text("Risk of lung cancer 5.5%: wait", exact=True)).to_be_visible()

    canvas.state(graph, "xray", "yes").click()
    expect(page.get_by_text("Risk of lung cancer 48.9%: refer", exact=True)).to_be_visible()
    expect(bars.get_by_role("button", name="lung = yes")).to_contain_text("48.9%")
    chooser = page.get_by_label("Selected", exact=True)
    expect(chooser).to_have_values(["xray"])

    chooser.select_option("smoke")
    page.locator(".jupyter-widget-tab").get_by_role("tab", name="Table").click()
    grid.type_table(table, "smoke", [[0.9]])
    assert lab.value("workspace.network['smoke'].cpt.tolist()") == [0.9, 0.1]

    canvas.add_node(graph, "Age", 100, 90)
    expect(chooser).to_have_values(["Age"])
    grid.wait_for_table(table, "Age")


def test_a_faulty_observer_is_reported_and_the_numbers_stay_current(lab):
    ui = lab.show("ui = bn.Canvas(bn.examples.burglary()); ui")
    lab.run("ui.workspace.observe(lambda change: 1 / 0, 'evidence')")
    canvas.state(ui, "Alarm", "yes").click()
    expect(ui.get_by_role("alert").filter(has_text="ZeroDivisionError")).to_be_visible()
    expect(canvas.state(ui, "Burglary", "yes")).to_contain_text("37.4%")
    lab.errors.clear()


def test_a_canvas_first_shown_in_a_hidden_tab_fits_its_cards(lab):
    lab.show(
        "import ipywidgets as widgets; ws = bn.Workspace(bn.examples.asia())\n"
        "tabs = widgets.Tab([bn.QueryPanel(ws), bn.Canvas(ws)]); tabs"
    )
    lab.run("ws.evidence = {'smoke': 'yes'}; tabs.selected_index = 1")
    graph = lab.page.locator(".bnw").nth(1)
    for name in lab.value("ws.network.nodes"):
        expect(canvas.card(graph, name)).to_be_in_viewport(ratio=0.99)
    expect(canvas.state(graph, "lung", "yes")).to_contain_text("10")


def test_one_widget_shown_twice_agrees_with_itself_until_it_is_closed(lab):
    widgets = lab.show("ui = bn.Canvas(bn.examples.burglary(), height=400); ui", "ui")
    canvas.state(widgets.nth(1), "Alarm", "yes").click()
    expect(canvas.state(widgets.first, "Burglary", "yes")).to_contain_text("37.4%")
    lab.run("ui.network = ui.network.without_node('Alarm')")
    expect(widgets.locator(".bnw-card")).to_have_count(8)
    expect(widgets.locator(".bnw-arc")).to_have_count(0)
    lab.run("ui.close()")
    expect(widgets).to_have_count(0)
    assert lab.value("len(ui.workspace.followers)") == 0


def test_a_panel_that_has_left_the_page_marks_nothing_until_it_is_back(lab):
    lab.show(
        "ws = bn.Workspace(bn.examples.burglary()); drawn = bn.Canvas(ws)\n"
        "old = bn.IndependencePanel(ws, 'Burglary', 'Earthquake'); old"
    )
    lab.settle()
    widget = lab.show("drawn")
    expect(widget.locator(".bnw-card")).to_have_count(5)
    expect(widget.locator(".bnw-card[data-tone]")).to_have_count(0)
    lab.run("ws.evidence = {'Alarm': 'yes'}")
    widgets = lab.show("drawn", "old")
    expect(widgets.first.locator(".bnw-card[data-tone]")).to_have_count(2)
    expect(widgets.last).to_contain_text("Alarm = yes")
    lab.show("drawn")
    boxed = lab.show("__import__('ipywidgets').VBox([old])")
    lab.run("ws.evidence = {'Alarm': 'no'}")
    expect(boxed).to_contain_text("Alarm = no")
    expect(boxed).to_have_attribute("data-link", "ready")
