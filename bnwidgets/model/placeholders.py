"""Placeholder rows: those that nobody has filled in and no data informed."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.model import Model, holding
from bnwidgets.model.node import Node

NOTABLE = 0.01
"""A number is marked once placeholder rows carry more than this share of it."""


def placeholders(model: Model) -> Mapping[int, Bools]:
    """The flags of each node that has such rows."""
    return model._placeholders


def placeholder_rows(node: Node) -> Bools:
    """For each row of a network's node, whether it is a placeholder."""
    return np.zeros(node.cpt.shape[:-1], dtype=bool) if node.unfilled is None else node.unfilled


def filled_part(node: Node) -> Floats:
    """The table with 0 in its placeholder rows."""
    return node.cpt * ~placeholder_rows(node)[..., None]


def unfilled_rows(model: Model, node: int) -> Bools:
    """`placeholder_rows`, by the node's number."""
    return placeholder_rows(model.members[node])


def emptied(model: Model, nodes: Collection[int]) -> Model:
    """For the engine alone: these nodes' placeholder rows hold 0, and so no longer sum to 1."""
    model = model.compiled
    tables = list(model.tables)
    for node in nodes:
        tables[node] = filled_part(model.members[node])
    return model._with(**holding(tables))


def notable(share: Any) -> Any:
    """Whether a share is above `NOTABLE` by more than rounding error."""
    return share > NOTABLE + 1e-12


def resting_rows(table: Floats, filled: Floats) -> Bools:
    """The rows of a derived table in which some cell rests notably on placeholders.

    `filled` is what each cell comes to without them. Cells count singly, since evidence can make
    a rare one the whole of an answer.
    """
    return np.asarray((filled < (1 - NOTABLE) * table).any(axis=-1))


def is_blank(node: Node) -> bool:
    """Whether a node's table is uniform, with no row filled in."""
    return node.unfilled is not None and bool(node.unfilled.all()) and not np.ptp(node.cpt)
