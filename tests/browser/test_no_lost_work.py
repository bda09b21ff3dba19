import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.workspace.drafts import MOST_DRAFTS
from tests.browser import canvas, grid
from tests.browser.hands import pick

CELL = "ui = bn.explore(); ui"
STORED = """() => new Promise(resolve => {
    const opening = indexedDB.open("bnwidgets");
    opening.onsuccess = () => {
        const all = opening.result.transaction("drafts").objectStore("drafts").getAll();
        all.onsuccess = () => resolve(all.result.map(draft => draft.text));
        opening.result.close();
    };
})"""
AS_FIRST_RELEASE = """drafts => new Promise(resolve => {
    const opening = indexedDB.open("bnwidgets", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("drafts", {keyPath: "id"});
        store.createIndex("time", "time");
        for (const draft of drafts) store.put(draft);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture
def own_lab(open_lab):
    """A page with a kernel of its own, whose storage no other test has opened."""
    lab = open_lab()
    yield lab
    lab.page.context.close()
    assert not lab.errors


def wait_until_stored(lab, text):
    deadline = time.monotonic() + 30
    while not any(text in draft for draft in lab.page.evaluate(STORED)):
        assert time.monotonic() < deadline, f"no draft holds {text}"


def test_a_drawn_network_survives_a_rerun_a_restart_and_a_reload(own_lab):
    lab = own_lab
    ui = lab.show(CELL)
    canvas.add_node(ui, "Rain", 150, 110)
    grid.type_table(ui, "Rain", [["0.123"]])
    canvas.add_node(ui, "Wet", 150, 300)
    canvas.draw_arc(ui, "Rain", "Wet")
    expect(ui).to_contain_text("Unsaved edits")
    wait_until_stored(lab, '"parents": ["Rain"]')

    def restart():
        lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.wait_for_kernel()

    def reload():
        lab.command("docmanager:save")
        lab.page.reload()
        lab.wait_for_kernel()

    for mishap in (lambda: None, restart, reload):
        mishap()
        ui = lab.rerun()
        expect(ui).to_contain_text("Rain and Wet (2 nodes)")
        ui.get_by_role("button", name="Restore").click()
        expect(canvas.state(ui, "Rain", "yes")).to_contain_text("12.3%")
        assert lab.value("ui.network.edges") == [["Rain", "Wet"]]

    ui = lab.rerun()
    ui.get_by_role("button", name="Discard").click()
    expect(ui.get_by_role("button", name="Undo discard")).to_be_focused()
    assert lab.page.evaluate(STORED) == []
    lab.page.keyboard.press("Enter")
    expect(ui.get_by_role("button", name="Restore")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("12.3%")


def test_an_edit_just_before_a_rerun_is_kept(lab):
    # A large network's draft waits over a second for further edits.
    cell = "ui = bn.explore(bn.Network(wide)); ui"
    lab.run("wide = [bn.Node(n, [0, 1], range(n) if n == 14 else []) for n in range(15)]")
    lab.show(cell)
    lab.run("ui.network = ui.network.renamed('0', 'Late')")
    ui = lab.rerun()
    ui.get_by_role("button", name="Restore").click()
    lab.settle()
    expect(ui).to_contain_text("Restored the draft")
    assert lab.value("ui.network.nodes[0]") == "Late"


def test_only_this_cell_is_offered_its_work_and_other_notebooks_list_it(own_lab):
    lab = own_lab
    both = lab.show(*["bn.explore(height=200)"] * 2)
    expect(both).to_have_count(2)
    canvas.add_node(both.nth(1), "Rain", 100, 40)
    wait_until_stored(lab, "Rain")
    both = lab.rerun()
    expect(both.nth(1).get_by_role("button", name="Restore")).to_be_visible()
    lab.settle()
    expect(both.nth(0).get_by_role("button", name="Restore")).to_have_count(0)

    other = lab.beside()
    ui = other.show("bn.explore(height=200)")
    ui.get_by_role("button", name="Open", exact=True).click()
    other.settle()
    expect(ui.get_by_role("button", name="Restore")).to_have_count(0)
    ui.get_by_role("button", name="Recent drafts").click()
    expect(ui.get_by_role("group", name="Drafts")).to_contain_text(f"Rain (1 node) {lab.name}")


def test_on_a_laptop_the_offer_the_list_and_the_status_line_are_in_view(lab):
    lab.width(1366, 650)
    cell = "print('\\n' * 6)\nui = bn.explore(bn.examples.asia()); ui"
    lab.show(cell)
    lab.run("ui.network = ui.network.renamed('asia', 'trip')")
    wait_until_stored(lab, "trip")
    ui = lab.rerun()
    restore = ui.get_by_role("button", name="Restore")
    expect(restore).to_be_in_viewport(ratio=1)
    ui.get_by_role("button", name="All drafts").click()
    expect(ui.get_by_text("Drafts kept in this browser")).to_be_in_viewport(ratio=1)
    restore.click()
    expect(ui.get_by_text("Restored the draft")).to_be_in_viewport(ratio=0.8)


def test_the_first_releases_drafts_open_and_only_the_latest_are_kept(own_lab):
    lab = own_lab
    draft = json.loads((Path(__file__).parents[1] / "workspace/version1-draft.json").read_text())
    older = [draft | {"id": str(n), "time": n, "origins": []} for n in range(MOST_DRAFTS)]
    lab.page.evaluate(AS_FIRST_RELEASE, [draft, *older])
    ui = lab.show("bn.explore(bn.examples.burglary())")
    ui.get_by_role("button", name="Restore").click()
    expect(canvas.state(ui, "Burglary", "yes")).to_contain_text("30.0%")
    wait_until_stored(lab, '"version": 2')
    assert len(lab.page.evaluate(STORED)) == MOST_DRAFTS


def test_ctrl_s_commits_the_text_under_the_caret_and_saves(lab):
    bn.examples.burglary().save(path := lab.folder / "caret.bn.json")
    ui, keys = lab.show("bn.explore('caret.bn.json')"), lab.page.keyboard

    def save_after_typing(text):
        keys.type(text)
        keys.press("ControlOrMeta+s")
        lab.settle()
        expect(ui.get_by_text("Saved caret.bn.json.")).to_be_visible()
        expect(ui.get_by_text("Unsaved edits")).to_have_count(0)
        return bn.load(path)

    canvas.header(ui, "Burglary").click()
    grid.wait_for_table(ui, "Burglary")
    grid.cell(ui, 0, 0).click()
    assert save_after_typing("0.25")["Burglary"].cpt[0] == 0.25
    canvas.header(ui, "Alarm").dblclick()
    assert "Siren" in save_after_typing("Siren")
    keys.press("s")
    ui.get_by_label("Note", exact=True).click()
    keys.press("ControlOrMeta+a")
    assert save_after_typing("Loud")["Siren"].note == "Loud"
    assert save_after_typing("er")["Siren"].note == "Louder"


def test_draft_rows_and_a_typed_joint_are_marked_and_come_back(lab):
    ui = lab.show("bn.explore(bn.examples.dentist())")
    canvas.header(ui, "Catch").click()
    grid.type_table(ui, "Catch", [["7"]])
    canvas.header(ui, "Cavity").click()
    expect(canvas.card(ui, "Catch")).to_contain_text("! draft")
    ui.get_by_role("tab", name="Query").click()
    ui.get_by_role("tab", name="Joint").click()
    ui.get_by_role("button", name="Typed in").click()
    ui.get_by_label("Variable", exact=True).fill("Rain")
    lab.page.keyboard.press("Enter")
    wait_until_stored(lab, "Rain")
    ui = lab.rerun()
    ui.get_by_role("button", name="Restore").click()
    ui.get_by_role("button", name="1 draft row").click()
    expect(grid.cell(ui, 0, 0)).to_have_text("7")
    ui.get_by_role("tab", name="Query").click()
    ui.get_by_role("tab", name="Joint").click()
    expect(ui.get_by_role("button", name="Sum out Rain")).to_be_visible()


def test_upload_save_download_and_copy(lab, tmp_path):
    # Past the 10 MB that one message to a kernel may hold.
    asia = bn.examples.asia()
    asia.save(tmp_path / "big.bn.json")
    with (tmp_path / "big.bn.json").open("a") as file:
        file.write(" " * 11_000_000)
    ui = lab.show(CELL)
    ui.get_by_role("button", name="Open", exact=True).click()
    ui.get_by_label("Upload a model file").set_input_files(tmp_path / "big.bn.json")
    canvas.state(ui, "xray", "yes").click()
    lab.page.keyboard.press("ControlOrMeta+s")
    expect(ui.get_by_label("Save in the notebook's folder as")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(ui).to_contain_text("Saved big.bn.json.")
    assert bn.explore(lab.folder / "big.bn.json").evidence == {"xray": "yes"}
    ui.get_by_role("button", name="Download").click()
    with lab.page.expect_download() as download:
        pick(ui.get_by_label("For another program"), "genie")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert bn.load(tmp_path / "big.xdsl").edges == asia.edges
    ui.get_by_role("button", name="Download").click()
    ui.get_by_role("button", name="Copy as Python").click()
    lab.settle()
    names = {}
    exec(grid.clipboard(ui), names)
    assert asia in names.values()
