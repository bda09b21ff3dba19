import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

import bnwidgets as bn
from bnwidgets.data import read_table
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.folds import folds_of
from bnwidgets.learning.support import arc_support
from bnwidgets.network.posteriors import predictions
from bnwidgets.network.validation import cases_for, validated

pytestmark = pytest.mark.filterwarnings("error")
ASIA = bn.examples.asia()


def random_network(n_states):
    random = np.random.default_rng(n_states)
    return bn.Network(
        bn.Node(name, list("abcd"[:n_states]), parents, random.dirichlet([3] * n_states, n_rows))
        for name, parents, n_rows in [("X", [], 1), ("T", ["X"], n_states), ("Y", ["T"], n_states)]
    )


@pytest.mark.parametrize("n_states", [2, 4])
@pytest.mark.parametrize("folds", [5, None])
@pytest.mark.parametrize("weights", [None, np.arange(900) % 4, np.linspace(0.1, 2, 900)])
def test_measures_are_scikit_learns(n_states, folds, weights):
    net = random_network(n_states)
    found = bn.validate(net, net.sample(900, seed=0), "T", folds, weights=weights)
    y, p, w = found.actual, found.probabilities, {"sample_weight": found.weights}
    scores, predicted = p["b"] if n_states == 2 else p, p.idxmax(axis=1)
    assert found.weights.sum() == pytest.approx(900 if weights is None else weights.sum())
    assert found.accuracy == pytest.approx(metrics.accuracy_score(y, predicted, **w))
    assert found.log_loss == pytest.approx(metrics.log_loss(y, p, **w))
    assert found.auc == pytest.approx(metrics.roc_auc_score(y, scores, multi_class="ovr", **w))
    brier = metrics.brier_score_loss(y, scores, **w, **{"pos_label": "b"} if n_states == 2 else {})
    assert found.brier == pytest.approx(brier)
    np.testing.assert_allclose(found.confusion, metrics.confusion_matrix(y, predicted, **w))
    false, true, _ = metrics.roc_curve(y == "a", p["a"], drop_intermediate=False, **w)
    np.testing.assert_allclose(found.measures.rocs[0], [false, true])
    if weights is None:
        curve = found.measures.calibration(0)
        expected = calibration_curve(y == "a", p["a"], n_bins=10)
        np.testing.assert_allclose([curve.observed, curve.predicted], expected)
        assert found.baseline == pytest.approx(y.value_counts(normalize=True).max())


def test_leaving_one_out_is_the_loop_written_by_hand():
    net = random_network(2)
    data = net.sample(25, seed=0).set_axis(range(100, 125))
    data.loc[[101, 107], "X"] = None
    found = bn.validate(net.fit(data, 1), data, "T", folds=25)
    by_hand = [net.fit(data.drop(i), 1).predict_proba(data.loc[[i]], "T") for i in data.index]
    pd.testing.assert_frame_equal(found.probabilities, pd.concat(by_hand))


@pytest.mark.parametrize("hidden", [(), "smoke"])
def test_no_number_of_the_network_reaches_a_fold(hidden):
    data = ASIA.sample(60, seed=1).drop(columns=list(hidden and [hidden]))
    empty = bn.Network(node.replace(cpt=None) for node in ASIA.members)
    first, *others = (
        bn.validate(net, data, "dysp", hidden=hidden).probabilities
        for net in (empty, ASIA, ASIA.fit(data, hidden=hidden))
    )
    assert all(map(first.equals, others))


def test_a_key_that_gives_the_answer_away_predicts_nothing():
    data = pd.DataFrame({"Key": [f"k{n}" for n in range(40)], "T": ["a", "b"] * 20})
    net = bn.learn(data, [("Key", "T")], 0.1, categorical="Key")
    assert bn.validate(net, data, "T", folds=None).accuracy == 1
    assert bn.validate(net, data, "T").auc == 0.5
    with pytest.warns(bn.NetworkWarning, match="learned from data"):
        bn.validate(net, data, "T", experience=10)


def test_an_experts_tables_are_used_when_asked_for():
    data = ASIA.sample(30, seed=0)
    found = bn.validate(ASIA, data, "bronc", experience=1e9, fixed="either")
    np.testing.assert_allclose(found.probabilities, ASIA.predict_proba(data, "bronc"), atol=1e-6)


def test_arcs_can_be_learned_in_each_fold():
    data = ASIA.sample(1000, seed=0)
    bare = bn.learn(data, [], 1)
    assert bn.validate(bare, data, "bronc").accuracy < 0.6
    assert bn.validate(bare, data, "bronc", learn_arcs={"max_parents": 2}).accuracy > 0.8


def test_a_case_that_is_ruled_out_or_unknown_counts_against_the_model():
    data = ASIA.sample(100, seed=0).astype(object)
    rest = bn.validate(ASIA, data[2:], "bronc", None)
    data.loc[0, ["lung", "either"]], data.loc[1, "xray"] = ["yes", "no"], "blurred"
    with pytest.warns(bn.NetworkWarning, match="'xray' is no state in 1 row"):
        found = bn.validate(ASIA, data, "bronc", None)
    assert found.ruled_out == found.confusion["(ruled out)"].sum() == 2
    assert found.accuracy == pytest.approx(0.98 * rest.accuracy)
    assert found.brier == pytest.approx(0.98 * rest.brier + 0.02)
    assert found.log_loss == pytest.approx(0.98 * rest.log_loss + 0.02 * 36.04365)
    assert found.auc < rest.auc
    assert found.measures.calibration(0).cases.sum() == 98
    assert found.worst(2)["predicted"].to_dict() == {0: "(ruled out)", 1: "(ruled out)"}


