import os

import pytest

import bnwidgets as bn
from bnwidgets import formats

ASIA, BURGLARY = bn.examples.asia(), bn.examples.burglary()


@pytest.fixture
def car(folder):
    bn.Workspace(BURGLARY, {"JohnCalls": "yes"}, ["Burglary"]).save(folder / "car.bn.json")
    return folder / "car.bn.json"


@pytest.fixture
def asia(folder):
    bn.Workspace(ASIA, {"xray": "yes"}).save(folder / "asia.bn.json")
    return folder / "asia.bn.json"


def prior(path):
    return bn.load(path)["Burglary"].cpt[0]


def test_saving_keeps_evidence_and_queries_and_clears_the_unsaved_mark(page, folder):
    ui = page.run(BURGLARY)
    ui.workspace.evidence = {"Alarm": {"yes": 0.8, "no": 0.1}}
    assert "No file yet" in ui.text("toolbar") and "Unsaved" not in ui.text("toolbar")
    ui.workspace.pin("Burglary", {"JohnCalls": "yes"}, do={"Earthquake": "no"})
    assert "Unsaved" in ui.text("toolbar")
    ui.do("files.save_as", path="mine")
    assert "mine.bn.json" in ui.text("toolbar") and "Unsaved" not in ui.text("toolbar")
    assert bn.explore(folder / "mine.bn.json").workspace.document == ui.workspace.document


def test_undoing_back_to_the_saved_network_leaves_nothing_unsaved(page):
    ui = page.run(BURGLARY)
    ui.type("Burglary", "yes", 0.3)
    assert "Unsaved" in ui.text("toolbar")
    ui.do("workspace.undo")
    assert "Unsaved" not in ui.text("toolbar")


def test_the_file_travels_with_undo_and_the_toolbar_names_it(page, car, asia):
    theirs, ui = asia.read_bytes(), page.run(car)
    ui.type("Burglary", "yes", 0.3)
    assert "car.bn.json ● Unsaved edits" in ui.text("toolbar")
    ui.do("files.open", path="asia.bn.json")
    assert "asia.bn.json" in ui.text("toolbar")
    ui.do("workspace.undo")
    assert "car.bn.json ● Unsaved edits" in ui.text("toolbar")
    ui.do("files.save")
    assert (prior(car), asia.read_bytes()) == (0.3, theirs)
    ui.do("workspace.redo")
    assert "asia.bn.json" in ui.text("toolbar") and "Unsaved" not in ui.text("toolbar")


def test_undoing_past_a_save_keeps_the_new_name(page, car, folder):
    ui = page.run(car)
    ui.type("Burglary", "yes", 0.3)
    ui.type("Burglary", "yes", 0.4)
    ui.do("files.save_as", path="copy")
    ui.do("workspace.undo")
    ui.do("files.save")
    assert (prior(car), prior(folder / "copy.bn.json")) == (0.001, 0.3)


@pytest.mark.parametrize("how", ["assigned", "example", "uploaded"])
def test_another_network_does_not_inherit_the_file(page, car, asia, how):
    before, ui = car.read_bytes(), page.run(car)
    if how == "assigned":
        ui.workspace.network = ASIA
    elif how == "example":
        ui.do("canvas.delete", nodes=BURGLARY.nodes)
        ui.do("canvas.example", title=next(iter(bn.examples.NETWORKS)))
    else:
        ui.do("files.upload", filename="car.bn.json", data=asia.read_bytes())
    ui.do("files.save")
    assert "Save in the notebook's folder as" in ui.text("toolbar")
    assert car.read_bytes() == before


def test_save_asks_once_its_file_has_changed(page, car):
    ui = page.run(car)
    ui.type("Burglary", "yes", 0.3)
    ASIA.save(car, overwrite=True)
    ui.do("files.save")
    assert "car.bn.json has changed since" in ui.text("toolbar")
    assert bn.load(car) == ASIA
    ui.do("files.save_as", path=str(car), replace=True)
    assert prior(car) == 0.3


