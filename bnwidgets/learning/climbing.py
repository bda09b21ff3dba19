"""Hill climbing among directed acyclic graphs: add, remove or reverse the arc that gains most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets.learning.scoring import SLIGHT, Nodes, Scores
from bnwidgets.model.arrays import Bools, Floats, Ints

Parents = Sequence[Nodes]


@dataclass(frozen=True, eq=False)
class Space:
    """The graphs to choose from. Matrices are indexed by `[child, parent]`."""

    required: Bools
    allowed: Bools
    max_parents: int


def hill_climb(scores: Scores, space: Space, start: Parents, tick: Callable[[], object]) -> Parents:
    """The local maximum that `start` leads to, calling `tick` at each step."""
    parents = list(start)
    arcs = np.zeros_like(space.required)
    for child, own in enumerate(parents):
        arcs[child, list(own)] = True
    gains = np.array([scores.family(*family)[1] for family in enumerate(parents)])
    while move := _best_move(space, parents, arcs, gains):
        for child, parent in move:
            parents[child] ^= {parent}
            arcs[child, parent] ^= True
            gains[child] = scores.family(child, parents[child])[1]
        tick()
    return parents


def best_first(gains: Floats, possible: Bools) -> Ints:
    """The flat positions of the possible moves that gain something."""
    (moves,) = (possible & (gains > SLIGHT)).ravel().nonzero()
    # Rounded, so that the order of the columns breaks ties, not the last bits of a sum.
    return moves[np.argsort(-gains.take(moves).round(4), kind="stable")]


def _best_move(space: Space, parents: Parents, arcs: Bools, gains: Floats) -> list[tuple[int, int]]:
    """The arcs to switch: one to add or remove, two to reverse, and none at a local maximum."""
    present = np.divmod(np.flatnonzero(arcs), len(arcs))
    opposite, loose = present[::-1], ~space.required[present]
    possible = space.allowed & np.array([[len(own) < space.max_parents] for own in parents])
    possible[present] = loose
    possible[opposite] &= loose
    gains = gains.copy()
    gains[opposite] += gains[present]
    moves = best_first(gains, possible)
    above = _above_parents(parents)
    for move in moves:
        child, parent = divmod(int(move), len(arcs))
        if parent in parents[child]:
            return [(child, parent)]
        if not above[parent] >> child & 1:  # Or else the arc would close a cycle.
            return [(parent, child)] * (child in parents[parent]) + [(child, parent)]
    return []


def _above_parents(parents: Parents) -> list[int]:
    """By node, a bit for each node from which a path of two or more arcs leads to it."""
    above, ancestors = [0] * len(parents), [-1] * len(parents)
    stack = list(range(len(parents)))
    while stack:
        node, far, near = stack[-1], 0, 0
        for parent in parents[node]:
            if ancestors[parent] < 0:
                stack.append(parent)
                break
            far, near = far | ancestors[parent], near | 1 << parent
        else:
            above[node], ancestors[stack.pop()] = far, far | near
    return above
