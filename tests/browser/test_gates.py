"""A noisy gate in the Table tab, live and on an offline page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import grid
from tests.browser.hands import table_tool
from tests.browser.test_offline_page import bars
from tests.gated import twins, wide

GATE = """
causes = [bn.Node(f"C{n}", ["yes", "no"], cpt=[0.1, 0.9]) for n in range(%d)]
gate = bn.NoisyOr({cause.name: 0.2 for cause in causes})
ws = bn.Workspace(bn.Network([*causes, bn.Node("Effect", ["yes", "no"], cpt=gate)]))
bn.CptEditor(ws, "Effect")
"""


def test_sixty_causes_are_edited_from_the_keyboard(lab):
    editor = lab.show(GATE % 60)
    grid.type_table(editor, "Effect", [["70%"]])
    for key in ("ControlOrMeta+End", "ArrowLeft"):
        lab.page.keyboard.press(key)
    lab.page.keyboard.type("0.05\n")
    expect(editor.get_by_role("rowheader", name="Leak")).to_be_in_viewport()
    gate = "ws.network['Effect'].definition"
    assert lab.value(f"[{gate}.causes['C0'], {gate}.leak]") == [0.7, 0.05]


def test_a_gate_is_turned_into_a_table_and_back_by_undo(lab):
    editor = lab.show(GATE % 2)
    table_tool(editor, "To table")
    expect(editor).to_contain_text("given C0, C1")
    lab.page.keyboard.press("ControlOrMeta+z")
    expect(editor).to_contain_text("noisy-OR of 2 causes")


@pytest.mark.parametrize("seed", range(4))
def test_a_page_computes_with_gates_as_python_does(offline, seed):
    workspace = bn.Workspace(twins(seed)[0], {"N5": "s0"})
    workspace.interventions = {"N2": "s1"}
    expected = workspace.network.marginals({"N5": "s0"}, {"N2": "s1"})
    assert np.allclose(bars(offline(bn.MarginalsPanel(workspace))), expected)


def test_a_page_edits_sixty_causes(offline):
    workspace = bn.Workspace(wide())
    workspace.pin(["C0"], {"Sign": "yes"})
    workspace.selection = ("Effect",)
    page = offline(workspace)
    page.get_by_role("tab", name="Table").click()
    grid.type_table(page, "Effect", [["0.9"]])
    grid.cell(page, 2, 0).click()
    for key in ("Shift+ArrowRight", "Delete"):
        page.page.keyboard.press(key)
    causes = wide()["Effect"].definition.causes | {"C0": 0.9, "C1": 0}
    edited = wide().with_cpt("Effect", bn.NoisyOr(causes, 0.01))
    page.get_by_role("tab", name="Queries").click()
    assert np.allclose(bars(page), edited.query("C0", {"Sign": "yes"}))
