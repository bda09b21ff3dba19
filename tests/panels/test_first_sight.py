"""What a page shows before anything is chosen on it."""

import bnwidgets as bn
from bnwidgets.workspace import paths
from tests.panels.pages import DataTab

ASIA = bn.examples.asia()


def test_sensitivity_opens_on_a_node_that_many_numbers_bear_on():
    panel = bn.SensitivityPanel(ASIA).screen.views["sensitivity"]
    assert not ASIA.children(panel.target.name)


def test_score_opens_on_a_target_and_not_on_a_test_that_lacks_a_column():
    net = ASIA.with_node(ASIA["lung"].replace(role="target"))
    tab = DataTab(net, net.sample(20, seed=0).drop(columns="xray").to_csv(index=False))
    assert tab.screen.views["scoring"].targets == ["lung"]


def test_the_data_pages_offer_the_tables_in_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "notebook_folder", lambda: tmp_path)
    for name in "cases.CSV", "~$cases.xlsx", "notes.txt":
        (tmp_path / name).write_text("asia\nyes\nno\n")
    text = DataTab(ASIA).text("reading")
    assert "In this folder cases.CSV" in text and "~$" not in text and "notes" not in text


def test_read_shows_an_arrow_only_where_a_value_means_something_else():
    text = DataTab(ASIA, "asia,tub\nyes,Yes\nno,No\n").text("reading")
    assert "Yes → yes" in text and "yes → yes" not in text


def test_asking_for_viterbi_opens_the_likeliest_path():
    ui = bn.explore(bn.examples.umbrella_days())
    ui.screen.handle("explorer.ask", {"value": "How does Viterbi find the likeliest path?"})
    assert ui.screen.views["recursion"].context()["method"] == "trellis"
