"""Tables pasted as GeNIe lays them out, with the states down the side."""

import pytest

import bnwidgets as bn
from bnwidgets.views.table.orientation import TRANSPOSED
from tests.views.test_table import Editor

SLOPE = {"Slope": ["flat", "moderate", "steep"]}
RISK = ["high", "medium", "low"]
ROWS = [[0.1, 0.2, 0.7], [0.3, 0.3, 0.4], [0.6, 0.3, 0.1]]


def pasted(editor, text):
    assert "error" not in editor.do("paste", (0, 0), text=text.replace("|", "\t"))
    return editor.workspace.notice.text.endswith(TRANSPOSED)


@pytest.mark.parametrize(
    "text",
    [
        "Slope|flat|moderate|steep\nHigh|.1|.3|.6\nMedium|.2|.3|.3\nLow|.7|.4|.1",
        "Erosion\n|steep|flat|moderate\nlow|.1|.7|.4\nhigh|.6|.1|.3\nmedium|.3|.2|.3",
        "flat|moderate|steep\n.1|.3|.6\n.2|.3|.3\n.7|.4|.1",
        "high|.1|.3|.6\nmedium|.2|.3|.3\nlow|.7|.4|.1",
        "10%;30%;60%\n20%;30%;30%\n70%;40%;10%",
    ],
)
def test_labels_or_sums_show_that_a_square_table_is_transposed(text):
    editor = Editor(RISK, SLOPE)
    assert pasted(editor, text)
    assert editor.rows == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "P|yes||no|\nQ|lo|hi|lo|hi\na|.1|.2|.3|.4\nb|.9|.8|.7|.6",
        "Q|lo|lo|hi|hi\nP|yes|no|yes|no\na|.1|.3|.2|.4\nb|.9|.7|.8|.6",
        ".1|.2|.3|.4\n.9|.8|.7|.6",
        "a|.1|.2|.3|.4",
    ],
)
def test_several_parents_run_across(text):
    editor = Editor(["a", "b"], {"P": ["yes", "no"], "Q": ["lo", "hi"]})
    assert pasted(editor, text)
    assert editor.rows == [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6]]


def test_sums_decide_where_a_node_has_its_parents_states():
    editor = Editor(["yes", "no"], {"P": ["yes", "no"]})
    assert pasted(editor, "P|yes|no\nyes|.9|.2\nno|.1|.8")
    assert editor.rows == [[0.9, 0.1], [0.2, 0.8]]


def test_the_usual_reading_stands_where_both_fit_or_neither_does():
    editor = Editor(RISK, SLOPE)
    assert not pasted(editor, ".1|.2|.7\n.7|.1|.2\n.2|.7|.1")
    assert editor.rows[0] == [0.1, 0.2, 0.7]
    assert not pasted(editor, ".2\n.3\n.5")
    assert [row[0] for row in editor.rows] == [0.2, 0.3, 0.5]
    assert not pasted(editor, "1|2|3\n4|5|6\n7|8|9")


def test_a_mistake_in_a_transposed_table_is_named():
    answer = Editor(RISK, SLOPE).do("paste", (0, 0), text="Slope\tflat\tstep\nhigh\t.1\t.2")
    assert "'Slope' has no state 'step'" in answer["error"]


def test_titles_serve_as_labels():
    slope = bn.Node("s", ["s1", "s2"], label="Slope", state_labels=["flat", "steep"])
    risk = bn.Node("X", ["r1", "r2"], ["s"], state_labels=["high", "low"])
    editor = Editor()
    editor.workspace.network = bn.Network([slope, risk])
    assert pasted(editor, "Slope|steep|flat\nhigh|.6|.1\nlow|.4|.9")
    assert editor.rows == [[0.1, 0.9], [0.6, 0.4]]


@pytest.mark.parametrize("text", ["A|y||n|\nB|y|n|y|n\nValue|-5|$20|0|70", "-5|20|0|70"])
def test_utilities_may_run_across(text):
    causes = [bn.Node(name, ["y", "n"]) for name in "AB"]
    editor = Editor()
    editor.workspace.network = bn.Network([*causes, bn.Utility("X", ["A", "B"])])
    assert pasted(editor, text)
    assert editor.workspace.network["X"].cpt.ravel().tolist() == [-5, 20, 0, 70]


@pytest.mark.parametrize("text", ["yes|.9|.1\nno|.2|.8", "no|.2|.8", "yes|.3"])
def test_rows_that_lack_a_parents_label_are_refused_and_not_transposed(text):
    editor = Editor(["yes", "no"], {"P": ["yes", "no"], "Q": ["yes", "no"]})
    assert "error" in editor.do("paste", (0, 0), text=text.replace("|", "\t"))
    assert editor.rows == [[0.5, 0.5]] * 4


def test_so_is_part_of_a_row_that_has_no_room():
    editor = Editor(RISK, {"P": RISK})
    assert "error" in editor.do("paste", (0, 2), text="low\t.3\t.2")


@pytest.mark.parametrize(
    "text", ["yes|.9|.2|.3|.4", "yes|.9|.2\nno|.1|.8", "P|yes|yes\nQ|yes|no\nyes|.9|.2"]
)
def test_length_sums_or_headers_show_that_a_shared_state_is_the_nodes_own(text):
    editor = Editor(["yes", "no"], {"P": ["yes", "no"], "Q": ["yes", "no"]})
    assert pasted(editor, text)
    assert editor.rows[:2] == [[0.9, 0.1], [0.2, 0.8]]
