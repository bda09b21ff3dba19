import json

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.views.marks import Marks
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from bnwidgets.views.view import View


class Editor:
    """The table of X, driven as the browser drives it."""

    def __init__(self, states=("a", "b", "c"), parents=None, cpt=None):
        parents = {"P": ["yes", "no"], "Q": ["lo", "hi"]} if parents is None else parents
        nodes = [bn.Node(name, labels) for name, labels in parents.items()]
        self.workspace = bn.Workspace(bn.Network([*nodes, bn.Node("X", states, parents, cpt)]))
        self.screen = Screen(self.workspace, [TableView(self.workspace, "X")])

    def cell(self, row, column):
        family = self.workspace.network.family("X")
        given = zip(family.parents, family.row_states(row), strict=True)
        return {**dict(given), "X": family.states[column]}

    def do(self, op, *corners, **args):
        block = {"corners": [self.cell(*corner) for corner in corners]} if corners else {}
        return self.screen.handle(f"table.{op}", {"node": "X", **block, **args})

    def type(self, row, *texts, start=0):
        for column, text in enumerate(texts, start):
            assert self.do("edit", cell=self.cell(row, column), text=str(text)) == {"result": None}

    @property
    def part(self):
        return json.loads(self.screen.parts()["grid"])

    @property
    def shown(self):
        return self.part["table"]

    @property
    def rows(self):
        return self.workspace.network.cpt("X").to_numpy().tolist()


@pytest.mark.parametrize("text", ["0.25", "25%", "1/4", "0,25", " .25 ", "2.5E-1", "25 %", "=1/4"])
def test_a_quarter_can_be_written_many_ways(text):
    editor = Editor(["yes", "no"])
    editor.type(0, text)
    assert editor.rows[0] == [0.25, 0.75]


@pytest.mark.parametrize("seed", range(20))
def test_a_row_ends_as_typed_whatever_was_typed_before(seed):
    rng = np.random.default_rng(seed)
    width = rng.integers(2, 6)
    editor = Editor(range(width))
    for _ in range(6):
        wanted = (rng.multinomial(100, rng.dirichlet(np.ones(width))) / 100).tolist()
        editor.type(1, *wanted[: width - rng.integers(2)])
        assert editor.rows[1] == wanted
        assert not editor.shown["drafts"]


def test_typing_down_the_columns_keeps_the_earlier_columns():
    editor = Editor()
    for column, texts in enumerate([(0.2, 0.7), (0.3, 0.24)]):
        for row, text in enumerate(texts):
            editor.type(row, text, start=column)
    assert editor.rows[:2] == [[0.2, 0.3, 0.5], [0.7, 0.24, 0.06]]


def test_correcting_a_cell_keeps_the_others_that_were_typed():
    editor = Editor()
    editor.type(0, 0.2, 0.3)
    editor.type(0, 0.25)
    assert editor.rows[0] == [0.25, 0.3, 0.45]


def test_coming_back_to_a_row_of_two_sets_the_complement():
    editor = Editor(["yes", "no"])
    editor.type(0, 0.9)
    editor.type(1, 0.5)
    editor.type(0, 0.2, start=1)
    assert editor.rows[0] == [0.8, 0.2]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("0.4", "sums to 0.9"), ("x", "not a number"), ("1/0", "not a number"), ("-1", "negative")],
)
def test_a_bad_row_stays_a_draft_until_it_is_mended(text, reason):
    editor = Editor()
    editor.type(0, 0.2, 0.3, text)
    assert reason in editor.shown["drafts"]["0"]
    assert editor.rows[0] == [0.2, 0.3, 0.5]
    editor.type(0, 0.1)
    editor.do("complement", (0, 2))
    assert editor.rows[0] == [0.1, 0.3, 0.6]
    assert not editor.shown["drafts"]


def test_drafts_outlive_other_edits_but_not_a_change_from_elsewhere():
    editor = Editor()
    editor.type(0, 7)
    editor.type(1, 0.5)
    editor.workspace.network = editor.workspace.network.renamed("X", "Y")
    assert (editor.shown["node"], editor.shown["draftCount"]) == ("Y", 1)
    editor.workspace.network = editor.workspace.network.with_cpt("Y", [[1, 0, 0]] * 4)
    assert editor.shown["values"][0] == [1, 0, 0]
    assert not editor.shown["drafts"]


def test_a_late_edit_follows_its_labels_or_is_refused():
    editor = Editor()
    cell, workspace = editor.cell(0, 0), editor.workspace
    workspace.network = workspace.network.with_states("P", ["no", "yes"])
    editor.do("edit", cell=cell, text="1")
    assert editor.rows[2] == [1, 0, 0]
    workspace.network = before = workspace.network.without_edge("Q", "X")
    assert "gone" in editor.do("edit", cell=cell, text="0")["error"]
    assert workspace.network is before


