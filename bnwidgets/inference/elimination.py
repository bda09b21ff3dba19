"""Variable elimination as in the textbook, for a query too small to repay compiling a circuit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod

import numpy as np

from bnwidgets.inference.arithmetic import ONE_THREAD_TERMS
from bnwidgets.inference.pruning import Query, observed_part
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.limits import limits

_Step = tuple[int, str, Iterable[int], int]
"""The factor to replace, `einsum`'s subscripts, the factors to multiply, and the product's size."""

_FEW_CELLS = 256
"""A product up to this size costs less than choosing a better one."""
_MANY_CELLS = 20_000
"""Past this size, it pays `einsum` to look for matrix products."""
_MOST_OPERANDS = 26
"""`einsum` takes only so many tables, and there are only so many letters for their axes."""
_SMALLEST = 1e-290
_KEPT = -1
"""Stands in the bucket of each variable to keep, which is then never empty."""


def variable_elimination(query: Query) -> Floats | None:
    """The product of the query's factors, with all variables but `query.keep` summed out.

    None if a product is too large or a number may leave the range of floats.
    """
    model, findings, observed, nodes, keep = query
    factors = [observed_part(model, node, observed) for node in nodes]
    for node in findings:
        if node in nodes and node not in observed:
            if findings[node].max() > 1:  # Such likelihoods could overflow.
                return None
            factors.append((findings[node], (node,)))
    inputs, scopes = zip(*factors, strict=True)
    if (steps := _steps(model.dag, scopes, keep, limits.memory)) is None:
        return None
    tables = list(inputs)
    for out, subscripts, used, cells in steps:
        operands = map(tables.__getitem__, used)
        tables[out] = np.einsum(subscripts, *operands, optimize=cells > _MANY_CELLS)
    result: Floats = tables[0]
    return None if result.item(result.argmin()) < _SMALLEST and may_underflow(inputs) else result


@lru_cache(maxsize=16)
def _steps(dag: Dag, inputs: tuple[Scope, ...], keep: Scope, room: int) -> list[_Step] | None:
    """The products that leave the answer as factor 0, or None if they are too large.

    They depend on which nodes are observed, but not on their states or on any number.

    >>> _steps(bn.examples.burglary().dag, ((0,), (1,), (0, 1, 2)), (2,), 1000)[0][1]
    'A,B,ABC->C'
    """
    scopes: dict[int, Sequence[int]] = dict(enumerate(inputs))
    size, steps = dag.sizes.__getitem__, []
    buckets, queue = _buckets(inputs, dag.sizes, keep)
    unsummed = prod(map(size, buckets))
    while queue and unsummed > _FEW_CELLS:
        if not (bucket := buckets[variable := heappop(queue)[1]]):
            continue  # It was summed out along with another variable.
        operands, letters = _lettered(scopes, bucket)
        cells = prod(map(size, letters))
        if cells > _FEW_CELLS and queue and cells > queue[0][0]:  # It has grown: others go first.
            heappush(queue, (cells, variable))
            continue
        if _too_large(cells, len(bucket), len(letters)) or (room := room - 8 * cells) < 0:
            return None
        for out in bucket:
            del scopes[out]
        scope, result = [], ""
        for other, letter in letters.items():
            if rest := buckets[other] - bucket:
                rest.add(out)
                scope.append(other)
                result += letter
            else:
                unsummed //= size(other)
            buckets[other] = rest
        scopes[out] = scope
        steps.append((out, f"{operands}->{result}", bucket, cells))
    operands, letters = _lettered(scopes, scopes)
    if _too_large(unsummed, len(scopes), len(letters)):
        return None
    return [*steps, (0, f"{operands}->{''.join(map(letters.__getitem__, keep))}", scopes, 0)]


def _buckets(
    scopes: Sequence[Scope], sizes: Sequence[int], keep: Scope
) -> tuple[dict[int, set[int]], list[tuple[int, int]]]:
    """Each variable's factors, and a heap of those to sum out by a guess at the product's size."""
    buckets, guesses = {variable: {_KEPT} for variable in keep}, dict.fromkeys(keep, 0)
    for factor, scope in enumerate(scopes):
        cells = 1
        for variable in scope:
            cells *= sizes[variable]
        for variable in scope:
            if variable in buckets:
                buckets[variable].add(factor)
                guesses[variable] += cells
            else:
                buckets[variable], guesses[variable] = {factor}, cells
    queue = [(cells, variable) for variable, cells in guesses.items() if variable not in keep]
    heapify(queue)
    return buckets, queue


def _lettered(
    scopes: Mapping[int, Sequence[int]], factors: Iterable[int]
) -> tuple[str, dict[int, str]]:
    """Some factors as `einsum` writes them, such as "A,AB", and each variable's letter."""
    letters: dict[int, str] = {}
    text = ""
    for factor in factors:
        text += ","
        for variable in scopes[factor]:
            if variable not in letters:
                letters[variable] = chr(65 + len(letters))
            text += letters[variable]
    return text[1:], letters


def may_underflow(tables: Sequence[Floats]) -> bool:
    """Whether a product of one cell from each could underflow, which `einsum` does not report."""
    cells = np.concatenate(tables, axis=None)
    starts = list(accumulate([table.size for table in tables[:-1]], initial=0))
    return prod(np.minimum.reduceat(np.where(cells, cells, 1), starts).tolist()) < _SMALLEST


def _too_large(cells: int, n_tables: int, n_axes: int) -> bool:
    return cells > ONE_THREAD_TERMS or n_tables > _MOST_OPERANDS or n_axes > _MOST_OPERANDS
