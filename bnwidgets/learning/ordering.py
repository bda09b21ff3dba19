"""Hill climbing among orders of the nodes, where each node takes parents from those before it.

Moving one node in the order turns several arcs round at once, and so leaves the peaks and
plateaus on which changes to single arcs get stuck.
"""

from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from itertools import islice, takewhile

import numpy as np

from bnwidgets.learning.climbing import Parents
from bnwidgets.learning.scoring import SLIGHT, Nodes, Scores

_FAMILIES_A_NODE, _LEAST_FAMILIES = 6, 3000
"""How many families may be scored in all. Among many alike columns, small gains never end."""
_MOST_PASSES, _MOST_IDLE = 20, 5
_DEPTH = 7
"""A node is moved no further once the score has fallen by the price of this many arcs."""
_FEW_NODES = 16
"""With at most this many nodes, every place in the order is tried."""

_Move = tuple[float, int, dict[int, Nodes]]
"""The gain, the node's new place, and the parents that change."""


def order_search(scores: Scores, start: Parents, tick: Callable[[], object]) -> Parents:
    """Move each node in turn to its best place, pass after pass, and keep the best graph seen."""
    search, best = _Search(scores, start), start
    most = max(_LEAST_FAMILIES, _FAMILIES_A_NODE * len(start))
    idle, lead = 0, 0.0  # The passes since the best graph was bettered, and the gain over it.
    for number in range(_MOST_PASSES):
        # Moves that gain nothing are made too, one way in each pass, to cross plateaus. When both
        # ways are idle, one pass makes moves that lose a little, to cross valleys.
        drift, slack = 1 if number % 2 else -1, scores.per_arc if idle == 2 else SLIGHT
        for node in takewhile(lambda _: len(scores) < most, list(search.order)):
            lead += search.move(node, drift, slack)
            tick()
        idle = 0 if lead > SLIGHT else idle + 1
        if lead > -SLIGHT:
            best, lead = list(search.parents), 0
        if idle == _MOST_IDLE:
            break
    return best


class _Search:
    def __init__(self, scores: Scores, start: Parents) -> None:
        self._family, self._space = scores.family, scores.space
        self._depth = _DEPTH * scores.per_arc if len(start) > _FEW_NODES else np.inf
        self.parents = list(start)
        self.order = list(TopologicalSorter(dict(enumerate(map(sorted, start)))).static_order())
        self._place: list[float] = np.argsort(self.order).tolist()
        """Where each node is in the order. One that is being moved is between two others."""
        near = self._space.allowed | self._space.allowed.T
        self._near = [np.flatnonzero(own).tolist() for own in near]

    def move(self, node: int, drift: int, slack: float) -> float:
        """Put a node in its best place, or as far in the drift as `slack` pays for; the gain."""
        at, top = int(self._place[node]), 0.0
        best: _Move = 0, at, {}
        for step in (-drift, drift):
            for move in self._places(node, at, step):
                if move[0] > top + (-slack if step == drift else SLIGHT):
                    best, top = move, max(top, move[0])
        gain, place, changes = best
        self.order.insert(place, self.order.pop(at))
        for moved in range(min(at, place), max(at, place) + 1):
            self._place[self.order[moved]] = moved
        for child, parents in changes.items():
            self.parents[child] = parents
        return gain

    def _places(self, node: int, at: int, step: int) -> Iterator[_Move]:
        """What comes of taking a node past one candidate after another.

        Each place is the furthest at which nothing more changes.
        """
        places, family, parents = self._place, self._family, self.parents
        changes, gain = dict[int, Nodes](), 0.0
        places[node] = at
        ahead = [other for other in self._near[node] if (places[other] - at) * step > 0]
        for other in sorted(ahead, key=places.__getitem__, reverse=step < 0):
            places[node] = places[other] + step / 2
            first, second = (other, node) if step > 0 else (node, other)
            had, has = changes.get(first, parents[first]), changes.get(second, parents[second])
            full = len(has) >= self._space.max_parents
            if not (full or second in had or first in family(second, has).gains):
                continue
            yield gain, int(places[other]) - step, changes
            if second in self._space.required[first]:
                return
            for child, old in (first, had), (second, has):
                new = self._best(child, old - {second})
                gain += family(child, new).score - family(child, old).score
                changes = changes | {child: new}
            if gain < -self._depth:
                return
        yield gain, len(places) - 1 if step > 0 else 0, changes

    def _best(self, child: int, parents: Nodes) -> Nodes:
        """Add or remove the parent that gains most, among the nodes before, while one does."""
        while True:
            for node in self._wishes(child, parents):
                parents ^= {node}
                break
            else:
                if len(parents) < self._space.max_parents:
                    return parents
                if (exchanged := self._exchanged(child, parents)) == parents:
                    return parents
                parents = exchanged

    def _exchanged(self, child: int, parents: Nodes) -> Nodes:
        """The best set with one parent swapped, for a node that has as many as allowed."""
        best = parents
        for rest in (parents - {p} for p in sorted(parents - self._space.required[child])):
            option = rest.union(islice((x for x in self._wishes(child, rest) if x not in rest), 1))
            if self._family(child, option).score > self._family(child, best).score + SLIGHT:
                best = option
        return best

    def _wishes(self, child: int, parents: Nodes) -> Iterator[int]:
        """The nodes before a child that it gains by taking or dropping, best first."""
        places = self._place
        return (x for x in self._family(child, parents).wishes if places[x] < places[child])
