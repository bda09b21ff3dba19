"""Variable elimination as in the textbook, for a query too small to repay compiling a circuit."""

from collections.abc import Collection, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from bnwidgets.inference.pruning import Query
from bnwidgets.model.arrays import Floats
from bnwidgets.model.limits import limits

Factor = tuple[Floats, Sequence[int]]
"""A table, and the variable along each of its axes."""

_MOST_CELLS = 30_000
"""Past a product of this size, a circuit's matrix products are quicker than `einsum`."""
_MOST_OPERANDS = 32
"""`einsum` takes only so many tables and axes."""
_SMALLEST = 1e-290


def variable_elimination(query: Query) -> Floats | None:
    """The product of the query's factors, with all variables but `query.keep` summed out.

    None if a product is too large or a number may leave the range of floats.
    """
    factors, size, room = _factors(query), query.model.dag.sizes.__getitem__, limits.memory
    inputs = [table for table, _ in factors.values()]
    if any(table.max() > 1 for key, (table, _) in factors.items() if key < 0):
        return None  # Likelihoods above 1 could overflow.
    buckets: dict[int, set[int]] = {}
    for key, (_, scope) in factors.items():
        for variable in scope:
            buckets.setdefault(variable, set()).add(key)
    hidden = buckets.keys() - query.keep
    queue = [(sum([factors[key][0].size for key in buckets[v]]), v) for v in hidden]
    heapify(queue)
    while queue:
        if not (bucket := set(buckets[variable := heappop(queue)[1]])):
            continue  # It was summed out along with another variable.
        axes = {v for key in bucket for v in factors[key][1]}
        cells = prod(map(size, axes))
        if queue and cells > max(queue[0][0], 256):  # Its product has grown, so others go first.
            heappush(queue, (cells, variable))
            continue
        if _too_large(cells, bucket, axes) or (room := room - 8 * cells) < 0:
            return None
        new, rest = min(bucket), []
        for other in axes:
            buckets[other] -= bucket
            if buckets[other] or other in query.keep:
                buckets[other].add(new)
                rest.append(other)
        factors[new] = _sum_product([factors.pop(key) for key in bucket], axes, rest), rest
    if _too_large(prod(map(size, query.keep)), factors, query.keep):
        return None
    result = _sum_product(factors.values(), query.keep, query.keep)
    return None if result.min() < _SMALLEST and may_underflow(inputs) else result


def may_underflow(tables: Sequence[Floats]) -> bool:
    """Whether a product of one cell from each could underflow, which `einsum` does not report."""
    cells = np.concatenate(tables, axis=None)
    starts = list(accumulate([table.size for table in tables[:-1]], initial=0))
    return prod(np.minimum.reduceat(np.where(cells, cells, 1), starts).tolist()) < _SMALLEST


def _factors(query: Query) -> dict[int, Factor]:
    """By node, its CPT reduced to the observed states; under negative keys, the other findings."""
    model, findings, observed, nodes, _ = query
    factors: dict[int, Factor] = {}
    for node in nodes:
        table, scope = model.tables[node], (*model.dag.parents[node], node)
        if not observed.keys().isdisjoint(scope):
            table = table[tuple([observed.get(v, slice(None)) for v in scope])]
            scope = tuple([v for v in scope if v not in observed])
        factors[node] = table, scope
        if node in findings and node not in observed:
            factors[-1 - node] = findings[node], (node,)
    return factors


def _too_large(cells: int, bucket: Collection[int], axes: Collection[int]) -> bool:
    return cells > _MOST_CELLS or len(bucket) > _MOST_OPERANDS or len(axes) > _MOST_OPERANDS


def _sum_product(factors: Collection[Factor], axes: Collection[int], keep: Sequence[int]) -> Floats:
    label = dict(zip(axes, range(len(axes)), strict=True)).__getitem__
    operands: list[Any] = []
    for table, scope in factors:
        operands += table, list(map(label, scope))
    summed: Floats = np.einsum(*operands, list(map(label, keep)))
    return summed
