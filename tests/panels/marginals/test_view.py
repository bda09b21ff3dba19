import json

import pytest

import bnwidgets as bn
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen


def test_views_estimate_only_when_asked_and_only_while_they_must(monkeypatch):
    workspace = bn.Workspace(bn.examples.asia())
    screen = explorer_screen(CanvasView(workspace), registered())
    screen.handle("explorer.show", {"page": "marginals"})

    def shown():
        parts = screen.parts()
        return json.loads(parts["beliefs"]), json.loads(parts["panel"])

    with monkeypatch.context() as patch:
        patch.setattr(bn.limits, "memory", 10)
        canvas, panel = shown()
        assert canvas["offer"]
        assert "sampled" not in canvas
        assert "≈" not in panel

        screen.handle("workspace.approximate", {})
        workspace.update(evidence={"xray": "yes"}, interventions={"smoke": "no"})
        canvas, panel = shown()
        assert canvas["values"] is None
        assert workspace.beliefs.values is None
        assert "effective sample size" in canvas["sampled"]["text"]
        assert "≈" in panel
    exact = workspace.network.marginals(workspace.evidence, workspace.interventions)
    assert canvas["sampled"]["values"] == pytest.approx(exact.tolist(), abs=0.05)

    workspace.evidence = {}
    canvas, panel = shown()
    assert canvas["values"]
    assert "sampled" not in canvas
    assert "≈" not in panel
