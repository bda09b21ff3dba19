import secrets
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.canvas import card
from tests.browser.hands import double_click, pick
from tests.browser.lab import free_port, serving
from tests.browser.test_access import AXE, SERIOUS, tab_to

HEADLESS = "".join(f"{age % 50 + 20};{'ja' if age % 3 else 'nein'}\n" for age in range(150))
SLOW_SEARCH = """
import itertools, time, bnwidgets.panels.structure.view as page
def endless(nodes, codes, constraints, progress, weights):
    page.with_learned_arcs = search
    for step in itertools.count(1):
        time.sleep(0.02)
        progress(step)
search, page.with_learned_arcs = page.with_learned_arcs, endless
"""
# ipywidgets looks for a model every 100 ms, and on a busy computer its next look can come too late.
LATE_POLLS = """
const set = setTimeout;
window.setTimeout = (action, ms, ...rest) => set(action, ms === 100 ? 4000 : ms, ...rest);
"""


def upload(ui, text):
    with ui.page.expect_file_chooser() as chooser:
        ui.get_by_label("Upload data").click()
    chooser.value.set_files({"name": "cases.csv", "mimeType": "text/csv", "buffer": text.encode()})


def retype(field, text):
    field.click()
    field.page.keyboard.press("Control+a")
    field.page.keyboard.type(f"{text}\n")


def test_an_unreadable_file_becomes_a_network_by_mouse(lab):
    lab.width(1366, 650)
    ui = lab.show("ui = bn.explore(); ui")
    ui.get_by_role("tab", name="Data").click()
    upload(ui, HEADLESS)
    expect(ui.get_by_role("alert").filter(has_text="looks like data")).to_be_in_viewport()
    ui.get_by_role("button", name="It has no header").click()
    expect(ui.get_by_role("table", name="First rows")).to_contain_text("20nein")
    retype(ui.get_by_label("Missing marks"), "20")
    expect(ui.get_by_role("table", name="First rows")).to_contain_text("missingnein")
    double_click(lab, ui.get_by_role("button", name="Create nodes"))
    cuts = ui.get_by_label("Cut points of Column 1")
    retype(cuts, "50, 30")
    column = ui.get_by_role("group", name="Column Column 1")
    expect(column.get_by_role("alert")).to_be_in_viewport()
    retype(cuts, "30, 50")
    expect(card(ui, "Column 1")).to_contain_text("(30, 50]")
    ui.get_by_role("button", name="Undo").click()
    expect(cuts).not_to_have_value("30, 50")
    ui.get_by_role("button", name="Undo").click()
    expect(ui.locator(".bnw-card")).to_have_count(0)


def test_columns_and_values_are_matched_by_keyboard_and_follow_a_rename(lab):
    ui = lab.show(
        "import pandas as pd\n"
        "rows = pd.DataFrame({'Regen': ['ja', 'no', 'no', 'no']})\n"
        "ui = bn.explore(bn.Network([bn.Node('Rain', ['yes', 'no'])]), data=rows); ui"
    )
    keys = lab.page.keyboard
    ui.get_by_role("tab", name="Read").focus()
    tab_to(lab, ui.get_by_label("Column of Rain"))
    keys.type("reg\n", delay=20)
    lab.settle()
    tab_to(lab, ui.get_by_label("State for ja in Regen"))
    keys.type("yes\n", delay=20)
    expect(ui).not_to_contain_text("needs a choice")
    expect(ui.get_by_label("State for ja in Regen")).to_be_focused()
    lab.run("ui.network = ui.network.with_states('Rain', {'yes': 'wet'})")
    expect(ui.get_by_label("State for ja in Regen")).to_have_value("wet")
    ui.get_by_role("tab", name="Read").press("ArrowRight")
    lab.settle()
    tab_to(lab, ui.get_by_role("button", name="Apply"))
    keys.press("Enter")
    expect(card(ui, "Rain")).to_contain_text("25.0%")


def test_a_column_of_a_wide_table_is_found_in_view_with_the_focus(lab):
    lab.width(1366, 650)
    ui = lab.show(
        "import pandas as pd\n"
        "bn.explore(data=pd.DataFrame({f'c{at}': list('abba') for at in range(2000)}))"
    )
    pick(ui.get_by_label("Find a column"), "c1517")
    expect(ui.get_by_role("button", name="c1517")).to_be_focused()
    expect(ui.get_by_role("table", name="Values of c1517")).to_be_in_viewport(ratio=1)


