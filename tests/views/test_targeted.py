import pytest

import bnwidgets as bn

ASIA = bn.examples.asia()
PAGES = ["derivation", "intervention", "information", "sensitivity", "sampling"]


@pytest.fixture
def ui():
    ui = bn.explore(ASIA.with_node(ASIA["lung"].replace(role="target")))
    ui.selection, ui.evidence = "xray", {"xray": "yes"}
    return ui


def test_pages_pass_over_the_node_that_was_just_observed(ui):
    assert {ui.screen.views[page].target.name for page in PAGES} == {"lung"}
    assert "P(lung | xray = yes)" in ui.screen.views["query"].html()


def test_an_uncertain_finding_leaves_something_to_ask(ui):
    ui.evidence = {"xray": {"yes": 0.8, "no": 0.3}}
    assert ui.screen.views["derivation"].target.name == "xray"


def test_an_observed_node_can_still_be_picked_as_the_target(ui):
    ui.screen.handle("derivation.aim", {"value": "xray"})
    assert ui.screen.views["derivation"].target.name == "xray"
    ui.selection = "smoke"
    assert ui.screen.views["derivation"].target.name == "smoke"
