import numpy as np
import pytest

import bnwidgets as bn

LAWN = bn.examples.sprinkler()
DATA = LAWN.sample(3000, seed=0)


@pytest.mark.parametrize("seed", range(4))
def test_no_arc_points_to_an_earlier_tier(seed):
    asia = bn.examples.asia()
    names = np.random.default_rng(seed).permutation(asia.nodes).tolist()
    tiers, data = [names[:2], names[2:3], names[3:7]], asia.sample(2000, seed=seed)
    back = [(a, b) for at, tier in enumerate(tiers) for a in tier for t in tiers[:at] for b in t]
    net = bn.learn(data, tiers=tiers)
    assert net.edges and not set(net.edges) & set(back)
    assert net == bn.learn(data, forbidden=back)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tiers": [["Rain"], ["Rain"]]}, "two tiers"),
        ({"tiers": [["Rian"]]}, "no column 'Rian'"),
        ({"tiers": "Rain"}, "list of lists"),
        ({"tiers": ["Rain", "Cloudy"], "required": [("Cloudy", "Rain")]}, "earlier tier"),
        ({"tiers": [["Rain"]], "edges": []}, "gives them all"),
    ],
)
def test_tiers_that_cannot_hold_are_explained(options, cause):
    with pytest.raises(bn.NetworkError, match=cause):
        bn.learn(DATA, **options)


@pytest.mark.parametrize("weighted", [False, True])
def test_true_arcs_return_and_a_false_one_seldom_does(weighted):
    data = DATA.value_counts().reset_index() if weighted else DATA
    net = LAWN.with_edge("Cloudy", "WetGrass")
    found = net.arc_support(data, 10, weights="count" if weighted else None)
    returns = found["returns"].to_dict()
    assert returns.pop(("Cloudy", "WetGrass")) < 0.3
    assert returns == dict.fromkeys(LAWN.edges, 1)
    assert found.loc[("Rain", "WetGrass"), "this_way"] > 0.9
    assert found.loc[("Cloudy", "Rain"), "this_way"] == 0.5


def test_tiers_fix_directions_that_data_leave_open():
    assert LAWN.arc_support(DATA, 1)["compelled"].tolist() == [False, False, True, True]
    assert LAWN.arc_support(DATA, 1, tiers=["Rain", "WetGrass"])["compelled"].sum() == 2
    found = LAWN.arc_support(DATA, 3, tiers=["Cloudy", ["Rain", "Sprinkler"]])
    assert found["compelled"].all() and (found["this_way"] == 1).all()


def test_resamples_vary_and_follow_the_seed():
    few = LAWN.arc_support(DATA[:25], 20, seed=1)
    assert few["returns"].between(0, 1, inclusive="neither").any()
    assert few.equals(LAWN.arc_support(DATA[:25], 20, seed=1))
