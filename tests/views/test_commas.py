"""A comma that may part thousands or decimals is never guessed at, wherever it is typed."""

import pytest

import bnwidgets as bn

PAY = bn.Network([bn.Node("Pay", ["low", "high"], cpt=[0.5, 0.5], bins=[1000])])


def refusal(widget, op, **arguments):
    before = widget.workspace.document
    answer = widget.screen.handle(op, arguments)
    assert widget.workspace.document is before
    return answer["error"]


@pytest.mark.parametrize("cuts", ["1,500", "500 1,500", "1,500; 2,500"])
def test_cut_points(cuts):
    assert "two ways" in refusal(bn.Canvas(PAY), "canvas.cut", node="Pay", cuts=cuts)


@pytest.mark.parametrize(("cuts", "meant"), [("1, 500", (1, 500)), ("1,5; 2", (1.5, 2))])
def test_cut_points_that_are_clear(cuts, meant):
    canvas = bn.Canvas(PAY)
    canvas.screen.handle("canvas.cut", {"node": "Pay", "cuts": cuts})
    assert tuple(canvas.network["Pay"].bins) == meant


def test_the_counts_of_a_typed_joint():
    panel = bn.JointPanel(PAY, ["Pay"])
    panel.screen.handle("joint.source", {"typed": True})
    assert "two ways" in refusal(panel, "joint.edit", node="", cell={"Pay": "low"}, text="1,200")


def test_the_number_of_steps():
    panel = bn.TimelinePanel(bn.examples.umbrella_days())
    assert "whole number" in refusal(panel, "timeline.resize", value="1,5")
    panel.screen.handle("timeline.resize", {"value": "1,500"})
    assert panel.steps == 1500
