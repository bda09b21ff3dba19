import gc
import json
import weakref

import pytest

import bnwidgets as bn
from tests.panels.pages import DataTab

CSV = "Rain,Wet\nyes,yes\nno,no\nno,yes\nno,yes\n"


@pytest.fixture
def tab():
    nodes = [bn.Node("Rain", ["yes", "no"]), bn.Node("Wet", ["yes", "no"], ["Rain"])]
    return DataTab(bn.Network(nodes), CSV)


def test_renamed_nodes_and_states_keep_their_data_through_undo_and_redo(tab):
    tab.edit("with_states", "Rain", {"yes": "pours"})
    tab.edit("renamed", "Rain", "Weather")
    tab.edit("with_states", "Weather", {"pours": "wet", "no": "dry"})
    assert "Node Weather no → dry, yes → wet" in tab.text()
    assert tab.learned("Weather") == {"wet": 0.25, "dry": 0.75}
    for _ in range(4):
        tab.workspace.undo()
    assert "Node Rain no, yes" in tab.text()
    tab.workspace.redo()
    assert tab.learned("Rain") == {"pours": 0.25, "no": 0.75}


def test_swapped_names_take_their_data_along(tab):
    tab.edit("with_states", "Rain", {"yes": "no", "no": "yes"})
    for old, new in [("Rain", "x"), ("Wet", "Rain"), ("x", "Wet")]:
        tab.edit("renamed", old, new)
    assert (tab.learned("Wet")["no"], tab.learned("Rain")["yes"]) == (0.25, 0.75)
    assert "'yes' counts as 'no'" in tab.text("learning")


def test_states_that_are_renamed_to_fit_the_data_go_by_their_new_names():
    tab = DataTab(bn.Network([bn.Node("New", ["yes", "no"])]), "Pain\nno\nslight\nslight\nslight\n")
    tab.edit("renamed", "New", "Pain")
    tab.edit("with_states", "Pain", {"no": "slight"})
    tab.edit("with_states", "Pain", {"yes": "no"})
    assert tab.learned("Pain") == {"no": 0.25, "slight": 0.75}


def test_columns_and_values_are_matched_by_hand_and_outlast_a_deletion(tab):
    tab.upload("Regen,Wet\nja,yes\nJ,yes\nnein,no\nweiß nicht,no\n")
    assert "1 node has no column Rain" in tab.text()
    tab.do("reading.give", node="Rain", value="Regen")
    assert "Match values to states" in tab.text("learning")
    for text, state in {"ja": "yes", "J": "yes", "nein": "no"}.items():
        tab.do("reading.mean", column="Regen", text=text, value=state)
    assert "'weiß nicht' is no state of Rain" in tab.text()
    tab.do("reading.mean", column="Regen", value="")
    tab.workspace.network = bn.Network([bn.Node("Wet", ["yes", "no"])])
    tab.workspace.undo()
    assert tab.shared.cases().codes[0].tolist() == [0, 0, 1, -1]
    tab.do("naive_bayes.use", source="data")
    tab.do("naive_bayes.classify", value="Regen")
    assert "Prior 0.3333 0.6667" in tab.text("naive_bayes")


def test_one_columns_codes_can_be_repeated_in_others(tab):
    tab.upload("Rain,Wet\n1,1\n0,0\n0,1\n0,1\n")
    for text, state in {"1": "yes", "0": "no"}.items():
        tab.do("reading.mean", column="Rain", text=text, value=state)
    assert "Match the same way in Wet" in tab.text()
    tab.do("reading.repeat", column="Rain")
    assert tab.learned("Wet")["yes"] == 0.75


def test_a_node_can_take_its_states_from_its_column(tab):
    tab.upload("Rain,Wet\nnone,no\nlight,yes\nheavy,yes\nnone,no\n")
    tab.do("reading.restate", column="Rain")
    assert tab.learned("Rain") == {"heavy": 0.25, "light": 0.25, "none": 0.5}


