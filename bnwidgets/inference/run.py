"""Running a schedule: forwards for the result, then backwards for its derivatives.

The result is linear in every input, so a cell times the derivative by that cell is the part of the
result that uses the cell. For the weight of a state x, that is P(x, evidence). Nothing is ever
divided, so zeros need no care. Nor do threads or interrupts, as each run owns its arrays.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from bnwidgets.inference.arithmetic import LOGS, Arithmetic, max_product
from bnwidgets.inference.schedule import Operand, Schedule, Wave
from bnwidgets.model.arrays import Floats

_BLOCK_CELLS = 4_000_000
"""Larger blocks come fresh from the operating system in every run."""


class Tables:
    """A plan's tables, or the derivatives by them. Small ones share one flat array."""

    def __init__(self, schedule: Schedule, flat: Floats, large: dict[int, Floats]) -> None:
        self._places, self._shape = schedule.places, schedule.shape
        self.flat, self.large = flat, large

    def take(self, table: int) -> Floats:
        """A table, which is then forgotten so that its memory can be freed."""
        if table in self.large:
            return self.large.pop(table)
        return self.flat[self._places[table]].reshape(self._shape(table))

    def put(self, table: int, values: Floats) -> None:
        if table in self._places:
            self.flat[self._places[table]] = values.ravel()
        else:
            self.large[table] = values


class Run:
    """One pass forwards, whose `result` is the last table, and at most one pass backwards."""

    def __init__(self, schedule: Schedule, tables: Tables, arithmetic: Arithmetic) -> None:
        self.schedule, self.arithmetic, self.in_logs = schedule, arithmetic, arithmetic is LOGS
        self.weights = tables.flat[schedule.weights]
        self._operands: list[Any] = []
        """What each stage multiplied: the cells of a wave, or the two stacks of a product."""
        large = schedule.reversible and schedule.has_products
        # One block costs far fewer page faults than an array for each operand and derivative.
        self._block = np.empty(min(schedule.operand_cells, _BLOCK_CELLS) if large else 0)
        operands: Any
        flat, add_at, multiply = tables.flat, arithmetic.add.at, arithmetic.multiply
        for stage in schedule.stages:
            if isinstance(stage, Wave):
                n, at = len(stage.out), stage.operands
                operands = (
                    flat.take(at, out=self._claim(at.shape), mode="clip") if large else flat[at]
                )
                add_at(flat, stage.out, multiply(operands[:n], operands[n:]))
            else:
                left, right = self._stack(tables, stage.left), self._stack(tables, stage.right)
                operands = left, right
                summing = stage.out < schedule.plan.first_maximum
                out = arithmetic.matmul(left, right) if summing else max_product(left, right)
                tables.put(stage.out, out.reshape(schedule.shape(stage.out)))
            if schedule.reversible:
                self._operands.append(operands)
        self.result = tables.take(len(schedule.plan.scopes) - 1)

    def _stack(self, tables: Tables, operand: Operand) -> Floats:
        table = tables.take(operand.table).transpose(operand.axes)
        if not operand.cells_copied or not self.schedule.reversible:
            return table.reshape(operand.stack)
        kept = self._claim(table.shape)
        kept[...] = table
        return kept.reshape(operand.stack)

    def _claim(self, shape: tuple[int, ...]) -> Floats:
        """An empty array, from the run's one block while that lasts."""
        if (cells := math.prod(shape)) > len(self._block):
            return np.empty(shape)
        claimed, self._block = self._block[:cells], self._block[cells:]
        return claimed.reshape(shape)

    def logs(self, numbers: Floats) -> Floats:
        """Numbers of this run as logarithms."""
        with np.errstate(divide="ignore"):
            return numbers if self.in_logs else np.log(numbers)

    def scaled_result(self) -> tuple[Floats, float]:
        """The result in plain numbers, and the logarithm of what it was divided by."""
        if not self.in_logs:
            return self.result, 0.0
        peak = float(np.nan_to_num(self.result.max(), neginf=0))
        return np.exp(self.result - peak), peak

    def weight_derivatives(self) -> Floats:
        """The derivative of the result, a single number, by each of the weights."""
        derivatives = self._backwards(np.asarray(self.arithmetic.one), by_cpts=False)
        return derivatives.flat[self.schedule.weights]

    def cpt_derivatives(self, seed: Floats) -> list[Floats]:
        """The derivatives of `sum(seed * result)` by the cells of each CPT."""
        derivatives = self._backwards(seed.reshape(self.result.shape), by_cpts=True)
        return [derivatives.take(cpt) for cpt in self.schedule.plan.cpts]

    def _backwards(self, seed: Floats, by_cpts: bool) -> Tables:
        """The chain rule: for out = left * right, d left = d out * right, and likewise d right."""
        schedule, arithmetic = self.schedule, self.arithmetic
        derivatives = Tables(schedule, arithmetic.encode(np.zeros(schedule.length)), {})
        derivatives.put(len(schedule.plan.scopes) - 1, seed)
        flat, add_at, multiply = derivatives.flat, arithmetic.add.at, arithmetic.multiply
        for stage in reversed(schedule.stages):
            operands = self._operands.pop()
            if isinstance(stage, Wave):
                add_at(flat, stage.swapped, multiply(flat[stage.out_twice], operands))
            elif by_cpts or stage.out in schedule.weighted:
                left, right = operands
                out = derivatives.take(stage.out).reshape(*left.shape[:2], right.shape[2])
                for operand, a, b in (stage.left, out, right.mT), (stage.right, left.mT, out):
                    if by_cpts or operand.table in schedule.weighted:
                        stack = arithmetic.matmul(a, b, self._claim(operand.stack))
                        derivatives.put(operand.table, operand.unstacked(stack))
        return derivatives

    def best_states(self) -> dict[int, int]:
        """The states that give the maximum. Each choice heeds those before it, so ties agree."""
        return self.traced(lambda terms: int(terms.argmax()), self.schedule.plan.first_maximum)

    @property
    def longest_sum(self) -> int:
        """The most terms that `traced` chooses among."""
        return max((left.shape[2] for left, _ in self._operands), default=1)

    def traced(self, choose: Callable[[Floats], Any], first: int = 0) -> dict[int, Any]:
        """The states met on going back from the result to table `first`, in a run in logarithms.

        At each sum, `choose` picks one of its terms, or an array of them for as many cases.
        """
        plan, states = self.schedule.plan, dict[int, Any]()
        steps = plan.steps[max(first - plan.cpts.stop, 0) :]
        for step, (left, right) in zip(reversed(steps), reversed(self._operands), strict=False):
            if left.shape[2] == 1:
                continue
            cell = 0
            for variable in plan.scopes[step.out]:
                cell = cell * plan.sizes[variable] + states[variable]
            cell, column = divmod(cell, right.shape[2])
            layer, row = divmod(cell, left.shape[1])
            term = choose(left[layer, row] + right[layer, :, column])
            for variable in reversed(plan.scopes[step.right]):
                if variable not in states:
                    term, states[variable] = divmod(term, plan.sizes[variable])
        return states
