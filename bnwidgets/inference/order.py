"""Greedy orders in which to sum variables out. A good order keeps every table small."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import inf, prod

from bnwidgets.model.dag import Scope

HOPELESS_CELLS = 2**40
"""A product this large is past any machine, so the search stops there."""
_HOPELESS_NEIGHBOURS = 40
TINY_CELLS = 128
"""Up to this size, it matters more how soon a table is ready than how large it is."""


class Graph:
    """Which variables share a table, as they are summed out one by one."""

    def __init__(self, scopes: Iterable[Scope], sizes: Sequence[int]) -> None:
        self.size = sizes.__getitem__
        self.neighbours: dict[int, set[int]] = {}
        self.fill: dict[int, int] = {}
        """For each variable, the pairs of its neighbours that share no table."""
        for scope in scopes:
            for at, variable in enumerate(scope):
                if variable not in self.fill:
                    self.neighbours[variable], self.fill[variable] = set(), 0
                for other in scope[:at]:
                    if other not in self.neighbours[variable]:
                        self._join(variable, other)

    def _join(self, one: int, other: int) -> set[int]:
        """Make two variables neighbours. Returns those that have both as neighbours."""
        fill, of_one, of_other = self.fill, self.neighbours[one], self.neighbours[other]
        common = of_one & of_other
        for variable in common:
            fill[variable] -= 1
        fill[one] += len(of_one) - len(common)
        fill[other] += len(of_other) - len(common)
        of_one.add(other)
        of_other.add(one)
        return common

    def remove(self, variable: int) -> set[int]:
        """Take a variable out and join its neighbours. Returns those whose rank may change."""
        near = self.neighbours[variable]
        changed = set(near)
        if self.fill[variable]:
            for one in near:
                for other in near - self.neighbours[one] - {one}:
                    changed |= self._join(one, other)
        for one in near:
            self.fill[one] -= len(self.neighbours[one]) - len(near)
            self.neighbours[one].remove(variable)
        del self.neighbours[variable]
        return changed


Heuristic = Callable[[int, Graph], float]
"""How unwelcome it is to sum out next a variable whose neighbours do not all share tables."""


def min_fill(variable: int, graph: Graph) -> float:
    """The number of pairs of neighbours that would newly share a table."""
    return graph.fill[variable]


def weighted_min_fill(variable: int, graph: Graph) -> float:
    """The same, with each new pair counted by its number of joint states."""
    of, near, size = graph.neighbours, graph.neighbours[variable], graph.size
    return sum([size(one) * (sum(map(size, near - of[one])) - size(one)) for one in near])


def min_weight(variable: int, graph: Graph) -> float:
    """The size of the table that would be left."""
    return prod(map(graph.size, graph.neighbours[variable]))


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
    graph = Graph(scopes, sizes)
    order = _eliminate(graph, {*keep, *last}, heuristic)
    if order is None or not last:
        return order
    rest = _eliminate(graph, keep, heuristic)
    return None if rest is None else order + rest


def _eliminate(graph: Graph, keep: Collection[int], heuristic: Heuristic) -> list[int] | None:
    neighbours, fill, size = graph.neighbours, graph.fill, graph.size
    rounds = dict.fromkeys(neighbours, 0)

    def rank(variable: int) -> tuple[float, int, int, int]:
        near = neighbours[variable]
        if len(near) > _HOPELESS_NEIGHBOURS:  # Also keeps a hub from costing quadratic time.
            return inf, 0, HOPELESS_CELLS + 1, variable
        cells = prod(map(size, near), start=size(variable))
        if not fill[variable] or (len(near) == 2 and cells <= TINY_CELLS):
            return 0, rounds[variable], cells, variable
        return heuristic(variable, graph), 0, cells, variable

    ranks = {variable: rank(variable) for variable in neighbours if variable not in keep}
    queue, order = list(ranks.values()), []
    heapify(queue)
    while ranks:
        _, _, cells, variable = entry = heappop(queue)
        if ranks.get(variable) is not entry:
            continue  # Ranked again since.
        if cells > HOPELESS_CELLS:
            return None
        del ranks[variable]
        order.append(variable)
        for other in neighbours[variable]:
            if rounds[other] <= rounds[variable]:
                rounds[other] = rounds[variable] + 1
        for other in graph.remove(variable):
            if other in ranks:
                ranks[other] = entry = rank(other)
                heappush(queue, entry)
    return order
