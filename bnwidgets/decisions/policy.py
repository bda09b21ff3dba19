"""A decision's best options, as a table of only the conditions that matter."""

from typing import NamedTuple

import numpy as np

from bnwidgets.model.arrays import Bools, Floats, Ints
from bnwidgets.model.dag import Scope

_TIE = 1e-12
"""Options that differ by this share of the utilities at stake differ only by rounding."""


class Policy(NamedTuple):
    conditions: Scope
    choices: Ints
    """The option to take, with an axis for each condition."""
    best: Bools
    """With one more axis, every option that is as good."""
    possible: Bools
    """False for conditions that cannot occur together."""


def best_options(values: Floats, scale: Floats) -> Bools:
    """Along the last axis, the options with the highest expected utility."""
    best: Bools = values >= values.max(axis=-1, keepdims=True) - _TIE * scale
    return best


def shortest_policy(requisite: Scope, best: Bools, possible: Bools) -> Policy:
    """Drop each condition that some best option can ignore, the earliest first."""
    best, conditions = best | ~possible[..., None], list(requisite)
    for node in requisite:
        axis = conditions.index(node)
        if (anyway := np.asarray(best.all(axis=axis))).any(axis=-1).all():
            best, possible = anyway, np.asarray(possible.any(axis=axis))
            conditions.remove(node)
    return Policy(tuple(conditions), np.asarray(best.argmax(axis=-1)), best, possible)
