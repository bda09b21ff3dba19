"""A row of weight n counts as n copies of it."""

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn

NET = bn.examples.sprinkler()
SHIFTS = pd.DataFrame(
    {"Shift": ["day", "day", "night", "night"], "Fault": ["no", "yes"] * 2, "Freq": [95, 5, 12, 8]}
)


def weighted(seed, blanks):
    rng = np.random.default_rng(seed)
    rows = NET.sample(300, seed).assign(Depth=rng.normal(size=300))
    rows = rows.mask(rng.random(rows.shape) < blanks).assign(W=rng.integers(0, 6, 300))
    return rows, rows.loc[rows.index.repeat(rows["W"])].drop(columns="W")


def assert_close(a, b):
    assert [(n.states, n.parents, n.bins) for n in a.members] == [
        (n.states, n.parents, n.bins) for n in b.members
    ]
    for mine, theirs in zip(a.tables, b.tables, strict=True):
        np.testing.assert_allclose(mine, theirs, atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("blanks", [0, 0.1])
def test_weights_equal_repeated_rows(seed, blanks):
    rows, repeated = weighted(seed, blanks)
    plain = rows.drop(columns="W")
    for data, weights in [
        (rows, "W"),
        (plain, rows["W"].tolist()),
        (plain, rows["W"].iloc[::-1]),
        ([rows[:100], rows[100:]], "W"),
        ([plain[:100], plain[100:]], rows["W"].to_numpy()),
    ]:
        assert_close(NET.fit(data, 1, weights=weights), NET.fit(repeated, 1))
        assert_close(bn.learn(data, weights=weights), bn.learn(repeated))


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
@pytest.mark.parametrize("blanks", [0, 0.1])
def test_counts_and_naive_bayes_take_weights(blanks):
    rows, repeated = weighted(0, blanks)
    counts = NET.counts("WetGrass", rows, weights="W")
    pd.testing.assert_frame_equal(counts, NET.counts("WetGrass", repeated), atol=1e-4)
    model = bn.NaiveBayes().fit(rows, "Rain", sample_weight="W")
    assert_close(model.network_, bn.NaiveBayes().fit(repeated, "Rain").network_)
    assert model.score(rows, "Rain", "W") == pytest.approx(model.score(repeated, "Rain"))


def test_a_column_of_counts_is_used_on_request_and_else_remarked_on():
    net = bn.learn(SHIFTS, [("Shift", "Fault")], weights="Freq")
    assert net.nodes == ("Shift", "Fault")
    assert net.query("Fault")["yes"] == pytest.approx(13 / 120)
    assert net.counts("Shift", SHIFTS, weights=[0.5, 0, 0, 1]).to_numpy().tolist() == [[0.5, 1]]
    for use in (net.fit, lambda data: bn.learn(data, []), lambda data: net.counts("Fault", data)):
        with pytest.warns(bn.NetworkWarning, match="looks like counts.*pass weights='Freq'"):
            use(SHIFTS)
    with pytest.raises(bn.DataError, match="holds the weights"):
        bn.learn(SHIFTS, [("Freq", "Fault")], weights="Freq")
    with pytest.warns(bn.NetworkWarning, match="sample_weight='Freq'"):
        bn.NaiveBayes().fit(SHIFTS, "Fault")


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("Freqs", "Did you mean 'Freq'"),
        ("Shift", "row 1 .* is 'day'"),
        ([1, 2], "4 rows but 2 weights"),
        ([1, -1, 1, 1], "row 2 .* is '-1'"),
        ([1, 1, None, 1], "row 3 .* is blank"),
        ([0] * 4, "zero|add up to 0"),
    ],
)
def test_bad_weights_are_named(weights, message):
    net = bn.Network([bn.Node("Fault", ["yes", "no"])])
    for use in (net.fit, bn.learn, lambda d, weights: bn.NaiveBayes().fit(d, "Fault", weights)):
        with pytest.raises(bn.DataError, match=message):
            use(SHIFTS, weights=weights)
