"""Top-down layout: each connected part in layers, and the parts packed side by side."""

import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from statistics import fmean

import numpy as np

from bnwidgets.drawing.barycentre import barycentre_layout
from bnwidgets.drawing.cards import CARD_WIDTH, COLUMN, GAP_X, GAP_Y, height_for
from bnwidgets.drawing.compaction import ASPECT, MAX_ARCS, compacted
from bnwidgets.model.dag import Dag
from bnwidgets.model.node import Position

_GRAPHVIZ_BUDGET = 9000
"""Nodes plus layers crossed by arcs, past which Graphviz is no longer quick."""
_GRAPHVIZ_ARCS = 1800
_CALL_COST = 20
_FAN = 8
"""The most leaves of one node that stand in a single row."""
_POINTS_PER_INCH = 72
_GRAPHVIZ = threading.Lock()  # Graphviz keeps global state.


@dataclass(frozen=True)
class _Block:
    """Cards laid out from a top left corner at the origin."""

    centres: dict[int, Position]
    width: float
    height: float


@lru_cache(maxsize=4)
def layered_centres(dag: Dag) -> Mapping[int, Position]:
    """The centre of every card, by node number."""
    heights = [height_for(size) for size in dag.sizes]
    levels = _levels(dag)
    blocks, budget, to_compact = [], _GRAPHVIZ_BUDGET, MAX_ARCS
    for part in sorted(_components(dag), key=len, reverse=True):
        drops = _staggered_leaves(dag, part)
        arcs = [(parent, node) for node in part for parent in dag.parents[node]]
        crossed = sum(levels[child] - levels[parent] for parent, child in arcs)
        cost = _CALL_COST + len(part) + crossed + sum(drops.values())
        if 1 < len(arcs) <= _GRAPHVIZ_ARCS and cost <= budget:
            budget -= cost
            if find_spec("pygraphviz"):
                centres = _by_graphviz(dag, part, heights, drops)
            else:
                dropped = {node: levels[node] + drops.get(node, 1) - 1 for node in part}
                centres = barycentre_layout(dropped, arcs, heights)
            centres = _stretched_down(centres)
            if len(arcs) <= to_compact:
                to_compact -= len(arcs)
                centres = _compacted(centres, heights, arcs)
        else:
            centres = _by_rows(dag, part, heights, levels)
        blocks.append(_block(centres, heights))
    return _packed(blocks)


def _components(dag: Dag) -> list[list[int]]:
    """The nodes of each connected part, parents first."""
    part_of: dict[int, list[int]] = {}
    parts = []
    for start in range(len(dag)):
        if start not in part_of:
            parts.append(part_of.setdefault(start, []))
            queue = [start]
            for node in queue:
                for other in (*dag.parents[node], *dag.children[node]):
                    if other not in part_of:
                        part_of[other] = parts[-1]
                        queue.append(other)
    for node in dag.order:
        part_of[node].append(node)
    return parts


def _levels(dag: Dag) -> list[int]:
    """A layer for each node: below all its parents, and a root just above its first child."""
    levels = [0] * len(dag)
    for node in dag.order:
        levels[node] = max((levels[parent] + 1 for parent in dag.parents[node]), default=0)
    for node in reversed(dag.order):
        if len(dag.children[node]) > len(dag.parents[node]):
            levels[node] = min(levels[child] for child in dag.children[node]) - 1
    return levels


def _by_graphviz(
    dag: Dag, part: Sequence[int], heights: Sequence[int], drops: dict[int, int]
) -> dict[int, Position]:
    import pygraphviz

    def inches(pixels: float) -> str:
        return f"{pixels / _POINTS_PER_INCH:.4f}"

    effort = "nslimit=2 nslimit1=2 mclimit=0.5" if len(part) > 100 else "mclimit=2"
    source = [
        f"digraph {{ graph [splines=none nodesep={inches(GAP_X)} ranksep={inches(GAP_Y)} {effort}]",
        f'node [shape=box fixedsize=true label="" width={inches(CARD_WIDTH)}]',
        *(f"{node} [height={inches(heights[node])}]" for node in part),
        *(f"{p} -> {n} [minlen={drops.get(n, 1)}]" for n in part for p in dag.parents[n]),
        "}",
    ]
    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string="\n".join(source))
        try:
            graph.layout("dot")
            places = {int(node): node.attr["pos"].split(",") for node in graph}
        finally:
            graph.close()
    return {node: (float(x), -float(y)) for node, (x, y) in places.items()}


