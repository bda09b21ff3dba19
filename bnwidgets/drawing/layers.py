"""Layered drawings, with each arc pointing down: by Graphviz, or else in plain rows."""

import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from importlib.util import find_spec

import numpy as np

from bnwidgets.drawing.cards import GAP_X, GAP_Y
from bnwidgets.drawing.geometry import Points
from bnwidgets.model.arrays import Ints

Path = tuple[str, ...]
"""The groups that a card is in, outermost first."""

_GROUP_MARGIN = 26
_GRAPHVIZ_BUDGET = 9000
"""Nodes plus layers crossed by arcs, past which Graphviz is no longer quick."""
_GRAPHVIZ_ARCS = 1800
_PACKED_FROM = 13
"""With fewer cards, the unconnected parts stand in a row, in their own order."""
_MOST_FITTED = 100
"""With more roots, the parts stand in a grid. Fitting them together takes quadratic time."""
_SWEEPS = 30
_POINTS_PER_INCH = 72
_GRAPHVIZ = threading.Lock()  # Graphviz keeps global state.


def levels_of(n: int, arcs: Ints) -> Ints:
    """A layer for each node: below all its parents, and a root just above its first child."""
    parents: list[list[int]] = [[] for _ in range(n)]
    children: list[list[int]] = [[] for _ in range(n)]
    for parent, child in arcs.tolist():
        parents[child].append(parent)
        children[parent].append(child)
    order = list(TopologicalSorter(dict(enumerate(parents))).static_order())
    levels = [0] * n
    for node in order:
        levels[node] = max((levels[parent] + 1 for parent in parents[node]), default=0)
    for node in reversed(order):
        if len(children[node]) > len(parents[node]):
            levels[node] = min(levels[child] for child in children[node]) - 1
    return np.array(levels)


def by_graphviz(sizes: Points, arcs: Ints, paths: Sequence[Path]) -> Points | None:
    """The centre of each card, with groups as clusters. None if Graphviz is missing or too slow."""
    cost = len(sizes) + np.diff(levels_of(len(sizes), arcs)[arcs]).sum()
    if not 0 < len(arcs) <= _GRAPHVIZ_ARCS or cost > _GRAPHVIZ_BUDGET:
        return None
    if not find_spec("pygraphviz"):
        return None
    import pygraphviz

    def inches(pixels: float) -> str:
        return f"{pixels / _POINTS_PER_INCH:.4f}"

    def declared(nodes: Sequence[int], depth: int) -> Iterator[str]:
        for part in parts_of(nodes, paths, depth):
            if len(paths[first := part[0]]) > depth:
                yield f"subgraph cluster_{depth}_{first} {{ margin={margin_of(part, paths, depth)}"
                yield from declared(part, depth + 1)
                yield "}"
            else:
                size = sizes[first]
                yield f"{first} [width={inches(size.real)} height={inches(size.imag)}]"

    effort = "nslimit=2 nslimit1=2 mclimit=0.5" if len(sizes) > 100 else "mclimit=2"
    packing = f"pack={GAP_X}" if len(sizes) >= _PACKED_FROM else ""
    packing += " packmode=array" if len(sizes) - len(np.unique(arcs[:, 1])) > _MOST_FITTED else ""
    source = [
        f"digraph {{ splines=none nodesep={inches(GAP_X)} ranksep={inches(GAP_Y)}",
        f'{effort} {packing} node [shape=box fixedsize=true label=""]',
        *declared(range(len(sizes)), 0),
        *(f"{parent} -> {child}" for parent, child in arcs.tolist()),
        "}",
    ]
    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string="\n".join(source))
        try:
            graph.layout("dot")
            places = {int(node): node.attr["pos"].split(",") for node in graph}
        finally:
            graph.close()
    return np.array([complex(float(x), -float(y)) for _, (x, y) in sorted(places.items())])


def parts_of(nodes: Sequence[int], paths: Sequence[Path], depth: int) -> list[list[int]]:
    """The nodes of each group at this depth, and each of the other nodes by itself."""
    parts: dict[str | int, list[int]] = defaultdict(list)
    for node in nodes:
        parts[paths[node][depth] if len(paths[node]) > depth else node].append(node)
    return list(parts.values())


def margin_of(group: Sequence[int], paths: Sequence[Path], depth: int) -> int:
    """The room round a group's cards for its frame and name, and those of the groups within it."""
    return _GROUP_MARGIN * (max(len(paths[node]) for node in group) - depth)


def by_rows(sizes: Points, arcs: Ints, aspect: float) -> Points:
    """The centre of each box. A layer too wide for a drawing of this shape takes several rows."""
    levels, room = levels_of(len(sizes), arcs), sizes + complex(GAP_X, GAP_Y)
    widest = max(1.3 * math.sqrt((room.real * room.imag).sum() * aspect), 1000)
    order = np.lexsort([_barycentres(levels, arcs), levels])
    centres, top = np.zeros(len(sizes), complex), 0.0
    for layer in np.split(order, np.flatnonzero(np.diff(levels[order])) + 1):
        n_rows = min(math.ceil(room.real[layer].sum() / widest), len(layer))
        for row in (layer[first::n_rows] for first in range(n_rows)):
            widths, height = room.real[row], room.imag[row].max()
            centres[row] = widths.cumsum() - (widths + widths.sum()) / 2 + 1j * (top + height / 2)
            top += height
    return centres


def _barycentres(levels: Ints, arcs: Ints) -> Ints:
    """An order from left to right that keeps each node near the mean place of its relatives."""
    n, (own, other) = len(levels), np.concatenate([arcs, arcs[:, ::-1]]).T
    counts = np.bincount(levels)
    x = np.arange(n, dtype=float)
    for _ in range(_SWEEPS):
        ranks = np.lexsort([x, levels]).argsort()
        x = (ranks - (counts.cumsum() - counts)[levels] + 0.5) / counts[levels]
        for _ in range(3):
            x = (x + np.bincount(own, x[other], n)) / (1 + np.bincount(own, minlength=n))
    return ranks
