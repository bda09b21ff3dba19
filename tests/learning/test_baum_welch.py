"""Tables shared by all steps, learned from sequences."""

import numpy as np
import pandas as pd
import pytest
from hmmlearn.hmm import CategoricalHMM

import bnwidgets as bn
from bnwidgets.learning import em
from bnwidgets.temporal import markov, solving
from bnwidgets.temporal.tables import shared_tables
from tests.timed import hmm, random_network

TRUTH = [0.8, 0.2], [[0.9, 0.1], [0.2, 0.8]], [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]]
GUESS = [0.5, 0.5], [[0.6, 0.4], [0.4, 0.6]], [[0.4, 0.3, 0.3], [0.3, 0.3, 0.4]]


def log_likelihood(net, data):
    runs = data.drop(columns="Step").groupby("Sequence")
    return sum(net.over_time(rows.drop(columns="Sequence")).log_likelihood for _, rows in runs)


@pytest.mark.parametrize("pseudocount", [0, 2])
def test_baum_welch_ends_where_hmmlearn_does(pseudocount):
    data = hmm(*TRUTH).sample(40, seed=1, steps=60).query("Step < 21 + Sequence").drop(columns="X")
    fitted = hmm(*GUESS).fit(data, pseudocount, hidden="X", sequence="Sequence", tolerance=1e-13)
    priors = dict.fromkeys(
        ["startprob_prior", "transmat_prior", "emissionprob_prior"], 1 + pseudocount
    )
    peer = CategoricalHMM(
        2, **priors, n_iter=400, tol=-np.inf, init_params="", implementation="scaling"
    )
    peer.startprob_, peer.transmat_, peer.emissionprob_ = map(np.array, GUESS)
    symbols, lengths = data["Y"].cat.codes.to_numpy()[:, None], np.bincount(data["Sequence"])
    peer.fit(symbols, lengths)
    np.testing.assert_allclose(fitted["X"].initial, peer.startprob_, atol=1e-4)
    np.testing.assert_allclose(fitted["X"].cpt, peer.transmat_, atol=1e-4)
    np.testing.assert_allclose(fitted["Y"].cpt, peer.emissionprob_, atol=1e-4)
    report = fitted.fit_report
    assert (report.converged, report.n_rows, report.n_incomplete) == (True, len(data), len(data))
    assert np.diff(report.log_likelihoods).min() > -1e-8
    if not pseudocount:
        assert report.log_likelihoods[-1] == pytest.approx(peer.score(symbols, lengths))


def test_blank_tables_are_learned_from_one_sequence():
    data = hmm(*TRUTH).sample(1, seed=2, steps=4000)[["Y"]]
    states = hmm(*TRUTH).dag.states
    blank = bn.Network([bn.Node("X", states[0], [bn.earlier("X")]), bn.Node("Y", states[1], ["X"])])
    fitted = blank.fit(data, hidden="X")
    assert fitted.over_time(data).log_likelihood > hmm(*TRUTH).over_time(data).log_likelihood


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
@pytest.mark.parametrize("rounds", [1, 2])
def test_both_routes_take_the_same_steps(rounds, seed, monkeypatch):
    random = np.random.default_rng(seed)
    net = random_network(random)
    data = net.sample(6, seed, steps=5).query("Step < 2 + Sequence")
    data[list(net)] = data[list(net)].mask(random.random((len(data), len(net))) < 0.3)
    monkeypatch.setattr(em, "_HALF_A_CASE", 0.51)  # Rounding would decide at exactly a half.
    fits = []
    for few, loop in (10**6, 0), (10**6, 10**9), (0, 0):
        monkeypatch.setattr(solving, "FEW_STATES", few)
        monkeypatch.setattr(markov, "_LOOP", loop)
        fits.append(
            net.fit(data, 0.5, sequence="Sequence", hidden=list(net), max_iterations=rounds)
        )
    for other in fits[1:]:
        assert other.fit_report.log_likelihoods == pytest.approx(fits[0].fit_report.log_likelihoods)
        for a, b in zip(shared_tables(fits[0]), shared_tables(other), strict=True):
            np.testing.assert_allclose(a.member.cpt, b.member.cpt, atol=1e-7)


