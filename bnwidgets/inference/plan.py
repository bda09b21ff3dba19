"""Variable elimination written out as products of two tables. No number is touched here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations
from math import prod
from typing import NamedTuple

from bnwidgets.inference.order import TINY_CELLS
from bnwidgets.model.dag import Scope

_FEW_TABLES = 8
"""Among this many, every pair is tried for the cheapest product."""


class Step(NamedTuple):
    """Multiply two tables, and sum out the variables that the result lacks.

    The result's axes are those of both tables, then of `left` alone, then of `right` alone.
    """

    out: int
    left: int
    right: int
    terms: int
    """The number of multiplications."""
    depth: int
    """One more than the deepest step that this one waits for."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Steps that reduce some input tables to one, using each table exactly once.

    Tables are numbered: first the weights, then the CPTs, then the result of each step.
    """

    sizes: Sequence[int]
    """The number of states of each variable."""
    scopes: Sequence[Scope]
    cells: Sequence[int]
    steps: Sequence[Step]
    cpts: range
    """The numbers of the CPTs."""
    first_maximum: int
    """The steps that make this table and later ones keep the largest term in place of the sum."""


def make_plan(
    weights: Sequence[Scope],
    cpts: Sequence[Scope],
    sizes: Sequence[int],
    order: Sequence[int],
    keep: Iterable[int],
    maximised: Collection[int] = (),
) -> Plan:
    """Multiply tables with these scopes, summing variables out in `order` until `keep` is left.

    Whatever is summed out must occur in at least two tables. Variables to be `maximised` over
    end the order and need weights: no maximum may be taken while a sum is still to come.

    >>> plan = make_plan([(1,)], [(0,), (0, 1)], [2, 3], order=[1], keep=[0])
    >>> [(step.left, step.right, plan.scopes[step.out]) for step in plan.steps]
    [(0, 2, (0,)), (1, 3, (0,))]
    """
    tables = _Tables([*weights, *cpts], sizes, [*keep, *maximised])
    n_summed = len(order) - len(maximised)
    tables.eliminate(order[:n_summed], weights)
    first_maximum = len(tables.scopes)
    if maximised:
        tables.keep.difference_update(maximised)
        tables.eliminate(order[n_summed:], weights)
    tables.multiply_all(tables.unused())
    if not maximised:
        first_maximum = len(tables.scopes)
    numbers = range(len(weights), len(weights) + len(cpts))
    return Plan(sizes, tables.scopes, tables.cells, tables.steps, numbers, first_maximum)


class _Tables:
    """The tables of a plan in the making."""

    def __init__(self, scopes: list[Scope], sizes: Sequence[int], keep: Iterable[int]) -> None:
        self.scopes, self.size, self.keep = scopes, sizes.__getitem__, set(keep)
        self.cells = [prod(map(self.size, scope)) for scope in scopes]
        self.depths = [0] * len(scopes)
        self.steps: list[Step] = []
        self.holders: defaultdict[int, set[int]] = defaultdict(set)
        """For each variable, the tables that have it and are not yet used."""
        for table, scope in enumerate(scopes):
            for variable in scope:
                self.holders[variable].add(table)

    def unused(self) -> set[int]:
        steps = self.steps
        return set(range(len(self.scopes))) - {s.left for s in steps} - {s.right for s in steps}

    def eliminate(self, order: Iterable[int], weights: Sequence[Scope]) -> None:
        for weight, scope in enumerate(weights):
            if scope and scope[0] not in self.keep and weight in self.holders[scope[0]]:
                self._absorb(weight, scope[0])
        for variable in order:
            if len(self.holders[variable]) > 1:
                self.multiply_all(self.holders[variable])

    def _absorb(self, weight: int, variable: int) -> None:
        """Fold a variable's weights into a small table, so they never hold up a large sum."""
        cells, scopes = self.cells, self.scopes
        hosts = [
            (cells[table] > TINY_CELLS and cells[table], scopes[table][-1] != variable, table)
            for table in self.holders[variable]
            if table != weight
        ]
        self._multiply(weight, min(hosts)[-1])

    def multiply_all(self, tables: Collection[int]) -> None:
        """Reduce these tables to one, small ones first."""
        queue = sorted(map(self._rank, tables))
        while len(queue) > 2:
            if len(queue) <= _FEW_TABLES and max(queue)[0] > TINY_CELLS:
                pair = min(combinations(queue, 2), key=lambda p: self._terms(p[0][-1], p[1][-1]))
                queue = sorted(set(queue) - set(pair))
            else:
                pair = heappop(queue), heappop(queue)
            heappush(queue, self._rank(self._multiply(pair[0][-1], pair[1][-1])))
        if len(queue) == 2:
            self._multiply(queue[0][-1], queue[1][-1])

    def _rank(self, table: int) -> tuple[int, int, int]:
        cells = self.cells[table]
        return cells if cells > TINY_CELLS else TINY_CELLS, self.depths[table], table

    def _terms(self, left: int, right: int) -> int:
        return prod(map(self.size, {*self.scopes[left], *self.scopes[right]}))

    def _multiply(self, left: int, right: int) -> int:
        cells, holders, size, out = self.cells, self.holders, self.size, len(self.scopes)
        if cells[left] > cells[right]:
            left, right = right, left
        # Axes keep the order that they have in the larger table, which makes it cheap to copy.
        small, large = self.scopes[left], self.scopes[right]
        shared, left_only, right_only, terms, summed = [], [], [], cells[right], 1
        for variable in small:
            holders[variable].remove(left)
            if variable not in large:
                holders[variable].add(out)
                left_only.append(variable)
                terms *= size(variable)
        for variable in large:
            holders[variable].remove(right)
            if variable not in small:
                right_only.append(variable)
            elif holders[variable] or variable in self.keep:
                shared.append(variable)
            else:
                summed *= size(variable)
                continue
            holders[variable].add(out)
        depth = max(self.depths[left], self.depths[right]) + 1
        self.steps.append(Step(out, left, right, terms, depth))
        self.scopes.append((*shared, *left_only, *right_only))
        self.depths.append(depth)
        cells.append(terms // summed)
        return out
