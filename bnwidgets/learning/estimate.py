"""From counts to probabilities."""

import math
from numbers import Real

import numpy as np

from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.node import Node
from bnwidgets.model.taught import with_taught

_NONE = np.zeros(())


def checked_pseudocount(pseudocount: object) -> float:
    if not isinstance(pseudocount, Real) or not 0 <= float(pseudocount) < math.inf:
        raise NetworkError(f"The pseudocount must be a number, 0 or more, not {pseudocount!r}.")
    return float(pseudocount)


def estimate(counts: Floats, pseudocount: float | Floats) -> Floats:
    """Each count plus the pseudocount, over its row's total. A row of nothing is uniform.

    >>> estimate(np.array([[3.0, 1.0], [0.0, 0.0]]), 0)
    array([[0.75, 0.25],
           [0.5 , 0.5 ]])
    """
    cells = counts + pseudocount
    totals = cells.sum(axis=-1, keepdims=True)
    uniform = np.full(cells.shape, 1 / cells.shape[-1])
    table: Floats = np.divide(cells, totals, out=uniform, where=totals > 0)
    return table


def imagined(node: Node, cases: Floats, pseudocount: float) -> Floats:
    """The counts before any data: each row as its `cases`, or else as pseudocounts."""
    return np.where(cases[..., None] > 0, cases[..., None] * node.cpt, pseudocount)


def fitted_node(
    node: Node,
    counts: Floats,
    pseudocount: float,
    cases: Floats = _NONE,
    seen: Floats | None = None,
) -> Node:
    """The node with its table and experience from `counts`, on top of rows worth `cases`.

    `seen` is how many cases informed each row, where that is not the sum of its counts.

    A row without counts stays if somebody filled it in: a pseudocount smooths what was counted
    and knows nothing about that row. Otherwise it is a uniform placeholder.
    """
    pseudocount = checked_pseudocount(pseudocount)
    table = estimate(counts, imagined(node, cases, pseudocount) if cases.any() else pseudocount)
    unreached = ~counts.any(axis=-1)
    if (kept := unreached & filled_rows(node)).any():
        table = np.where(kept[..., None], node.cpt, table)
    before = np.where(kept | (cases > 0), cases, pseudocount * counts.shape[-1])
    experience = before + (counts.sum(axis=-1) if seen is None else seen)
    fitted = node.replace(cpt=table, unfilled=unreached & ~kept, experience=experience)
    return fitted if cases.any() else with_taught(fitted)


def filled_rows(node: Node) -> Bools:
    """Which rows are no placeholders. One flag stands for all where they are alike."""
    return np.asarray(node.cpt is not None if node.unfilled is None else ~node.unfilled)