def test_a_network_that_matches_no_column_can_be_replaced(tab):
    assert "have their columns" in tab.refusal("reading.create")
    tab.upload("Sun,Hot\nyes,yes\nno,no\n")
    assert "Replace them by the columns" in tab.text()
    tab.do("reading.create")
    assert tab.workspace.network.nodes == ("Sun", "Hot")


def test_a_new_node_does_not_take_a_renamed_ones_column(tab):
    tab.edit("renamed", "Rain", "Weather")
    tab.edit("replacing", [bn.Node("Rain", ["yes", "no"])])
    assert "no column for Rain" in tab.text("learning")


def test_another_file_with_the_same_columns_keeps_the_links(tab):
    tab.upload("Rain,Wet\nno,no\nno,yes\n")
    tab.edit("with_states", "Rain", {"yes": "pours"})
    tab.edit("renamed", "Rain", "Weather")
    tab.upload(CSV, "later.csv")
    assert tab.learned("Weather")["pours"] == 0.25


def test_the_data_goes_with_its_workspace():
    tab = DataTab(text=CSV)
    tab.do("structure.learn")
    alive = weakref.ref(tab.workspace)
    del tab
    while gc.collect():
        pass
    assert alive() is None


def test_a_misspelling_is_offered_its_state_and_remembered_for_the_next_file(tab):
    tab.upload("RAIN,Wet\nYess,yes\nno,no\n7,no\n")
    assert "Yess: did you mean yes? Treat them all" in tab.text()
    tab.do("reading.mean", column="RAIN", text="Yess", value="yes")
    assert "you mean" not in tab.text()
    tab.upload("rain,Wet\nyess,yes\nno,no\n", "next.csv")
    assert tab.shared.cases().codes[0].tolist() == [0, 1]
    tab.workspace.undo()
    assert "'yess' is no state of Rain. Did you mean yes?" in tab.text()


def test_choices_are_saved_and_follow_renames_with_no_data_loaded(tab, tmp_path):
    tab.upload(rows := "Regen\nja\nno\n")
    tab.do("reading.give", node="Rain", value="Regen")
    tab.do("reading.mean", column="Regen", text="ja", value="yes")
    tab.do("reading.hide", nodes=["Wet"])
    tab.do("learning.lock", node="Wet", value=True)
    tab.do("structure.tier", node="Rain", value="1")
    tab.do("structure.rule", parent="Wet", child="Rain", required=False)
    assert tab.workspace.version.unsaved
    again = tab.reopened(tmp_path)
    assert again.shared.choices == tab.shared.choices
    again.edit("renamed", "Wet", "Damp")
    again.edit("with_states", "Rain", {"yes": "pours"})
    again.upload(rows)
    assert again.shared.cases().codes.tolist() == [[0, 1], [-1, -1]]
    choices = again.shared.choices
    assert (choices.locked, choices.rules) == ({"Damp"}, {("Damp", "Rain"): False})


@pytest.mark.parametrize(
    "data", [{"tiers": {"Rain": "1"}}, {"required": [["Rain"]]}, {"worth": -1}, {"lock": []}]
)
def test_damaged_choices_are_refused_by_name(data, tmp_path):
    content = {"format": "bnwidgets", "version": 2, "nodes": [], "data": data}
    (path := tmp_path / "a.bn.json").write_text(json.dumps(content))
    with pytest.raises(bn.FormatError, match=next(iter(data))):
        bn.load(path)


def test_all_columns_without_a_node_are_left_out_at_once(tab):
    tab.upload("Rain,Wet,Sun,Wind\nyes,yes,a,b\nno,no,c,d\n")
    assert "Leave out the 2 columns without a node" in tab.text()
    tab.do("reading.leave_out")
    assert tab.text().count("Left out by choice") == 2 and "Leave out" not in tab.text()
    assert tab.learned("Rain")["yes"] == 0.5
