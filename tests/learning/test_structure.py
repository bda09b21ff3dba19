import itertools
import math

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data import Table, discover
from bnwidgets.learning import candidates
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.scoring import Scores, Space
from bnwidgets.learning.structure import with_learned_arcs
from tests.oracle import random_network


def family_score(data, child, parents):
    """As the manual defines it."""
    counts = data.groupby([*parents, child], observed=True).size()
    rows = counts.groupby(list(parents), observed=True).transform("sum") if parents else len(data)
    parameters = (data[child].nunique() - 1) * math.prod(data[p].nunique() for p in parents)
    reached = len(counts) - (len(data[list(parents)].drop_duplicates()) if parents else 1)
    log = math.log(len(data))
    arc = log / 4 + 1.5 * math.log(max(1, data.shape[1] / 5))
    fit = (counts * np.log(counts / rows)).sum()
    return fit - arc * len(parents) - log / 4 * reached - 2 / log * parameters


def score(data, arcs):
    return sum(family_score(data, child, [a for a, b in arcs if b == child]) for child in data)


def wrong_links(arcs, truth):
    return len(set(map(frozenset, arcs)) ^ set(map(frozenset, truth)))


def chain(n_columns, n_rows=600):
    """Noisy copies, each of the one before, and as many columns of noise."""
    rng = np.random.default_rng(0)
    steps = rng.random((n_rows, n_columns)) < 0.15
    cells = np.hstack([steps.cumsum(axis=1) % 3, rng.integers(2, size=steps.shape)])
    data = pd.DataFrame(cells).add_prefix("c").astype("category")
    return data, list(itertools.pairwise(data.columns[:n_columns]))


def links(net):
    return {frozenset(edge) for edge in net.edges}


def rows_of(seed, n_nodes, n_rows=1500):
    net = random_network(np.random.default_rng(seed), n_nodes)
    return net.sample(n_rows, seed=seed).astype(str)


@pytest.fixture
def days():
    return bn.examples.sprinkler().sample(5000, seed=0)


@pytest.mark.parametrize("memory", [2**30, 1000])
def test_scores_and_gains_match_the_definition(memory, monkeypatch):
    data = rows_of(3, 6)
    monkeypatch.setattr(bn.limits, "memory", memory)
    codes = np.array([pd.factorize(data[c])[0] for c in data])
    space = Space([frozenset()] * 6, ~np.eye(6, dtype=bool), 6)
    scores = Scores(codes, data.nunique().tolist(), None, space)

    def wanted(child, parents):
        return family_score(data, data.columns[child], list(data.columns[[*parents]]))

    for child, own in itertools.product((0, 3), map(frozenset, [(), (1,), (2, 4), (1, 4, 5)])):
        family, base = scores.family(child, own), wanted(child, own)
        gains = {x: wanted(child, own ^ {x}) - base for x in range(6) if x != child}
        assert family.score == pytest.approx(base)
        assert family.gains == pytest.approx({x: g for x, g in gains.items() if g > 0 or x in own})


