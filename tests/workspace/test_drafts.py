import json
from pathlib import Path

import pytest

import bnwidgets as bn
from bnwidgets import formats

BURGLARY = bn.examples.burglary()


@pytest.fixture
def car(folder):
    bn.Workspace(BURGLARY, {"JohnCalls": "yes"}, ["Burglary"]).save(folder / "car.bn.json")
    return folder / "car.bn.json"


def priors(page):
    return sorted(document.model["Burglary"].cpt[0] for document in page.documents())


def test_a_draft_holds_the_whole_document_and_its_file(page, car):
    ui = page.run(car)
    ui.type("Burglary", "yes", 0.3)
    ui.type("Earthquake", "yes", "many")
    ui.do("joint.edit", node="", cell=dict.fromkeys(BURGLARY.nodes, "yes"), text="2")
    ui.do("workspace.intervene", node="Alarm", state="no")
    again = page.run(car)
    assert "car.bn.json" in again.text("draft")
    again.restore()
    assert again.workspace.document == ui.workspace.document
    assert len(page.drafts) == 1
    again.do("files.save")
    assert formats.read(car) == ui.workspace.document
    assert not page.drafts


def test_a_restored_draft_saves_to_its_own_file_or_asks(page, car, folder):
    page.run(car).type("Burglary", "yes", 0.3)
    page.run(BURGLARY, cell="2", code="other").type("Burglary", "yes", 0.4)
    bn.examples.asia().save(asia := folder / "asia.bn.json")
    unbound, bound = page.records()
    ui = page.run(asia, cell="3")
    ui.restore(unbound["id"])
    ui.do("files.save")
    assert "No file yet" in ui.text("toolbar") and "Save in the" in ui.text("toolbar")
    ui.restore(bound["id"])
    ui.do("files.save")
    assert (bn.load(asia), bn.load(car)["Burglary"].cpt[0]) == (bn.examples.asia(), 0.3)


def test_a_draft_older_than_its_file_does_not_go_over_it_unasked(page, car):
    page.run(car).type("Burglary", "yes", 0.3)
    BURGLARY.with_cpt("Burglary", [0.9, 0.1]).save(car)
    ui = page.run(car)
    ui.restore()
    ui.do("files.save")
    assert "has changed since" in ui.text("toolbar")
    with pytest.raises(bn.FormatError, match="has changed"):
        ui.workspace.save(car)


def test_a_drafts_path_counts_only_inside_the_folder(page, car, tmp_path_factory):
    page.run(car).type("Burglary", "yes", 0.3)
    outside = tmp_path_factory.mktemp("outside") / "car.bn.json"
    (draft,) = page.drafts.values()
    draft["path"] = str(outside)
    ui = page.run(car)
    ui.restore()
    ui.do("files.save")
    assert not outside.exists()