def test_two_workspaces_cannot_save_over_each_other(car, folder):
    a, b = bn.explore(car).workspace, bn.explore(car).workspace
    a.network = a.network.with_cpt("Burglary", [0.3, 0.7])
    a.save(car)
    a.save(car)
    b.save(folder / "elsewhere.bn.json")
    with pytest.raises(bn.FormatError, match=r"car\.bn\.json has changed.*overwrite=True"):
        b.save(car)
    assert prior(car) == 0.3
    b.save(car, overwrite=True)
    assert prior(car) == 0.001


def test_the_same_holds_for_another_tools_format(folder):
    BURGLARY.save(path := folder / "net.bif")
    a, b = bn.explore(path).workspace, bn.explore(path).workspace
    for p in (0.2, 0.3):
        a.network = a.network.with_cpt("Burglary", [p, 1 - p])
        a.save(path)
    with pytest.raises(bn.FormatError, match="has changed"):
        b.save(path)


def test_save_never_goes_over_another_tools_file_unasked(page, folder):
    text = 'node A { states = ("on" "off"); } potential (A) { data = (0.2 0.8); fading = 0.9; }'
    (path := folder / "theirs.net").write_text(text)
    ui = page.run(path)
    ui.do("files.save")
    assert 'value="theirs.bn.json"' in ui.part("toolbar")
    ui.do("files.save_as", path="theirs.net")
    assert "Replacing theirs.net would lose the fading factors of 'A'." in ui.text("toolbar")
    with pytest.raises(bn.FormatError, match="would lose the fading"):
        ui.workspace.save(path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("car", "car.bn.json"),
        ("car v1.2", "car v1.2.bn.json"),
        ("car.bn", "car.bn.json"),
        (' "Car.BIF" ', "Car.BIF"),
    ],
)
def test_a_name_that_saves_also_opens(page, folder, typed, name):
    page.run(BURGLARY).do("files.save_as", path=typed)
    assert [file.name for file in folder.iterdir()] == [name]
    ui = page.run()
    ui.do("files.open", path=typed)
    assert ui.workspace.network.edges == BURGLARY.edges


def test_a_bare_name_opens_the_native_file_or_else_another_formats(page, folder):
    ASIA.save(folder / "net.xdsl")
    ui = page.run()
    ui.do("files.open", path="net")
    assert "net.xdsl" in ui.text("toolbar")
    BURGLARY.save(folder / "net.bn.json")
    ui.do("files.open", path="net")
    assert ui.workspace.network == BURGLARY
    assert "no file" in ui.screen.handle("files.open", {"path": "absent"})["error"]


def test_opening_is_one_undo_step_and_a_faulty_file_changes_nothing(page, asia):
    ui = page.run(BURGLARY)
    ui.workspace.evidence = {"Alarm": "yes"}
    before, cut = ui.workspace.document, asia.read_bytes()[:200]
    assert "line" in ui.screen.handle("files.upload", {"filename": "a.json", "data": cut})["error"]
    assert ui.workspace.document is before
    ui.do("files.open", path="asia.bn.json")
    assert ui.workspace.evidence == {"xray": "yes"}
    ui.workspace.undo()
    assert ui.workspace.document is before


@pytest.mark.parametrize("op", ["files.open", "files.save_as"])
def test_typed_paths_stay_in_the_folder_and_are_not_for_voila(page, folder, monkeypatch, op):
    ui = page.run(ASIA)
    assert "outside" in ui.screen.handle(op, {"path": "../x.bn.json"})["error"]
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    assert "Upload" in ui.screen.handle(op, {"path": "x.bn.json"})["error"]
    assert "files.save" not in page.run().part("toolbar")


