"""New, the examples, the folder's files, and the offer to reopen the last one."""

import os
import re

import pytest

import bnwidgets as bn

BURGLARY = bn.examples.burglary()


def saved_homework(page):
    ui = page.run()
    ui.do("files.example", value="Burglary alarm")
    ui.type("Burglary", "yes", 0.3)
    ui.do("files.save_as", path="homework")
    return ui


def test_the_next_run_offers_the_file_that_the_cell_saved(page, folder):
    first = saved_homework(page)
    assert not page.run(cell="2", code="other").text("draft")
    again = page.run()
    assert "homework.bn.json" in again.text("draft")
    again.do("drafts.reopen", path=str(folder / "homework.bn.json"))
    assert again.workspace.network == first.workspace.network
    assert "homework.bn.json" in again.text("toolbar") and not again.text("draft")
    again.do("drafts.browse", records=page.records())
    assert "holds no drafts" in again.text("draft")


def test_no_file_is_offered_that_is_open_has_a_draft_or_is_gone(page, folder, monkeypatch):
    ui, file = saved_homework(page), folder / "homework.bn.json"
    assert not page.run(file).text("draft")
    with monkeypatch.context() as served:
        served.setenv("VOILA_REQUEST_URL", "page")
        assert not page.run().text("draft")
    ui.type("Burglary", "yes", 0.4)
    assert "Restore" in page.run().text("draft") and "Reopen" not in page.run().text("draft")
    ui.do("files.save")
    file.unlink()
    assert not page.run().text("draft")


def test_reopening_stays_inside_the_folder(page, folder):
    answer = page.run().screen.handle("drafts.reopen", {"path": "../homework.bn.json"})
    assert "outside the notebook's folder" in answer["error"]


@pytest.mark.parametrize(
    ("op", "args", "n_nodes"), [("new", {}, 0), ("example", {"value": "Umbrella days"}, 2)]
)
def test_starting_afresh_keeps_unsaved_work_and_is_undone(page, op, args, n_nodes):
    ui = page.run(BURGLARY)
    ui.type("Burglary", "yes", 0.3)
    edited = ui.workspace.network
    ui.do(f"files.{op}", **args)
    assert len(ui.workspace.network) == n_nodes
    assert "Undo goes back" in ui.text("status")
    assert [document.model for document in page.documents()] == [edited]
    ui.do("workspace.undo")
    assert ui.workspace.network == edited and "Unsaved" in ui.text("toolbar")


def test_open_lists_the_folders_models_with_the_latest_first(page, folder, monkeypatch):
    names = ["a.bif", "b & c.bn.json", "D.XDSL", "e.net.gz"]
    for age, name in enumerate(names):
        BURGLARY.save(folder / name)
        os.utime(folder / name, (1e9 - age, 1e9 - age))
    (folder / "package.json").write_text("{}")
    (folder / "folder.net").mkdir()
    ui = page.run()
    ui.do("files.ask", what="open")
    assert re.search("All 4 (.*) Open file", ui.text("toolbar"))[1] == " ".join(names)
    ui.do("files.open_listed", value="e.net.gz")
    assert ui.workspace.network.nodes == BURGLARY.nodes
    monkeypatch.setenv("VOILA_REQUEST_URL", "page")
    ui.do("files.ask", what="open")
    assert "a.bif" not in ui.text("toolbar")
