"""Nodes whose states stand for numbers: the state that a number picks, and the mean and spread."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bnwidgets.model.arrays import Bools, Floats, Ints
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.intervals import Bins, Interval, spelt_interval
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node

_ROUNDING = 5.001e-6
"""The relative error of six significant digits, which is how Netica writes a value."""


class Moments(NamedTuple):
    mean: float
    sd: float


def is_numeric(node: Node) -> bool:
    return node.bins is not None or node.values is not None


def number_text(number: float) -> str:
    """A number in full, as briefly as can be.

    >>> number_text(2.0), number_text(0.25)
    ('2', '0.25')
    """
    return repr(float(number) + 0.0).removesuffix(".0")


def states_of(node: Node, numbers: Floats) -> Ints:
    """For each number, the one state whose interval holds it or whose value it is, or -1.

    >>> states_of(bn.Node("Dose", ["low", "high"], values=[1 / 3, 2]), np.array([0.333333, 1, 2]))
    array([ 0, -1,  1])
    """
    if node.bins is not None:
        return node.bins.find_all(numbers)
    found = np.full(len(numbers), -1)
    for same in (_nearly_equal, np.equal):
        hits = np.zeros(len(numbers), int)
        for at, value in enumerate(node.values or ()):
            hit = same(numbers, value)
            hits += hit
            found[hit] = at
        found[hits > 1] = -1
    return found


def _nearly_equal(numbers: Floats, value: float) -> Bools:
    """Two whole numbers are no roundings of each other."""
    near = np.abs(numbers - value) <= _ROUNDING * abs(value)
    return near & (numbers != np.round(numbers)) if value == round(value) else near


def state_of(node: Node, number: float) -> int:
    """The state that a number picks. One that picks none is an error, never the nearest state."""
    (at,) = states_of(node, np.array([number], dtype=np.float64))
    if at < 0:
        raise NetworkError(why_no_state(node, number))
    return int(at)


def why_no_state(node: Node, number: float) -> str:
    text = number_text(number)
    if node.bins is not None:
        return (
            f"{text} is outside the intervals of {node.name!r}, which cover {covered(node.bins)}."
        )
    values = node.values or ()
    if values.count(number) > 1:
        states = listing(repr(s) for s, v in zip(node.states, values, strict=True) if v == number)
        return f"{text} is the value of {states} in {node.name!r}. Name the state."
    known = listing(map(number_text, values))
    return f"No state of {node.name!r} has the value {text}. The values are {known}."


def covered(bins: Bins) -> str:
    """The numbers that some interval holds.

    >>> covered(Bins.from_edges([0, 4, 8]))
    '[0, 8]'
    """
    joined: list[Interval] = []
    for each in bins.rising:
        if joined and joined[-1].high == each.low and (joined[-1].has_high or each.has_low):
            joined[-1] = Interval.of(joined[-1].low, each.high, joined[-1].has_low, each.has_high)
        else:
            joined.append(each)
    return listing(map(str, joined))


def state_spelt(node: Node, text: str) -> int | None:
    """The state whose interval a text spells, whatever the state is called."""
    intervals, spelt = node.bins.intervals if node.bins is not None else (), spelt_interval(text)
    return intervals.index(spelt) if spelt in intervals else None


def state_moments(node: Node) -> list[Moments] | None:
    """The number's mean and spread within each state, if it has values or finite intervals.

    Within an interval it is spread evenly, as in Netica.
    """
    if node.values is not None:
        return [Moments(value, 0.0) for value in node.values]
    if node.bins is None:
        return None
    within = [
        Moments(low / 2 + high / 2, (high - low) / math.sqrt(12))
        for low, high, _ in node.bins.intervals
    ]
    return within if all(math.isfinite(each.sd) for each in within) else None


def require_moments(node: Node) -> None:
    if not is_numeric(node):
        raise NetworkError(
            f"The states of {node.name!r} stand for no numbers, so it has no mean. "
            "Give it `values`, or `bins` with outer ends."
        )
    if state_moments(node) is None:
        raise NetworkError(
            f"{node.name!r} has an interval without an end, so it has no mean. Give its `bins` as "
            f"{len(node.states) + 1} finite edges, or give it `values`."
        )


def moments(node: Node, belief: Iterable[float]) -> Moments:
    """The mean and standard deviation under a distribution over the node's states.

    >>> moments(bn.Node("Coin", ["heads", "tails"], values=[1, 0]), [0.5, 0.5])
    Moments(mean=0.5, sd=0.5)
    """
    terms = list(zip(belief, state_moments(node) or (), strict=True))
    mean = math.fsum(p * within.mean for p, within in terms)
    spreads = (math.sqrt(p) * math.hypot(within.mean - mean, within.sd) for p, within in terms)
    return Moments(mean, math.hypot(*spreads))
