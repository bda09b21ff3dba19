"""A large network can be read and observed without zooming in, live and on a page."""

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser.canvas import card, centre, header, stage, state
from tests.browser.words import broken_words

CLINIC = """bn.Network([
    bn.Node("Flu", ["present", "absent"], cpt=[0.1, 0.9]),
    *(bn.Node(f"t{at}", ["abnormal", "normal"], ["Flu"], [[0.9, 0.1], [0.1, 0.9]], label=label)
      for at, label in enumerate(["Presence of antibodies to HBsAg in blood", "Fièvre", "Pain",
        "Presence of antibodies to HCV in blood", "UniformityOfCellShape", "Pain", "天气" * 12])),
    bn.Node("Age", ["young", "old"], bins=[40], cpt=[0.5, 0.5]),
])"""
OVERFLOWING = """heads => heads.filter(head => {
    const [room, text] = [head, head.firstChild].map(each => each.getBoundingClientRect());
    return text.height > room.height + 0.5 || text.width > room.width + 0.5;
}).map(head => head.textContent)"""
OVERLAPS = """cards => cards.map(card => card.getBoundingClientRect()).flatMap((a, at, all) =>
    all.slice(0, at).filter(b =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length"""


def zoom_out(ui):
    while stage(ui).get_attribute("data-detail") != "far":
        ui.get_by_role("button", name="Zoom out").click()
    return ui


@pytest.fixture(params=["live", "page"])
def ui(request):
    if request.param == "live":
        return request.getfixturevalue("lab").show(f"bn.Canvas({CLINIC})")
    return request.getfixturevalue("offline")(bn.Canvas(eval(CLINIC)))


def test_titles_are_whole_and_distinct_at_every_zoom(ui):
    heads = ui.locator(".bnw-card-head")
    assert len(set(heads.all_inner_texts())) == 9
    expect(header(ui, "t0")).to_have_text("Presence of antibodies to HBsAg in blood")
    for button in ["Zoom in"] * 3 + ["Zoom out"] * 10:
        ui.get_by_role("button", name=button).click()
        assert heads.evaluate_all(OVERFLOWING) == []
        assert ui.locator(".bnw-card").evaluate_all(OVERLAPS) == 0


def test_a_chip_shows_its_numbers_and_takes_a_finding(ui):
    normal = state(zoom_out(ui), "t2", "normal")
    card(ui, "t2").hover()
    expect(normal).to_contain_text("82.0%")
    assert normal.bounding_box()["height"] > 20
    header(ui, "t2").click()
    state(ui, "t2", "abnormal").click()
    moved = ui.get_by_role("group", name="Moved most")
    expect(moved).to_contain_text("Flu present: 10.0% → 50.0%")
    expect(card(ui, "Flu").locator(".bnw-card-change")).to_have_attribute("data-mark", "▲40")
    expect(normal).to_be_hidden()
    for key in ["Enter", "ArrowDown", "d"]:
        ui.page.keyboard.press(key)
    expect(card(ui, "t2")).to_have_attribute("data-forced", "")
    expect(stage(ui)).to_have_attribute("data-detail", "far")
    moved.get_by_role("button", name="Flu").click()
    expect(stage(ui)).to_have_attribute("data-detail", "near")
    expect(card(ui, "Flu")).to_be_focused()


def test_find_observes_one_finding_after_another_and_keeps_the_view(ui):
    keys, place = ui.page.keyboard, centre(card(zoom_out(ui), "Flu"))
    ui.get_by_label("Find a node").click()
    for typed, node, name in [
        ("hcv norm", "t3", "normal"),
        ("fievre=ab", "t1", "abnormal"),
        ("age 52", "Age", "old"),
    ]:
        keys.type(typed + "\n")
        pressed = card(ui, node).locator("[aria-pressed=true]")
        expect(pressed).to_have_attribute("aria-label", f"{node} = {name}, 100%")
    assert centre(card(ui, "Flu")) == place
    keys.press("Control+z")
    expect(card(ui, "Age")).not_to_have_attribute("data-finding", "observed")
    keys.type("flu pre")
    keys.press("Control+Enter")
    expect(card(ui, "Flu")).to_have_attribute("data-forced", "")
    keys.type("hcv normal")
    keys.press("Delete")
    expect(card(ui, "t3")).not_to_have_attribute("data-finding", "observed")
    keys.type("cellshape")
    ui.get_by_role("option", name="= abnormal").click()
    expect(card(ui, "t4")).to_have_attribute("data-finding", "observed")