def test_an_apps_drafts_hold_no_paths(page, car, monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    page.run(car, notebook=car.with_name("app.ipynb")).type("Burglary", "yes", 0.3)
    assert str(car.parent) not in json.dumps(page.drafts)
    assert page.run(car, notebook=car.with_name("app.ipynb")).shown_drafts


def test_a_restored_draft_outlasts_an_undo_and_other_edits(page):
    page.run(BURGLARY).type("Burglary", "yes", 0.3)
    ui = page.run(BURGLARY)
    ui.restore()
    ui.do("workspace.undo")
    ui.type("Burglary", "yes", 0.4)
    assert priors(page) == [0.3, 0.4]


def test_only_the_cell_that_left_a_draft_is_offered_it(page, folder):
    first, second = folder / "first.ipynb", folder / "second.ipynb"
    first.touch()
    page.run(notebook=first).do("canvas.add", name="Rain", at=[0, 0])
    assert not page.run(notebook=second).shown_drafts
    assert not page.run(notebook=first, cell="2", code="other").shown_drafts
    assert page.run(notebook=first, code="edited").shown_drafts
    assert page.run(notebook=first, cell="pasted").shown_drafts
    first.rename(second)
    assert page.run(notebook=second).shown_drafts


def test_recent_drafts_name_their_notebook_and_file(page, car, folder):
    page.run(car, notebook=folder / "week 1.ipynb").type("Burglary", "yes", 0.3)
    ui = page.run(cell="2")
    ui.do("drafts.browse", records=page.records())
    assert "car.bn.json · noon Burglary" in ui.text("draft")
    assert "(5 nodes) edits to Burglary · week 1.ipynb" in ui.text("draft")


@pytest.mark.parametrize("ending", ["undone", "saved", "saved from Python", "downloaded"])
def test_undone_and_saved_edits_are_not_offered(page, folder, ending):
    ui = page.run(BURGLARY)
    ui.type("Burglary", "yes", 0.3)
    assert page.drafts
    if ending == "undone":
        ui.do("workspace.undo")
    elif ending == "saved":
        ui.do("files.save_as", path="mine")
    elif ending == "downloaded":
        ui.do("files.download", extension=".bn.json")
    else:
        ui.workspace.save(folder / "mine.bn.json")
        ui.pause()
    assert not page.run(BURGLARY).shown_drafts
    assert len(page.drafts) == (ending == "downloaded")


def test_clicking_evidence_alone_leaves_no_draft(page):
    page.run(BURGLARY).do("canvas.press", node="Alarm", state="yes")
    assert not page.drafts


def test_discard_can_be_undone(page):
    page.run(BURGLARY).type("Burglary", "yes", 0.3)
    ui = page.run(BURGLARY)
    draft = ui.discard(*ui.shown_drafts)
    assert "Undo discard" in ui.text("draft") and not ui.shown_drafts
    page.apply({"put": [draft], "delete": []})
    ui.do("drafts.discard", record=page.record(draft["id"]), undo=True)
    ui.restore()
    assert ui.workspace.network["Burglary"].cpt[0] == 0.3


def test_an_edit_just_before_opening_something_else_is_kept(page, car):
    ui = page.run(BURGLARY)
    ui.do("table.edit", node="Burglary", cell={"Burglary": "yes"}, text="0.3", pause=False)
    ui.do("files.open", path="car", pause=False)
    ui.type("Burglary", "yes", 0.4)
    assert priors(page) == [0.3, 0.4]


def test_a_draft_follows_renames_but_is_not_written_over_by_another_network(page):
    ui = page.run(BURGLARY)
    for name in BURGLARY:
        ui.do("canvas.rename", node=name, name=name.upper())
    assert len(page.drafts) == 1
    ui.workspace.network = bn.examples.asia()
    ui.pause()
    assert len(page.drafts) == 2
    ui.do("workspace.undo")
    assert [document.model.nodes[0] for document in page.documents()] == ["BURGLARY"]


def test_deleting_nearly_everything_leaves_a_spare_copy(page):
    ui = page.run(BURGLARY)
    ui.type("Burglary", "yes", 0.3)
    ui.do("canvas.delete", nodes=BURGLARY.nodes)
    assert priors(page) == [0.3]


def test_a_network_too_large_for_a_draft_says_so(page):
    wide = bn.Network(bn.Node(n, [0, 1], range(n) if n == 20 else []) for n in range(21))
    ui = page.run(wide)
    assert not ui.text("draft")
    ui.do("canvas.note", node="0", text="x")
    assert "no draft is kept" in ui.text("draft") and not page.drafts


def test_a_draft_that_the_first_release_left_is_offered_and_opens_whole(page):
    draft = json.loads(Path(__file__).with_name("version1-draft.json").read_text("utf-8"))
    page.drafts[draft["id"]] = draft
    assert not page.run().shown_drafts
    ui = page.run(BURGLARY)
    ui.restore()
    edited = BURGLARY.with_cpt("Burglary", [0.3, 0.7])
    assert ui.workspace.network == edited.with_node(edited["Alarm"].replace(note="Loud"))


def test_drafts_of_one_network_say_which_nodes_were_edited(page, car):
    page.run(car).type("Burglary", "yes", 0.3)
    ui = page.run(car)
    ui.type("Earthquake", "yes", 0.3)
    ui.do("drafts.browse", records=page.records())
    assert "edits to Burglary ·" in ui.text("draft") and "edits to Earthquake ·" in ui.text("draft")


@pytest.mark.parametrize(
    "edit",
    [
        lambda net: net.with_node(bn.Decision("A", ["yes", "no"], position=net["A"].position)),
        lambda net: net.with_cpt("A", [0.5, 0.5]),
    ],
    ids=["another kind", "a placeholder accepted"],
)
def test_an_edit_that_changes_no_number_is_offered_back(page, edit):
    start = bn.Workspace(bn.graph("A -> B")).drawn
    ui = page.run(start)
    ui.workspace.network = edit(start)
    ui.pause()
    again = page.run(start)
    again.restore()
    assert again.workspace.network == edit(start)
    assert again.workspace.network["A"].unfilled is None
