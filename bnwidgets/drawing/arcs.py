"""The course of an arc: from one card's border to another's, bending round cards in between.

The canvas has to find the same course while a card is dragged, in frontend/src/canvas/arc.ts.
"""

import math
from dataclasses import dataclass

import numpy as np

from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.node import Position

HEAD_LENGTH = 11
MOST_ROUTED = 150
"""Past this many cards, arcs are straight."""
_BOWS = [0, *(way * bow for bow in (50, 100, 160, 230, 310, 400) for way in (1, -1))]
"""How far a curve's control point may stand to one side, gentlest first."""
_SAMPLES = 24
_T = np.arange(1, _SAMPLES)[:, None] / _SAMPLES
_CLEARANCE = 7
_REACH = 220
_Curve = tuple[Position, Position, Position]


@dataclass(frozen=True)
class Arc:
    """A quadratic curve whose head begins at `neck` and touches the child's card at `tip`."""

    start: Position
    control: Position
    neck: Position
    tip: Position
    obstructed: bool
    """Whether a way round other cards was looked for, and none was found."""

    @property
    def head(self) -> tuple[Position, Position, Position]:
        """The corners of the arrowhead."""
        (x, y), (tip_x, tip_y) = self.neck, self.tip
        across_x, across_y = 0.4 * (y - tip_y), 0.4 * (tip_x - x)
        return self.tip, (x + across_x, y + across_y), (x - across_x, y - across_y)


def arc_between(cards: Floats, parent: int, child: int) -> Arc:
    """The arc between two of `cards`, each a row of x, y and height.

    An arc that vanished behind a third card would look like two arcs, so it takes the gentlest
    curve that clears them all, or else the one that is least hidden.
    """
    ends = cards[parent].tolist(), cards[child].tolist()
    obstacles, costs = _obstacles(cards, parent, child), {}
    for bow in _BOWS if len(obstacles) else ():
        hidden = _hidden_share(_curve(*ends, bow), obstacles, cards[[child]], bow)
        costs[bow] = hidden and 1 + hidden + abs(bow) / 3000
        if not hidden:
            break
    bow = min(costs, key=costs.__getitem__, default=0)
    start, control, tip = _curve(*ends, bow)
    back = control if bow else start
    share = HEAD_LENGTH / (math.dist(tip, back) or 1)
    neck = tip[0] + (back[0] - tip[0]) * share, tip[1] + (back[1] - tip[1]) * share
    if not bow:
        control = (start[0] + neck[0]) / 2, (start[1] + neck[1]) / 2
    return Arc(start, control, neck, tip, obstructed=bool(costs.get(bow)))


def _obstacles(cards: Floats, parent: int, child: int) -> Floats:
    """The other cards that are near enough to be in the way."""
    if len(cards) > MOST_ROUTED:
        return cards[:0]
    a, b = cards[parent, :2], cards[child, :2]
    (near,) = _overlaps(np.array([(a + b) / 2]), cards, *(abs(a - b) / 2 + _REACH))
    near[[parent, child]] = False
    obstacles: Floats = cards[near]
    return obstacles


def _overlaps(points: Floats, cards: Floats, across: float, down: float) -> Bools:
    """By point and card, whether a box that reaches this far from the point overlaps the card."""
    beside = abs(points[:, :1] - cards[:, 0]) < CARD_WIDTH / 2 + across
    return beside & (abs(points[:, 1:] - cards[:, 1]) < cards[:, 2] / 2 + down)


def _hidden_share(curve: _Curve, obstacles: Floats, child: Floats, bow: int) -> float:
    """How much of a curve lies behind cards, plus 1 if its head would not show."""
    start, control, tip = np.array(curve)[:, None]
    points = (1 - _T) * (1 - _T) * start + 2 * (1 - _T) * _T * control + _T * _T * tip
    hidden = _overlaps(points, obstacles, _CLEARANCE, _CLEARANCE).any(axis=1).sum()
    room, half = HEAD_LENGTH if bow else 0, HEAD_LENGTH / 2
    cramped = _overlaps(control, child, room, room).any()
    return float(hidden / _SAMPLES + (cramped or _overlaps(tip, obstacles, half, half).any()))


def _curve(parent: list[float], child: list[float], bow: int) -> _Curve:
    """It aims at facing edges, so that between two rows it leaves below and arrives on top."""
    (ax, ay, a_height), (bx, by, b_height) = parent, child
    if abs(by - ay) - (a_height + b_height) / 2 > 16:
        way = math.copysign(1, by - ay)
        ay += way * max(a_height - 28, 0) / 2
        by -= way * max(b_height - 28, 0) / 2
    turn = bow / (math.hypot(bx - ax, by - ay) or 1)
    control = (ax + bx) / 2 + (by - ay) * turn, (ay + by) / 2 - (bx - ax) * turn
    start = _border(parent, (ax, ay), control if bow else (bx, by))
    return start, control, _border(child, (bx, by), control if bow else (ax, ay))


def _border(card: list[float], inside: Position, towards: Position) -> Position:
    """Where the line from a point inside a card to another point leaves the card."""
    share = 1.0
    for centre, size, a, b in zip(card, (CARD_WIDTH, card[2]), inside, towards, strict=False):
        if a != b:
            share = min(share, (centre + math.copysign(size / 2, b - a) - a) / (b - a))
    (x, y), (far_x, far_y) = inside, towards
    return x + (far_x - x) * share, y + (far_y - y) * share
