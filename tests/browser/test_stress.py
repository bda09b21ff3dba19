"""Fast, careless and random use leaves every view equal to Python's state."""

import random

from playwright.sync_api import expect

from tests.browser import canvas, grid

TWO_VIEWS = """
import ipywidgets
ws = bn.Workspace(bn.examples.burglary())
ws.selection = ["Alarm"]
ui = bn.explore(ws, height=430)
ipywidgets.VBox([ui, ipywidgets.HBox([bn.Canvas(ws, height=430), bn.MarginalsPanel(ws)])])
"""
PERCENTS = """[__import__("bnwidgets.drawing.numbers", fromlist=["percent"]).percent(p)
    for p in ws.network.marginals(ws.evidence)]"""
KEYS = ["Enter", "Escape", "Delete", "F2", "Tab", "ArrowDown", "ArrowRight", "ArrowUp", "Space"]
KEYS += ["Control+z", "Control+z", "Control+y", "Control+c", "Control+v", *"0.5rnac?"]


def test_dragging_a_bar_against_a_slow_kernel_builds_no_backlog(lab):
    ui = lab.show(TWO_VIEWS).first
    # The first step of the drag holds the kernel until the drag is over.
    lab.run(
        "import os, time; steps = []\n"
        "def slow(change):\n"
        "    steps.append(change.new)\n"
        "    while not os.path.exists('dragged'): time.sleep(0.02)\n"
        "ws.observe(slow, 'network')"
    )
    bar = grid.cell(ui, 0, 0).locator(".bnw-grid-bar")
    (x, y), width = grid.centre(bar.locator("i")), bar.bounding_box()["width"]
    try:
        lab.page.mouse.move(x, y)
        lab.page.mouse.down()
        lab.page.mouse.move(x - 0.6 * width, y, steps=60)
        lab.page.mouse.up()
    finally:
        (lab.folder / "dragged").touch()
    assert lab.value("len(steps)") == 2
    assert lab.value("ws.network['Alarm'].cpt.flat[0]") == 0.35
    lab.run("ws.undo()")
    assert lab.value("ws.network['Alarm'].cpt.flat[0]") == 0.95


def test_a_hundred_rapid_clicks_and_edits_leave_every_view_in_step(lab):
    widgets, rng, mouse = lab.show(TWO_VIEWS), random.Random(0), lab.page.mouse
    ui, second, bars = (widgets.nth(at) for at in range(3))
    expect(bars.locator(".bnw-bar")).to_have_count(10)
    buttons = {
        (node, state): canvas.centre(bars.get_by_role("button", name=f"{node} = {state}"))
        for node in ("Burglary", "Earthquake")
        for state in ("yes", "no")
    } | {
        ("Alarm", state): canvas.centre(canvas.state(view, "Alarm", state))
        for view, state in [(ui, "yes"), (second, "no")]
    }
    cells = [grid.centre(grid.cell(ui, row, 0)) for row in range(4)]
    evidence, column = {}, [0.95, 0.94, 0.29, 0.001]
    for _ in range(100):
        if rng.random() < 0.7:
            node, state = rng.choice(list(buttons))
            mouse.click(*buttons[node, state])
            if evidence.pop(node, None) != state:
                evidence[node] = state
        else:
            row = rng.randrange(4)
            column[row] = rng.randint(1, 9) / 10
            mouse.click(*cells[row])
            lab.page.keyboard.type(f"{column[row]}\n")
    assert lab.value("ws.evidence") == evidence
    assert lab.value("ws.network['Alarm'].cpt[..., 0].ravel().tolist()") == column
    assert [float(grid.row_texts(ui, row)[0]) for row in range(4)] == column
    percents = lab.value(PERCENTS)
    expect(ui.locator(".bnw-state-value")).to_have_text(percents)
    expect(second.locator(".bnw-state-value")).to_have_text(percents)
    expect(bars.locator(".bnw-bar-value")).to_have_text(percents)


def test_a_random_walk_raises_nothing_in_python_or_the_console(lab):
    ui = lab.show("ws = bn.Workspace(bn.examples.asia()); bn.explore(ws, height=700)")
    rng, page = random.Random(1), lab.page
    lab.run("changes = []; ws.observe(changes.append, ['network', 'evidence'])")

    def spot(selector):
        """A point on one of the matches that can be hit, or else on the stage."""
        points = ui.locator(selector).evaluate_all(
            """elements => elements.flatMap(element => {
                const {x, y, width, height} = element.getBoundingClientRect();
                const at = [x + width / 2, y + height / 2];
                return element.contains(document.elementFromPoint(...at)) ? [at] : [];
            })"""
        )
        return points[int(rng.random() * len(points))] if points else anywhere()

    def anywhere():
        return canvas.point(ui, rng.uniform(20, 600), rng.uniform(20, 600))

    def press():
        if not ui.evaluate("root => root.contains(document.activeElement)"):
            canvas.stage(ui).focus()  # Otherwise the keys would be the notebook's.
        page.keyboard.press(rng.choice(KEYS))

    def choose():
        menus = ui.locator(".bnw-side select:visible:enabled")
        menus.evaluate_all(
            """(menus, [a, b]) => {
                const menu = menus[Math.floor(a * menus.length)];
                if (!menu) return;
                menu.selectedIndex = Math.floor(b * menu.length);
                menu.dispatchEvent(new Event("change", {bubbles: true}));
            }""",
            [rng.random(), rng.random()],
        )

    gestures = [
        *[press] * 4,
        choose,
        *[lambda: page.mouse.click(*spot(".bnw-side :is(button, input[type=text])"))] * 3,
        lambda: page.mouse.click(*spot(".bnw-side [role=tab]")),
        lambda: page.mouse.click(*spot(".bnw-state")),
        lambda: page.mouse.click(*spot(".bnw-card-head, .bnw-arc-line")),
        lambda: page.mouse.click(*spot("[role=gridcell], [role=menuitem]")),
        lambda: page.mouse.dblclick(*rng.choice([anywhere(), spot(".bnw-card-head")])),
        lambda: canvas.drag(page, spot(".bnw-handle"), spot(".bnw-card")),
        lambda: canvas.drag(page, spot(".bnw-card-head, .bnw-grid-bar i"), anywhere()),
    ]
    for _ in range(200):
        rng.choice(gestures)()
    page.keyboard.press("Escape")
    assert lab.value("len(changes)") > 10
    names = ui.locator(".bnw-card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert sorted(names) == sorted(lab.value("ws.network.nodes"))
    expect(ui.locator(".bnw-arc")).to_have_count(lab.value("len(ws.network.edges)"))
