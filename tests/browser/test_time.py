"""Networks over time, drawn and questioned with the mouse and keys."""

from playwright.sync_api import expect

from tests.browser import canvas, grid


def lag_label(ui, parent, child):
    return canvas.arc(ui, parent, child).locator(".bnw-arc-lag")


def fill(ui, *numbers):
    """Type down the first column."""
    ui.get_by_role("gridcell").first.click(position={"x": 10, "y": 8})
    ui.page.keyboard.type("".join(f"{number}\n" for number in numbers))


def test_the_umbrella_world_is_drawn_from_an_empty_canvas(lab):
    ui = lab.show("ui = bn.explore(); ui")
    expect(ui.get_by_role("button", name="More examples")).to_be_visible()
    canvas.add_node(ui, "Rain", 150, 60)
    canvas.add_node(ui, "Umbrella", 150, 220)
    canvas.draw_arc(ui, "Rain", "Umbrella")
    grid.wait_for_table(ui, "Umbrella")
    fill(ui, 0.9, 0.2)
    canvas.drag_arc(ui, "Rain", "Rain")
    expect(lag_label(ui, "Rain (t-1)", "Rain")).to_have_text("t\N{MINUS SIGN}1")
    grid.wait_for_table(ui, "Rain")
    fill(ui, 0.7, 0.3)
    ui.get_by_role("button", name="First step ?").click()
    expect(ui.get_by_role("gridcell")).to_have_count(2)
    fill(ui, 0.5)
    canvas.state(ui, "Umbrella", "yes").click()
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("81.8%")
    ui.get_by_role("button", name="Next step").click()
    canvas.state(ui, "Umbrella", "yes").click()
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("88.3%")
    expect(ui.locator("[data-unfilled].bnw-card, [data-resting]")).to_have_count(0)

    ui.get_by_role("button", name="Unroll").click()
    expect(canvas.state(ui, "Rain at step 1", "yes")).to_contain_text("88.3%")
    canvas.state(ui, "Umbrella at step 2", "no").click()
    expect(canvas.state(ui, "Rain at step 2", "yes")).to_contain_text("19.1%")
    lab.page.keyboard.press("Control+z")
    expect(canvas.state(ui, "Rain at step 2", "yes")).to_contain_text("65.3%")
    lab.page.keyboard.press("v")
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("65.3%")
    expect(canvas.stage(ui)).to_be_focused()


def test_arcs_and_nodes_are_placed_in_time(lab):
    ui, keys = lab.show("ui = bn.explore(bn.examples.sprinkler()); ui"), lab.page.keyboard
    canvas.drag_arc(ui, "WetGrass", "Sprinkler")
    ui.get_by_role("button", name="From the step before").click()
    lag_label(ui, "WetGrass (t-1)", "Sprinkler").click()
    keys.press("y")
    expect(canvas.arc(ui, "WetGrass (t-2)", "Sprinkler")).to_be_focused()
    keys.press("Delete")
    expect(ui.get_by_role("button", name="Unroll")).to_be_hidden()

    canvas.click_arc(ui, "Cloudy", "Rain")
    ui.get_by_role("button", name="From the step before").click()
    expect(canvas.arc(ui, "Cloudy (t-1)", "Rain")).to_be_focused()
    keys.press("Shift+Y")
    expect(canvas.arc(ui, "Cloudy", "Rain")).to_be_focused()
    assert lab.value("ui.network['Rain'].cpt[:, 0].tolist()") == [0.8, 0.2]

    canvas.header(ui, "Rain").click()
    keys.press("a")
    keys.press("Enter")
    expect(lag_label(ui, "Rain (t-1)", "Rain")).to_be_visible()
    canvas.drag_arc(ui, "Sprinkler", "WetGrass")
    expect(ui.get_by_role("button", name="From the step before")).to_be_visible()
    keys.press("y")
    expect(lag_label(ui, "Sprinkler (t-1)", "WetGrass")).to_be_visible()
    canvas.header(ui, "Cloudy").click()
    keys.press("h")
    expect(canvas.card(ui, "Cloudy").locator(".bnw-card-static")).to_be_attached()
    canvas.header(ui, "Rain").click()
    keys.press("f")
    expect(canvas.card(ui, "Sprinkler")).to_be_hidden()
    expect(lag_label(ui, "Rain (t-1)", "Rain")).to_be_visible()


def test_a_folded_group_keeps_the_lag_of_its_arcs(lab):
    ui = lab.show(
        "net = bn.examples.umbrella_days().with_edge(bn.earlier('Umbrella'), 'Rain')\n"
        "net = net.with_node(net['Umbrella'].replace(group='Seen')); bn.explore(net)"
    )
    canvas.header(ui, "Umbrella").click()
    lab.page.keyboard.press("o")
    expect(ui.get_by_label("1 arc Seen → Rain")).to_have_text("t\N{MINUS SIGN}1")
    expect(lag_label(ui, "Rain (t-1)", "Rain")).to_be_visible()


def test_taps_draw_a_loop_and_lengthen_it(touch_lab):
    ui = touch_lab.show("bn.explore(bn.examples.dentist())")
    canvas.header(ui, "Cavity").tap()
    ui.get_by_role("button", name="Actions").tap()
    ui.get_by_role("menuitem", name="Draw arc").tap()
    canvas.header(ui, "Cavity").tap()
    lag_label(ui, "Cavity (t-1)", "Cavity").tap()
    ui.get_by_role("button", name="Longer lag").tap()
    expect(lag_label(ui, "Cavity (t-2)", "Cavity")).to_be_visible()


def test_drawing_an_arc_the_other_way_offers_to_reverse_it(lab):
    ui = lab.show("ui = bn.explore(bn.examples.sprinkler()); ui")
    canvas.drag_arc(ui, "Rain", "Cloudy")
    ui.get_by_role("button", name="Reverse the arc instead").click()
    expect(canvas.arc(ui, "Rain", "Cloudy")).to_be_attached()
    assert lab.value("ui.network['Rain'].parents == ()")
