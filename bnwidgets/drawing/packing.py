"""Packing nodes into the shape of a page, each with its table at its side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.arrangement import Cards, pressed
from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.geometry import Boxes, Points
from bnwidgets.drawing.texts import text_blocks
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.model import Model

_PAGE = 1414 + 1000j
_GAP = 8
_PASSES = 3


class Places(NamedTuple):
    """The middle of each thing in a picture with tables."""

    cards: Points
    tables: Mapping[int, complex]
    texts: Sequence[complex] = ()


def packed(
    model: Model, start: Points, heights: Sequence[int], extents: Mapping[int, complex]
) -> Places:
    """A card and its table move as one box. An author's arrangement is roughly kept."""
    n = len(model)
    tables = np.array([extents.get(at, 0j) for at in range(n)])
    beside = np.where(tables, tables.real + _GAP, 0)
    before = zip(model.nodes, start.real.tolist(), start.imag.tolist(), strict=True)
    blocks = text_blocks(model, {name: (x, y) for name, x, y in before})
    sizes = CARD_WIDTH + beside + 1j * np.maximum(heights, tables.imag)
    boxes = (*sizes.tolist(), *(complex(*block.size) for block in blocks))
    groups = (*(node.group for node in model.members), *(box.group for box in model.texts))
    centres = pressed(
        Cards(model.dag, boxes, groups, _PAGE),
        np.append(start, [complex(*block.centre) for block in blocks]),
        keep=any(node.position for node in model.members),
    )

    def with_tables_on(sides: Floats) -> tuple[Points, Points]:
        return centres[:n] - sides * beside / 2, centres[:n] + sides * (CARD_WIDTH + _GAP) / 2

    def cost(sides: Floats) -> float:
        return _arc_length(model.dag, *with_tables_on(sides), tables)

    # An arc from a node's own earlier step loops out on its right.
    free = [at for at in extents if at not in dict(model.dag.lagged[at])]
    sides = -np.ones(n)
    for at in free * _PASSES:
        sides = min(sides, np.where(np.arange(n) == at, -sides, sides), key=cost)
    cards, middles = with_tables_on(sides)
    return Places(cards, {at: middles[at] for at in extents}, centres[n:].tolist())


def _arc_length(dag: Dag, cards: Points, middles: Points, tables: Points) -> float:
    """About how long the arcs are, once they go round the tables in their way."""
    ends = [(parent, child) for child, parents in enumerate(dag.parents) for parent in parents]
    starts, stops = cards[np.array(ends, np.intp).reshape(-1, 2).T]
    detours = Boxes(middles, tables / 2).met(starts, stops) * abs(tables)
    return float(abs(stops - starts).sum() + detours.sum())
