"""Marginalising and conditioning a joint table, with the arithmetic behind each result."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnwidgets.explain.formula import Call, Formula, Number, Variable, series
from bnwidgets.independence.numbers import independent_blocks, marginal
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, unchecked_copy
from bnwidgets.model.structure import compiled_dag


@dataclass(frozen=True, eq=False)
class Joint:
    """A table with one axis per variable."""

    variables: tuple[Node, ...]
    table: Floats

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @cached_property
    def dag(self) -> Dag:
        """Of the variables alone, for their titles."""
        return compiled_dag(Model().dag, [unchecked_copy(v, parents=()) for v in self.variables])

    @cached_property
    def titled(self) -> "Joint":
        """The same, with titles for names."""
        return Joint(tuple(map(Node, self.dag.titles, self.dag.state_titles)), self.table)

    def labels(self, axes: Sequence[int]) -> list[tuple[str, ...]]:
        """The combinations of some variables' states, the last changing fastest."""
        return list(itertools.product(*(self.variables[axis].states for axis in axes)))

    def split(self) -> list["Joint"]:
        """The smallest independent tables whose product this is."""
        return [
            Joint(tuple(self.variables[axis] for axis in block), marginal(self.table, block))
            for block in independent_blocks(self.table)
        ]


@dataclass(frozen=True, eq=False)
class Reduction:
    """P(kept | given): the cells that agree with `given`, summed over the rest and rescaled."""

    joint: Joint
    kept: tuple[int, ...]
    given: Mapping[int, int]

    def agreeing(self, states: Mapping[int, int]) -> Bools:
        """Which cells of the joint have these states."""
        mask = np.zeros(self.joint.table.shape, dtype=bool)
        mask[tuple(states.get(axis, slice(None)) for axis in range(mask.ndim))] = True
        return mask

    @cached_property
    def sums(self) -> Floats:
        """P(kept, given), flat."""
        return marginal(self.joint.table * self.agreeing(self.given), self.kept).ravel()

    @property
    def normaliser(self) -> float:
        return math.fsum(self.sums)

    def states_of(self, row: int) -> dict[int, int]:
        positions = np.unravel_index(row, [self.joint.table.shape[axis] for axis in self.kept])
        return dict(zip(self.kept, map(int, positions), strict=True))

    def summed(self, row: int) -> Bools:
        """The cells that add up to one row of the result."""
        return self.agreeing({**self.given, **self.states_of(row)})

    def arithmetic(self, row: int) -> list[Formula]:
        kept, given = self._named(self.states_of(row)), self._named(self.given)
        lines = [self._sum(Call(kept + given), self.summed(row))]
        if given:
            lines.append(self._sum(Call(given), self.agreeing(self.given)))
            top, bottom = float(self.sums[row]), self.normaliser
            working: Formula = Number.of(top), "/", Number.of(bottom)
            lines.append((Call(kept, given), "=", *working, "=", Number.of(top / bottom)))
        return lines

    def _named(self, states: Mapping[int, int]) -> tuple[Variable, ...]:
        variables = self.joint.titled.variables
        return tuple(Variable(variables[a].name, variables[a].states[s]) for a, s in states.items())

    def _sum(self, left: Call, cells: Bools) -> Formula:
        values = self.joint.table[cells].tolist()
        total: Formula = ("=", Number.of(math.fsum(values))) if len(values) > 1 else ()
        return (left, "=", *series([Number.of(value) for value in values], "+"), *total)
