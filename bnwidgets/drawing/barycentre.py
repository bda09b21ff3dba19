"""Sugiyama's layered layout by barycentre sweeps, for where Graphviz is not installed."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from bnwidgets.drawing.cards import COLUMN, GAP_X, GAP_Y
from bnwidgets.model.node import Position

_SWEEPS = 12


def barycentre_layout(
    levels: Mapping[int, int], arcs: Sequence[tuple[int, int]], heights: Sequence[int]
) -> dict[int, Position]:
    """The centre of each card, given its layer. A long arc keeps a lane in each layer between."""
    level = dict(levels)
    links: list[tuple[int, int]] = []
    for parent, child in arcs:
        lanes = {
            -len(level) - at: layer
            for at, layer in enumerate(range(level[parent] + 1, level[child]))
        }
        level |= lanes
        links += pairwise([parent, *lanes, child])
    above: dict[int, list[int]] = {node: [] for node in level}
    below: dict[int, list[int]] = {node: [] for node in level}
    for upper, lower in links:
        above[lower].append(upper)
        below[upper].append(lower)
    layers: list[list[int]] = [[] for _ in range(max(level.values()) + 1)]
    for node in _depth_first(above, below):
        layers[level[node]].append(node)

    x = {node: float(at * COLUMN) for layer in layers for at, node in enumerate(layer)}
    both = {node: above[node] + below[node] for node in level}
    sweeps = [(layers, above), (layers[::-1], below)] * _SWEEPS + [(layers, both)] * _SWEEPS
    for order, neighbours in sweeps:
        for layer in order:
            wish = {
                node: fmean([x[other] for other in neighbours[node]] or [x[node]]) for node in layer
            }
            layer.sort(key=wish.__getitem__)
            x |= _spaced(layer, wish)

    tall = [max((heights[node] for node in layer if node >= 0), default=0) for layer in layers]
    y = [0.0, *accumulate((upper + lower) / 2 + GAP_Y for upper, lower in pairwise(tall))]
    return {node: (x[node], y[layer]) for node, layer in levels.items()}


def _depth_first(above: Mapping[int, list[int]], below: Mapping[int, list[int]]) -> list[int]:
    """An order that keeps each branch together."""
    seen: dict[int, None] = {}
    stack = [next(iter(above))]
    while stack:
        if (node := stack.pop()) not in seen:
            seen[node] = None
            stack += reversed(below[node] + above[node])
    return list(seen)


def _spaced(layer: Sequence[int], wish: Mapping[int, float]) -> dict[int, float]:
    """The places nearest to those wished for that keep the order and leave room for each."""
    widths = [COLUMN if node >= 0 else GAP_X for node in layer]
    offsets = [0.0, *accumulate((left + right) / 2 for left, right in pairwise(widths))]
    runs: list[tuple[float, int]] = []  # Neighbours that touch move as one: their mean, and count.
    for node, offset in zip(layer, offsets, strict=False):
        mean, count = wish[node] - offset, 1
        while runs and runs[-1][0] > mean:
            other, more = runs.pop()
            mean, count = (mean * count + other * more) / (count + more), count + more
        runs.append((mean, count))
    shifts = [mean for mean, count in runs for _ in range(count)]
    return {
        node: shift + offset for node, shift, offset in zip(layer, shifts, offsets, strict=False)
    }