def test_a_search_shows_its_progress_and_can_be_stopped(lab):
    lab.width(1366, 650)
    lab.run(SLOW_SEARCH)
    ui = lab.show("ui = bn.explore(data=bn.examples.sprinkler().sample(2000, seed=0)); ui")
    ui.get_by_role("tab", name="Learn arcs").click()
    ui.get_by_role("button", name="Learn arcs and tables").click()
    expect(ui.get_by_text("Searching for arcs: step")).to_be_in_viewport()
    ui.get_by_role("button", name="Stop").click()
    expect(ui).to_contain_text("Stopped. The network is as it was")
    double_click(lab, ui.get_by_role("button", name="Learn arcs and tables"))
    expect(ui).to_contain_text("Learned 4 arcs")
    ui.get_by_role("button", name="Undo").click()
    expect(ui.locator(".bnw-card")).to_have_count(0)


def test_naive_bayes_alone_reads_its_table_and_takes_a_number(lab):
    panel = lab.show("ui = bn.NaiveBayesPanel(); ui")
    upload(panel, HEADLESS)
    panel.get_by_role("button", name="Change how it is read").click()
    pick(panel.get_by_label("Header row"), "none")
    retype(panel.get_by_label("Cut points of Column 1"), "40")
    panel.get_by_role("tab", name="Naive Bayes").click()
    retype(panel.get_by_label("Column 1 as a number"), "52")
    expect(panel.get_by_label("Value of Column 1")).to_have_value("> 40")
    retype(panel.get_by_label("Column 1 as a number"), "old")
    expect(panel.get_by_role("table", name="Worksheet").get_by_role("alert")).to_contain_text("old")


def test_a_served_page_learns_from_an_upload(browser, tmp_path, monkeypatch):
    port, token = free_port(), secrets.token_hex(16)
    monkeypatch.setenv("JUPYTER_TOKEN", token)
    command = [sys.executable, "-m", "bnwidgets", "serve", "--no-browser", f"--port={port}"]
    address = f"http://127.0.0.1:{port}"
    with serving(command, tmp_path, f"{address}/login"), browser.new_page() as page:
        page.add_init_script(LATE_POLLS)
        page.goto(f"{address}/?token={token}", wait_until="commit")
        ui = page.locator(".bnw")
        ui.get_by_role("tab", name="Data").click(timeout=90_000)
        upload(ui, "Fault,Alarm,Freq\nyes,on,10\nyes,off,3\nno,on,7\nno,off,100\n")
        pick(ui.get_by_label("Use of Freq"), "weight")
        ui.get_by_role("tab", name="Learn arcs").click()
        ui.get_by_role("button", name="Learn arcs and tables").click()
        expect(card(ui, "Fault")).to_contain_text("10.8%")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_no_serious_violation_with_a_table_loaded(lab, theme):
    if not AXE.exists():
        pytest.skip("Run `npm ci` in frontend.")
    lab.theme(theme)
    lab.page.evaluate(f"() => {{ let define; {AXE.read_text()} }}")
    ui = lab.show("bn.explore(bn.Network([bn.Node('Column 2', ['ja', 'no'])]))")
    ui.get_by_role("tab", name="Data").click()
    upload(ui, HEADLESS)
    found = []
    for role, name in [
        ("button", "It has no header"),
        ("button", "Add a node for Column 1"),
        ("button", "Treat it as missing"),
        *(("tab", page) for page in ("Learn tables", "Learn arcs", "Naive Bayes", "Read")),
    ]:
        ui.get_by_role(role, name=name).wait_for()
        found += ui.evaluate(SERIOUS)
        ui.get_by_role(role, name=name).click()
        lab.settle()
    assert not found


def test_an_empty_canvas_leads_to_a_data_file_where_there_is_a_page_for_it(lab):
    ui = lab.show("bn.explore()")
    ui.get_by_role("button", name="Or from a data file").click()
    expect(ui.get_by_text("Upload data")).to_be_visible()
    ui = lab.show("bn.explore(tabs=['table'])").last
    expect(ui).to_contain_text("Double-click anywhere")
    expect(ui.get_by_role("button", name="Or from a data file")).to_have_count(0)
