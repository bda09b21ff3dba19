import pytest

import bnwidgets as bn
from bnwidgets.network.editing import reverse_arc
from bnwidgets.views.table import TableView

ROW = [{"Cloudy": "no", "Rain": "yes"}, {"Cloudy": "no", "Rain": "no"}]


def test_experience_is_typed_kept_by_edits_and_cleared_with_its_row():
    ws = bn.Workspace(bn.examples.sprinkler())
    view = TableView(ws, "Rain")
    view.experience("Rain", ROW, "12,5")
    view.edit("Rain", ROW[0], "0.4")
    assert view.parts()["grid"]["table"]["experience"] == [0, 12.5]
    assert ws.version.unsaved
    view.clear("Rain", ROW)
    assert ws.network["Rain"].experience is None
    ws.undo()
    assert "experience of Rain was cleared" in reverse_arc(ws.network, "Cloudy", "Rain").summary


@pytest.mark.parametrize("text", ["-1", "many", "1,500", "5%"])
def test_a_doubtful_count_is_refused(text):
    with pytest.raises(bn.NetworkError, match=r"number of cases|two ways"):
        TableView(bn.Workspace(bn.examples.sprinkler())).experience("Rain", ROW, text)
