"""The course of an arc: from one card's border to another's, round any cards in between.

The canvas is sent the arcs that bend. It draws straight ones itself, so that they follow a drag,
in frontend/src/canvas/arc.ts. Points are complex numbers, x + iy.
"""

import cmath
import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.detours import DIAGONALS, MARGIN, Sightlines, ways_round
from bnwidgets.drawing.geometry import Boxes, Points
from bnwidgets.model.dag import Dag
from bnwidgets.model.node import Position

HEAD_LENGTH = 11
MOST_CARDS, MOST_ARCS = 300, 900
"""Past either of these, arcs are straight."""
_FARTHEST = 1e12
"""Further out than this, floats are too coarse to tell a card's corners apart well."""
_TANGLE = 1200
"""The search for ways round grows hastier as straight arcs would meet cards this many times."""
_LANE = 6
"""Between arcs that turn round the same corner."""
_EASE = ((8, 1), (4, 0.7), (1, 0.4), (0, 0.2), (0, 0))
"""Extra room at each corner, and a share of `_LANE`, to try in turn where cards stand close."""
_T = np.linspace(0, 1, 7)[:, None]

Card = tuple[float, float, float]
"""The x and y of its centre, and its height."""
_FEW_CARDS, _MOST_MOVED = 40, 0.2
"""Past this many cards, an edit that moves up to this share of them routes only what it must."""
_recent: deque[tuple[frozenset[Card], dict[tuple[Card, Card], "Arc"]]] = deque(maxlen=4)
"""The cards of the latest large drawings, with their detours."""


@dataclass(frozen=True)
class Arc:
    """A line whose head begins at `neck` and touches the child's card at `tip`."""

    start: Position
    bends: tuple[tuple[Position, Position, Position], ...]
    """Quadratic curves, each as its start, control and end, with straight lines between them."""
    neck: Position
    tip: Position
    obstructed: bool = False
    """Whether a way round other cards was looked for, and none was found."""

    @property
    def head(self) -> tuple[Position, Position, Position]:
        """The corners of the arrowhead."""
        (x, y), (tip_x, tip_y) = self.neck, self.tip
        across_x, across_y = 0.4 * (y - tip_y), 0.4 * (tip_x - x)
        return self.tip, (x + across_x, y + across_y), (x - across_x, y - across_y)

    @property
    def points(self) -> list[Position]:
        """From start to tip, with the three of each bend."""
        return [self.start, *(at for bend in self.bends for at in bend), self.neck, self.tip]


def arcs_of(dag: Dag, cards: Sequence[Card]) -> dict[tuple[int, int], Arc]:
    """Every arc, by its parent's and child's numbers.

    An arc that vanished behind a third card would look like two arcs, so it goes round.
    Any `cards` past the nodes' own are only in the way.
    """
    ends = [(parent, child) for child, parents in enumerate(dag.parents) for parent in parents]
    return dict(zip(ends, _routed(tuple(ends), tuple(cards)), strict=True))


def are_routed(n_cards: int, n_arcs: int) -> bool:
    """Whether a network is small enough for its arcs to go round cards."""
    return n_cards <= MOST_CARDS and n_arcs <= MOST_ARCS


@lru_cache(maxsize=8)
def _routed(ends: tuple[tuple[int, int], ...], cards: tuple[Card, ...]) -> list[Arc]:
    lines = [_straight(cards[parent], cards[child]) for parent, child in ends]
    arcs = [_rounded(line) for line in lines]
    if not ends or not are_routed(len(cards), len(ends)) or np.abs(cards).max() > _FARTHEST:
        return arcs
    met = boxes_of(cards).met(*np.array(lines).T)
    np.put_along_axis(met, np.array(ends), False, axis=1)
    blocked = met.any(axis=1)
    pairs = {
        at: (cards[ends[at][0]], cards[ends[at][1]]) for at in np.flatnonzero(blocked).tolist()
    }
    kept = _still_clear(cards) if pairs else {}
    arcs = [kept.get(pairs[at], arc) if at in pairs else arc for at, arc in enumerate(arcs)]
    if order := [at for at, pair in pairs.items() if pair not in kept]:
        order.sort(key=lambda at: abs(lines[at][1] - lines[at][0]))
        haste = 1 + met.sum() / _TANGLE
        arcs = _with_detours(arcs, order, ends, cards, np.array(lines)[~blocked], haste)
    if len(cards) > _FEW_CARDS:
        detours = {pair: arcs[at] for at, pair in pairs.items() if arcs[at].bends}
        _recent.appendleft((frozenset(cards), detours))
    return arcs


def _still_clear(cards: Sequence[Card]) -> dict[tuple[Card, Card], Arc]:
    """By their ends, the detours of a drawing much like this that no moved card blocks."""
    for before, detours in list(_recent):
        moved = [card for card in cards if card not in before]
        if len(cards) <= _FEW_CARDS or len(moved) > _MOST_MOVED * len(cards):
            continue
        if not (moved and detours):
            return detours
        courses = [course_of(arc) for arc in detours.values()]
        starts, stops = np.concatenate([[course[:-1], course[1:]] for course in courses], axis=1)
        met = boxes_of(moved).met(starts, stops)
        firsts = np.cumsum([0, *(len(course) - 1 for course in courses[:-1])])
        hit = np.logical_or.reduceat(met.any(axis=1), firsts)
        return {
            pair: arc for (pair, arc), gone in zip(detours.items(), hit, strict=True) if not gone
        }
    return {}