def test_complete_sequences_are_counted_wherever_their_rows_stand():
    data = pd.DataFrame({"Who": list("ababa"), "Rain": ["yes", "no", "yes", "yes", "no"]})
    net = bn.Network([bn.Node("Rain", ["yes", "no"], [bn.earlier("Rain")])])
    fitted = net.fit(data, sequence="Who")
    assert fitted["Rain"].initial.tolist() == [0.5, 0.5]
    assert fitted["Rain"].cpt.tolist() == [[0.5, 0.5], [1, 0]]
    assert fitted.fit_report.iterations == 0
    assert net.fit([data[:2], data[2:]], sequence="Who") == fitted
    weighted = net.fit(data, sequence="Who", weights=[3, 1, 3, 1, 3])
    assert weighted["Rain"].initial.tolist() == [0.75, 0.25]


def test_a_weight_repeats_a_sequence():
    data = hmm(*TRUTH).sample(4, seed=3, steps=30).drop(columns="X")
    twice = pd.concat([data, data.query("Sequence == 0").assign(Sequence=9)])
    options = {"hidden": "X", "sequence": "Sequence", "pseudocount": 1}
    weighted = hmm(*GUESS).fit(data, weights=1 + (data["Sequence"] == 0), **options)
    np.testing.assert_allclose(weighted["X"].cpt, hmm(*GUESS).fit(twice, **options)["X"].cpt, 1e-5)


def test_a_static_node_counts_once_for_each_sequence():
    net = bn.Network([bn.Node("Sex", ["f", "m"], static=True), bn.Node("Ill", ["y", "n"], ["Sex"])])
    data = pd.DataFrame({"Id": [1, 1, 1, 2], "Sex": [None, "f", None, "m"], "Ill": list("yynn")})
    fitted = net.fit(data, sequence="Id")
    assert fitted["Sex"].cpt.tolist() == [0.5, 0.5]
    np.testing.assert_allclose(fitted["Ill"].cpt, [[2 / 3, 1 / 3], [0, 1]])
    with pytest.raises(bn.DataError, match="'Sex' is static, but it differs between steps 0 and 1"):
        net.fit(data.assign(Sex=list("fmfm")), sequence="Id")


def test_experience_leaves_out_the_steps_that_say_nothing():
    data = pd.DataFrame({"X": ["s0", None, "s1", None, None], "Y": ["s0", "s1", None, None, None]})
    fitted = hmm(*TRUTH).fit(data, 1)
    assert fitted["X"].experience.sum() == pytest.approx(2 + 4)
    assert fitted["Y"].experience.sum() == pytest.approx(2 + 6)


def test_zeros_in_a_hidden_chain_stay():
    onwards = hmm([1, 0], [[0.9, 0.1], [0, 1]], TRUTH[2])
    data = onwards.sample(30, seed=4, steps=20).drop(columns="X")
    fitted = onwards.fit(data, hidden="X", sequence="Sequence")
    assert fitted["X"].cpt[1, 0] < 1e-9
    assert fitted.fit_report.log_likelihoods[-1] == pytest.approx(log_likelihood(fitted, data))


def test_a_wide_network_with_a_few_blanks_is_learned():
    names = [f"N{at}" for at in range(24)]
    stays = [[0.9, 0.1], [0.2, 0.8]]
    net = bn.Network(
        bn.Node(n, ["a", "b"], [bn.earlier(n)], stays, initial=[0.5, 0.5]) for n in names
    )
    data = net.sample(300, seed=5, steps=5)
    data[names] = data[names].mask(np.random.default_rng(5).random((1500, 24)) < 0.02)
    np.testing.assert_allclose(net.fit(data, sequence="Sequence")["N7"].cpt, stays, atol=0.06)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"sequence": "Patient"}, "no column 'Patient'"),
        ({"Sequence": [0, None, 1, 1]}, {"sequence": "Sequence"}, "blank in row 2"),
        ({}, {"sequence": "Sequence", "weights": [1, 2, 1, 1]}, "whole sequence"),
        ({"X": None}, {"sequence": "Sequence"}, "no value at all for 'X'"),
    ],
)
def test_bad_data_is_explained(change, options, message):
    with pytest.raises(bn.DataError, match=message):
        hmm(*TRUTH).fit(hmm(*TRUTH).sample(2, 0, steps=2).assign(**change), **options)


def test_counts_by_row_are_refused():
    with pytest.raises(bn.NetworkError, match="runs over time"):
        hmm(*TRUTH).counts("X", hmm(*TRUTH).sample(1, 0, steps=5))


def test_a_sample_read_as_one_sequence_is_warned_of():
    with pytest.warns(bn.NetworkWarning, match="sequence='Sequence'"):
        hmm(*TRUTH).fit(hmm(*TRUTH).sample(2, 0, steps=2))
