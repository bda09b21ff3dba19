"""One-way sensitivity: the best policy as one number varies, and where it switches.

Under fixed policies, the expected utility times the probability of the findings is linear in any
one number. The best of these lines is convex, so each switch is where two of them cross, and
solving there either confirms it or finds a better line (Eisner and Severance).
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bnwidgets import inference
from bnwidgets.decisions.acting import following_policies, require_allowed
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.rules import Rule, rules_of
from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.interventions import intervened, origin
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing, state_position
from bnwidgets.model.node import with_gate
from bnwidgets.model.table import Family

_MOST_CROSSINGS = 40
_MARGIN = 1e-9
"""Of the range, left off each end. At 0 or 1 exactly, the findings may be impossible."""
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Parameter:
    """One cell of a utility, of a CPT or of a gate's parameters."""

    model: Model
    node: int
    row: int
    column: int

    @classmethod
    def of(cls, model: Model, name: object, cell: Mapping[str, object]) -> "Parameter":
        """`cell` has a state of each parent and, unless it is a utility, of the node itself."""
        labels = parameter_labels(model, node := model.dag.find(name))
        needed = [*labels.parents, *([labels.name] if len(labels.states) > 1 else [])]
        if not isinstance(cell, Mapping) or not {*needed} <= {*cell} <= {*needed, labels.name}:
            raise NetworkError(
                f"A cell of {labels.name!r} is a dict with a state of each of: "
                f"{listing(map(repr, needed)) or 'nothing'}."
            )
        column = state_position(labels.name, labels.states, cell.get(labels.name, labels.states[0]))
        return cls(model, node, labels.row_number([cell[p] for p in labels.parents]), column)

    @property
    def is_utility(self) -> bool:
        return self.model.dag.kinds[self.node] == "utility"

    @property
    def rows(self) -> Floats:
        gate = self.model.gates.get(self.node)
        table = gate.rows if gate else self.model.tables[self.node]
        return table.reshape(-1, table.shape[-1])

    @property
    def value(self) -> float:
        return float(self.rows[self.row, self.column])

    @property
    def usual_range(self) -> tuple[float, float]:
        """For a utility, its table's own range, widened by as much again on each side."""
        if not self.is_utility:
            return 0.0, 1.0
        finite = self.rows[np.isfinite(self.rows)].tolist() or [0.0]
        reach = max(finite) - min(finite) or abs(finite[0]) or 1.0
        return min(finite) - reach, max(finite) + reach

    def check_range(self, low: float, high: float) -> None:
        least, most = (-math.inf, math.inf) if self.is_utility else (0, 1)
        if not (least <= low < high <= most and math.isfinite(high - low)):
            within = "" if self.is_utility else ", within 0 to 1"
            raise NetworkError(
                f"A range goes from a number up to a larger one{within}, not {low:g} to {high:g}."
            )

    def at(self, value: float) -> Model:
        """The model with this value. The rest of a row of probabilities keeps its proportions."""
        rows, node = self.rows.copy(), self.model.members[self.node]
        if not self.is_utility:
            others = np.arange(rows.shape[1]) != self.column
            rest = rows[self.row] * others if rows[self.row, others].any() else others
            rows[self.row] = (1 - value) * rest / rest.sum()
        rows[self.row, self.column] = value
        if node.gate:
            return self.model.replacing([with_gate(node, replace(node.gate, rows=frozen(rows)))])
        return self.model.replacing([node.replace(cpt=rows.reshape(node.cpt.shape))])


def can_vary(model: Model, node: int) -> bool:
    kind = model.dag.kinds[node]
    return kind == "utility" or (kind == "chance" and model.dag.sizes[node] > 1)


def parameter_labels(model: Model, node: int) -> Family:
    """The labels of the rows and columns that a `Parameter` of this node counts."""
    if not can_vary(model, node):
        raise NetworkError(f"{model.nodes[node]!r} has no probability or utility to vary.")
    gate = model.gates.get(node)
    return gate.parameters if gate else model.family(model.nodes[node])


class Stretch(NamedTuple):
    start: float
    stop: float
    rules: tuple[Rule, ...]
    """For the cases that are reached when every decision is taken at its best."""


class _Line(NamedTuple):
    """The worth of the policies that are best `at` some share of the range."""

    at: float
    height: float
    slope: float


class Sweep:
    """A solved problem, as one of its numbers goes from `low` to `high`."""

    def __init__(self, solved: Induction, parameter: Parameter, low: float, high: float) -> None:
        parameter.check_range(low, high)
        self._solved, self._parameter, self._low, self._high = solved, parameter, low, high

    def _value(self, share: float) -> float:
        return self._low * (1 - share) + self._high * share

    def solved_at(self, value: float) -> Induction:
        margin = _MARGIN * (self._high - self._low)
        model = self._parameter.at(min(max(value, self._low + margin), self._high - margin))
        return Induction(intervened(model, origin(self._solved.model)[1]), self._solved.findings)

    def stretches(self, decision: int) -> list[Stretch]:
        """Where each policy is best. With very many, they cover only what is nearest to now."""
        found: list[Stretch] = []
        for start, stop in pairwise(map(self._value, self._crossings())):
            solved = self.solved_at((start + stop) / 2)
            rules = rules_of(solved, decision, following_policies(solved.model, solved))
            if found and found[-1].rules == rules:
                start = found.pop().start
            found.append(Stretch(start, stop, rules))
        return found

    def _lines(self) -> Callable[[float], _Line]:
        first, second = (self.solved_at(self._value(share)) for share in (0.25, 0.75))
        require_allowed(first)
        logs = [inference.log_probability(each.chance, each.findings) for each in (first, second)]
        ratio = math.exp(logs[1] - logs[0])

        def line(share: float) -> _Line:
            best = self.solved_at(self._value(share))
            left, right = first.following(best), second.following(best) * ratio
            return _Line(share, 1.5 * left - 0.5 * right, 2 * (right - left))

        return line

    def _crossings(self) -> list[float]:
        """The shares of the range at which some policy changes, and the two ends."""
        line = self._lines()
        now = min(max((self._parameter.value - self._low) / (self._high - self._low), 0.0), 1.0)
        pending = list(pairwise(map(line, sorted({0.0, now, 1.0}))))
        tie = _ROUNDING * max(abs(e.height) + abs(e.slope) for pair in pending for e in pair)
        crossings = []
        for _ in range(_MOST_CROSSINGS):
            pending = [(a, b) for a, b in pending if b.slope - a.slope > tie]
            if not pending:
                break
            pending.sort(key=lambda pair: -min(abs(each.at - now) for each in pair))
            a, b = pending.pop()
            share = min(max((a.height - b.height) / (b.slope - a.slope), a.at), b.at)
            best = line(share)
            if best.height - a.height + share * (best.slope - a.slope) > tie:
                pending += [(a, best), (best, b)]
            else:
                crossings.append(share)
        unsure = [(a.at, b.at) for a, b in pending if b.slope - a.slope > tie]
        start = max([stop for _, stop in unsure if stop <= now], default=0.0)
        stop = min([start for start, _ in unsure if start >= now], default=1.0)
        if start == stop:
            raise TooLargeError("The policies switch too often to follow. Try a narrower range.")
        edges = [start]
        for share in sorted(crossings):
            if edges[-1] + 2 * _MARGIN < share < stop - 2 * _MARGIN:
                edges.append(share)
        return [*edges, stop]
