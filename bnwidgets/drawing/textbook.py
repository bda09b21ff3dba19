"""A network as a textbook draws it: plain nodes, each with its table beside it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, count, product
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.annotations import Plate, Words
from bnwidgets.drawing.arcs import Card, arcs_of
from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.geometry import Boxes, Points
from bnwidgets.drawing.lags import lagged_arcs
from bnwidgets.drawing.numbers import probability_text, utility_text
from bnwidgets.drawing.packing import Places, packed
from bnwidgets.drawing.text import BOLD_WIDTH, clipped, width_of
from bnwidgets.model.earlier import lag, lagged
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, Position
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.model.steps import steps_text, versions

MOST_NODES, MOST_CELLS = 60, 2000
_SIZE, _ROW, _PAD, _GAP, _LONGEST = 14, 19, 8, 12, 170
_STRETCHES = 10
"""The last of them doubles the width."""


class _Table(NamedTuple):
    title: str
    rows: list[list[str]]
    """The first heads the columns."""

    @property
    def lefts(self) -> list[float]:
        """Where each column starts, and where one more would."""
        widths = (max(map(_width, column)) + _GAP for column in zip(*self.rows, strict=True))
        return list(accumulate(widths, initial=0.0))

    @property
    def extent(self) -> complex:
        width = max(self.lefts[-1] - _GAP, _width(self.title))
        return complex(width, _ROW * (len(self.rows) + 1))


def with_tables(
    model: Model, centres: Mapping[str, Position], names: Collection[str], heights: Sequence[int]
) -> tuple[Model, dict[str, Position], list[Plate]]:
    """Room for tables among nodes of these heights.

    Returns the model with its text boxes moved, the nodes' new centres, and the tables.
    """
    nodes = [model[name] for name in names if model[name].kind != "decision"]
    sizes = (table.cpt.size for node in nodes for table in versions(node).values())
    if len(model) > MOST_NODES or sum(sizes) > MOST_CELLS:
        raise TooLargeError(
            f"A picture with tables holds up to {MOST_NODES} nodes and {MOST_CELLS:,} cells. "
            "Name fewer nodes in tables=, or export the tables alone as .tex."
        )
    tables = {model.dag.index[node.name]: list(_tables(model, node)) for node in nodes}
    extents = {at: _extent(own) for at, own in tables.items()}
    start = np.array([complex(*centres[name]) for name in model.nodes])
    places = _stretched(model, start, heights, extents) or packed(model, start, heights, extents)
    plates = [_plate(tables[at], spot - extents[at] / 2) for at, spot in places.tables.items()]
    moved = zip(model.texts, places.texts, strict=True)
    texts = [replace(box, position=(z.real, z.imag)) for box, z in moved]
    cards = {name: (z.real, z.imag) for name, z in zip(model.nodes, places.cards, strict=True)}
    return model.described(texts=texts), cards, plates


def _stretched(
    model: Model, start: Points, heights: Sequence[int], extents: Mapping[int, complex]
) -> Places | None:
    """The layout as it is, if a mild stretch makes room. None does for texts or a heap."""
    if model.texts or len(set(start.tolist())) < len(start):
        return None
    for n in range(_STRETCHES):
        # Most room is wanted across, where tables stand.
        cards = np.asarray(start.real * 1.08**n + 1j * start.imag * 1.04**n, complex)
        if (spots := _spots(model, cards, heights, extents)) is not None:
            return Places(cards, spots)
    return None


def _width(text: str) -> float:
    return BOLD_WIDTH * width_of(text, _SIZE)


def _tables(model: Model, node: Node) -> Iterator[_Table]:
    """Over time, the first steps' tables stand above that of the later ones."""
    for start, table in versions(node).items():
        given = [lagged(model[parent].title, lag(parent)) for parent in table.parents]
        title = node.title
        if node.kind == "chance":
            title = f"P({title}{' | ' if given else ''}{', '.join(given)})"
        title += f", {steps_text(node, start).lower()}" if node.starts else ""
        rows = [[clipped(t, _LONGEST, _SIZE) for t in row] for row in _rows(model, table, given)]
        room = max(2 * _LONGEST, _Table("", rows).extent.real / BOLD_WIDTH)
        yield _Table(clipped(title, room, _SIZE), rows)


