"""A plan laid out for NumPy, where a call costs as much as a thousand multiplications.

Small tables lie side by side in one flat array, and all small steps of one depth run together as
a `Wave`. Each large step is one matrix `Product`.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from math import prod
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnwidgets.inference.plan import Plan, Step
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.dag import Scope

WAVE_TERMS = 1024
"""Steps with up to this many multiplications are small."""
_DEPTH = attrgetter("depth")
_OUT_OUT_LEFT_RIGHT_LEFT = np.array([0, 0, 1, 2, 1])
"""Each part of a `Wave` is a run of these rows."""


class Wave(NamedTuple):
    """For every i, `flat[out[i]] += flat[left[i]] * flat[right[i]]`."""

    out: Ints
    operands: Ints
    """`left`, then `right`."""
    swapped: Ints
    """`right`, then `left`."""
    out_twice: Ints


class Operand(NamedTuple):
    """How to see a table as a stack of matrices: reorder its axes, then merge them into three."""

    table: int
    axes: tuple[int, ...]
    stack: tuple[int, int, int]
    reordered: tuple[int, ...]
    """The shape between those two steps."""
    inverse: tuple[int, ...]
    cells_copied: int
    """0 if the axes to be merged are neighbours already, so that a view will do."""

    def unstacked(self, stack: Floats) -> Floats:
        return stack.reshape(self.reordered).transpose(self.inverse)


class Product(NamedTuple):
    """`out = left @ right`: a matrix product multiplies, and sums over what the two share."""

    out: int
    left: Operand
    right: Operand


class Cost(NamedTuple):
    """What a plan will cost, known before anything is allocated."""

    seconds: float
    """Rough, and from fixed figures, so that one question always takes the same way."""
    memory: int
    """Bytes at the peak of a run."""
    kept: int
    """Bytes of the plan and its schedule."""


class Schedule:
    """A plan laid out, with steps of up to `wave_terms` multiplications in waves."""

    def __init__(self, plan: Plan, wave_terms: int, reversible: bool) -> None:
        self.plan, self.reversible, cells = plan, reversible, plan.cells
        small = sorted([step for step in plan.steps if step.terms <= wave_terms], key=_DEPTH)
        large = [step for step in plan.steps if step.terms > wave_terms]
        tables = sorted({*range(plan.cpts.start), *chain(*[step[:3] for step in small])})
        bounds = list(accumulate([cells[table] for table in tables], initial=0))
        self.places = dict(zip(tables, map(slice, bounds, bounds[1:]), strict=True))
        """Where tables lie in the flat array: the weights, then small CPTs, then small results."""
        self.length, self.weights = bounds[-1], slice(0, bounds[plan.cpts.start])
        self.small_cpts = [table for table in plan.cpts if table in self.places]
        stages: list[tuple[int, Wave | Product]] = [(s.depth, _product(plan, s)) for s in large]
        if small:  # Otherwise the plan's own order stands, which holds fewer tables at once.
            stages = sorted([*stages, *_waves(plan, small, self.places)], key=itemgetter(0))
        self.stages = [stage for _, stage in stages]
        self.has_products = bool(large)

    def shape(self, table: int) -> tuple[int, ...]:
        return tuple(map(self.plan.sizes.__getitem__, self.plan.scopes[table]))

    @cached_property
    def weighted(self) -> set[int]:
        """The tables that depend on some weights."""
        tables = set(range(self.plan.cpts.start))
        for step in self.plan.steps:
            if step.left in tables or step.right in tables:
                tables.add(step.out)
        return tables

    @cached_property
    def operand_cells(self) -> int:
        """The room that a reversible run needs for copies of operands, and their derivatives."""
        return sum(
            len(s.operands)
            if isinstance(s, Wave)
            else sum(each.cells_copied + self.plan.cells[each.table] for each in (s.left, s.right))
            for s in self.stages
        )


def cost_of(plan: Plan, wave_terms: int, reversible: bool) -> Cost:
    cells = plan.cells
    small = sum([step.terms for step in plan.steps if step.terms <= wave_terms])
    large = [step for step in plan.steps if step.terms > wave_terms]
    moved = [cells[step.left] + cells[step.right] + cells[step.out] for step in large]
    seconds = 3e-9 * small + 6e-6 * len(large) + 1e-9 * sum(moved)
    seconds += 5e-11 * sum([step.terms for step in large])
    inputs = sum(cells[: plan.cpts.stop])
    growth = [cells[out] - cells[left] - cells[right] for out, left, right, _, _ in plan.steps]
    # The tables that are live at once or, on the way back, their derivatives and every operand.
    held = max(accumulate(growth, initial=inputs)) + reversible * sum(cells)
    # A step works on copies of its tables; a term of a wave has five indices and five numbers.
    memory = 8 * (held + 2 * max(moved, default=0) + 10 * small)
    kept = 48 * small + 16 * inputs + 600 * len(cells)
    return Cost(seconds * (3 if reversible else 1), memory, kept)


def _product(plan: Plan, step: Step) -> Product:
    out, left, right = plan.scopes[step.out], plan.scopes[step.left], plan.scopes[step.right]
    stacked = [v for v in out if v in left and v in right]
    rows, columns = [v for v in left if v not in right], [v for v in right if v not in left]
    summed = [v for v in right if v not in out]
    return Product(
        step.out,
        _operand(plan, step.left, stacked, rows, summed),
        _operand(plan, step.right, stacked, summed, columns),
    )


def _operand(
    plan: Plan, table: int, layers: list[int], rows: list[int], columns: list[int]
) -> Operand:
    scope, order, size = plan.scopes[table], layers + rows + columns, plan.sizes.__getitem__
    stack = prod(map(size, layers)), prod(map(size, rows)), prod(map(size, columns))
    axes, inverse = tuple(map(scope.index, order)), tuple(map(order.index, scope))
    neighbours = (pair for group in (layers, rows, columns) for pair in pairwise(group))
    copied = 0 if set(neighbours) <= set(pairwise(scope)) else plan.cells[table]
    return Operand(table, axes, stack, tuple(map(size, order)), inverse, copied)


def _waves(plan: Plan, steps: list[Step], places: dict[int, slice]) -> Iterator[tuple[int, Wave]]:
    """For each depth of these steps, which come in that order, their wave."""
    scopes, size = plan.scopes, plan.sizes.__getitem__
    cells, terms, ends, end = [], [], {}, 0
    starts: list[int] = []
    for out, left, right, n_terms, depth in steps:
        small, large = scopes[left], scopes[right]
        every = large
        if n_terms > plan.cells[right]:
            every = (*[v for v in small if v not in large], *large)
        axes = tuple(map(every.index, scopes[out])), tuple(map(every.index, small))
        cells.append(_cells(tuple(map(size, every)), *axes, len(large)))
        starts += places[out].start, places[left].start, places[right].start
        terms.append(n_terms)
        ends[depth] = end = end + n_terms
    index = np.array(starts).reshape(-1, 3).T.repeat(terms, axis=1)
    index += np.concatenate(cells, axis=1)
    index = index.take(_OUT_OUT_LEFT_RIGHT_LEFT, axis=0)
    for depth, (start, end) in zip(ends, pairwise([0, *ends.values()]), strict=True):
        rows, n = index[:, start:end].flatten(), end - start
        yield depth, Wave(rows[:n], rows[2 * n : 4 * n], rows[3 * n :], rows[: 2 * n])


@lru_cache(maxsize=1024)
def _cells(shape: tuple[int, ...], out: Scope, left: Scope, n_right: int) -> NDArray[np.int16]:
    """For each joint state of `shape`, the cell of each table. `right` has the last axes."""
    tables = out, left, range(len(shape) - n_right, len(shape))
    strides = np.zeros((len(tables), len(shape)))
    for row, axes in enumerate(tables):
        stride = 1
        for axis in reversed(axes):
            strides[row, axis], stride = stride, stride * shape[axis]
    states = np.indices(shape, dtype=np.float64).reshape(len(shape), prod(shape))
    return (strides @ states).astype(np.int16)