@pytest.mark.parametrize("block", [2**23, 5000])
def test_dependence_is_pearsons_statistic(block, monkeypatch):
    monkeypatch.setattr(candidates, "_BLOCK_CELLS", block)
    data, weights = rows_of(3, 6), np.random.default_rng(0).random(1500) * 3
    codes = np.array([pd.factorize(data[c])[0] for c in data])
    found = candidates.dependence(codes, data.nunique().tolist(), weights, lambda: None)
    for a, b in itertools.permutations(range(6), 2):
        seen = pd.crosstab(codes[a], codes[b], weights, aggfunc="sum").fillna(0).to_numpy()
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
        freedom = max(1, seen.shape[0] - 1) * max(1, seen.shape[1] - 1)
        wanted = (((seen - expected) ** 2 / expected).sum() - freedom) / math.sqrt(2 * freedom)
        assert found[a, b] == pytest.approx(wanted, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_small_searches_reach_the_best_of_all_graphs(seed):
    data = rows_of(seed, 4)
    families = {
        (child, frozenset(parents)): family_score(data, child, parents)
        for child in data
        for size in range(4)
        for parents in itertools.combinations(data.columns.drop(child), size)
    }
    best = max(
        sum(
            max(s for (c, own), s in families.items() if c == child and own <= set(order[:at]))
            for at, child in enumerate(order)
        )
        for order in itertools.permutations(data)
    )
    assert score(data, bn.learn(data).edges) == pytest.approx(best)


def test_alarm_has_fewer_wrong_arcs_than_pyagrum_finds(corpus):
    gum = pytest.importorskip("pyagrum")
    alarm = bn.load(corpus / "networks" / "alarm.bif.gz")
    data = alarm.sample(5000, seed=7)
    peer = gum.BNLearner(data)
    peer.useMIIC()
    peer.setNumberOfThreads(1)
    arcs = [(peer.nameFromId(a), peer.nameFromId(b)) for a, b in peer.learnDAG().arcs()]
    assert wrong_links(bn.learn(data).edges, alarm.edges) < wrong_links(arcs, alarm.edges)


def test_wide_data_gives_the_true_arcs_and_few_by_chance():
    data, truth = chain(80)
    assert wrong_links(bn.learn(data).edges, truth) <= 2


def test_constraints_hold_on_wide_data():
    data, truth = chain(60)
    names, far = list(data), ("c100", "c3")
    barred = [("c7", "c8"), ("c8", "c7")]
    tiers = [names[30:60], names[:30]]
    net = bn.learn(data, required=[far], forbidden=barred, tiers=tiers, max_parents=2)
    assert {far, ("c30", "c29")} <= set(net.edges)
    assert not any(a in tiers[1] and b in tiers[0] for a, b in net.edges)
    assert set(map(frozenset, truth)) - links(net) == {frozenset(barred[0])}
    assert max(len(node.parents) for node in net.members) <= 2


def test_weights_count_as_repeated_rows_on_wide_data():
    data = chain(55, 300)[0]
    repeats = np.random.default_rng(0).integers(3, size=len(data))
    repeated = data.loc[data.index.repeat(repeats)]
    assert bn.learn(data, weights=repeats).edges == bn.learn(repeated).edges


def test_many_states_in_few_rows_give_no_arcs_by_chance():
    cells = np.random.default_rng(0).integers(10, size=(60, 5))
    assert not bn.learn(pd.DataFrame(cells).add_prefix("c").astype("category")).edges


@pytest.mark.parametrize("blanks", [0, 0.05])
def test_the_order_of_the_columns_changes_nothing(blanks):
    data = rows_of(1, 12)
    data = data.mask(np.random.default_rng(0).random(data.shape) < blanks)
    assert set(bn.learn(data).edges) == set(bn.learn(data.iloc[:, ::-1]).edges)


@pytest.mark.parametrize("seed", range(15))
def test_constraints_hold(seed):
    data, rng = rows_of(seed, 7), np.random.default_rng(seed)
    a, b, c = rng.permutation(data.columns)[:3]
    required, most = [(a, b), (b, c)], 1 + seed % 2
    forbidden = [edge for edge in bn.learn(data).edges[::2] if edge not in required]
    net = bn.learn(data, required=required, forbidden=forbidden, max_parents=most)
    assert set(required) <= set(net.edges)
    assert not set(forbidden) & set(net.edges)
    assert max(len(net[name].parents) for name in net.nodes) <= most


def test_a_parent_limit_does_not_trap_the_search(days):
    net = bn.learn(days, required=[("Cloudy", "Rain")], max_parents=2)
    assert score(days, net.edges) == pytest.approx(score(days, bn.examples.sprinkler().edges))


def test_row_order_and_chunks_change_nothing(days):
    days.loc[::7, "Rain"] = None
    days = days.astype(object)
    edges = bn.learn(days).edges
    assert bn.learn(days[::-1]).edges == edges
    assert bn.learn(days[at : at + 900] for at in range(0, 6000, 900)).edges == edges
    dask = pytest.importorskip("dask.dataframe")
    assert bn.learn(dask.from_pandas(days, npartitions=3)).edges == edges


def test_arcs_are_found_though_no_row_is_complete(days):
    rng = np.random.default_rng(0)
    days["Noise"] = np.where(rng.random(len(days)) < 0.9, None, rng.choice(["a", "b"], len(days)))
    net = bn.learn(days.mask(rng.integers(5, size=(len(days), 1)) == np.arange(5)))
    assert links(net) == links(bn.examples.sprinkler())
    assert net.fit_report.n_incomplete == len(days)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"required": [("Rain", "Cloudy"), ("Cloudy", "Rain")]}, "required arcs.*cycle"),
        ({"required": [("Rain", "Rain")]}, "Rain"),
        ({"required": [("Rain", "Cloudy")], "forbidden": [("Rain", "Cloudy")]}, "Rain → Cloudy"),
        ({"required": [("Rain", "Cloudy")], "max_parents": 0}, "into 'Cloudy'"),
        ({"required": ("Rain", "Cloudy")}, "not a .parent, child. pair"),
        ({"forbidden": [("Rian", "Cloudy")]}, "Did you mean 'Rain'"),
        ({"max_parents": 1.5}, "whole number"),
        ({"max_parent": 1}, "Did you mean 'max_parents'"),
        ({"hidden": "Rain"}, "fit"),
        ({"edges": [], "max_parents": 1}, "Leave out `edges`"),
    ],
)
def test_bad_options_are_named(days, options, words):
    with pytest.raises(bn.NetworkError, match=words):
        bn.learn(days, **options)


def test_too_many_rows_are_refused(days, monkeypatch):
    monkeypatch.setattr(bn.limits, "memory", 50_000)
    with pytest.raises(bn.TooLargeError, match="every row at once"):
        bn.learn([days, days])


def test_the_search_reports_each_step_to_a_callback():
    nodes, cases = discover(Table(bn.examples.sprinkler().sample(500, 0)))
    steps = []
    learned = with_learned_arcs(nodes, cases.codes, Constraints(), steps.append)
    assert len(steps) >= sum(len(node.parents) for node in learned) > 0
    assert steps == list(range(1, len(steps) + 1))