def test_the_worst_cases_differ_and_give_their_probabilities_as_evidence():
    misses = bn.validate(ASIA, ASIA.sample(500, seed=0), "bronc", None).misses(8)
    assert len({(*miss.evidence.values(), miss.actual) for miss in misses}) == 8
    again = [ASIA.query("bronc", miss.evidence)[miss.actual] for miss in misses]
    assert [miss.probability for miss in misses] == pytest.approx(sorted(again))


@pytest.mark.parametrize("weights", [None, np.array([7.0, 0, 3, 40, 1, 9] * 3)])
def test_folds_test_each_case_once_and_share_out_the_classes(weights):
    actual = np.array([0, 0, 1, 1, 1, -1] * 3)
    whole, tested = np.ones(18) if weights is None else weights, []
    for fold in folds_of(actual, weights, 3, np.random.default_rng(0)):
        training, held = (np.bincount(p.rows, p.weights, 18) for p in (fold.training, fold.tested))
        assert (training + held == whole).all()
        assert held[actual == 1].sum() * 3 == whole[actual == 1].sum()
        tested.append(held)
    assert (sum(tested) == whole * (actual >= 0)).all()


def test_naive_bayes_gets_the_same_folds_and_measures():
    days = bn.examples.play_tennis()
    model = bn.NaiveBayes(0).fit(days, "PlayTennis")
    found = bn.validate(bn.NaiveBayes(0), days, "PlayTennis", 7)
    as_network = bn.validate(model.network_, days, "PlayTennis", 7)
    pd.testing.assert_frame_equal(found.probabilities, as_network.probabilities)
    assert bn.validate(model, days, "PlayTennis", None).accuracy == model.score(days, "PlayTennis")


def test_it_displays_plots_in_which_names_stay_text():
    data = pd.DataFrame({"<b>": ["<i>", "a&b", "a&b"] * 9, "X": ["x", "y", "x"] * 9})
    found = pickle.loads(pickle.dumps(bn.validate(bn.learn(data, [("<b>", "X")]), data, "<b>")))
    html = found._repr_html_()
    assert html.count("<svg") == 2 and "<i>" not in html and "<b>" not in html
    for svg in found.roc_svg(theme="dark"), found.calibration_svg("<i>"):
        assert "<b> = <i>" in ElementTree.fromstring(svg).itertext()
    assert "baseline 66.7%" in repr(found)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda d: d, {"folds": 1}, "number of folds"),
        (lambda d: d[:3], {}, "Only 3 cases"),
        (lambda d: d.drop(columns="bronc"), {"folds": None}, "no column 'bronc'"),
        (lambda d: d.drop(columns="tub"), {}, "no column 'tub'"),
        (lambda d: d.assign(bronc=None), {"folds": None}, "No case has a value"),
        (lambda d: d.assign(bronc="maybe"), {}, "'maybe' in row 1"),
        (lambda d: d, {"folds": None, "pseudocount": 1}, "as it stands"),
        (lambda d: d, {"learn_arcs": True, "fixed": "tub"}, "Choose one"),
    ],
)
def test_bad_input_is_explained(change, options, cause):
    with pytest.raises(bn.NetworkError, match=cause):
        bn.validate(ASIA, change(ASIA.sample(20, seed=0)), "bronc", **options)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (bn.Decision("B", ["a", "b"]), "decision"),
        (bn.Node("B", ["a", "b"], [bn.earlier("B")], initial=[0.5, 0.5]), "over time"),
    ],
)
def test_decisions_and_time_are_refused_in_a_sentence(other, cause):
    net, data = bn.Network([bn.Node("A", ["a", "b"]), other]), pd.DataFrame({"A": ["a"], "B": "b"})
    for call in (
        lambda: bn.validate(net, data, "A"),
        lambda: net.updated(data),
        lambda: net.predict_proba(data, "A"),
        lambda: net.arc_support(data),
    ):
        with pytest.raises(bn.NetworkError, match=cause):
            call()


def test_coercing_gives_nan_and_one_warning_that_lists_the_rows():
    data = pd.DataFrame(
        {"lung": ["yes", "yes", "maybe", None], "either": ["yes", "no", "yes", "no"]}, list("pqrs")
    )
    with pytest.warns(bn.NetworkWarning) as caught:
        found = ASIA.predict_proba(data, "smoke", errors="coerce")
    assert [str(warning.message) for warning in caught] == [
        "No prediction for 2 rows: impossible values at index 'q'; "
        "the unknown value 'maybe' of 'lung' at index 'r'."
    ]
    assert found.loc[["q", "r"]].isna().all(axis=None)
    np.testing.assert_allclose(found.dropna(), ASIA.predict_proba(data.loc[["p", "s"]], "smoke"))
    with pytest.raises(bn.NetworkError, match="'raise' or 'coerce'"):
        ASIA.predict_proba(data, "smoke", errors="ignore")


def test_long_work_reports_its_progress_and_stops_when_the_report_raises():
    table = read_table(ASIA.sample(200, seed=0))
    cases, lines = cases_for(ASIA, 0, table), []
    validated(ASIA, 0, cases, report=lines.append)
    assert {line[:11] for line in lines} == {f"Fold {n} of 5" for n in range(1, 6)}

    def stop(line):
        raise InterruptedError

    rows = cases.codes, None, Constraints(), np.random.default_rng(0)
    for work in (
        lambda: validated(ASIA, 0, cases, report=stop),
        lambda: predictions(ASIA, table, [0], report=stop),
        lambda: arc_support(ASIA, *rows, report=stop),
    ):
        with pytest.raises(InterruptedError):
            work()
