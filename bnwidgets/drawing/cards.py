"""The size of a node's card, and finding room for one more among others."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

import numpy as np

from bnwidgets.drawing.lettering import title_lines
from bnwidgets.model.arrays import Floats
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, Position
from bnwidgets.model.numeric import state_moments

CARD_WIDTH = 176
HEADER_HEIGHT = 28
"""Of a header with one line. Each further line, up to `_MOST_LINES`, adds `_LINE_HEIGHT`."""
ROW_HEIGHT = 22
FOOT_HEIGHT = 6
MOMENTS_HEIGHT = 22
"""Of the line for the mean, on the card of a node that has one, or for a decision's policy."""

GAP_X = 24
"""Between cards that stand side by side."""
GAP_Y = 44
"""Between a card and the next below it: room for an arc and its head."""
COLUMN = CARD_WIDTH + GAP_X

_LINE_HEIGHT = 16
_MOST_LINES = 3
_CELL = 128
_CLEARANCE = 12


def height_for(n_states: int) -> int:
    """The height of a card with this many states."""
    return HEADER_HEIGHT + ROW_HEIGHT * n_states + FOOT_HEIGHT


@lru_cache(maxsize=8192)
def header_height(title: str) -> int:
    """The height of the header that holds a node's title.

    >>> header_height("Rain"), header_height("Rain in the afternoon")
    (28, 44)
    """
    lines = len(title_lines(title, CARD_WIDTH - 20, 15))
    return HEADER_HEIGHT + _LINE_HEIGHT * (min(lines, _MOST_LINES) - 1)


def card_height(node: Node) -> int:
    """The height of a node's card, in pixels.

    >>> card_height(bn.Node("Rain", ["yes", "no"]))
    78
    """
    has_foot = node.kind == "decision" or (node.kind == "chance" and state_moments(node))
    more_lines = header_height(node.title) - HEADER_HEIGHT
    return height_for(len(node.states)) + more_lines + (MOMENTS_HEIGHT if has_foot else 0)


def card_edges(model: Model, positions: Mapping[str, Position]) -> Floats:
    """The left, top, right and bottom of each card that has a position, in the model's order."""
    nodes = [node for node in model.members if node.name in positions]
    centres = np.reshape([positions[node.name] for node in nodes], (-1, 2))
    half = np.reshape([(CARD_WIDTH, card_height(node)) for node in nodes], (-1, 2)) / 2
    return np.hstack([centres - half, centres + half])


def as_cards(centre: Position, size: Position) -> list[tuple[float, float, float]]:
    """A row of cards that covers a box, for arcs to go round: the centre and height of each."""
    (x, y), (width, height) = centre, size
    side = max(width - CARD_WIDTH, 0) / 2
    middles = np.linspace(x - side, x + side, int(width // CARD_WIDTH) + 1).tolist()
    return [(middle, y, height) for middle in middles]


class Occupancy:
    """The room that cards take up, as a spatial hash, so that overlap tests are quick."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(list)
        self._searches: dict[tuple[int, int, float], Iterator[Position]] = {}

    def add(self, centre: Position, height: float) -> None:
        for cell in _cells_under(centre, height):
            self._cells[cell].append((*centre, height))

    def is_free(self, centre: Position, height: float) -> bool:
        return self._fits(centre, height, _cells_under(centre, height))

    def add_if_free(self, centre: Position, height: float) -> bool:
        if free := self._fits(centre, height, cells := _cells_under(centre, height)):
            for cell in cells:
                self._cells[cell].append((*centre, height))
        return free

    def _fits(self, centre: Position, height: float, cells: list[tuple[int, int]]) -> bool:
        x, y = centre
        return not any(
            abs(x - other_x) < CARD_WIDTH + _CLEARANCE
            and abs(y - other_y) < (height + other_height) / 2 + _CLEARANCE
            for cell in cells
            for other_x, other_y, other_height in self._cells.get(cell, ())
        )

    def claim(self, near: Position, height: float) -> Position:
        """Put a card at `near`, or at a free place close to it."""
        if self.add_if_free(near, height):
            return near
        # Searches from one neighbourhood resume, so a crowd costs linear time.
        key = (int(near[0] // COLUMN), int(near[1] // _CELL), height)
        search = self._searches.setdefault(key, _outwards(near, height + GAP_Y))
        return next(place for place in search if self.add_if_free(place, height))


def _cells_under(centre: Position, height: float) -> list[tuple[int, int]]:
    def span(middle: float, length: float, cell: int) -> range:
        reach = (length + _CLEARANCE) / 2
        return range(int((middle - reach) // cell), int((middle + reach) // cell) + 1)

    rows = span(centre[1], height, _CELL)
    return [(column, row) for column in span(centre[0], CARD_WIDTH, COLUMN) for row in rows]


def _outwards(centre: Position, row_height: float) -> Iterator[Position]:
    """Places in ever wider rings; within a ring, beside comes before below, and below above."""
    for ring in count(1):
        steps = {
            step
            for along in range(-ring, ring + 1)
            for edge in (ring, -ring)
            for step in ((along, edge), (edge, along))
        }
        for dx, dy in sorted(steps, key=lambda s: (s[1] < 0, math.hypot(s[0], 2 * s[1]), -s[0])):
            yield centre[0] + dx * COLUMN, centre[1] + dy * row_height
