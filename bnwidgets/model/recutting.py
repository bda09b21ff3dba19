"""What new intervals do to a node's states and to the tables. Weights are passed in from above."""

import math
from collections.abc import Sequence

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.cutting import (
    interval_name,
    interval_named,
    may_mislead,
    name_following,
    with_neighbours_following,
)
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.experience import row_experience
from bnwidgets.model.gates.edits import with_cause_mixed
from bnwidgets.model.intervals import Bins, Interval
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.model.taught import reshaping
from bnwidgets.model.transformations import regated

_FLOOR = 1e-200
"""Under weights, it makes an even average of rows that cannot occur."""


def shares_between(old: Bins, new: Bins) -> Floats:
    """How much of each old interval falls in each new one. One left outside goes to the nearest.

    >>> shares_between(Bins.from_edges([0, 4, 8]), Bins.from_edges([0, 1, 4, 8])).tolist()
    [[0.25, 0.75, 0.0], [0.0, 0.0, 1.0]]
    """
    return np.array([_shares(interval, new) for interval in old.intervals])


def _shares(old: Interval, new: Bins) -> Floats:
    least, most = np.array([(each.least, each.most) for each in new.intervals]).T
    low, high = np.array([each[:2] for each in new.intervals]).T
    parts = (np.minimum(most, old.most) >= np.maximum(least, old.least)).astype(float)
    lengths = np.where(parts, np.minimum(high, old.high) - np.maximum(low, old.low), 0)
    if 0 < lengths.sum() < math.inf:  # What has no end is shared equally.
        parts = lengths
    elif not parts.any():
        parts[np.maximum(low - old.high, old.low - high).argmin()] = 1
    shares: Floats = parts / parts.sum()
    return shares


def with_moved_intervals(node: Node, bins: Bins) -> Node:
    """Each state with another interval. Names and titles that spelt the old one follow."""
    if node.bins is None:
        return node.replace(bins=bins)
    moves = list(zip(node.bins.intervals, bins.intervals, strict=True))

    def following(names: Sequence[str]) -> list[str]:
        return [name_following(name, *move) for name, move in zip(names, moves, strict=True)]

    titles = node.state_labels and following(node.state_labels)
    return node.replace(states=following(node.states), bins=bins, state_labels=titles)


def intervals_following_names(old: Node, renamed: Node) -> tuple[Node, str]:
    """The renamed node with the intervals that its new names spell, and what to say of that."""
    if old.bins is None:
        return renamed, ""
    states = list(zip(renamed.states, old.states, old.bins.intervals, strict=True))
    wanted = [was if new == name else interval_named(new, name, was) for new, name, was in states]
    try:
        bins = with_neighbours_following(old.bins, wanted)
    except NetworkError as error:
        raise NetworkError(
            f"The states of {old.name!r} cannot have the intervals that these names spell. {error}"
        ) from None
    if bins != old.bins:
        new = with_moved_intervals(renamed.replace(bins=old.bins), bins)
        cut = listing(map(interval_name, bins.intervals), 5)
        return new, f"To agree with its states' names, {old.name} is now cut into {cut}."
    doubts = [
        f"{new!r} still stands for {interval_name(was)}"
        for new, name, was in states
        if new != name and may_mislead(new, was)
    ]
    return renamed, f"In {old.name}, {listing(doubts, 3)}." if doubts else ""


@reshaping
def with_shared_states(node: Node, bins: Bins, shares: Floats) -> Node:
    """More or fewer intervals. Each old state's probability is shared out among them.

    A state's name goes with the interval that takes most of it.
    """
    assert node.bins is not None
    check_table_size(node.name, (*node.cpt.shape[:-1], len(bins.intervals)))
    old, heirs = node.bins.intervals, shares.argmax(axis=1).tolist()
    states, titles = list(map(interval_name, bins.intervals)), [""] * len(bins.intervals)
    # Of several that merge, the first gives the name, unless one has just that interval.
    same = [was[:2] == bins.intervals[heir][:2] for was, heir in zip(old, heirs, strict=True)]
    for at in sorted(range(len(old)), key=lambda at: (same[at], -at)):
        heir, move = heirs[at], (old[at], bins.intervals[heirs[at]])
        states[heir] = name_following(node.states[at], *move)
        titles[heir] = name_following(node.state_labels[at], *move) if node.state_labels else ""
    return node.replace(
        states=states,
        cpt=node.cpt @ shares,
        unfilled=node.unfilled,
        experience=node.experience,
        bins=bins,
        state_labels=titles,
    )


@reshaping
def with_shared_rows(child: Node, axis: int, shares: Floats, weights: Floats | None) -> Node:
    """A row for each of a parent's new intervals: the average of the rows that it came from.

    `weights` is the joint of the child's parents. An interval that is all new is a placeholder.
    """
    shape = child.cpt.shape
    check_table_size(child.name, (*shape[:axis], shares.shape[1], *shape[axis + 1 :]))
    novel, sources = ~shares.any(axis=0), _sources(shares)

    def last(by_row: Floats) -> Floats:
        return np.moveaxis(by_row, axis, -1)

    def back(by_row: Floats) -> Floats:
        return np.moveaxis(by_row, -1, axis)

    mass = last(np.ones(shape[:-1]) if weights is None else np.maximum(weights, _FLOOR))
    cells = last(child.cpt)
    forbidden = np.isneginf(cells)  # A utility's. It is kept out of the products, as 0 × ∞ is NaN.
    table = (np.where(forbidden, 0, cells) * mass[..., None, :]) @ sources
    table /= (mass @ sources)[..., None, :]
    table[forbidden @ (sources > 0)] = -np.inf
    cases = row_experience(child)
    return child.replace(
        cpt=back(table),
        unfilled=back((last(placeholder_rows(child).astype(float)) @ shares) + novel) > 0,
        experience=None if cases is None else back(last(cases) @ shares),
    )


def with_shared_effects(child: Node, cause: Node, shares: Floats, belief: Floats) -> Node:
    """The same for a noisy gate, which stays one. `belief` is over the cause's old states."""
    assert child.gate is not None
    weights = np.maximum(belief, _FLOOR)[:, None] * _sources(shares)
    return regated(child, with_cause_mixed(child.gate, cause.name, cause.states, weights))


def _sources(shares: Floats) -> Floats:
    """An interval that is all new draws on every old one."""
    return np.where(shares.any(axis=0), shares, 1)
