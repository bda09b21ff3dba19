"""Hill climbing among directed acyclic graphs: add, remove or reverse the arc that gains most."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush

import numpy as np

from bnwidgets.learning.scoring import SLIGHT, Nodes, Scores

Parents = Sequence[Nodes]

_Move = tuple[float, int, int]
"""Minus the gain, a child, and the node that joins or leaves its parents."""


def hill_climb(scores: Scores, start: Parents, tick: Callable[[], object]) -> Parents:
    """The graph that `start` leads to, calling `tick` at each step."""
    climb = _Climb(scores, start)
    queue: list[_Move] = []

    def offer(*nodes: int) -> None:
        for node in nodes:
            if move := climb.best_move(node):
                heappush(queue, move)
        tick()

    for node in range(len(start)):
        offer(node)
    while queue:
        _, child, parent = move = heappop(queue)
        if move == climb.best_move(child):
            climb.switch(child, parent)
            offer(child, *sorted(climb.parents[child] | {parent}))
        else:  # The graph has changed while the move waited.
            offer(child)
    return climb.parents


class _Climb:
    def __init__(self, scores: Scores, start: Parents) -> None:
        self._family, self.parents = scores.family, list(start)
        self._above = np.eye(len(start), dtype=bool)
        """By `[node, ancestor]`. Arcs that have gone stay in it, which only bars a few too many."""
        for child, own in enumerate(start):
            for parent in own:
                self._link(child, parent)

    def best_move(self, child: int) -> _Move | None:
        parents, above = self.parents, self._above
        family, moves = self._family(child, parents[child]), []
        for node in family.wishes:
            gain = family.gains[node]
            if child in parents[node]:
                gain += self._family(node, parents[node]).gains.get(child, -np.inf)
                if gain > SLIGHT and not any(above[x, child] for x in parents[node] - {child}):
                    moves.append((-round(gain, 4), child, node))
            elif node in parents[child] or not above[node, child]:
                moves.append((-round(gain, 4), child, node))
                break
        return min(moves, default=None)

    def switch(self, child: int, parent: int) -> None:
        """Remove an arc, or add it in place of any opposite one."""
        self.parents[child] ^= {parent}
        self.parents[parent] -= {child}
        self._link(child, parent)

    def _link(self, child: int, parent: int) -> None:
        above = self._above
        above[above[:, child] > above[:, parent]] |= above[parent]
