from playwright.sync_api import expect

from tests.browser import canvas


def test_a_restarted_kernel_leaves_no_numbers_that_look_current(open_lab):
    lab = open_lab()
    panel = lab.show("bn.MarginalsPanel(bn.examples.asia())")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(panel.get_by_role("alert")).to_contain_text("The kernel is gone")
    lab.page.close()


def test_two_cells_on_one_workspace_agree_after_edits_from_both_sides(lab):
    widgets = lab.show(
        "ws = bn.Workspace(bn.examples.sprinkler(), {'Rain': 'yes'}); bn.Canvas(ws, height=330)",
        "bn.explore(ws, height=330)",
    )
    first, second = widgets.nth(0), widgets.nth(1)
    expect(canvas.card(second, "Rain")).to_be_visible()
    lab.run("before = ws.network['Cloudy'].position; ws.network = ws.network.without_node('Rain')")
    x, y = canvas.centre(canvas.header(first, "Cloudy"))
    canvas.drag(lab.page, (x, y), (x + 60, y))
    assert lab.value("[ws.evidence, ws.network['Cloudy'].position > before]") == [{}, True]
    for widget in (first, second):
        expect(canvas.card(widget, "Rain")).to_have_count(0)
        expect(widget.locator(".bnw-arc-line")).to_have_count(2)
    style = canvas.card(first, "Cloudy").get_attribute("style")
    expect(canvas.card(second, "Cloudy")).to_have_attribute("style", style)
