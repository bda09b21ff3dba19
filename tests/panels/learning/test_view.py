import re

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data_pages.shared import shared
from bnwidgets.panels.learning.view import LearningView
from bnwidgets.views.screen import Screen
from bnwidgets.workspace import paths
from tests.learning.test_tangled_networks import dropping_out, tangle, with_blanks
from tests.learning.test_unreached_rows import without_burglaries
from tests.panels.pages import finished

CSV = b"A,B,C\n1,1,2\n2,2,2\n2,2,2\n1,1,2\n"


class Page:
    def __init__(self, nodes=(), data=None):
        self.workspace = bn.Workspace(bn.Network(nodes))
        self.view = LearningView(self.workspace, data)
        self.screen = Screen(self.workspace, [self.view])

    def do(self, op, **args):
        answer = self.screen.handle(f"learning.{op}", args)
        finished(self.workspace)
        return answer.get("error")

    @property
    def text(self):
        return " ".join(re.sub("<[^>]*>", " ", self.view.parts()["panel"]).split())


@pytest.fixture
def page():
    page = Page([bn.Node("A", [1, 2]), bn.Node("B", [1, 2], ["A", "C"]), bn.Node("C", [1, 2])])
    assert page.do("upload", filename="cases.csv", data=CSV) is None
    return page


def test_sliders_move_the_preview_and_only_apply_changes_the_network(page):
    before = page.workspace.network
    assert "2 / 2 = 1" in page.text
    assert "unobserved: 0.5" in page.text
    page.do("smooth", value=1)
    assert "2 + 1 / 2 + 2 = 0.75" in page.text
    page.do("use_rows", value=1)
    assert "A 1 66.7%" in page.text
    assert page.workspace.network is before
    page.do("apply")
    assert page.workspace.network == before.fit(pd.DataFrame({"A": [1], "B": [1], "C": [2]}), 1)
    assert "The network has these tables" in page.text
    page.workspace.undo()
    assert page.workspace.network is before


def test_the_preview_follows_the_evidence_and_withholds_bars_if_it_is_impossible(page):
    page.workspace.evidence = {"B": "2"}
    assert "A 1 0% 2 100%" in page.text
    page.workspace.evidence = {"C": "1"}
    assert "impossible" in page.text
    assert "%" not in page.text.split("Marginals")[1]


def test_no_rows_at_all_give_uniform_tables(page):
    page.do("use_rows", value=0)
    assert "C 1 50.0% 2 50.0%" in page.text


def test_a_node_without_a_column_can_be_made_hidden(page):
    page.do("upload", filename="other.csv", data=b"X,Y\n1,2\n2,2\n")
    assert "Choose columns" in page.text and "as hidden" not in page.text
    page.do("upload", filename="fewer.csv", data=b"B,C\n1,2\n2,2\n")
    assert "Treat A as hidden" in page.text
    assert page.do("apply")
    page.do("hide", nodes=["A"])
    assert page.do("apply") is None
    assert "EM converged" in page.workspace.notice.text


def test_an_empty_network_gets_its_nodes_from_the_columns():
    page = Page(data=bn.examples.play_tennis().rename(columns={"Wind": "<b>Wind"}))
    page.do("create")
    assert page.workspace.network.query("PlayTennis")["No"] == pytest.approx(5 / 14)
    assert "&lt;b&gt;Wind" in page.text


def test_a_file_that_cannot_be_read_leaves_the_last_one_loaded(page):
    assert page.do("upload", filename="empty.csv")
    assert shared(page.workspace).dataset.name == "cases.csv"


def test_a_typed_path_stays_inside_the_notebooks_folder(page, tmp_path, monkeypatch):
    folder = tmp_path / "notebook"
    folder.mkdir()
    for path in (folder / "inside.csv", tmp_path / "outside.csv"):
        path.write_bytes(CSV)
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    monkeypatch.setattr(paths, "notebook_folder", folder.resolve)
    assert page.do("open", path="inside.csv") is None
    for name in ("../outside.csv", str(tmp_path / "outside.csv"), "link.csv"):
        assert "outside the notebook's folder" in page.do("open", path=name)
    monkeypatch.setenv("VOILA_PREHEAT", "False")
    assert "Upload" in page.do("open", path="inside.csv")
    assert "Open" not in page.text


def test_the_learning_preview_follows_interventions_labels_and_moves():
    data = bn.examples.play_tennis()
    panel = bn.LearningPanel(bn.learn(data, [("PlayTennis", "Wind")]), data)
    panel.network = panel.network.with_node(panel.network["Wind"].replace(label="Breeze"))
    assert "Breeze" in panel._panel
    assert "The network has these tables." in panel._panel
    panel.workspace.interventions = {"PlayTennis": "No"}
    bars = panel.screen.views["learning"].context()["bars"]
    shown = next(values for node, values, *_ in bars if node.name == "Wind")
    assert shown == pytest.approx(panel.network.query("Wind", do={"PlayTennis": "No"}).tolist())


def test_the_panel_shows_and_applies_the_kept_rows():
    net = bn.examples.burglary()
    panel = bn.LearningPanel(net, without_burglaries([]))
    assert "kept:" in panel._panel
    panel.screen.handle("learning.apply", {})
    finished(panel.workspace)
    assert np.array_equal(panel.network["Alarm"].cpt[0], net["Alarm"].cpt[0])
    assert "keep their numbers in Alarm" in panel.workspace.notice.text


def test_the_page_says_what_is_approximate(monkeypatch):
    monkeypatch.setattr(bn.limits, "memory", 2**22)
    net = tangle(20)
    exact = Page(net.members, dropping_out(net)).text
    assert "expected counts, here approximately" in exact and "is approximate" not in exact
    page = Page(net.members, with_blanks(net, 100, 0.3))
    assert "This preview is approximate" in page.text
    assert page.do("apply") is None
    assert "These tables are approximate" in page.text
