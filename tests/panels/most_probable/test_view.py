import json

import bnwidgets as bn
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from bnwidgets.views.view import all_marks
from tests.analysis.test_most_probable import SPLIT_VOTE
from tests.inference.shapes import YES_NO


def test_the_panel_points_out_a_state_that_is_not_likeliest_alone():
    workspace = bn.Workspace(SPLIT_VOTE)
    screen = explorer_screen(CanvasView(workspace), registered())
    screen.handle("explorer.show", {"page": "most_probable"})
    assert "alone, “b” is likelier" in json.loads(screen.parts()["panel"])
    assert all_marks(workspace).states == {"A": "a", "B": "x"}
    screen.handle("most_probable.add", {"value": "A"})
    workspace.network = workspace.network.renamed("A", "<i>")
    assert all_marks(workspace).states == {"<i>": "b"}
    assert "<i>" not in screen.parts()["panel"]


def test_the_panel_keeps_its_chooser_when_the_evidence_is_impossible():
    net = bn.Network([bn.Node("A", YES_NO, cpt=[1, 0]), bn.Node("B", YES_NO)])
    workspace = bn.Workspace(net, {"A": "no"})
    screen = explorer_screen(CanvasView(workspace), registered())
    screen.handle("explorer.show", {"page": "most_probable"})
    assert "Clear A = no" in screen.parts()["panel"]
    assert "most_probable.add" in screen.parts()["panel"]
    assert not all_marks(workspace).states


def test_every_number_that_rests_on_placeholder_rows_is_marked():
    panel = bn.MostProbablePanel(bn.Network([bn.Node("Rain", ["yes", "no"])]))
    assert panel.screen.parts()["panel"].count("bnw-resting") == 2