def test_a_chip_is_observed_with_two_taps(touch_lab):
    ui = zoom_out(touch_lab.show(f"ui = bn.Canvas({CLINIC}); ui"))
    header(ui, "Flu").tap()
    state(ui, "Flu", "absent").tap()
    expect(ui.get_by_role("group", name="Moved most")).to_be_visible()
    assert touch_lab.value("dict(ui.evidence)") == {"Flu": "absent"}


def test_the_lines_below_a_fitted_network_touch_no_card(lab):
    nodes = "bn.Node(f'n{i}', range(9), [f'n{i - 1}'] * (i > 0)) for i in range(3)"
    ui = lab.show(f"bn.Canvas(bn.Network({nodes}))")
    lowest = max(b["y"] + b["height"] for b in (card(ui, f"n{i}").bounding_box() for i in range(3)))
    assert ui.locator(".bnw-legend").bounding_box()["y"] > lowest + 4


def test_the_list_of_changes_covers_no_badge(lab):
    ui = lab.show("bn.Canvas(bn.examples.sprinkler())")
    state(ui, "WetGrass", "yes").click()
    moved = ui.get_by_role("group", name="Moved most")
    expect(moved).to_be_visible()
    badge = card(ui, "WetGrass").get_by_text("observed").bounding_box()
    assert badge["y"] + badge["height"] <= moved.bounding_box()["y"]


def test_no_arrowhead_lies_under_a_grown_chip(ui):
    covered = """stage => [...stage.querySelectorAll(".bnw-arc-head")].filter(head => {
        const [x, y] = head.getAttribute("d").match(/-?[\\d.]+/g).map(Number);
        const tip = new DOMPoint(x, y).matrixTransform(head.getScreenCTM());
        return [...stage.querySelectorAll(".bnw-card")].some(card => {
            const {left, right, top, bottom} = card.getBoundingClientRect();
            return Math.min(tip.x - left, right - tip.x, tip.y - top, bottom - tip.y) > 1;
        });
    }).length"""
    zoom_out(ui).get_by_role("button", name="Zoom out").click()
    assert ui.locator(".bnw-card[style*=min-height]").count()
    assert stage(ui).evaluate(covered) == 0


WIDE = """bn.Network([
    bn.Node(at, ["y", "n"], [0] * (at > 0), position=(300 * (at % 13), 190 * (at // 13)),
        label="Presence of encephalopathy" if at % 13 in (0, 12) else ["Age", "Edema"][at % 2])
    for at in range(52)
])"""
OUTSIDE = """(parts, of) => parts.filter(part => {
    const [a, b] = [part, part.parentElement.closest(of)].map(each => each.getBoundingClientRect());
    return a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1;
}).length"""


def test_a_wide_network_opens_whole_in_even_type_and_many_tags_keep_to_their_chips(lab):
    ui = lab.show(f"ui = bn.explore({WIDE}); ui")
    expect(stage(ui)).to_have_attribute("data-detail", "far")
    assert ui.locator(".bnw-card").evaluate_all(OUTSIDE, ".bnw-stage") == 0
    sizes = ui.locator(".bnw-card-head").evaluate_all(
        "heads => heads.map(head => parseFloat(getComputedStyle(head.firstChild).fontSize))"
    )
    assert sizes.count(max(sizes)) >= len(sizes) * 2 // 3
    lab.run("ui.selection = '0'")
    ui.get_by_role("tab", name="Independence").click()
    tags = ui.locator(".bnw-card-tag:not(:empty)")
    expect(tags).to_have_count(52)
    assert tags.evaluate_all(OUTSIDE, ".bnw-card") == 0


@pytest.mark.parametrize("role", [None, "target"])
@pytest.mark.parametrize("cpt", [None, [0.5, 0.5]])
def test_a_chips_marks_break_no_name(offline, role, cpt):
    nodes = (bn.Node(f"x{at}", ["a", "b"], cpt=cpt, role=role) for at in range(200))
    ui = zoom_out(offline(bn.Canvas(bn.Network(nodes))))
    for _ in range(4):
        assert broken_words(ui.locator(".bnw-card-head")) == []
        ui.get_by_role("button", name="Zoom out").click()
