"""Where the cards go. A position is the centre of a card, in pixels, with y growing downwards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from types import MappingProxyType

import numpy as np

from bnwidgets.drawing.arrangement import Cards, arranged, tightened
from bnwidgets.drawing.cards import (
    CARD_WIDTH,
    COLUMN,
    GAP_X,
    GAP_Y,
    Occupancy,
    card_edges,
    card_height,
    height_for,
)
from bnwidgets.drawing.groups import group_frames
from bnwidgets.drawing.texts import text_blocks, texts_below, texts_stretched
from bnwidgets.model.dag import Dag, reachable
from bnwidgets.model.earlier import base
from bnwidgets.model.model import M, Model
from bnwidgets.model.node import Node, Position

VIEW = (880, 440)
"""About the size of the canvas on a laptop, with the side panel open."""
_LEAST_VIEW, _MOST_VIEW = (500, 400), (2400, 1400)
_STRETCHES = (1, 1.15, 1.3, 1.5, 1.75, 2, 2.3, 2.6, 3, 3.5, 4, 5, 6)
_NEIGHBOURS = 64
"""How many cards to its right each card is compared with, when choosing a stretch."""


def layered(model: Model, view: tuple[float, float] = VIEW) -> dict[str, Position]:
    """A tidy place for every node in a view of this size, with parents above their children.

    >>> at = layered(bn.examples.burglary())
    >>> at["Burglary"][1] < at["Alarm"][1] < at["JohnCalls"][1]
    True
    """
    if not len(model):
        return {}
    groups = tuple(node.group for node in model.members)
    cards = Cards(_linked(model.dag), _sizes(model), groups, _followed(view))
    return dict(zip(model.nodes, arranged(cards), strict=True))


def _linked(dag: Dag) -> Dag:
    """The graph with its arcs from earlier steps as ordinary ones, bar any that close a cycle."""
    if not dag.has_lagged_arcs:
        return dag
    parents = [list(own) for own in dag.parents]
    for child, own in enumerate(dag.lagged):
        for parent, _ in own:
            if parent not in parents[child] and child not in reachable([parent], parents):
                parents[child].append(parent)
    return replace(dag, parents=tuple(map(tuple, parents)), parents_first=False)


def boxes_layered(
    sizes: Sequence[Position],
    groups: Sequence[str],
    links: Sequence[tuple[int, int]],
    view: tuple[float, float],
) -> list[Position]:
    """The same for boxes that need not be nodes. Each link leads from a box to a later one."""
    parents: list[set[int]] = [set() for _ in sizes]
    for above, below in links:
        parents[below].add(above)
    names = tuple(map(str, range(len(sizes))))
    dag = Dag(names, ((),) * len(names), tuple(tuple(sorted(each)) for each in parents), {}, True)
    boxes = tuple(complex(*size) for size in sizes)
    return arranged(Cards(dag, boxes, tuple(groups), _followed(view)))


def _followed(view: tuple[float, float]) -> complex:
    """A cramped view is soon enlarged, so only part of its shape is worth following."""
    return complex(*np.clip(view, _LEAST_VIEW, _MOST_VIEW))


def _sizes(model: Model) -> tuple[complex, ...]:
    return tuple(complex(CARD_WIDTH, card_height(node)) for node in model.members)


def placed(
    model: Model, remembered: Mapping[str, Position] = MappingProxyType({})
) -> dict[str, Position]:
    """Each node's own position, else its remembered one, else a free spot near its relatives.

    >>> placed(bn.Network([bn.Node("Rain", ["yes", "no"])]), {"Rain": (10, 20)})
    {'Rain': (10, 20)}
    """
    known = {
        node.name: position
        for node in model.members
        if (position := node.position or remembered.get(node.name)) is not None
    }
    if len(known) == len(model):
        return known
    if not known:
        return layered(model)
    occupied = occupied_by(model, known)
    aside = max(x for x, _ in known.values()) + COLUMN, min(y for _, y in known.values())
    for node in _outwards_from(model, known):
        near = _beside_relatives(model, node, known) or aside
        known[node.name] = occupied.claim(near, card_height(node))
    return {name: known[name] for name in model.nodes}


def turned(
    model: Model, positions: Mapping[str, Position], view: tuple[float, float]
) -> Mapping[str, Position]:
    """The layout from left to right, if nobody chose it and the view then shows it far larger."""
    if not len(model) or model.texts or any(node.position or node.group for node in model.members):
        return positions
    heights = list(map(card_height, model.members))
    across, down = (
        (CARD_WIDTH + 1.5 * GAP_Y) / (min(heights) + GAP_Y),
        (max(heights) + GAP_Y) / COLUMN,
    )
    sideways = {name: (round(y * across), round(x * down)) for name, (x, y) in positions.items()}

    def scale(places: Mapping[str, Position]) -> float:
        size = np.ptp(card_edges(model, places).reshape(-1, 2), axis=0)
        return float(min(1, *(view / size)))

    apart = all(map(Occupancy().add_if_free, map(sideways.__getitem__, model.nodes), heights))
    return sideways if apart and scale(sideways) > 1.15 * scale(positions) else positions


def ring(n: int) -> list[Position]:
    """Places for small cards round an ellipse, with room for an arc between any two."""
    angles, reach = 2 * np.pi * (np.arange(n) + 0.5) / max(n, 1), max(n, 4)
    return [(round(-48 * reach * np.sin(a)), round(-30 * reach * np.cos(a))) for a in angles]


def free_spot(
    model: Model, positions: Mapping[str, Position], near: Position, n_states: int
) -> Position:
    """`near`, or a place close to it, where a new card would cover no other.

    >>> net = bn.examples.burglary()
    >>> free_spot(net, placed(net), near=(220, 200), n_states=2)
    (420, 200)
    """
    return occupied_by(model, positions).claim(near, height_for(n_states))


def spread(model: M) -> M:
    """The model with its positions stretched until no cards overlap; itself if none do.

    Other tools draw small nodes, so their files place them too close together for cards. Where
    the stretch would leave a large network too sparse to read, its empty room is squeezed out.

    >>> tight = bn.Network([bn.Node(name, ["on", "off"], position=(x, 0))
    ...                     for name, x in [("A", 0), ("B", 100)]])
    >>> spread(tight)["B"].position
    (200.0, 0.0)
    """
    own = {node.name: node.position for node in model.members if node.position is not None}
    heights = [card_height(model[name]) for name in own]
    if all(map(Occupancy().add_if_free, own.values(), heights)):
        return texts_stretched(model, 1, 1)
    wider, taller = _stretch(list(own.values()), heights)
    wanted = [(round(x * wider), round(y * taller)) for x, y in own.values()]
    found = _without_overlaps(wanted, heights)
    displaced = sum(a != b for a, b in zip(wanted, found, strict=True))
    # Some tools write one position for every node, which leaves no arrangement to keep.
    if displaced > len(own) / 3:
        return texts_below(_moved(model, layered(model)))
    stretched = dict(zip(own, found, strict=True))
    tighter = _tightened(model, stretched, wider, taller)
    return texts_stretched(_moved(model, stretched), wider, taller) if tighter is None else tighter


def _moved(model: M, places: Mapping[str, Position]) -> M:
    return model.replacing(model[name].replace(position=at) for name, at in places.items())


def _tightened(model: M, places: Mapping[str, Position], wider: float, taller: float) -> M | None:
    """The model with cards and text boxes closed up from their stretched places, if need be."""
    if len(places) < len(model):
        return None
    blocks = text_blocks(model, {node.name: node.position or (0, 0) for node in model.members})
    sizes = (*_sizes(model), *(complex(*block.size) for block in blocks))
    # Only groups that already stand together move as one.
    framed = {frame.group for frame in group_frames(model, card_edges(model, places))}
    groups = [each.group for each in model.members] + [box.group for box in model.texts]
    cards = Cards(model.dag, sizes, tuple(g if g in framed else "" for g in groups), complex(*VIEW))
    texts = [(block.centre[0] * wider, block.centre[1] * taller) for block in blocks]
    if (found := tightened(cards, [*places.values(), *texts])) is None:
        return None
    boxes = zip(model.texts, found[len(model) :], strict=True)
    moved = _moved(model, dict(zip(model.nodes, found, strict=False)))
    return moved.described(texts=[replace(box, position=at) for box, at in boxes])


def _without_overlaps(wanted: Sequence[Position], heights: Sequence[int]) -> list[Position]:
    occupied = Occupancy()
    return [occupied.claim(at, height) for at, height in zip(wanted, heights, strict=True)]


def _stretch(centres: list[Position], heights: list[int]) -> tuple[float, float]:
    """The least stretch across and down that parts the cards, bar a few that are left to move."""
    order = np.argsort([x for x, _ in centres], kind="stable")
    x, y, height = np.column_stack([centres, heights])[order].T
    lags = range(1, min(len(x), _NEIGHBOURS))
    # For each pair, the stretch along either axis that would be enough on its own.
    across = np.concatenate([COLUMN / np.maximum(x[k:] - x[:-k], 1) for k in lags])
    room = [((height[k:] + height[:-k]) / 2 + GAP_X, abs(y[k:] - y[:-k])) for k in lags]
    down = np.concatenate([needed / np.maximum(apart, 1) for needed, apart in room])
    close = (across > 1) & (down > 1)
    across, down = across[close], down[close]

    def cost(stretch: tuple[float, float]) -> float:
        wider, taller = stretch
        overlaps = np.count_nonzero((across > wider) & (down > taller))
        return float(wider * taller * (wider + taller) * (1 + 40 * overlaps / len(x)))

    return min(((wider, taller) for wider in _STRETCHES for taller in _STRETCHES), key=cost)


def occupied_by(model: Model, positions: Mapping[str, Position]) -> Occupancy:
    """The room that the cards with a position take up."""
    occupied = Occupancy()
    for node in model.members:
        if node.name in positions:
            occupied.add(positions[node.name], card_height(node))
    return occupied


def _outwards_from(model: Model, known: Mapping[str, Position]) -> list[Node]:
    """The nodes with no place yet, each after a relative if it has one."""
    dag = model.dag
    seen = {dag.index[name] for name in known}
    order = sorted(seen)
    unreached = (node for node in dag.order if node not in seen)
    for at in range(len(dag)):
        if at == len(order):
            order.append(next(unreached))
            seen.add(order[at])
        for other in (*dag.children[order[at]], *dag.parents[order[at]]):
            if other not in seen:
                seen.add(other)
                order.append(other)
    return [model.members[node] for node in order[len(known) :]]


def _beside_relatives(model: Model, node: Node, known: Mapping[str, Position]) -> Position | None:
    """Below the lowest of its placed parents, or else above the highest of its placed children."""
    for relatives, way in ((map(base, node.parents), 1), (model.children(node.name), -1)):
        if names := [name for name in relatives if name in known]:
            edge = max(way * known[name][1] + card_height(model[name]) / 2 for name in names)
            x = fmean(known[name][0] for name in names)
            return float(round(x)), way * (edge + GAP_Y + card_height(node) / 2)
    return None
