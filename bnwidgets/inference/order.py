"""Greedy orders in which to sum variables out. A good order keeps every table small."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import inf, prod

Scope = tuple[int, ...]
"""The variables of a table, one for each axis."""
Graph = dict[int, set[int]]
"""For each variable, those that share a table with it."""
Heuristic = Callable[[int, Graph, Sequence[int]], float]
"""How unwelcome it is to sum a variable out next, given the graph and the numbers of states."""

HOPELESS_CELLS = 2**40
"""A product this large is past any machine, so the search stops there."""
_HOPELESS_NEIGHBOURS = 40
TINY_CELLS = 128
"""Up to this size, it matters more how soon a table is ready than how large it is."""


def min_fill(variable: int, graph: Graph, sizes: Sequence[int]) -> float:
    """The number of neighbours that would newly share a table."""
    near = graph[variable]
    return sum([len(near - graph[other]) for other in near]) - len(near)


def weighted_min_fill(variable: int, graph: Graph, sizes: Sequence[int]) -> float:
    """The same, with each new pair counted by its number of joint states."""
    near, size = graph[variable], sizes.__getitem__
    return sum([size(one) * (sum(map(size, near - graph[one])) - size(one)) for one in near])


def min_weight(variable: int, graph: Graph, sizes: Sequence[int]) -> float:
    """The size of the table that would be left, or 0 if one as large is there already."""
    if not min_fill(variable, graph, sizes):
        return 0
    return prod([sizes[other] for other in graph[variable]])


HEURISTICS: tuple[Heuristic, ...] = (min_fill, weighted_min_fill, min_weight)


def elimination_order(
    scopes: Iterable[Scope],
    sizes: Sequence[int],
    keep: Collection[int],
    heuristic: Heuristic,
    last: Collection[int] = (),
) -> list[int] | None:
    """Every variable but those to `keep`, or None if this heuristic meets a hopeless product.

    Of equally good variables, the one that waits for the fewest others goes first. A chain is then
    halved again and again, and the many steps of each round can run as one. Those in `last`
    wait until all the others are gone.

    >>> elimination_order([(0, 1), (1, 2), (2, 3), (3, 4)], [2] * 5, (), min_fill)
    [0, 4, 2, 1, 3]
    """
    graph = _graph(scopes)
    order = _eliminate(graph, sizes, {*keep, *last}, heuristic)
    if order is None or not last:
        return order
    rest = _eliminate(graph, sizes, keep, heuristic)
    return None if rest is None else order + rest


def _eliminate(
    graph: Graph, sizes: Sequence[int], keep: Collection[int], heuristic: Heuristic
) -> list[int] | None:
    rounds = dict.fromkeys(graph, 0)

    def rank(variable: int) -> tuple[float, int, int, int]:
        near = graph[variable]
        if len(near) > _HOPELESS_NEIGHBOURS:  # Also keeps a hub from costing quadratic time.
            return inf, 0, HOPELESS_CELLS + 1, variable
        cells = sizes[variable] * prod([sizes[other] for other in near])
        if len(near) < 2 or (len(near) == 2 and cells <= TINY_CELLS):
            return 0, rounds[variable], cells, variable
        score = heuristic(variable, graph, sizes)
        return score, 0 if score else rounds[variable], cells, variable

    ranks = {variable: rank(variable) for variable in graph if variable not in keep}
    queue, order = list(ranks.values()), []
    heapify(queue)
    while ranks:
        *_, cells, variable = entry = heappop(queue)
        if ranks.get(variable) is not entry:
            continue  # Ranked again since.
        if cells > HOPELESS_CELLS:
            return None
        del ranks[variable]
        order.append(variable)
        for other in graph[variable]:
            rounds[other] = max(rounds[other], rounds[variable] + 1)
        for other in _remove(graph, variable):
            if other in ranks:
                ranks[other] = rank(other)
                heappush(queue, ranks[other])
    return order


def _graph(scopes: Iterable[Scope]) -> Graph:
    graph: Graph = {}
    for scope in scopes:
        for variable in scope:
            graph.setdefault(variable, set()).update(scope)
    for variable, near in graph.items():
        near.remove(variable)
    return graph


def _remove(graph: Graph, variable: int) -> set[int]:
    """Take a variable out and join its neighbours. Returns those whose rank may have changed."""
    near = graph.pop(variable)
    changed = set(near)
    for one in near:
        graph[one].remove(variable)
        for other in near - graph[one]:
            if one < other:
                changed |= graph[one] & graph[other]
                graph[one].add(other)
                graph[other].add(one)
    return changed