def _stretched_down(centres: dict[int, Position]) -> dict[int, Position]:
    """A very flat drawing with its layers further apart, so that arcs do not run along them."""
    width, height = np.ptp(list(centres.values()), axis=0)
    taller = float(np.clip(width / height / (2 * ASPECT), 1, 3))
    return {node: (x, y * taller) for node, (x, y) in centres.items()}


def _compacted(
    centres: dict[int, Position], heights: Sequence[int], arcs: Sequence[tuple[int, int]]
) -> dict[int, Position]:
    nodes = sorted(centres)
    parents, children = np.searchsorted(nodes, arcs).T
    points = np.array([complex(*centres[node]) for node in nodes])
    points = compacted(points, np.array([float(heights[n]) for n in nodes]), parents, children)
    return {node: (at.real, at.imag) for node, at in zip(nodes, points.tolist(), strict=True)}


def _staggered_leaves(dag: Dag, part: Sequence[int]) -> dict[int, int]:
    """How many layers each leaf drops, so that a wide fan takes several rows."""
    drops: dict[int, int] = {}
    for node in part:
        leaves = [c for c in dag.children[node] if len(dag.parents[c]) == 1 and not dag.children[c]]
        if len(leaves) > _FAN:
            rows = math.ceil(math.sqrt(len(leaves) / _FAN))
            drops |= {leaf: 1 + at % rows for at, leaf in enumerate(leaves)}
    return drops


def _by_rows(
    dag: Dag, part: Sequence[int], heights: Sequence[int], levels: Sequence[int]
) -> dict[int, Position]:
    """One sweep down the layers, each sorted by its parents' places and wrapped if it is wide."""
    layers: dict[int, list[int]] = {}
    for node in part:
        layers.setdefault(levels[node], []).append(node)
    per_row = math.ceil(2 * math.sqrt(len(part)))
    centres: dict[int, Position] = {}
    top = 0.0
    for _, layer in sorted(layers.items()):
        layer.sort(key=lambda node: fmean([centres[p][0] for p in dag.parents[node]] or [0]))
        n_rows = math.ceil(len(layer) / per_row)
        for row in (layer[first::n_rows] for first in range(n_rows)):
            height = max(heights[node] for node in row)
            for at, node in enumerate(row):
                centres[node] = (at - (len(row) - 1) / 2) * COLUMN, top + height / 2
            top += height + GAP_Y
    return centres


def _block(centres: dict[int, Position], heights: Sequence[int]) -> _Block:
    left = min(x for x, _ in centres.values()) - CARD_WIDTH / 2
    top = min(y - heights[node] / 2 for node, (_, y) in centres.items())
    moved = {node: (x - left, y - top) for node, (x, y) in centres.items()}
    return _Block(
        moved,
        max(x for x, _ in moved.values()) + CARD_WIDTH / 2,
        max(y + heights[node] / 2 for node, (_, y) in moved.items()),
    )


def _packed(blocks: Sequence[_Block]) -> dict[int, Position]:
    """The blocks on shelves of the width that comes nearest to a landscape shape."""
    area = sum((block.width + GAP_X) * (block.height + GAP_Y) for block in blocks)
    least = max(math.sqrt(area * ASPECT), 3 * COLUMN, *(block.width for block in blocks))
    _, corners = min(_shelved(blocks, least * wider) for wider in (1, 1.25, 1.5, 2))
    return {
        node: (float(round(left + x)), float(round(top + y)))
        for block, (left, top) in zip(blocks, corners, strict=True)
        for node, (x, y) in block.centres.items()
    }


def _shelved(blocks: Sequence[_Block], width: float) -> tuple[float, list[Position]]:
    """The height of the screen that would show all the blocks, and the corner of each."""
    corners = []
    left = top = right = bottom = 0.0
    for block in blocks:
        if left and left + block.width > width:
            left, top = 0.0, bottom + GAP_Y
        corners.append((left, top))
        right, bottom = max(right, left + block.width), max(bottom, top + block.height)
        left += block.width + GAP_X
    return max(right / ASPECT, bottom), corners
