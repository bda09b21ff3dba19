"""Doing homework, in JupyterLab and with no kernel."""

from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid


def check(widget, text):
    widget.get_by_role("button", name="Check", exact=True).click()
    expect(widget.locator(".bnw-feedback")).to_contain_text(text)


def test_a_student_draws_fills_in_undoes_and_gets_the_work_back(lab):
    ui = lab.show(
        "rain = bn.graph('Rain -> Wet').with_cpt('Rain', [0.2, 0.8])\n"
        "rain = rain.with_cpt('Wet', [[0.9, 0.1], [0.3, 0.7]])\n"
        "bn.exercise('Rain wets the grass.', rain, check='tables')"
    )
    canvas.add_node(ui, "rain", 150, 120)
    check(ui, "no node for Wet")
    canvas.add_node(ui, "wet", 150, 320)
    check(ui, "rain tells nothing about wet")
    canvas.draw_arc(ui, "rain", "wet")
    for node, rows in {"rain": [[0.2]], "wet": [[0.9], [0.3]]}.items():
        canvas.header(ui, node).click()
        grid.type_table(ui, node, rows)
    check(ui, "Right.")
    ui.get_by_role("button", name="Undo", exact=True).click()
    expect(ui).to_contain_text("Before your last change")
    check(ui, "wet has 1 row still to fill in")
    with lab.timers_run_out():
        ui.get_by_role("button", name="Redo", exact=True).click()
    ui = lab.rerun()
    ui.get_by_role("button", name="Restore").click()
    canvas.card(ui, "wet").wait_for()
    check(ui, "Right.")


def test_a_number_and_a_choice_are_answered_by_keyboard(lab):
    widgets = lab.show("bn.exercise('P?', 0.25)", "bn.exercise('?', 'b', choices=['a', 'b'])")
    expect(widgets).to_have_count(2)
    widgets.first.get_by_label("Your answer").click()
    lab.page.keyboard.type("1/4\n")
    expect(widgets.first).to_contain_text("Right.")
    lab.page.keyboard.type("0")
    expect(widgets.first).to_contain_text("Before your last change")
    expect(widgets.first.get_by_label("Your answer")).to_have_value("1/40")
    widgets.last.get_by_role("radio", name="a").click()
    check(widgets.last, "Not yet.")
    widgets.last.get_by_role("radio", name="a").press("ArrowDown")
    check(widgets.last, "Right.")


def test_an_offline_page_shows_the_prompt_and_says_that_it_cannot_check(offline):
    page = offline(bn.exercise("Rain wets the grass.", "Rain -> Wet", "Rain; Wet"))
    expect(page).to_contain_text("Rain wets the grass.")
    expect(page).to_contain_text("cannot check an answer")
    expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(0)


def test_an_exercise_on_arcs_has_room_for_them_and_no_numbers(lab, offline):
    setting = ("Draw it.", "A -> B <- C", "A; B; C")
    for ui in (lab.show(f"bn.exercise{setting}"), offline(bn.exercise(*setting))):
        expect(ui.locator(".bnw-state-name:visible")).to_have_count(6)
        expect(ui.locator(".bnw-state-value:visible")).to_have_count(0)
        assert len({card.bounding_box()["y"] for card in ui.locator(".bnw-card").all()}) > 1
