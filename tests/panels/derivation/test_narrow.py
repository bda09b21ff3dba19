from playwright.sync_api import expect

ABOVE_THE_EDGE = "step => step.getBoundingClientRect().bottom < innerHeight - 30"


def test_the_last_step_rises_into_view_while_the_widgets_foot_is_off_the_screen(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 720, "height": 650})
    try:
        ui = lab.show("ui = bn.explore(bn.examples.burglary(), tabs='Working'); ui")
        lab.run("ui.evidence = {'JohnCalls': 'yes'}")
        whole = ui.get_by_role("button", name="All", exact=True)
        whole.evaluate("button => button.scrollIntoView({block: 'center'})")
        whole.click()
        last = ui.locator(".bnw-steps > li").last
        expect(last).to_contain_text("Normalise")
        assert last.evaluate(ABOVE_THE_EDGE)
    finally:
        lab.page.set_viewport_size(size)
