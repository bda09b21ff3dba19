"""Running a cell again frees its old widget, and one that is held can be shown again."""

from playwright.sync_api import expect

from tests.browser import canvas


def test_old_widgets_are_freed(lab):
    lab.run("import gc, weakref; made = []")
    ui = lab.show("ui = bn.explore(bn.examples.burglary()); made.append(weakref.ref(ui)); ui")
    for _ in range(5):
        canvas.state(ui, "Alarm", "yes").click()
        ui = lab.rerun()
    canvas.state(ui, "Alarm", "yes").click()
    assert lab.value("gc.collect() * 0 + sum(each() is not None for each in made)") == 3


def test_a_held_widget_works_when_it_is_shown_again(lab):
    lab.run("held = bn.explore(bn.examples.burglary()); other = bn.Canvas()")
    lab.show("drawn = bn.CytoscapeCanvas(held); display(held, drawn)")
    lab.page.evaluate(_EDIT_AND_RUN, "other")
    expect(lab.page.locator(".bnw")).to_have_count(1)
    assert lab.value("[held.comm is None, drawn.comm is None]") == [True, True]
    lab.run("held.network = held.network.renamed('Alarm', 'Bell')")
    ui = lab.show("display(held, drawn)").first
    canvas.state(ui, "Bell", "yes").click()
    assert lab.value("dict(drawn.evidence)") == {"Bell": "yes"}
    lab.page.wait_for_function(_N_DRAWN)


_EDIT_AND_RUN = """async (source) => {
    jupyterapp.shell.currentWidget.content.model.sharedModel.cells[0].setSource(source);
    await jupyterapp.commands.execute("notebook:run-all-cells");
}"""
_N_DRAWN = """[...document.querySelectorAll('.bnw-cytoscape div')]
    .some(each => each._cyreg?.cy.nodes().length === 5)"""
