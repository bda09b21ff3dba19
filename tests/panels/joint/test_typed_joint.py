import pytest

import bnwidgets as bn

FIRST = {"A": "yes", "B": "lo"}


@pytest.fixture
def panel():
    panel = bn.JointPanel()
    for name, states in ("A", "yes, no"), ("B", "lo, hi"):
        panel.screen.handle("joint.add_variable", {"name": name, "states": states})
    return panel


def paste(panel, text):
    return panel.screen.handle("joint.paste", {"node": "B", "corners": [FIRST] * 2, "text": text})


@pytest.mark.parametrize(
    "text",
    [
        "1\t2\n3\t4",
        "1\t2\t3\t4",
        "1\n2\n3\n4",
        "A\thi\tlo\nno\t4\t3\nyes\t2\t1",
        "B\tA\tCount\nlo\tyes\t1\nlo\tno\t3\nhi\tyes\t2\nhi\tno\t4",
    ],
)
def test_a_joint_is_pasted_as_a_block_a_list_or_labelled_lines(panel, text):
    assert paste(panel, text) == {"result": [[0, 0], [1, 1]]}
    assert panel.workspace.document.joint.cells == (1, 2, 3, 4)
    panel.workspace.undo()
    assert panel.workspace.document.joint.cells == (0.25,) * 4


@pytest.mark.parametrize(("text", "cause"), [("1\t2\t3", "3 columns"), ("1\t-2", "-2.0 is not")])
def test_a_paste_that_does_not_fit_changes_nothing(panel, text, cause):
    assert cause in paste(panel, text)["error"]
    assert panel.workspace.document.joint.cells == (0.25,) * 4


def test_in_a_large_network_the_joint_opens_around_the_selected_node():
    chain = bn.Network(bn.Node(n, [0, 1], [n - 1] if n else []) for n in range(20))
    panel = bn.JointPanel(chain)
    panel.workspace.selection = "15"
    assert panel.screen.views["joint"].chosen() == ("15", "14", "16")
