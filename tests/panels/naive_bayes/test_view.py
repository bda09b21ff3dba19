import json
import re

import pytest

import bnwidgets as bn
from tests.naive_bayes.test_naive_bayes import DAY


@pytest.fixture
def days():
    return bn.examples.play_tennis()


def do(panel, op, **args):
    assert "error" not in panel.screen.handle(f"naive_bayes.{op}", args)


def text(panel):
    return " ".join(re.sub("<[^>]*>", " ", json.loads(panel.screen.parts()["panel"])).split())


def test_without_data_the_panel_works_on_the_evidence(days):
    panel = bn.NaiveBayesPanel(bn.NaiveBayes(0).fit(days, "PlayTennis"))
    panel.evidence = {**DAY, "Wind": "Weak", "PlayTennis": "Yes"}
    do(panel, "observe", node="Wind", value="Strong")
    assert panel.evidence["Wind"] == "Strong" and "0.795417" in text(panel)
    panel.evidence = {"Outlook": ["Sunny", "Rain"], "Wind": {"Weak": 0.2, "Strong": 0.7}}
    assert f"{panel.network.query('PlayTennis', panel.evidence)['No']:.6f}" in text(panel)
    panel.network = panel.network.with_edge("Wind", "Outlook")
    assert "not naive Bayes" in text(panel)


def test_the_users_network_is_replaced_only_on_request_and_in_one_step(days):
    workspace = bn.Workspace(bn.examples.burglary(), {"Alarm": "yes"})
    before = workspace.document
    panel = bn.NaiveBayesPanel(workspace, days, "PlayTennis")
    do(panel, "smooth", value=0)
    do(panel, "include", node="Wind", value=False)
    do(panel, "take_row", value="1")
    assert workspace.document is before and "row 1 is labelled No" in text(panel)
    do(panel, "apply")
    assert (
        workspace.network == bn.NaiveBayes(0).fit(days.drop(columns="Wind"), "PlayTennis").network_
    )
    assert workspace.evidence == {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High"}
    workspace.undo()
    assert workspace.document is before


def test_a_panel_made_from_data_keeps_its_own_network_current_until_it_is_edited(days):
    panel = bn.NaiveBayesPanel(days, "PlayTennis")
    assert not panel.workspace.history.can_undo
    do(panel, "smooth", value=3)
    assert panel.network == bn.NaiveBayes(3).fit(days, "PlayTennis").network_
    panel.network = edited = panel.network.with_cpt("PlayTennis", [0.5, 0.5])
    do(panel, "smooth", value=1)
    assert panel.network is edited


def test_names_stay_text_in_the_panel(days):
    name = "<img src=x onerror=alert(1)>"
    panel = bn.NaiveBayesPanel(
        days.rename(columns={"Wind": name}).replace("No", name), "PlayTennis"
    )
    do(panel, "take_row", value="2")
    assert "<img" not in panel.screen.parts()["panel"] and "&lt;img" in text(panel)


def test_choosing_a_features_value_ends_the_intervention_on_it():
    panel = bn.NaiveBayesPanel(bn.examples.play_tennis(), "PlayTennis")
    panel.workspace.interventions = {"Wind": "Weak"}
    panel.screen.handle("naive_bayes.observe", {"node": "Wind", "value": "Strong"})
    assert (panel.evidence, panel.workspace.interventions) == ({"Wind": "Strong"}, {})


def test_selecting_a_node_without_a_column_leaves_the_class_as_it_was(days):
    net = bn.learn(days, edges=[]).with_node(bn.Node("Extra", ["yes", "no"]))
    panel = bn.NaiveBayesPanel(net, days)
    for name in "Wind", "Extra":
        panel.selection = name
        assert "P(Wind)" in panel.screen.parts()["panel"]
