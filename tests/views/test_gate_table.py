import json

import pytest

import bnwidgets as bn
from bnwidgets import formats
from bnwidgets.panels.registry import registered
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from tests.gated import fever, wide


class Editor:
    """The table of a gate, driven as the browser drives it."""

    def __init__(self, net, node):
        self.workspace, self.node = bn.Workspace(net), node
        self.screen = Screen(self.workspace, [TableView(self.workspace, node)])

    def do(self, op, **args):
        return self.screen.handle(f"table.{op}", {"node": self.node, **args})

    def cell(self, cause):
        return {"Cause": cause, self.node: "yes"}

    @property
    def shown(self):
        return json.loads(self.screen.parts()["grid"])["table"]

    @property
    def gate(self):
        return self.workspace.network[self.node].definition


def test_typing_dragging_and_clearing_keep_the_gate():
    editor = Editor(wide(), "Effect")
    editor.do("edit", cell=editor.cell("C59 = yes"), text="94%")
    editor.do("drag", cell=editor.cell("Leak"), value=0.25, gesture="a")
    editor.do("clear", corners=[editor.cell("C0 = yes"), editor.cell("C1 = no") | {"Effect": "no"}])
    causes = wide()["Effect"].definition.causes | {"C59": 0.94, "C0": 0, "C1": 0}
    assert editor.gate == bn.NoisyOr(causes, leak=0.25)
    for _ in range(3):
        editor.workspace.undo()
    assert editor.workspace.network == wide()


def test_a_copied_gate_can_be_pasted_by_its_labels():
    text = Editor(fever(), "Fever").do("copy")["result"]["copy"]
    editor = Editor(fever().with_cpt("Fever", bn.NoisyOr({"Cold": 0, "Flu": 0})), "Fever")
    header, *rows = text.splitlines()
    editor.do("paste", corners=None, text="\n".join([header, *rows[::-1]]))
    assert editor.workspace.network == fever()


def test_a_draft_follows_its_cause_and_is_saved(tmp_path):
    editor = Editor(fever(), "Fever")
    editor.do("edit", cell=editor.cell("Flu = yes"), text="80")
    workspace = editor.workspace
    workspace.network = workspace.network.renamed("Flu", "Grippe").without_node("Cold")
    assert workspace.document.draft_rows == {"Fever": {0: (80, 0.2)}}
    workspace.save(tmp_path / "a.bn.json")
    assert formats.read(tmp_path / "a.bn.json").draft_rows == workspace.document.draft_rows
    assert "draft rows" in editor.do("tabulate")["error"]


def test_findings_select_the_rows_of_their_causes():
    editor = Editor(fever(), "Fever")
    editor.workspace.evidence = {"Flu": "no"}
    assert editor.shown["observed"] == [3]


def test_causes_are_shown_by_their_state_titles():
    net = fever().with_node(fever()["Flu"].replace(state_labels=["Ill", ""]))
    shown = Editor(net, "Fever").shown["shown"]
    ((_, causes),), own = shown["parents"], shown["states"]
    assert (causes[2:], own) == (["Flu = Ill", "Flu = no", "Leak"], list(net["Fever"].states))


def test_the_form_opens_on_the_gate():
    editor = Editor(fever(), "Fever")
    editor.do("open_form", kind="noisy")
    editor.do("fill", **{"leak 0": "0.5"})
    assert editor.gate == bn.NoisyOr({"Cold": 0.4, "Flu": 0.8}, leak=0.5)


def test_a_gate_becomes_a_table_on_purpose_if_it_can():
    editor = Editor(fever(), "Fever")
    editor.do("tabulate")
    assert editor.workspace.network == fever().tabulated()
    editor = Editor(wide(), "Effect")
    assert "60 causes" in editor.do("tabulate")["error"]
    assert "60 parents" in editor.do("open_form", kind="rule")["error"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("page", [page for pages in registered().values() for page in pages])
@pytest.mark.parametrize("n_causes", [3, 70])
def test_every_page_answers_or_refuses(page, n_causes):
    workspace = bn.Workspace(wide(n_causes), {"Sign": "yes"})
    workspace.selection = ("Effect",)
    assert "helper" not in str(Screen(workspace, [page(workspace)]).parts())