def _with_detours(
    arcs: Sequence[Arc],
    order: Sequence[int],
    ends: Sequence[tuple[int, int]],
    cards: tuple[Card, ...],
    straight: Points,
    haste: float,
) -> list[Arc]:
    """The arcs, with those in `order` taken round the cards, one after another."""
    arcs, sight = list(arcs), _sightlines(cards)
    found = ways_round(sight, [ends[at] for at in order], straight, haste)
    ways, courses = (dict(zip(order, each, strict=True)) for each in zip(*found, strict=True))
    lanes = _lanes(ways, courses)
    for at, way in ways.items():
        if way:
            outwards = DIAGONALS[np.remainder(way, 4)]
            lane = np.array([lanes[at, corner] for corner in way])
            arcs[at] = _eased(courses[at][1:-1], outwards, lane, cards, sight, ends[at])
        else:
            arcs[at] = replace(arcs[at], obstructed=True)
    return arcs


def boxes_of(cards: Sequence[Card]) -> Boxes:
    x, y, height = np.array(cards, dtype=float).T
    return Boxes(x + 1j * y, (CARD_WIDTH + 1j * height) / 2)


@lru_cache(maxsize=2)
def _sightlines(cards: tuple[Card, ...]) -> Sightlines:
    return Sightlines(boxes_of(cards))


def _straight(parent: Card, child: Card) -> list[complex]:
    a, b = _aim(parent, child), _aim(child, parent)
    return [border(parent, a, b), border(child, b, a)]


def _aim(card: Card, other: Card) -> complex:
    """A point by the facing edge, so that between rows an arc leaves below and lands on top."""
    (x, y, height), (_, other_y, other_height) = card, other
    stacked = abs(other_y - y) - (height + other_height) / 2 > 16
    return complex(x, y + stacked * math.copysign(max(height - 28, 0) / 2, other_y - y))


def border(card: Card, inside: complex, towards: complex) -> complex:
    """Where the line from a point inside a card to another point leaves the card."""
    step, offset = towards - inside, complex(*card[:2]) - inside
    axes = (step.real, offset.real, CARD_WIDTH), (step.imag, offset.imag, card[2])
    shares = [(middle + math.copysign(size / 2, way)) / way for way, middle, size in axes if way]
    return inside + step * min([1, *shares])


def _lanes(ways: dict[int, list[int]], courses: dict[int, Points]) -> dict[tuple[int, int], int]:
    """By arc and corner, how many arcs pass inside it there.

    Of two that run together, the one that will turn inwards first is inside, to save a crossing.
    """
    passing = defaultdict(list)
    for at, way in ways.items():
        steps = np.diff(courses[at])
        turns = np.angle(steps[1:] * steps[:-1].conj()).round(6)
        for k, corner in enumerate(way):
            leaving = round(abs(cmath.phase(steps[k + 1] / DIAGONALS[corner % 4])), 6)
            inwards = (turns * math.copysign(1, turns[k])).tolist()
            passing[corner].append(([leaving, *inwards[k + 1 :], *inwards[k::-1]], at))
    return {
        (at, corner): lane
        for corner, arcs in passing.items()
        for lane, (_, at) in enumerate(sorted(arcs, reverse=True))
    }


def _eased(
    corners: Points,
    outwards: Points,
    lanes: Points,
    cards: Sequence[Card],
    sight: Sightlines,
    ends: tuple[int, int],
) -> Arc:
    """The arc round some corners, with the widest turns that clear every card."""

    def end(card: Card, turn: complex, roomy: bool) -> complex:
        # Only the line from the card's centre is known to be clear.
        inside = _aim(card, (turn.real, turn.imag, 0)) if roomy else complex(*card[:2])
        return border(card, inside, turn)

    parent, child = ends
    for extra, share in _EASE:
        turns = (corners + outwards * (extra + share * _LANE * lanes)).tolist()
        start, tip = (
            end(cards[parent], turns[0], extra > 1),
            end(cards[child], turns[-1], extra > 1),
        )
        arc = _rounded([start, *turns, tip], MARGIN / 2 * (share > 0) + extra + 2)
        course = course_of(arc)
        met = sight.boxes.met(course[:-1], course[1:])
        met[[0, -1]] &= ~sight.covering[[parent, child]]
        if not met.any():
            break
    return arc


def course_of(arc: Arc) -> Points:
    """Points along an arc that bends, near enough together to be joined by straight lines."""
    first, control, last = (np.array(arc.bends) @ np.array([1, 1j])).T
    curves = ((1 - _T) ** 2 * first + 2 * _T * (1 - _T) * control + _T**2 * last).T.ravel()
    return np.concatenate([[complex(*arc.start)], curves, [complex(*arc.tip)]])


def _rounded(line: Sequence[complex], cut: float = 0) -> Arc:
    """The arc through points, each turn rounded so as to pass within `cut` of its point."""
    *line, tip = line
    line.append(tip + HEAD_LENGTH * (line[-1] - tip) / (abs(line[-1] - tip) or 1))
    bends = []
    for before, turn, after in zip(line, line[1:], line[2:], strict=False):
        back, on = before - turn, after - turn
        arm = 2 * cut / max(math.cos(cmath.phase(back * on.conjugate()) / 2), 0.01)
        first, last = (turn + leg * min(0.5, arm / (abs(leg) or 1)) for leg in (back, on))
        bends.append((position(first), position(turn), position(last)))
    return Arc(position(line[0]), tuple(bends), position(line[-1]), position(tip))


def position(point: complex) -> Position:
    return round(point.real, 1), round(point.imag, 1)