def _rows(model: Model, node: Node, given: list[str]) -> Iterator[list[str]]:
    cases = list(product(*(model[parent].state_titles for parent in node.parents)))
    columns = list(node.state_titles) if node.kind == "chance" else ["utility"]
    if node.kind == "sum":
        given, cases, columns = ["utility"], [(each,) for each in given], ["weight"]
    written = probability_text if node.kind == "chance" else utility_text
    unfilled = placeholder_rows(node).ravel().tolist() if node.has_rows else [False] * len(cases)
    yield [*given, *columns]
    values = node.cpt.reshape(len(cases), len(columns)).tolist()
    for case, row, flag in zip(cases, values, unfilled, strict=True):
        yield [*case, *(written(p) + ("?" if flag else "") for p in row)]


def _extent(tables: Sequence[_Table]) -> complex:
    extents = np.array([table.extent for table in tables])
    return complex(extents.real.max() + 2 * _PAD, extents.imag.sum() + _PAD)


def _plate(tables: Sequence[_Table], corner: complex) -> Plate:
    x, baselines, words = corner.real + _PAD, count(corner.imag + _ROW - 1, _ROW), []
    for table in tables:
        words.append(Words((x, next(baselines)), table.title, _SIZE, bold=True))
        lefts = table.lefts
        for at, (row, y) in enumerate(zip(table.rows, baselines, strict=False)):
            cells = zip(lefts, row, strict=False)
            words += [Words((x + left, y), text, _SIZE, not at, not at) for left, text in cells]
    far = corner + _extent(tables)
    return Plate((corner.real, corner.imag, far.real, far.imag), words, frame=True)


def _spots(
    model: Model, places: Points, heights: Sequence[int], extents: Mapping[int, complex]
) -> dict[int, complex] | None:
    """The middle of each table, on the side of its node that has room; None if one finds none."""
    taken, halves = list(places), [complex(CARD_WIDTH, height) / 2 for height in heights]
    cards = [(z.real, z.imag, height) for z, height in zip(places.tolist(), heights, strict=True)]
    starts, ends = _segments(model, cards)
    spots = {}
    for at in sorted(extents, key=lambda at: -abs(extents[at])):
        own, half = extents[at] / 2, halves[at]
        x, y = half.real + own.real + _PAD, half.imag + own.imag + _PAD
        slide = 1j * max(own.imag - half.imag, 0)
        out = x if places[at].real >= np.median(places.real) else -x
        sides = [side + shift for side in (out, -out) for shift in (0, slide, -slide)]
        options = places[at] + np.array([*sides, -1j * y, 1j * y])
        apart, reach = options[:, None] - taken, own + np.array(halves)
        # A table stands further from any other node than from its own.
        room = np.full(len(taken), _PAD)
        room[: len(places)], room[at] = 3 * _PAD, 0
        clash = (abs(apart.real) < reach.real + room) & (abs(apart.imag) < reach.imag + room)
        crossed = Boxes(options, np.full(len(options), own)).met(starts, ends).any(axis=0)
        if not (clear := ~clash.any(axis=1) & ~crossed).any():
            return None
        spots[at] = options[clear.argmax()]
        taken.append(spots[at])
        halves.append(own)
    return spots


def _segments(model: Model, cards: Sequence[Card]) -> tuple[Points, Points]:
    """The starts and ends of the straight pieces that the arcs follow."""
    arcs = [*arcs_of(model.dag, cards).values(), *(e.arc for e in lagged_arcs(model.dag, cards))]
    lines = [[complex(*point) for point in arc.points] for arc in arcs]
    return (
        np.array([point for line in lines for point in line[:-1]], complex),
        np.array([point for line in lines for point in line[1:]], complex),
    )
