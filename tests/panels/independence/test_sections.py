import bnwidgets as bn
from bnwidgets.panels.independence.view import IndependenceView


def test_the_blanket_is_of_x_until_another_node_is_selected():
    workspace = bn.Workspace(bn.examples.burglary())
    workspace.selection = "MaryCalls"
    view = IndependenceView(workspace, "Burglary", "Earthquake")
    view.show("blanket")
    assert view.context()["centre"] == "Burglary"
    assert "may depend" not in view.html() and "nothing need be known" in view.html()
    workspace.selection = "JohnCalls"
    assert view.context()["centre"] == "JohnCalls"
    assert set(view.marks().nodes) == {"JohnCalls", "Alarm"}
    view.centre_on("MaryCalls")
    assert view.context()["centre"] == "MaryCalls"


def test_the_numbers_give_the_verdict_that_the_graph_leaves_open():
    view = IndependenceView(bn.Workspace(bn.examples.burglary()), "Burglary", "Earthquake", "Alarm")
    assert "Burglary may depend on Earthquake, given Alarm" in view.html()
    view.show("numbers")
    assert "Burglary depends on Earthquake, given Alarm" in view.html()
    assert "may depend" not in view.html()
