from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from bnwidgets.inference.order import Graph

scopes = st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4, unique=True), max_size=12)


def fill_of(graph):
    near = graph.neighbours
    return {v: sum(b not in near[a] for a, b in combinations(near[v], 2)) for v in near}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(scopes, st.randoms(use_true_random=False))
def test_the_fill_that_is_kept_up_to_date_is_the_fill_counted_afresh(scopes, random):
    graph = Graph(map(tuple, scopes), [2] * 10)
    while graph.neighbours:
        before = fill_of(graph)
        assert {variable: graph.fill[variable] for variable in before} == before
        changed = graph.remove(random.choice(sorted(graph.neighbours)))
        assert changed >= {v for v, fill in fill_of(graph).items() if fill != before[v]}
