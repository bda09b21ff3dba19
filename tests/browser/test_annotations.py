"""Colours, groups, roles, state titles, text boxes and the description, by mouse and keys."""

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser.canvas import card, centre, drag, header, point, stage, state
from tests.browser.hands import act
from tests.browser.test_access import AXE, SERIOUS
from tests.drawing.test_texts_and_groups import ANNOTATED

BURGLARY = "ui = bn.explore(bn.examples.burglary()); ui"
WITH_TEXT = "ui = bn.Canvas(bn.examples.burglary().described(texts=['Calls'])); ui"


def texts(lab):
    return lab.value("[vars(box) for box in ui.network.texts]")


def text_box(ui, words):
    return stage(ui).get_by_role("note").filter(has_text=words)


def fill_in(keys, *entries):
    for entry in entries:
        keys.type(entry)
        keys.press("Tab")


def test_the_form_edits_every_detail_of_a_node_and_undo_takes_one_back(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    header(ui, "Alarm").click()
    keys.press("p")
    form = ui.get_by_role("dialog", name="Details of Alarm")
    form.get_by_role("radio", name="Green").check()
    form.get_by_label("Group", exact=True).fill("House / Hall")
    form.get_by_role("radio", name="Test").check()
    form.get_by_label("Cost").fill("cheap")
    keys.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("not a plain number")
    form.get_by_label("Cost").fill("12,5")
    form.get_by_role("radio", name="Target").check()
    form.get_by_role("checkbox", name="yes").check()
    form.get_by_label("Tags").fill("loud, wired")
    form.get_by_text("State titles").click()
    form.get_by_label("Title of yes").click()
    fill_in(keys, "<b>Ringing", "Silent")
    form.get_by_text("Properties").click()
    form.get_by_label("Property 1").click()
    fill_in(keys, "maker", "Acme", "year", "1988")
    keys.press("Escape")
    fields = "colour", "group", "role", "cost", "faults", "tags", "state_labels", "properties"
    assert lab.value(f"[getattr(ui.network['Alarm'], field) for field in {fields}]") == [
        *("#3fb06b", "House/Hall", "target", 12.5, ["yes"], ["loud", "wired"]),
        *(["<b>Ringing", "Silent"], {"maker": "Acme", "year": "1988"}),
    ]
    state(ui, "Alarm", "<b>Ringing").click()
    assert lab.value("ui.evidence") == {"Alarm": "yes"}
    expect(ui.get_by_role("columnheader", name="Silent")).to_be_visible()
    expect(card(ui, "Alarm").locator(".bnw-fault")).to_have_count(1)
    keys.press("Control+z")
    keys.press("Control+z")
    assert lab.value("ui.network['Alarm'].properties['year']") == ""


def test_a_group_is_framed_until_it_is_scattered_and_moves_by_its_name(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    header(ui, "JohnCalls").click()
    header(ui, "MaryCalls").click(modifiers=["Shift"])
    act(ui, "Details…")
    ui.get_by_role("dialog", name="Details of 2 nodes").get_by_label("Group", exact=True).click()
    keys.type("Calls\n")
    keys.press("Escape")
    name = ui.locator(".bnw-frame").get_by_text("Calls")
    heights = "[ui.workspace.positions[name][1] for name in ('JohnCalls', 'MaryCalls', 'Alarm')]"
    before = lab.value(heights)
    keys.press("Escape")
    x, y = centre(name)
    drag(lab.page, (x, y), (x, y + 10))
    john, mary, alarm = (now - then for now, then in zip(lab.value(heights), before, strict=True))
    assert john == mary > alarm == 0
    lab.run("ui.network = ui.network.with_node(ui.network['Burglary'].replace(group='Calls'))")
    expect(ui.locator(".bnw-frame")).to_have_count(0)
    expect(ui.locator(".bnw-card-group")).to_have_text(["Calls"] * 3)


def test_a_text_box_is_added_edited_moved_resized_and_deleted_with_the_mouse(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    lab.page.mouse.click(*point(ui, 90, 200), button="right")
    ui.get_by_role("menuitem", name="Add text box").click()
    keys.type("<i>Two\nlines")
    lab.page.mouse.click(*point(ui, 10, 10))
    box = text_box(ui, "<i>Two")
    box.dblclick()
    keys.type("!")
    keys.press("Escape")
    (written,) = texts(lab)
    assert written["text"] == "<i>Two\nlines!"
    x, y = centre(box)
    drag(lab.page, (x, y), (x - 20, y))
    lab.settle()
    x, y = centre(box.locator(".bnw-text-grip"))
    drag(lab.page, (x, y), (x + 60, y + 40))
    (moved,) = texts(lab)
    assert moved["position"] != written["position"] and moved["size"][0] > 100
    box.click()
    act(ui, "Delete")
    assert texts(lab) == []
    ui.get_by_role("button", name="Undo").click()
    assert texts(lab) == [moved]


def test_text_boxes_work_by_keyboard_and_count_in_fit(lab):
    ui, keys = lab.show(WITH_TEXT), lab.page.keyboard
    stage(ui).focus()
    keys.press("Shift+B")
    expect(text_box(ui, "Calls")).to_be_focused()
    for key in ["Alt+Shift+ArrowRight", *["Shift+ArrowDown"] * 3, "Control+c", "Control+v"]:
        keys.press(key)
    first, copy = texts(lab)
    assert first["size"] == copy["size"] is not None and first["position"] != copy["position"]
    keys.press("F2")
    keys.type(" again")
    keys.press("Escape")
    keys.press("0")
    assert [box["text"] for box in texts(lab)] == ["Calls", "Calls again"]
    box, room = text_box(ui, "again").bounding_box(), stage(ui).bounding_box()
    assert box["y"] + box["height"] < room["y"] + room["height"]
    keys.press("b")
    keys.type("New")
    keys.press("Escape")
    expect(text_box(ui, "New")).to_be_focused()
    keys.press("Control+a")
    keys.press("Delete")
    assert lab.value("[len(ui.network), len(ui.network.texts)]") == [0, 0]


def test_the_title_and_description_show_above_the_canvas_once_written(lab):
    ui, keys = lab.show(BURGLARY), lab.page.keyboard
    line = ui.locator(".bnw-about")
    expect(line).to_be_hidden()
    stage(ui).press("i")
    fill_in(keys, "Pearl's <alarm>", "From 1988.")
    keys.press("Escape")
    expect(line).to_have_text("Pearl's <alarm> From 1988.")
    line.click()
    expect(ui.get_by_role("textbox", name="Description")).to_have_value("From 1988.")


def test_an_offline_page_shows_what_the_author_drew(offline):
    rain = bn.Node("Rain", ["y", "n"], state_labels=["Wet", "Dry"], group="Sky", role="target")
    net = bn.Network([rain], title="Weather", note="First.\nSecond.", texts=["</script> Words"])
    ui = offline(net)
    expect(text_box(ui, "</script> Words")).to_be_in_viewport(ratio=1)
    assert text_box(ui, "Words").evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    expect(ui.locator(".bnw-frame")).to_have_text("Sky")
    state(ui, "Rain", "Wet").click()
    expect(state(ui, "Rain", "Wet")).to_contain_text("100%")
    ui.get_by_role("tab", name="Table").click()
    expect(ui.get_by_role("columnheader", name="Dry")).to_be_visible()
    ui.locator(".bnw-about").click()
    expect(ui.get_by_role("dialog", name="Weather")).to_contain_text("Second.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_title_is_legible_on_any_colour(offline, scheme):
    colours = [f"#{r}{g}{b}" for r in "0f" for g in "0f" for b in "0f"]
    net = bn.Network(bn.Node(colour, ["y", "n"], colour=colour) for colour in colours)
    ui = offline(net)
    ui.evaluate("(root, scheme) => root.style.colorScheme = scheme", scheme)
    ratios = ui.locator(".bnw-card-head").evaluate_all("""heads => heads.map(head => {
        const pen = document.createElement("canvas").getContext("2d");
        const { color, backgroundColor } = getComputedStyle(head);
        const [a, b] = [color, backgroundColor].map(colour => {
            pen.fillStyle = colour;
            pen.fillRect(0, 0, 1, 1);
            const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
                .map(v => v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        });
        return Math.max(a / b, b / a);
    })""")
    assert len(ratios) == 8 and min(ratios) >= 4.5


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core")
def test_the_marks_and_forms_have_no_serious_faults_of_access(lab):
    ui = lab.show(f"{ANNOTATED.to_python()}\nui = bn.Canvas(net); ui")
    lab.page.add_script_tag(path=AXE)
    header(ui, "B").click()
    for key in "pi":
        lab.page.keyboard.press(key)
        ui.get_by_text("Properties").click()
        assert ui.evaluate(SERIOUS) == []
        lab.page.keyboard.press("Escape")
