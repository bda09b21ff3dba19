"""Arguments that are unusual but legal, and slips that must not pass for something else."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn

NET = bn.examples.burglary()
BACKWARDS = pd.Series({"no": 0.1, "yes": 0.9})


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Burglary", [BACKWARDS]),
        ("JohnCalls", [BACKWARDS] * 2),
        ("JohnCalls", [[0.9, 0.1], BACKWARDS]),
        ("Alarm", [BACKWARDS] * 4),
        ("Alarm", [[BACKWARDS] * 2] * 2),
    ],
)
def test_rows_that_are_series_go_by_their_labels(name, rows):
    for net in NET.with_cpt(name, rows), NET.with_node(NET[name].replace(cpt=rows)):
        assert (net.cpt(name)["yes"] == 0.9).all()


def test_too_few_labelled_rows_are_refused():
    with pytest.raises(bn.NetworkError, match="needs 4 row"):
        NET.with_cpt("Alarm", [BACKWARDS] * 3)


def test_a_series_of_rows_goes_by_the_names_of_its_levels():
    table = NET.cpt("Alarm")
    rows = pd.Series(table.to_numpy().tolist(), table.index).swaplevel()
    assert NET.with_cpt("Alarm", rows) == NET


@pytest.mark.parametrize("method", ["query", "most_probable", "explain"])
def test_evidence_in_place_of_targets_is_refused(method):
    with pytest.raises(bn.NetworkError, match="Evidence goes in `given`"):
        getattr(NET, method)({"Alarm": "yes"})


def test_probabilities_in_place_of_states_are_refused():
    with pytest.raises(bn.NetworkError, match="go in `cpt`"):
        bn.Node("Rain", {"yes": 0.2, "no": 0.8})


def test_a_misspelt_field_gets_the_nearest():
    with pytest.raises(bn.NetworkError, match="Did you mean 'label'"):
        NET["Alarm"].replace(lable="Siren")


def test_an_event_cannot_be_more_than_certain():
    with pytest.raises(bn.NetworkError, match="above 1"):
        NET.probability({"Alarm": {"yes": 5, "no": 3}})


@pytest.mark.parametrize("order", [1, np.array([1, 0]), pd.Index([1, 0])])
def test_an_elimination_order_is_any_name_or_names(order):
    net = bn.Network(bn.Node(n, [0, 1], [n - 1] * (n > 0)) for n in range(3))
    assert net.explain(2, method="elimination", order=order).order == ("1", "0")


def test_tuples_serve_as_states():
    cell = bn.Node("Cell", [(0, 0), (0, 1)])
    net = bn.Network([cell, bn.Node("Seen", [0, 1], "Cell", {(0, 0): [1, 0], (0, 1): [0, 1]})])
    assert net.query("Seen", {"Cell": (np.int64(0), 1)})["1"] == 1


def test_nodes_outside_a_network_compare_by_their_labels():
    def node(cpt):
        return bn.Node("A", ["no", "yes"], cpt=cpt)

    assert node(BACKWARDS) != node(BACKWARDS.set_axis(["yes", "no"]))
    assert node({(): np.array([0.1, 0.9])}) == node({(): np.array([0.1, 0.9])})


def test_a_table_taken_away_is_marked_as_not_filled_in():
    assert NET.with_cpt("Alarm", None)["Alarm"].unfilled.all()


def test_a_network_reverses_as_its_names_and_loses_nothing():
    assert tuple(reversed(NET)) == NET.nodes[::-1]
    with pytest.raises(AttributeError, match="never changes"):
        del NET.dag
    assert copy.deepcopy(NET) == pickle.loads(pickle.dumps(NET)) == NET


def test_do_cuts_arcs_in_working_samples_and_strengths():
    do = {"Alarm": "yes"}
    assert NET.explain("Burglary", {"JohnCalls": "yes"}, do=do).result["yes"] == pytest.approx(1e-3)
    assert (NET.sample(20, seed=1, do=do)["Alarm"] == "yes").all()
    assert set(NET.arc_strengths(do=do).index.get_level_values("parent")) == {"Alarm"}
    with pytest.raises(bn.NetworkError, match="`do` is a dict"):
        NET.query("Burglary", do="Alarm")


def test_threads_share_a_network():
    rng = np.random.default_rng(0)
    net = bn.Network(
        bn.Node(n, range(6), range(max(0, n - 4), n), rng.dirichlet([1] * 6, [6] * min(n, 4)))
        for n in range(12)
    )
    cases = [{int(rng.integers(12)): int(rng.integers(6))} for _ in range(200)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(net.marginals, cases))
    np.testing.assert_allclose(answers, [net.marginals(case) for case in cases])


def test_sampling_names_impossible_evidence():
    with pytest.raises(bn.ImpossibleEvidenceError, match="lung = yes and either = no"):
        bn.examples.asia().approximate_marginals({"lung": "yes", "either": "no"}, n=100)


def test_numbers_follow_a_nodes_reordered_labels():
    turned = NET["Alarm"].replace(parents=["Earthquake", "Burglary"], states=["no", "yes"])
    assert NET.with_node(turned).with_cpt("Alarm", NET.cpt("Alarm")) == NET.with_node(turned)
    with pytest.raises(bn.NetworkError, match="give its `cpt` too"):
        bn.Node("C", [0, 1], ["A", "B"], [[0.5, 0.5]] * 4).replace(parents=["B", "A"])


def test_swapping_the_names_of_states_moves_no_number():
    swapped = NET.with_states("Burglary", {"yes": "no", "no": "yes"})
    assert swapped.probability({"Burglary": "no"}) == pytest.approx(0.001)


def test_true_and_1_in_one_column_stay_apart():
    data = pd.DataFrame({"X": [1, True, True, 0]}, dtype=object)
    assert bn.Network([bn.Node("X", [1, True, 0])]).counts("X", data).to_numpy().tolist() == [
        [1, 2, 1]
    ]


def test_a_score_tells_of_classes_that_the_model_lacks():
    model = bn.NaiveBayes().fit(pd.DataFrame({"X": [0, 1] * 2}), [True, False] * 2)
    with pytest.warns(bn.NetworkWarning, match="does not know their class"):
        model.score(pd.DataFrame({"X": [0, 1]}), [1, 0])


def test_evidence_against_an_intervention_is_told_as_such():
    with pytest.raises(bn.ImpossibleEvidenceError, match="`do` sets Alarm = yes"):
        NET.marginals({"Alarm": "no"}, do={"Alarm": "yes"})
