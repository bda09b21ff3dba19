"""Each method and panel works on a decision network, or says in a sentence why not."""

import html
import json
import re
import warnings

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.model.refusals import NO_JOINT, NOT_LEARNED
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen


def oil():
    """With a utility first, a gate, a sum, a numeric node and a target."""
    net = bn.examples.oil_wildcatter()
    own = net["Oil"].replace(values=[0, 1, 4], role="target")
    leak = bn.Node("Leak", ["yes", "no"], cpt=bn.NoisyOr({"Drill": 0.3}, 0.01))
    total = bn.WeightedSum("Total", {"Cost": 1, "Profit": 1})
    rest = [net[name] for name in ("Test", "Result", "Drill", "Profit")]
    return bn.Network([net["Cost"], own, *rest, leak, total])


DATA = pd.DataFrame({"Oil": ["dry", "wet"], "Test": ["yes", "no"]})
AS_SOLVED = {
    "approximate_marginals": lambda net, _: net.approximate_marginals(n=200, seed=0).table,
    "by_scenario": lambda net, x: net.by_scenario([x, "Oil"], {"Nothing": {}}),
    "explain": lambda net, x: net.explain(x).result,
    "log_probability": lambda net, x: net.log_probability({x: "no"}),
    "marginals": lambda net, _: net.marginals(),
    "most_probable": lambda net, _: net.most_probable().states,
    "probability": lambda net, x: net.probability({x: "no"}),
    "query": lambda net, x: net.query([x, "Oil"]),
    "sample": lambda net, _: net.sample(20, seed=0),
    "simulate": lambda net, x: net.simulate(x, {"Test": "yes"}, n=200, seed=0).samples,
    "independent": lambda net, x: net.independent(x, "Oil", "Drill"),
    "independence_table": lambda net, x: net.independence_table(x, "Oil"),
    "d_separated": lambda net, x: bool(net.d_separated(x, "Oil", "Drill")),
    "markov_blanket": lambda net, x: set(net.markov_blanket(x)),
    "minimal_separator": lambda net, x: net.minimal_separator(x, "Drill"),
    "moments": lambda net, _: net.moments("Oil"),
    "value_of_information": lambda net, x: net.value_of_information(x)[["Oil", "Result"]],
    "diagnose": lambda net, _: net.diagnose().faults,
    "cpt": lambda net, _: net.cpt("Result"),
}
REFUSED = {
    "adjustment_sets": (lambda net: net.adjustment_sets("Oil", "Leak"), "only watched"),
    "arc_support": (lambda net: net.arc_support(DATA), NOT_LEARNED),
    "updated": (lambda net: net.updated(DATA), NOT_LEARNED),
    "cpt_intervals": (lambda net: net.cpt_intervals("Drill"), "holds no probabilities"),
    "over_time": (lambda net: net.over_time([{}]), "no decisions"),
    "counts": (lambda net: net.counts("Oil", DATA), NOT_LEARNED),
    "fit": (lambda net: net.fit(DATA), NOT_LEARNED),
    "factorisation": (lambda net: net.factorisation(), NO_JOINT),
    "predict_proba": (lambda net: net.predict_proba(DATA, "Oil"), NO_JOINT),
    "scored": (lambda net: net.scored(DATA, "Oil"), NO_JOINT),
    "reordered": (lambda net: net.reordered(net.nodes), NO_JOINT),
    "intervened": (lambda net: net.intervened({"Test": "no"}), "is a decision"),
    "unrolled": (lambda net: net.unrolled(2), "decision"),
    "to_pgmpy": (lambda net: net.to_pgmpy(), "decision"),
    "with_reversed_edge": (lambda net: net.with_reversed_edge("Test", "Result"), "chance nodes"),
}
TESTED_BELOW = {"arc_strengths", "evidence_impact", "sensitivity"}
OWN_TESTS = """children described edges expected_utilities fit_report from_pgmpy from_pyagrum
explain_decisions switch_points
n_parameters nodes note properties renamed save solve tabulated texts title to_networkx to_pyagrum
to_python value_of_observing with_cpt with_edge with_node with_states without_edge without_node"""


