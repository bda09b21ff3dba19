"""The probabilities that the data move most."""

from dataclasses import dataclass

import numpy as np

from bnwidgets.learning.estimate import filled_rows
from bnwidgets.model.names import listing, state_text
from bnwidgets.model.node import Node
from bnwidgets.network import Network

_MOST = 5
_LEAST = 5e-4
"""A smaller change would not show in a percentage."""


@dataclass(frozen=True)
class Change:
    node: Node
    event: str
    condition: str
    """The parents' states; empty for a node without any."""
    before: float
    after: float


def largest_changes(before: Network, after: Network) -> list[Change]:
    """For the nodes that change most, the cell that does. Placeholder rows had no numbers."""
    moves = []
    for was, now in zip(before.members, after.members, strict=True):
        if was.numbers is not now.numbers:
            moved = (abs(now.cpt - was.cpt) * filled_rows(was)[..., None]).round(9)
            moves.append((float(moved.max()), int(moved.argmax()), was, now))
    moves.sort(key=lambda move: -move[0])
    return [_change(after, *move[1:]) for move in moves[:_MOST] if move[0] >= _LEAST]


def _change(network: Network, cell: int, was: Node, now: Node) -> Change:
    *row, state = np.unravel_index(cell, now.cpt.shape)
    parents = zip(map(network.__getitem__, now.parents), row, strict=True)
    return Change(
        now,
        state_text(now.title, now.state_titles[state]),
        listing((state_text(parent.title, parent.state_titles[at]) for parent, at in parents), 20),
        float(was.cpt.flat[cell]),
        float(now.cpt.flat[cell]),
    )
