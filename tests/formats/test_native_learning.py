"""The `counted` and `data` fields of a native file, as someone may edit them by hand."""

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
