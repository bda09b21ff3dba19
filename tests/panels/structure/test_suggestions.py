import threading
from itertools import combinations

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.data_pages import job
from bnwidgets.independence.equivalence import v_structures
from bnwidgets.learning import support
from bnwidgets.learning.constraints import Constraints
from bnwidgets.panels.structure.suggestions import Suggestion, nearest_arcs, with_taken
from tests.panels.pages import DataTab

LAWN = bn.examples.sprinkler()
DAYS = LAWN.sample(4000, seed=0)
WRONG = (
    LAWN.without_edge("Rain", "WetGrass")
    .with_edge("WetGrass", "Rain")
    .without_edge("Cloudy", "Sprinkler")
    .with_edge("Cloudy", "WetGrass")
)


def searched(network, rows=DAYS):
    tab = DataTab(network, rows.to_csv(index=False))
    tab.do("structure.learn")
    return tab


def graph(arcs, n=6):
    return bn.Network(bn.Node(c, ["y", "n"], [a for a, b in arcs if b == c]) for c in "abcdef"[:n])


def test_suggestions_wait_and_are_taken_singly_or_all_with_every_card_in_place():
    tab = searched(WRONG)
    places = dict(tab.workspace.positions)
    assert tab.workspace.network is WRONG
    assert "1 to add, 1 to reverse, 1 to drop" in tab.text("structure")
    tab.edit("renamed", "Rain", "Showers")
    tab.do("structure.take", parent="WetGrass", child="Showers")
    assert "1 to add, 0 to reverse, 1 to drop" in tab.text("structure")
    tab.workspace.undo()
    tab.workspace.undo()
    tab.do("structure.take")
    assert set(map(frozenset, tab.workspace.network.edges)) == set(map(frozenset, LAWN.edges))
    assert tab.workspace.positions == places
    assert tab.workspace.network.query("Cloudy")["yes"] == pytest.approx(0.5)


def test_a_direction_that_data_cannot_tell_is_left_as_drawn():
    for drawn in LAWN, LAWN.with_reversed_edge("Cloudy", "Rain"):
        assert "no more changes" in searched(drawn).text("structure")


@pytest.mark.parametrize("absent", ["Cloudy", "Rain"])
def test_a_node_without_a_column_keeps_its_arcs_and_what_it_explains(absent):
    tab = searched(LAWN, DAYS.drop(columns=absent))
    text = tab.text("structure")
    assert f"kept with its arcs: {absent}" in text and "no more changes" in text
    tab.do("structure.resample")
    assert len(tab.screen.views["structure"].marks().labels) == 2


def test_a_locked_table_keeps_its_parents():
    tab = searched(WRONG)
    tab.do("learning.lock", node="WetGrass", value=True)
    assert "1 to add, 0 to reverse, 0 to drop" in tab.text("structure")


def test_rows_that_were_applied_count_once_under_the_new_arcs():
    tab = searched(drawn := LAWN.without_edge("Rain", "WetGrass"))
    tab.do("learning.apply")
    tab.do("structure.take")
    tab.do("learning.apply")
    expected = drawn.with_edge("Rain", "WetGrass").updated(DAYS, 10)
    assert tab.workspace.network["WetGrass"].cpt == pytest.approx(expected["WetGrass"].cpt)
    tab.do("validation.choose", value="tables")
    tab.do("validation.validate")
    assert [r.text[:17] for r in tab.shared.validation.remarks] == ["Arcs were learned"]


def test_a_change_that_would_close_a_cycle_is_left_out():
    asked = [Suggestion("reverse", "a", "c"), Suggestion("add", "c", "d")]
    assert set(with_taken(graph(["ab", "bc", "ac"]), asked, ()).edges) == set(
        graph(["ab", "bc", "ac", "cd"]).edges
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_nearest_graph_is_equivalent_and_keeps_required_arcs(seed):
    random = np.random.default_rng(seed)
    pairs = [list(combinations(random.permutation(list("abcdef")).tolist(), 2)) for _ in "ab"]
    found = graph([arc for arc in pairs[0] if random.random() < 0.5])
    required = found.edges[: seed % 3]
    near = graph(nearest_arcs(found, set(pairs[1]), Constraints(required)))
    assert set(map(frozenset, near.edges)) == set(map(frozenset, found.edges))
    assert v_structures(near.dag.parents) == v_structures(found.dag.parents)
    assert set(required) <= set(near.edges)
    assert set(nearest_arcs(near, set(found.edges), Constraints())) == set(found.edges)


def test_stopping_the_resamples_shows_those_that_are_done(monkeypatch):
    search, calls, third, go = support.with_learned_arcs, [], threading.Event(), threading.Event()

    def held(*arguments):
        calls.append(1)
        if len(calls) == 3:
            third.set()
            go.wait()
        return search(*arguments)

    monkeypatch.setattr(support, "with_learned_arcs", held)
    monkeypatch.setattr(job, "_PAUSE", 0)
    tab = DataTab(LAWN, DAYS.to_csv(index=False))
    assert tab.refusal("structure.resample") is None
    third.wait()
    tab.do("structure.stop")
    go.set()
    text = tab.text("structure")
    assert "Stopped after 2 of 100 resamples" in text and "Cloudy → Rain 100%" in text
