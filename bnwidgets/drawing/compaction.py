"""Compacting a small layered drawing to fit a screen, for arcs that are drawn straight.

Graphviz gives every layer a row of its own and expects arcs to bend round cards. Here the drawing
is pressed into a landscape shape, and then each card in turn moves to the best place nearby.
Points are complex numbers, x + iy.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bnwidgets.drawing.cards import CARD_WIDTH, COLUMN, GAP_X, GAP_Y
from bnwidgets.model.arrays import Bools, Floats, Ints

Points = NDArray[np.complex128]

ASPECT = 1.6
"""Width over height of the shape aimed at."""
MAX_ARCS = 100
"""Past this, compaction takes long enough to notice."""

_SCREEN_HEIGHT = 700
_FILL = 0.55
"""The share of the drawing that cards, with their gaps, can cover and leave room for arcs."""
_DROP = 40
"""How far a child's centre stays below its parent's, at least."""
_ARC_ROOM = 40
_STEP = 50 + 20j
_STRIDES = (-8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8)
_MOVES = np.array([complex(x * _STEP.real, y * _STEP.imag) for x in _STRIDES for y in _STRIDES])
_PENALTY_WEIGHTS = (0.03, 0.1, 0.3, 1, 3, 10, 100, 100)
"""The weight of violations in each sweep. It starts low so that cards can pass each other."""
_HIDDEN_COST, _CROSSING_COST, _MOVE_COST = 12, 4, 0.3


@dataclass(frozen=True)
class _Drawing:
    centres: Points
    heights: Floats
    parents: Ints
    children: Ints
    """With `parents`, the two ends of each arc."""

    def violations(self, node: int, places: Points) -> Floats:
        """For each place, by how many pixels the card would crowd others or turn an arc upwards."""
        above = self.parents[self.children == node]
        below = self.children[self.parents == node]
        related = np.zeros(len(self.centres), dtype=bool)
        related[above] = related[below] = True
        apart = places[:, None] - self.centres
        across = CARD_WIDTH + np.where(related, _ARC_ROOM, GAP_X) - abs(apart.real)
        down = (self.heights + self.heights[node]) / 2 - abs(apart.imag)
        crowding = np.minimum(across, down + np.where(related, _ARC_ROOM, GAP_X))
        crowding[:, node] = 0
        drops = np.concatenate([apart.imag[:, above], -apart.imag[:, below]], axis=1)
        total: Floats = np.maximum(crowding, 0).sum(1) + 2 * np.maximum(_DROP - drops, 0).sum(1)
        return total

    def clutter(self, node: int, places: Points) -> Floats:
        """For each place, a cost for long arcs, crossings, and arcs that pass behind a card."""
        own = (self.parents == node) | (self.children == node)
        starts, ends = self.centres[self.parents[~own]], self.centres[self.children[~own]]
        here = places[:, None]
        cost: Floats = _HIDDEN_COST * _hides(here, self.heights[node], starts, ends).sum(1) + 0.0
        for relative in self.parents[own] + self.children[own] - node:
            there = self.centres[relative]
            hidden = _hides(self.centres, self.heights, here, there)
            hidden[:, [node, relative]] = False
            cost += _HIDDEN_COST * hidden.sum(1) + abs(places - there) / 100
            cost += _CROSSING_COST * _crosses(here, there, starts, ends).sum(1)
        return cost


def compacted(centres: Points, heights: Floats, parents: Ints, children: Ints) -> Points:
    """The centres after local search; unchanged if it cannot remove every violation."""
    top, bottom = (centres.imag - heights / 2).min(), (centres.imag + heights / 2).max()
    area = COLUMN * (heights + GAP_Y).sum() / _FILL
    height = min(bottom - top, max(_SCREEN_HEIGHT, math.sqrt(area / ASPECT)))
    squeeze = height / (bottom - top)
    start = (centres.real - centres.real.mean()) / squeeze + 1j * (centres.imag - top) * squeeze
    touched = _hides(centres, heights, centres[parents, None], centres[children, None])
    if squeeze == 1 and touched.sum() == 2 * len(parents):
        return centres  # It fits already, and every arc touches only its own two cards.
    half_width = max(np.ptp(centres.real) + COLUMN, height * ASPECT) / 2
    drawing = _Drawing(_on_grid(start), heights, parents, children)
    nodes = range(len(centres))
    for sweep, weight in enumerate(_PENALTY_WEIGHTS):
        for node in reversed(nodes) if sweep % 2 else nodes:
            places = drawing.centres[node] + _MOVES
            outside = np.maximum(abs(places.imag - height / 2) + (heights[node] - height) / 2, 0)
            outside += np.maximum(abs(places.real) + CARD_WIDTH / 2 - half_width, 0) / 2
            cost = weight * drawing.violations(node, places) + drawing.clutter(node, places)
            cost += outside / 10 + _MOVE_COST * (_MOVES != 0)
            drawing.centres[node] = places[cost.argmin()]
    worst = max(drawing.violations(node, drawing.centres[[node]])[0] for node in nodes)
    return drawing.centres if worst <= GAP_X / 2 else centres


def _on_grid(points: Points) -> Points:
    x, y = np.round(points.real / _STEP.real), np.round(points.imag / _STEP.imag)
    return np.asarray(x * _STEP.real + 1j * y * _STEP.imag)


def _hides(cards: Points, heights: Floats, starts: Points, ends: Points) -> Bools:
    """Whether a card covers part of a segment: no axis of either separates the two."""
    half, offset = (ends - starts) / 2, (starts + ends) / 2 - cards
    wide, tall = CARD_WIDTH / 2 + 6, heights / 2 + 6
    run, rise = abs(half.real), abs(half.imag)
    return np.asarray(
        (abs(offset.real) < wide + run)
        & (abs(offset.imag) < tall + rise)
        & (abs(_cross_product(half, offset)) < wide * rise + tall * run)
    )


def _crosses(a: Points, b: Points, c: Points, d: Points) -> Bools:
    """Whether the segments ab and cd cross, other than at an end."""
    return (_cross_product(b - a, c - a) * _cross_product(b - a, d - a) < 0) & (
        _cross_product(d - c, a - c) * _cross_product(d - c, b - c) < 0
    )


def _cross_product(u: Points, v: Points) -> Floats:
    return u.real * v.imag - u.imag * v.real