def test_no_public_method_is_left_out():
    public = {name for name in dir(bn.Network) if not name.startswith("_")}
    assert public - {*AS_SOLVED, *REFUSED, *TESTED_BELOW, *OWN_TESTS.split()} == set()


@pytest.mark.parametrize("method", AS_SOLVED)
def test_a_method_answers_as_the_solved_network_does(method):
    ask, net = AS_SOLVED[method], oil()
    assert str(ask(net, "Leak")) == str(ask(net.solve().network, "Leak"))


@pytest.mark.parametrize("method", AS_SOLVED)
def test_no_answer_takes_a_utility_for_a_variable(method):
    try:
        answer = str(AS_SOLVED[method](oil(), "Profit"))
    except bn.NetworkError as error:
        answer = str(error).replace("'Profit' is a utility", "")
    assert not re.search("Profit|Cost|Total", answer)


@pytest.mark.parametrize("method", REFUSED)
def test_a_method_says_why_not(method):
    call, reason = REFUSED[method]
    with pytest.raises(bn.NetworkError, match=re.escape(reason)):
        call(oil())


def test_sensitivity_and_arc_strengths_leave_policies_and_utilities_out():
    net = oil()
    cells = net.sensitivity("Drill", "yes")
    assert set(cells["node"]) == {"Oil", "Result", "Leak"}
    dry = cells[(cells["node"] == "Oil") & (cells["state"] == "dry")]["derivative"].item()
    moved = net.with_cpt("Oil", [0.51, 0.294, 0.196])
    assert dry == pytest.approx((moved.query("Drill") - net.query("Drill"))["yes"] / 0.01)
    assert {child for _, child in net.arc_strengths().index} == {"Result", "Leak"}


def test_the_impact_of_a_finding_includes_the_choices_that_it_changes():
    net, given = oil(), {"Oil": "dry", "Test": "yes", "Result": "closed"}
    impact = net.evidence_impact("Drill", given)
    assert impact.loc["Oil"].tolist() == [-1, 1]
    assert "Test" not in impact.index


def test_the_graph_promises_nothing_that_a_remembered_observation_breaks():
    coin = bn.Node("Coin", ["h", "t"], cpt=[0.5, 0.5])
    first, guess = bn.Decision("Look", ["ok"], ["Coin"]), bn.Decision("Guess", ["h", "t"], ["Look"])
    net = bn.Network([coin, first, guess, bn.Utility("Right", ["Coin", "Guess"], np.eye(2))])
    with pytest.raises(bn.NetworkError, match="Draw Coin → Guess too"):
        net.d_separated("Guess", "Coin", "Look")
    assert not net.with_edge("Coin", "Guess").independent("Guess", "Coin", "Look")


def test_a_clash_with_an_intervention_is_named():
    with pytest.raises(bn.ImpossibleEvidenceError, match="Result"):
        oil().query("Oil", {"Result": "open"}, do={"Test": "no"})


PAGES = [page for pages in registered().values() for page in pages]
CASES = [
    ({}, {}),
    ({"Test": "yes", "Result": "open"}, {"Oil": "wet"}),
    ({"Result": "open"}, {}),
    ({"Result": "open"}, {"Test": "no"}),
    ({"Drill": ["yes", "no"]}, {"Test": "no"}),
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_panel_says_what_it_assumes_or_why_not(page):
    workspace = bn.Workspace(oil())
    screen = explorer_screen(CanvasView(workspace), registered())
    screen.handle("explorer.show", {"page": page.name})
    if page.name in ("table", "decide", "timeline", "recursion"):
        said = ""
    else:
        assert (said := page.with_decisions or page.without_decisions)
    with warnings.catch_warnings(action="error"):
        for number, (evidence, forced) in enumerate(CASES):
            for node in workspace.network:
                workspace.update(evidence=evidence, interventions=forced, selection=node)
                shown = html.unescape(json.loads(screen.parts().get("panel", '""')))
                assert "chance nodes alone" not in shown
                assert page.name == "decide" or not re.search("Profit|Cost|Total", shown)
                if number < 2:
                    assert said in shown
                    assert "bnw-problem" not in shown
