"""A query as a product of named tables, worked plainly in logarithms so each term can be shown."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnwidgets.explain.formula import Call, Variable, variables
from bnwidgets.model.arrays import Floats
from bnwidgets.model.evidence import Findings, pinned_position
from bnwidgets.model.interventions import origin
from bnwidgets.model.model import Model
from bnwidgets.model.titles import Titles

MOST_CELLS = 2**20
"""The largest table that a derivation works out for itself."""


@dataclass(frozen=True, eq=False)
class Factor:
    symbol: Call
    scope: tuple[int, ...]
    logs: Floats

    def at(self, states: Mapping[int, int]) -> float:
        return float(self.logs[tuple(states[node] for node in self.scope)])


def log_product(factors: Sequence[Factor], scope: Sequence[int], sizes: Sequence[int]) -> Floats:
    """The product of the factors, with one axis per node of `scope`."""
    total = np.zeros([sizes[node] for node in scope])
    for factor in factors:
        order = np.argsort([scope.index(node) for node in factor.scope])
        shape = [sizes[node] if node in factor.scope else 1 for node in scope]
        total += factor.logs.transpose(order).reshape(shape)
    return total


def log_sum(logs: Floats) -> Floats:
    """The sum over the last axis."""
    return np.asarray(np.logaddexp.reduce(logs, axis=-1))


def logarithm(table: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(table))


@dataclass(frozen=True, eq=False)
class Problem:
    """P(targets | findings, do), with its nodes sorted into query, evidence and hidden ones."""

    model: Model
    targets: tuple[int, ...]
    findings: Findings

    @cached_property
    def observed(self) -> dict[int, int]:
        """The states that findings fix. A target keeps its axis, and its finding is a factor."""
        pinned = {node: pinned_position(weights) for node, weights in self.findings.items()}
        return {n: at for n, at in pinned.items() if at is not None and n not in self.targets}

    @cached_property
    def relevant(self) -> list[int]:
        """The ancestors of query and evidence, parents first. Any other table sums to 1."""
        ancestors = self.model.dag.ancestors([*self.targets, *self.findings])
        return [node for node in self.model.dag.order if node in ancestors]

    @cached_property
    def hidden(self) -> tuple[int, ...]:
        """The nodes to sum over. One with a single state is as good as observed."""
        return tuple(n for n in self.relevant if n not in self.fixed and n not in self.targets)

    @cached_property
    def fixed(self) -> dict[int, int]:
        sizes = self.model.dag.sizes
        single = {n: 0 for n in self.relevant if sizes[n] == 1 and n not in self.targets}
        return single | self.set_aside | self.observed

    @cached_property
    def forced(self) -> dict[str, str]:
        return origin(self.model)[1]

    @cached_property
    def set_aside(self) -> dict[int, int]:
        """The states that interventions fix. Those nodes' tables drop out of the product."""
        dag, varying = self.model.dag, {*self.targets, *self.weighted}
        nodes = ((dag.find(name), state) for name, state in self.forced.items())
        return {n: dag.states[n].index(state) for n, state in nodes if n not in varying}

    def call(self, of: tuple[Variable, ...], given: tuple[Variable, ...] = ()) -> Call:
        """A probability under the interventions."""
        return Call(of, given + variables(list(map(self._done, self.forced))))

    def _done(self, name: str) -> Variable:
        titles = Titles(self.model.dag)
        return Variable(titles(name), titles.state(name, self.forced[name]), forced=True)

    @cached_property
    def weighted(self) -> list[int]:
        """The nodes whose findings enter as likelihoods."""
        return [node for node in self.findings if node not in self.observed]

    @cached_property
    def factors(self) -> list[Factor]:
        factors = []
        for node in (node for node in self.relevant if node not in self.set_aside):
            family = (*self.model.dag.parents[node], node)
            cells = self.model.tables[node][tuple(self.fixed.get(n, slice(None)) for n in family)]
            name, parents = self.model.nodes[node], self.named(family[:-1])
            if name in self.forced:
                parents = (self._done(name),)
            symbol = Call(self.named([node]), parents)
            scope = tuple(n for n in family if n not in self.fixed)
            factors.append(Factor(symbol, scope, logarithm(cells)))
        for node in self.weighted:
            symbol = Call(self.named([node]), function="λ")
            factors.append(Factor(symbol, (node,), logarithm(self.findings[node])))
        return factors

    def named(
        self, nodes: Sequence[int], states: Mapping[int, int] | None = None
    ) -> tuple[Variable, ...]:
        """The nodes as arguments, with the state of each that is observed or in `states`."""
        dag, known = self.model.dag, states or {}
        positions = ((node, known.get(node, self.fixed.get(node))) for node in nodes)
        return variables(
            [
                Variable(dag.titles[n], None if at is None else dag.state_titles[n][at])
                for n, at in positions
            ]
        )

    @cached_property
    def evidence(self) -> tuple[Variable, ...]:
        soft = [Variable(f"finding on {title}") for title in self.titles(self.weighted)]
        return self.named(list(self.observed)) + variables(soft)

    def names(self, nodes: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.model.nodes[node] for node in nodes)

    def titles(self, nodes: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.model.dag.titles[node] for node in nodes)

    def cells(self, nodes: Sequence[int]) -> int:
        return math.prod(self.model.dag.sizes[node] for node in nodes)

    def assignment(self, nodes: Sequence[int], number: int) -> dict[int, int]:
        """The states in row `number` of a table over `nodes`; the last changes fastest."""
        states = {}
        for node in reversed(nodes):
            number, states[node] = divmod(number, self.model.dag.sizes[node])
        return states
