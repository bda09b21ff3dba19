"""Variable elimination as in the textbook, for a query too small to repay compiling a circuit."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from bnwidgets.inference.arithmetic import ONE_THREAD_TERMS
from bnwidgets.inference.pruning import Factor, Query, observed_part
from bnwidgets.model.arrays import Floats
from bnwidgets.model.limits import limits

_FEW_CELLS = 256
"""A product up to this size costs less than choosing a better one."""
_MANY_CELLS = 20_000
"""Past this size, it pays `einsum` to look for matrix products."""
_MOST_OPERANDS = 32
"""`einsum` takes only so many tables and axes."""
_SMALLEST = 1e-290
_KEPT = "kept"
"""Stands in the bucket of each variable to keep, which is then never empty."""


def variable_elimination(query: Query) -> Floats | None:
    """The product of the query's factors, with all variables but `query.keep` summed out.

    None if a product is too large or a number may leave the range of floats.
    """
    model, findings, observed, nodes, keep = query
    factors: dict[object, Factor] = {node: observed_part(model, node, observed) for node in nodes}
    for node in findings:
        if node in nodes and node not in observed:
            if findings[node].max() > 1:  # Such likelihoods could overflow.
                return None
            factors[-1 - node] = findings[node], [node]
    inputs, size, room = list(factors.values()), model.dag.sizes.__getitem__, limits.memory
    buckets: dict[int, set[object]] = {variable: {_KEPT} for variable in keep}
    guesses = dict.fromkeys(keep, 0)
    for key, (table, scope) in factors.items():
        for variable in scope:
            if variable in buckets:
                buckets[variable].add(key)
                guesses[variable] += table.size
            else:
                buckets[variable], guesses[variable] = {key}, table.size
    queue = [(cells, variable) for variable, cells in guesses.items() if variable not in keep]
    heapify(queue)
    while queue:
        if not (bucket := buckets[variable := heappop(queue)[1]]):
            continue  # It was summed out along with another variable.
        operands, axes = _labelled(map(factors.__getitem__, bucket))
        cells = prod(map(size, axes))
        if cells > _FEW_CELLS and queue and cells > queue[0][0]:  # It has grown: others go first.
            heappush(queue, (cells, variable))
            continue
        if _too_large(cells, len(bucket), len(axes)) or (room := room - 8 * cells) < 0:
            return None
        for key in bucket:
            del factors[key]
        del axes[variable]
        scope, labels = [], []
        for other, label in axes.items():
            buckets[other] -= bucket
            if buckets[other]:
                buckets[other].add(key)
                scope.append(other)
                labels.append(label)
        factors[key] = np.einsum(*operands, labels, optimize=cells > _MANY_CELLS), scope
    if _too_large(prod(map(size, keep)), len(factors), len(keep)):
        return None
    operands, axes = _labelled(factors.values())
    result: Floats = np.einsum(*operands, [axes[variable] for variable in keep])
    doubtful = result.min() < _SMALLEST and may_underflow([table for table, _ in inputs])
    return None if doubtful else result


def may_underflow(tables: Sequence[Floats]) -> bool:
    """Whether a product of one cell from each could underflow, which `einsum` does not report."""
    cells = np.concatenate(tables, axis=None)
    starts = list(accumulate([table.size for table in tables[:-1]], initial=0))
    return prod(np.minimum.reduceat(np.where(cells, cells, 1), starts).tolist()) < _SMALLEST


def _too_large(cells: int, n_tables: int, n_axes: int) -> bool:
    return cells > ONE_THREAD_TERMS or n_tables > _MOST_OPERANDS or n_axes > _MOST_OPERANDS


def _labelled(factors: Iterable[Factor]) -> tuple[list[Any], dict[int, int]]:
    """Arguments for `einsum`, which takes only small numbers as labels; and each variable's."""
    operands: list[Any] = []
    axes: dict[int, int] = {}
    for table, scope in factors:
        labels = []
        for variable in scope:
            labels.append(axes.setdefault(variable, len(axes)))
        operands += table, labels
    return operands, axes
