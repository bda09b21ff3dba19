import numpy as np
import pytest

from tests.views.test_table import Editor

ONE_PARENT = {"P": ["yes", "no"]}


@pytest.mark.parametrize(
    "text",
    [
        "0.1\t0.9\n0.25\t0.75",
        "0,1\t0,9\r\n0,25\t0,75\r\n\r\n",
        "10%\t90%\n25 %\t3/4",
        "0.1,0.9\n0.25,0.75",
        "0,1;0,9\n0,25;0,75",
        "0.1  0.9\n0.25 0.75",
        "0,1\n0,25",
        "b\n0.9\n0.75",
        "B\tA\n0.9\t0.1\n0.75\t0.25",
        "no\t0.25\t0.75\nYES\t0.1\t0.9",
        "\ta\tb\nyes\t0.1\t0.9\nno\t0.25\t0.75",
        "Table of X\t\t\n\t\t\nP\ta\tb\nyes\t0.1\t0.9\nno\t0.25\t0.75",
        "P\tP(X = b | P)\tP(X = a | P)\nP = no\t0.75\t0.25\nP = yes\t0.9\t0.1",
        "Table 1\nP,a,b\nyes,0.1,0.9\nno,0.25,0.75",
    ],
)
def test_blocks_paste_as_spreadsheets_write_them(text):
    editor = Editor(["a", "b"], ONE_PARENT)
    assert "error" not in editor.do("paste", (0, 0), text=text)
    assert editor.rows == [[0.1, 0.9], [0.25, 0.75]]
    editor.workspace.undo()
    assert not editor.workspace.history.can_undo


def test_label_columns_may_be_reordered_and_merged():
    editor = Editor(["a", "b"])
    editor.do("paste", (3, 1), text="Q\tP\ta\nlo\tyes\t.1\n\tno\t.2\nhi\tyes\t.3\n\tno\t.4")
    assert [row[0] for row in editor.rows] == [0.1, 0.3, 0.2, 0.4]


@pytest.mark.parametrize(
    "text",
    [
        "0.2\n0.8",
        "b\t0.8\na\t0.2",
        "a\tb\n0.2\t0.8",
        "0.2, 0.8",
        "P(X)\n0.2\n0.8",
        "State\tProbability\nb\t80%\na\t20%",
        "P(b)\tP(a)\n0.8\t0.2",
        "Pr(X = a)\t0.2\nPr(X = b)\t0.8",
        "X=b;X=a\n0,8;0,2",
        "Prior of X\n\nX\tP(X)\na\t0.2\nb\t0.8",
        "X\na    0.2\nb    0.8\nName: probability, dtype: float64\n",
        "\tP(a)\tP(b)\nPrior\t0.2\t0.8",
    ],
)
def test_a_prior_may_stand_in_a_column(text):
    editor = Editor(["a", "b"], {})
    editor.do("paste", (0, 0), text=text)
    assert editor.rows == [[0.2, 0.8]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.1\t0.2\t0.3\t0.4", "4 columns"),
        ("0.1\n0.2\n0.3", "only 2 from the selected cell"),
        ("0.1\t0.2\t0.7\n0.1\t#REF!\t0.7", "#REF!"),
        ("a\tb\td\n0.1\t0.2\t0.7", "no state 'd'"),
        ("yes\t0.1\t0.2\t0.7", "one for each of P and Q"),
        ("yes\tlo\t1\t0\t0\nyes\tlo\t0\t1\t0", "twice"),
        ("0.1\t0.2\t0.7\n0.1\t0.2\t0.3\t0.4", "4 columns"),
        ("\n", "no numbers"),
    ],
)
def test_a_block_that_does_not_fit_changes_nothing(text, cause):
    editor = Editor()
    assert cause in editor.do("paste", (2, 0), text=text)["error"]
    assert not editor.workspace.history.can_undo


@pytest.mark.parametrize("parents", [0, 1, 2])
@pytest.mark.parametrize(
    "labels", [["0", "1"], ["1", "2", "3"], ["=1+1", "-x", "'q", 'a\t"b"'], ["1", "0"]]
)
def test_a_copied_table_pastes_back_exactly(labels, parents):
    family = dict.fromkeys(["@P", "Q"][:parents], labels)
    numbers = np.random.default_rng(0).dirichlet(np.ones(len(labels)), len(labels) ** parents)
    source, target = Editor(labels, family, numbers), Editor(labels, family)
    text = source.do("copy")["result"]["copy"]
    assert not any(cell.startswith(("=", "-", "@")) for cell in text.split())
    assert "error" not in target.do("paste", (0, 0), text=text)
    assert target.rows == source.rows


def test_zeros_and_ones_are_not_mistaken_for_a_header():
    editor = Editor(["0", "1"], ONE_PARENT)
    editor.do("paste", (0, 0), text="0\t1\n1\t0")
    assert editor.rows == [[0, 1], [1, 0]]


def test_pasted_counts_wait_as_drafts_to_be_normalised():
    editor = Editor(["a", "b"], ONE_PARENT)
    editor.do("paste", (0, 0), text="3\t1\n10\t40")
    assert editor.shown["draftCount"] == 2
    editor.do("normalise")
    assert editor.rows == [[0.75, 0.25], [0.2, 0.8]]


def test_one_number_fills_the_selection():
    editor = Editor(["a", "b"])
    editor.do("paste", (1, 1), (2, 1), text="0.94")
    assert editor.rows == [[0.5, 0.5], [0.06, 0.94], [0.06, 0.94], [0.5, 0.5]]
