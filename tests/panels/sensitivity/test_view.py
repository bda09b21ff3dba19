import json

import bnwidgets as bn
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from tests.inference.shapes import YES_NO


def test_an_opened_cell_is_lit_until_another_table_is_shown():
    workspace = bn.Workspace(bn.examples.burglary())
    screen = explorer_screen(CanvasView(workspace), registered())
    cell = {"Burglary": "no", "Earthquake": "yes", "Alarm": "no"}
    screen.handle("sensitivity.open", {"node": "Alarm", "cell": cell})
    assert json.loads(screen.parts()["grid"])["table"]["lit"] == [2, 1]
    for node in ("Burglary", "Alarm"):
        workspace.selection = [node]
        assert json.loads(screen.parts()["grid"])["table"]["lit"] is None


def test_the_chart_says_when_nothing_can_move_the_target():
    workspace = bn.Workspace(bn.Network([bn.Node("<i>", YES_NO)]))
    screen = explorer_screen(CanvasView(workspace), registered())
    screen.handle("explorer.show", {"page": "sensitivity"})
    screen.handle("sensitivity.aim", {"value": "<i>"})
    assert "raises the target from 40" in screen.parts()["panel"]
    assert "<i>" not in screen.parts()["panel"]
    workspace.evidence = {"<i>": "yes"}
    assert "No single cell" in screen.parts()["panel"]
    workspace.network = workspace.network.with_cpt("<i>", [0, 1])
    assert "is impossible" in screen.parts()["panel"]
    assert "sensitivity.aim" in screen.parts()["panel"]


def test_a_target_state_follows_its_rename():
    panel = bn.SensitivityPanel(bn.examples.asia(), "lung", "no")
    panel.network = panel.network.with_states("lung", {"no": "clear"})
    assert panel.screen.views["sensitivity"].target_state == "clear"


def test_a_click_is_advised_only_where_a_table_can_open():
    for tabs, advised in [(["Sensitivity"], False), (["Sensitivity", "Table"], True)]:
        ui = bn.explore(bn.examples.asia(), tabs=tabs)
        assert ("Click a bar" in ui.screen.parts()["panel"]) == advised
