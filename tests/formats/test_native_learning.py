"""The `counted`, `learned` and `data` fields of a native file, as someone may edit them by hand."""

import json

import pytest

import bnwidgets as bn
from tests.panels.pages import DataTab

NET = bn.examples.sprinkler()


def edited(folder, **fields):
    NET.save(path := folder / "edited.bn.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))
    return path


def test_a_record_with_blank_texts_opens_again_once_saved(tmp_path):
    net = bn.load(edited(tmp_path, counted=[{"source": "", "rows": "", "before": [{"table": ""}]}]))
    net.save(path := tmp_path / "again.bn.json")
    assert bn.load(path)._fields.counted == net._fields.counted != ()


def test_a_record_with_digests_of_tables_opens(tmp_path):
    before = [{"table": "6743e45a1e7c0a4c", "shape": [2], "p": [0.5, 0.5]}]
    record = {"source": "a.csv", "rows": "9b9b", "tables": ["0390"], "before": before}
    assert bn.load(edited(tmp_path, counted=[record])) == NET


ROWS = NET.sample(30, seed=0).to_csv(index=False)


def learned_and_edited(folder, edit):
    (tab := DataTab(NET, ROWS)).do("learning.apply")
    tab.workspace.save(path := folder / "learned.bn.json")
    edit((content := json.loads(path.read_text()))["nodes"][0])
    path.write_text(json.dumps(content))
    return path


def test_numbers_typed_into_the_file_are_not_taken_back(tmp_path):
    path = learned_and_edited(tmp_path, lambda node: node["cpt"][0].update(p=[0.9, 0.1]))
    (tab := DataTab(path, ROWS)).do("learning.apply")
    assert tab.workspace.network["Cloudy"].cpt.tolist() == [0.9, 0.1]


@pytest.mark.parametrize(
    "damage", [{"p": [1]}, {"p": [2, 3]}, {"p": ["a", {}]}, {"experience": [1, 2]}, {"p": 1}]
)
def test_a_damaged_earlier_table_is_refused(tmp_path, damage):
    path = learned_and_edited(tmp_path, lambda node: node["learned"]["before"].update(damage))
    with pytest.raises(bn.FormatError, match="earlier table of 'Cloudy'"):
        bn.load(path)


@pytest.mark.parametrize("worth", [-1, float("nan"), float("inf"), 2**1024])
def test_a_worth_that_is_no_number_of_cases_is_refused(tmp_path, worth):
    with pytest.raises(bn.FormatError, match="'worth' of 'data' cannot hold"):
        bn.load(edited(tmp_path, data={"worth": worth}))


def test_tiers_may_be_numbered_by_year(tmp_path):
    path = edited(tmp_path, data={"tiers": {"Rain": 2020}})
    tab = DataTab(path, NET.sample(30, seed=0).to_csv(index=False))
    tab.do("structure.tier", node="Cloudy", value="2020")
    assert tab.shared.choices.tiers == {"Rain": 2020, "Cloudy": 2020}
    assert tab.text("structure").count("tier 2020") == 2
    assert "tier 1999" not in tab.html("structure")
