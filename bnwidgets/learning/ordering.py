"""Hill climbing among orders of the nodes, where each node takes parents from those before it.

Moving one node in the order turns several arcs round at once, and so leaves the peaks and
plateaus on which changes to single arcs get stuck.
"""

from collections.abc import Callable, Container, Iterator
from functools import cache
from graphlib import TopologicalSorter
from itertools import islice

import numpy as np

from bnwidgets.learning.climbing import Parents, Space, best_first
from bnwidgets.learning.scoring import SLIGHT, Nodes, Scores

_MOST_PASSES = 12
_DEPTH = 20
"""A node is moved no further once the score has fallen by the penalty for this many parameters."""
_FEW_NODES = 16
"""With at most this many nodes, every place in the order is tried."""

_Move = tuple[float, int, dict[int, Nodes]]
"""The gain, the node's new place, and the parents that change."""


def order_search(
    scores: Scores, space: Space, start: Parents, tick: Callable[[], object]
) -> Parents:
    """Move each node in turn to its best place, until a pass each way gains nothing."""
    search = _Search(scores, space, start)
    idle = 0
    for number in range(_MOST_PASSES):
        gained = 0.0
        for node in list(search.order):
            # Moves that gain nothing are made too, one way in each pass, to cross plateaus.
            gained += search.move(node, drift=1 if number % 2 else -1)
            tick()
        idle = idle + 1 if gained < SLIGHT else 0
        if idle == 2:
            break
    return search.parents


class _Search:
    def __init__(self, scores: Scores, space: Space, start: Parents) -> None:
        self._scores, self._space = scores, space
        self._family = cache(self._family_anew)
        self.parents = list(start)
        self.order = list(TopologicalSorter(dict(enumerate(map(sorted, start)))).static_order())

    def move(self, node: int, drift: int) -> float:
        """Put a node in its best place, and return the gain."""
        at = self.order.index(node)
        best: _Move = 0, at, {}
        for step in (-1, 1):
            for move in self._places(at, step):
                if move[0] > best[0] + (-SLIGHT if step == drift else SLIGHT):
                    best = move
        gain, place, changes = best
        self.order.insert(place, self.order.pop(at))
        for child, parents in changes.items():
            self.parents[child] = parents
        return gain

    def _places(self, at: int, step: int) -> Iterator[_Move]:
        """What comes of swapping the node at `at` past one neighbour after another."""
        order, node = self.order, self.order[at]
        before, changes, gain = set(order[:at]), dict[int, Nodes](), 0.0
        for place in range(at + step, len(order) if step > 0 else -1, step):
            other = order[place]
            first, second = (other, node) if step > 0 else (node, other)
            if self._space.required[first, second]:
                return
            before.discard(other)
            for child in (first, second):
                old = changes.get(child, self.parents[child])
                new = self._best(child, old - {second}, before)
                if new != old:
                    gain += self._family(child, new)[0] - self._family(child, old)[0]
                    changes = changes | {child: new}
                before.add(first)
            before.discard(node)
            yield gain, place, changes
            if len(order) > _FEW_NODES and gain < -_DEPTH * self._scores.price:
                return

    def _best(self, child: int, parents: Nodes, before: Container[int]) -> Nodes:
        """Add or remove the parent that gains most, among the nodes before, while one does."""
        while True:
            for node in self._family(child, parents)[1]:
                if node in before:
                    parents ^= {node}
                    break
            else:
                if len(parents) < self._space.max_parents:
                    return parents
                if (exchanged := self._exchanged(child, parents, before)) == parents:
                    return parents
                parents = exchanged

    def _exchanged(self, child: int, parents: Nodes, before: Container[int]) -> Nodes:
        """The best set with one parent swapped, for a node that has as many as allowed."""
        best = parents
        for rest in (parents - {p} for p in sorted(parents) if not self._space.required[child, p]):
            others = (x for x in self._family(child, rest)[1] if x in before and x not in rest)
            option = rest.union(islice(others, 1))
            if self._family(child, option)[0] > self._family(child, best)[0] + SLIGHT:
                best = option
        return best

    def _family_anew(self, child: int, parents: Nodes) -> tuple[float, list[int]]:
        """The score, and the nodes whose coming or going would raise it, best first."""
        space, own = self._space, list(parents)
        score, gains = self._scores.family(child, parents)
        possible = space.allowed[child] & np.bool(len(own) < space.max_parents)
        possible[own] = ~space.required[child, own]
        return score, best_first(gains, possible).tolist()