def test_a_drag_keeps_proportions_and_is_one_undo_step():
    editor = Editor(cpt=[[0.2, 0.2, 0.6]] * 4)
    for value in (0.5, 1, 0.6):
        editor.do("drag", cell=editor.cell(0, 0), value=value, gesture="one")
    assert editor.rows[0] == [0.6, 0.1, 0.3]
    editor.workspace.undo()
    assert not editor.workspace.history.can_undo


def test_rows_are_unfilled_until_edited_and_again_once_cleared():
    editor = Editor(["yes", "no"])
    editor.type(1, 0.5)
    editor.do("uniform", (2, 0), (3, 0))
    assert editor.shown["unfilled"] == [0]
    editor.do("clear", (3, 0), (3, 1))
    editor.do("clear", (1, 0))
    assert editor.shown["unfilled"] == [0, 3]
    assert editor.rows[1] == [0, 1]


def test_evidence_and_marks_pick_out_rows_and_cells():
    class Pointer(View):
        name = "pointer"

        def marks(self):
            return Marks(cells={"X": (3, 1)})

    editor = Editor()
    assert (editor.shown["observed"], editor.shown["lit"]) == ([], None)
    editor.workspace.evidence = {"Q": "hi", "X": "a"}
    other = Screen(editor.workspace, [Pointer(editor.workspace)])
    assert (editor.shown["observed"], editor.shown["lit"]) == ([1, 3], [3, 1])
    other.close()


def test_only_a_window_of_a_large_table_is_sent():
    editor = Editor(range(100), {"P": range(50), "Q": range(50)})
    editor.screen.parts()
    editor.do("scroll", row=2499, column=99)
    shown = editor.shown
    assert np.add(np.shape(shown["values"]), (shown["top"], shown["left"])).tolist() == [2500, 100]
    assert np.size(shown["values"]) < 6000


def test_without_a_selection_the_nodes_are_offered():
    workspace = bn.Workspace(bn.examples.burglary())
    screen = Screen(workspace, [TableView(workspace)])
    assert json.loads(screen.parts()["grid"])["choices"] == [[n, n] for n in workspace.network]
    workspace.selection = ["Burglary", "Alarm"]
    assert json.loads(screen.parts()["grid"])["table"]["node"] == "Alarm"


def test_noisy_or_takes_either_state_as_the_absent_one():
    editor = Editor(["no", "yes"])
    editor.do("open_form", kind="noisy")
    assert "Q = hi" in editor.part["form"]
    assert "P = yes needs" in editor.do("fill", **{"0 0 1": "80"})["error"]
    editor.do("fill", **{"0 0 1": "80%", "1 0 1": "0", "1 1 1": "0.5", "leak 1": "0.1"})
    gate = bn.NoisyOr({"P": 0.8, "Q": {"hi": 0.5}}, leak=0.1, present="yes")
    assert editor.workspace.network["X"].definition == gate
    assert editor.part["form"] is None


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("any (OR)", [1, 1, 0, 1]), ("all (AND)", [0, 1, 0, 0]), ("exactly one", [1, 0, 0, 1])],
)
def test_a_rule_makes_the_node_deterministic(rule, expected):
    editor = Editor(["yes", "no"])
    editor.do("open_form", kind="rule")
    editor.do("fill", rule=rule, **{"if 1": "hi"})
    assert [row[0] for row in editor.rows] == expected


def test_a_form_for_an_older_structure_fills_nothing():
    editor = Editor()
    editor.do("open_form", kind="noisy")
    editor.workspace.network = editor.workspace.network.without_edge("P", "X")
    assert "has changed" in editor.do("fill")["error"]


def test_a_form_remembers_what_was_typed_through_closing_renaming_and_a_new_parent():
    editor = Editor(["yes", "no"])
    editor.do("open_form", kind="noisy")
    editor.screen.handle("table.close_form", {})
    editor.do("set_field", name="0 0 0", value="0.35")  # The click on Cancel left the field.
    workspace = editor.workspace
    wider = workspace.network.renamed("P", "Cold").with_node(bn.Node("R", ["yes", "no"]))
    workspace.network = wider.with_edge("R", "X")
    editor.do("open_form", kind="noisy")
    assert 'value="0.35" aria-label="Cold = yes' in editor.part["form"]
    workspace.network = workspace.network.without_edge("Cold", "X")
    editor.do("open_form", kind="noisy")
    assert "0.35" not in editor.part["form"]


def test_with_nothing_selected_the_table_is_the_last_one_shown_or_the_first():
    workspace = bn.Workspace(bn.examples.burglary())
    screen = Screen(workspace, [TableView(workspace)])
    for selection, shown in [((), "Burglary"), ("Alarm", "Alarm"), ((), "Alarm")]:
        workspace.selection = selection
        assert json.loads(screen.parts()["grid"])["table"]["node"] == shown
    workspace.network = workspace.network.without_node("Alarm")
    assert json.loads(screen.parts()["grid"])["table"]["node"] == "Burglary"
