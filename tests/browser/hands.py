"""Menus and buttons, used with the real mouse and keys at a person's pace."""

from tests.browser.canvas import centre

SLOW_KERNEL = """
import time
def slowed(screen, seconds):
    handle = screen.handle
    screen.handle = lambda *args: (time.sleep(seconds), handle(*args))[1]
"""


def pick(menu, text):
    """Click a menu, type, and press Enter."""
    menu.click()
    menu.page.keyboard.type(text, delay=20)
    menu.page.keyboard.press("Enter")


def act(widget, item):
    """Choose from the canvas's menu."""
    _choose(widget, "Actions", item)


def table_tool(widget, item):
    _choose(widget, "Table tools", item)


def _choose(widget, menu, item):
    """A menu lists what suits the screen as it opens, so wait for the last click's answer."""
    widget.page.locator(".bnw[data-waiting]").first.wait_for(state="detached")
    widget.get_by_role("button", name=menu, exact=True).click()
    widget.get_by_role("menuitem", name=item, exact=True).click()


def double_click(lab, button):
    """Two clicks in one place, with time for the redraw between them."""
    button.scroll_into_view_if_needed()
    mouse = lab.page.mouse
    mouse.move(*centre(button))
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        lab.settle()


def open_page(lab, explorer, tab, page):
    for tabs, name in [("Panels", tab), (f"{tab} pages", page)]:
        explorer.get_by_role("tablist", name=tabs).get_by_role("tab", name=name).click()
    lab.settle()


def explorer(lab, example, *tabs):
    ui = lab.show(f"ui = bn.explore(bn.examples.{example}(), height=700); ui")
    for tab in tabs:
        ui.get_by_role("tab", name=tab, exact=True).click()
    return ui, ui.locator(".bnw-panel")
