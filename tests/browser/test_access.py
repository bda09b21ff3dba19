"""The editor without a mouse, and as assistive technology sees it."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid
from tests.browser.hands import table_tool

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
SERIOUS = """async (widget) => {
    const {violations} = await axe.run(widget, {resultTypes: ["violations"]});
    return violations.filter(({impact}) => ["serious", "critical"].includes(impact))
        .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
}"""
WET = "ui.network['Wet'].cpt.tolist()"


def tab_to(lab, target, key="Tab"):
    for _ in range(40):
        if target.evaluate("element => element.matches(':focus-within')"):
            return
        lab.page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {target}")


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)
        lab.settle()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # A finger that lifts while moving flings, and eats the next tap.
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pages_of(lab, ui):
    """Open every page of every tab in turn, yielding its title."""
    for tab in ui.get_by_role("tablist", name="Panels").get_by_role("tab").all():
        tab.click()
        lab.settle()
        for page in ui.locator(".bnw-pages").get_by_role("tab").all() or [tab]:
            page.click()
            lab.settle()
            yield page.inner_text()


def test_a_network_is_built_and_queried_by_keyboard_alone(lab):
    ui = lab.show("ui = bn.explore(); ui")
    keys = lab.page.keyboard
    ui.get_by_role("button", name="Undo").focus()
    tab_to(lab, canvas.stage(ui))
    for name in ["Rain", "Wet"]:
        press(lab, "n")
        keys.type(f"{name}\n")
        canvas.card(ui, name).wait_for()
    press(lab, "/", "r", "Enter", "a", "/", "w", "Enter", "Enter")
    assert lab.value("ui.network['Wet'].parents") == ["Rain"]

    press(lab, "/", "w", "Enter")
    grid.wait_for_table(ui, "Wet")
    tab_to(lab, ui.get_by_role("grid"))
    keys.type("0.9\n0.12\n")
    press(lab, "Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowUp", "Escape")
    assert lab.value(WET) == [[0.9, 0.1], [0.1, 0.9]]

    tab_to(lab, canvas.stage(ui), "Shift+Tab")
    press(lab, "1")
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("90.0%")
    tab_to(lab, ui.get_by_role("tab", name="Table"))
    press(lab, "ArrowRight")
    tab_to(lab, ui.get_by_label("New query…"))
    press(lab, "r", "Enter")
    expect(ui.get_by_role("group", name="P(Rain | Wet = yes)")).to_contain_text("90.0%")


def test_a_network_is_built_and_queried_by_touch(touch_lab):
    lab = touch_lab
    ui, page = lab.show("ui = bn.explore(); ui"), lab.page
    for name, place in {"Rain": (150, 60), "Wet": (600, 350)}.items():
        ui.get_by_role("button", name="Add node").tap()
        page.keyboard.type(f"{name}\n")
        lab.settle()
        swipe(page, canvas.centre(canvas.header(ui, name)), canvas.point(ui, *place))
        lab.settle()
        assert canvas.centre(canvas.header(ui, name)) == pytest.approx(
            canvas.point(ui, *place), abs=2
        )
    handle = canvas.card(ui, "Rain").locator(".bnw-handle")
    swipe(page, canvas.centre(handle), canvas.centre(canvas.card(ui, "Wet")))
    assert lab.value("ui.network['Wet'].parents") == ["Rain"]

    canvas.header(ui, "Wet").tap()
    grid.wait_for_table(ui, "Wet")
    grid.cell(ui, 1, 0).tap()
    bar = grid.cell(ui, 1, 0).locator(".bnw-grid-bar")
    x, y = canvas.centre(bar)
    swipe(page, (x, y), (x - 0.4 * bar.bounding_box()["width"], y))
    assert lab.value(WET) == [[0.5, 0.5], [0.1, 0.9]]

    canvas.state(ui, "Wet", "yes").tap()
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("83.3%")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_no_serious_violation_on_any_page(lab, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm ci` in frontend.")
    lab.theme(theme)
    # Evaluated in a scope without `define`, or JupyterLab's module loader would take it.
    lab.page.evaluate(f"() => {{ let define; {AXE.read_text()} }}")
    ui = lab.show("ui = bn.explore(); ui")
    found = {"empty": ui.evaluate(SERIOUS)}
    ui.get_by_role("button", name="Burglary alarm").click()
    canvas.state(ui, "JohnCalls", "yes").click()
    for key in "sl?m":
        canvas.header(ui, "Alarm").click()
        press(lab, key)
        expect(ui.locator(".bnw-popup, .bnw-menu")).to_be_visible()
        found[f"after {key}"] = ui.evaluate(SERIOUS)
        press(lab, "Escape")
    grid.type_table(ui, "Alarm", [[7]])
    lab.settle()
    found["draft"] = ui.evaluate(SERIOUS)
    table_tool(ui, "Noisy-OR…")
    lab.settle()
    found["form"] = ui.evaluate(SERIOUS)
    press(lab, "Escape")
    for title in pages_of(lab, ui):
        # A page shows little until it is asked about some nodes.
        for at, chooser in enumerate(ui.locator(".bnw-panel select[data-clears]").all()[:2], 1):
            chooser.select_option(index=at)
            lab.settle()
        found[title] = ui.evaluate(SERIOUS)
    assert "Marginals" in found
    assert not {title: faults for title, faults in found.items() if faults}


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core")
def test_a_state_is_announced_with_the_words_that_it_shows(offline):
    oil = bn.examples.oil_wildcatter()
    page = offline(oil.with_node(oil["Oil"].replace(role="target", faults=["dry"])))
    expect(canvas.state(page, "Oil", "dry")).to_have_accessible_name("Oil = dry, 50.0%, a fault")
    stage = canvas.stage(page)
    stage.evaluate(f"() => {{ {AXE.read_text()} }}")
    run = "stage => axe.run(stage, {runOnly: ['label-content-name-mismatch']})"
    assert stage.evaluate(run)["violations"] == []