def test_draft_rows_are_marked_and_survive_selecting_saving_and_an_arc(page, car):
    ui = page.run(car)
    ui.type("JohnCalls", "yes", 7, Alarm="no")
    ui.do("workspace.select", nodes=["Burglary"])
    assert "1 draft row" in ui.text("toolbar") and "Unsaved" in ui.text("toolbar")
    assert [node["drafts"] for node in ui.part("graph")["nodes"]] == [0, 0, 0, 1, 0]
    ui.do("files.save")
    assert "1 draft row, which is still not in use" in ui.text("status")
    ui = page.run(car)
    ui.do("canvas.add_arc", parent="Earthquake", child="JohnCalls")
    ui.do("workspace.select", nodes=[])
    ui.do("explorer.show_draft_rows")
    table = ui.part("grid")["table"]
    assert table["values"] == [[0.9, 0.1], [0.9, 0.1], [7, 0.95], [7, 0.95]]
    assert list(table["drafts"]) == ["2", "3"]


def test_a_typed_joint_is_saved_and_its_network_keeps_the_cards(page, car):
    ui = page.run(car)
    ui.do("canvas.note", node="Alarm", text="An hour's writing")
    ui.do("files.save")
    ui.do("joint.source", typed=True)
    assert "Unsaved" not in ui.text("toolbar")
    ui.do("joint.remove_variable", name="MaryCalls")
    ui.do("joint.edit", node="", cell=dict.fromkeys(BURGLARY.nodes[:4], "yes"), text="2")
    assert "Unsaved" in ui.text("toolbar")
    ui.do("joint.normalise")
    ui.do("joint.build")
    ui.do("files.save")
    saved = formats.read(car)
    assert saved.joint.names == saved.model.nodes == BURGLARY.nodes[:4]
    assert saved.model["Alarm"].note == "An hour's writing"
    assert saved.model["Alarm"].position == BURGLARY["Alarm"].position
    assert saved.evidence == {"JohnCalls": "yes"}


def test_a_workspace_on_a_loaded_network_does_not_save_over_later_changes(folder):
    path = folder / "plain.bn.json"
    BURGLARY.save(path)
    first, second = (bn.Workspace(bn.load(path).renamed("Alarm", "Bell")) for _ in range(2))
    first.network = first.network.with_cpt("Burglary", [0.3, 0.7])
    first.save(path)
    first.save(path)
    with pytest.raises(bn.FormatError, match="has changed"):
        second.save(path)
    assert prior(path) == 0.3
    second.save(path, overwrite=True)
    assert prior(path) == 0.001


def test_a_workspace_on_a_loaded_network_does_not_erase_what_it_never_saw(car):
    with pytest.raises(bn.FormatError, match="its evidence and its queries"):
        bn.Workspace(bn.load(car)).save(car)
    bn.Workspace(bn.load(car), {"Alarm": "no"}, ["Earthquake"]).save(car)
    assert formats.read(car).evidence == {"Alarm": "no"}


def test_a_network_loaded_from_another_file_does_not_take_this_one(page, car, folder):
    BURGLARY.with_cpt("Burglary", [0.3, 0.7]).save(folder / "other.bn.json")
    ui = page.run(car)
    ui.workspace.network = bn.load(car)
    assert "car.bn.json" in ui.text("toolbar")
    ui.workspace.network = bn.load(folder / "other.bn.json")
    ui.do("files.save")
    assert "No file yet" in ui.text("toolbar") and prior(car) == 0.001


def test_opening_a_file_points_to_a_newer_save_beside_it(folder):
    for name in ("x.xdsl", "x.bn.json"):
        ASIA.save(folder / name)
    for age, said in ((60, True), (-60, False)):
        written = (folder / "x.bn.json").stat().st_mtime - age
        os.utime(folder / "x.xdsl", (written, written))
        notice = bn.explore(folder / "x.xdsl").workspace.notice.text
        assert ("x.bn.json, beside it, is newer" in notice) == said
    assert not bn.explore(folder / "x.bn.json").workspace.notice.text


def test_writing_a_genie_file_again_names_the_settings_that_are_not_kept(page, folder):
    ASIA.save(folder / "x.xdsl")
    ui = page.run(folder / "x.xdsl")
    for extension, said in ((".xdsl", True), (".bif", False)):
        ui.do("files.download", extension=extension)
        assert ("bar charts" in ui.workspace.notice.text) == said
