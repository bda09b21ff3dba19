"""A page's seeing and doing are the live panel's."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.panels.intervention.view import InterventionView

CASES = {
    "supposed": (bn.examples.asia, {"smoke": "yes"}, {}, "dysp"),
    "seen and set": (bn.examples.asia, {"xray": "yes"}, {"lung": "no", "tub": "yes"}, "smoke"),
    "never seen": (bn.examples.asia, {"lung": "yes"}, {"either": "no"}, "dysp"),
    "decision": (bn.examples.umbrella_decision, {}, {}, "Weather"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_columns_are_the_same(offline, case):
    example, seen, forced, target = CASES[case]
    workspace = bn.Workspace(example(), seen, interventions=forced)
    live = BeautifulSoup(InterventionView(workspace, target).html(), "html.parser")
    cells = [cell.text for cell in live.select("td")]
    assert len(cells) == 3 * len(workspace.network[target].states)
    expect(offline(bn.InterventionPanel(workspace, target)).locator("td")).to_have_text(cells)
