import itertools
import math

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data import Table, discover
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.scoring import Scores
from bnwidgets.learning.structure import with_learned_arcs
from tests.oracle import random_network


def family_bic(data, child, parents):
    counts = data.groupby([*parents, child], observed=True).size()
    rows = counts.groupby(list(parents), observed=True).transform("sum") if parents else len(data)
    parameters = (data[child].nunique() - 1) * math.prod(data[p].nunique() for p in parents)
    return (counts * np.log(counts / rows)).sum() - math.log(len(data)) / 2 * parameters


def bic(data, arcs):
    return sum(family_bic(data, child, [a for a, b in arcs if b == child]) for child in data)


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
    scores = Scores(np.array([pd.factorize(data[c])[0] for c in data]), data.nunique().tolist())
    for parents in map(frozenset, [(), (1,), (2, 4), (1, 3, 5)]):
        score, gains = scores.family(0, parents)
        options = [parents, *(parents ^ {x} for x in range(1, 6))]
        wanted = [family_bic(data, data.columns[0], list(data.columns[[*p]])) for p in options]
        assert [score, *(score + gains[1:])] == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(6))
def test_small_searches_reach_the_best_of_all_graphs(seed):
    data = rows_of(seed, 4)
    families = {
        (child, frozenset(parents)): family_bic(data, child, parents)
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
    assert bic(data, bn.learn(data).edges) == pytest.approx(best)


def test_alarm_scores_at_least_as_well_as_pyagrum(corpus):
    gum = pytest.importorskip("pyagrum")
    data = bn.load(corpus / "networks" / "alarm.bif.gz").sample(20_000, seed=7)
    peer = gum.BNLearner(data)
    peer.useGreedyHillClimbing().useScoreBIC().useNoPrior()
    peer.setNumberOfThreads(1)
    arcs = [(peer.nameFromId(a), peer.nameFromId(b)) for a, b in peer.learnDAG().arcs()]
    assert bic(data, bn.learn(data).edges) >= bic(data, arcs)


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
    assert bic(days, net.edges) == pytest.approx(bic(days, bn.examples.sprinkler().edges))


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
