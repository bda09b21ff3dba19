"""Whole layouts: in layers if that suits the view, or else compacted, each group as one block."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bnwidgets.drawing.compaction import MOST_COMPACTED, compacted, frame_for, room_for, squeezed
from bnwidgets.drawing.geometry import Boxes, Points
from bnwidgets.drawing.layers import Path, by_graphviz, by_rows, margin_of, parts_of
from bnwidgets.model.arrays import Ints
from bnwidgets.model.dag import Dag
from bnwidgets.model.node import Position

_READABLE = 0.7
"""Layers are kept if the view shows them at this scale."""
_WORTHWHILE = 1.15
"""They are also kept unless compaction would let the view show cards this much larger."""
_LEGIBLE, _WORTH_SQUEEZING = 0.3, 1.4
"""The same for an author's arrangement, which is given up less readily."""
_DEEPEST = 8
"""Groups nested more deeply than this are laid out as part of the group round them."""
_MOST_STRETCH = 3


@dataclass(frozen=True)
class Cards:
    """All that a layout depends on. `view` is the width and height that it should fill."""

    dag: Dag
    sizes: tuple[complex, ...]
    """Of the nodes' cards, and then of any other boxes that stand among them."""
    groups: tuple[str, ...]
    view: complex


@lru_cache(maxsize=4)
def arranged(cards: Cards) -> list[Position]:
    """A fresh centre for every card."""
    job = _Job(cards)
    drawn = by_graphviz(job.sizes, job.arcs, job.paths)
    centres = by_rows(job.sizes, job.arcs, job.aspect) if drawn is None else drawn
    readable = job.scale(centres) >= _READABLE
    # Plain rows know nothing of groups, and cross far more than Graphviz's layers.
    unbeaten = drawn is not None and job.gain(centres) <= _WORTHWHILE
    if any(job.paths):
        if drawn is None or not readable:
            centres = job.in_blocks(centres, compacted, range(len(centres)))
    elif len(job.arcs) and not readable and not unbeaten:
        small = len(centres) <= MOST_COMPACTED
        centres = (
            compacted(centres, job.sizes, job.arcs, job.frame) if small else job.stretched(centres)
        )
    return job.positions(centres)


def tightened(cards: Cards, places: Sequence[Position]) -> list[Position] | None:
    """An arrangement with its empty room squeezed out. None unless it is too sparse to read."""
    job, centres = _Job(cards), np.array([complex(*place) for place in places])
    if len(places) > MOST_COMPACTED or job.scale(centres) >= _LEGIBLE:
        return None
    if job.gain(centres) < _WORTH_SQUEEZING:
        return None
    return job.positions(job.in_blocks(centres, squeezed, range(len(places))))


def pressed(cards: Cards, centres: Points, keep: bool) -> Points:
    """New centres in the shape of the view: arranged much as they were, or with arcs downwards."""
    return _Job(cards).in_blocks(centres, squeezed if keep else compacted, range(len(centres)))


class _Job:
    def __init__(self, cards: Cards) -> None:
        ends = [(parent, child) for child, each in enumerate(cards.dag.parents) for parent in each]
        self.arcs: Ints = np.array(ends, dtype=np.intp).reshape(-1, 2)
        self.sizes: Points = np.array(cards.sizes)
        self.paths: list[Path] = [tuple(g.split("/")[:_DEEPEST]) if g else () for g in cards.groups]
        self.view, self.aspect = cards.view, cards.view.real / cards.view.imag
        self.frame = frame_for(self.sizes, self.arcs, self.aspect)

    def _scales(self, centres: Points) -> tuple[float, float]:
        size = Boxes(centres, self.sizes / 2).extent[1]
        return self.view.real / size.real, self.view.imag / size.imag

    def scale(self, centres: Points) -> float:
        """The scale at which the view shows every card."""
        return min(self._scales(centres))

    def gain(self, centres: Points) -> float:
        """How many times larger it would show them once compacted."""
        return self.view.real / self.frame.real / self.scale(centres)

    def stretched(self, centres: Points) -> Points:
        """Further apart along the axis that has room to spare."""
        wider, taller = np.minimum(
            np.divide(self._scales(centres), self.scale(centres)), _MOST_STRETCH
        )
        return np.asarray(centres.real * wider + 1j * centres.imag * taller)

    def positions(self, centres: Points) -> list[Position]:
        centres = (centres - Boxes(centres, self.sizes / 2).extent[0]).round()
        return list(zip(centres.real.tolist(), centres.imag.tolist(), strict=True))

    def in_blocks(
        self,
        before: Points,
        press: Callable[[Points, Points, Ints, complex], Points],
        nodes: Sequence[int],
        depth: int = 0,
    ) -> Points:
        """New centres for some cards. Each group among them is pressed first, then moves as one."""
        sizes, parts = self.sizes, parts_of(nodes, self.paths, depth)
        offsets, block_of = np.zeros(len(sizes), complex), np.full(len(sizes), -1)
        blocks = np.array([sizes[part[0]] for part in parts])
        for at, part in enumerate(parts):
            block_of[part] = at
            if len(self.paths[part[0]]) > depth:
                inner = self.in_blocks(before, press, part, depth + 1)
                corner, size = Boxes(inner, sizes[part] / 2).extent
                offsets[part] = inner - corner - size / 2
                blocks[at] = size + margin_of(part, self.paths, depth) * (1 + 2j)
        links = block_of[self.arcs]
        leaving = links.min(axis=1) < 0
        blocks += room_for(np.bincount(links[leaving].max(axis=1) + 1, None, len(parts) + 1)[1:])
        links = links[~leaving & (links[:, 0] != links[:, 1])]
        start = np.array([before[part].mean() for part in parts])
        # Groups may lead to each other, so the one that was higher before counts as the parent.
        rank = start.imag.argsort(kind="stable").argsort()
        links = np.unique(np.take_along_axis(links, rank[links].argsort(axis=1), axis=1), axis=0)
        if len(parts) <= MOST_COMPACTED and (len(links) or press is squeezed):
            centres = press(start, blocks, links, frame_for(blocks, links, self.aspect))
        else:
            order = start.real.argsort(kind="stable")
            centres = by_rows(blocks[order], order.argsort()[links], self.aspect)[order.argsort()]
        return np.asarray(centres[block_of[nodes]] + offsets[nodes])
