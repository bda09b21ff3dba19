"""Which CPTs a question needs."""

import math
from collections.abc import Collection, Container, Iterable, Sequence
from heapq import nlargest
from itertools import filterfalse, repeat
from typing import NamedTuple

import numpy as np

from bnwidgets.inference.circuit import Circuit, Observed, Part, circuit_of, whole_circuit
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import Findings, pinned_position
from bnwidgets.model.model import Model

Factor = tuple[Floats, Scope]
"""A table, and the variable along each of its axes."""
_EVERY_STATE = repeat(slice(None))
_TOO_SLOW = (
    "Exact beliefs for every node would take too long to follow each click. Ask about a few "
    "nodes, remove some arcs, or wait for net.marginals() in Python."
)


class Query(NamedTuple):
    """The product of some nodes' CPTs and findings, with all variables but `keep` summed out."""

    model: Model
    findings: Findings
    observed: Observed
    nodes: set[int]
    keep: Scope

    def circuit(
        self, reversible: bool = False, maximised: Scope = (), traced: bool = False
    ) -> Circuit:
        dag, nodes = self.model.dag, self.nodes
        # A childless node takes weights even without a finding: a sum needs two tables to multiply.
        childless = nodes.difference(self.keep, *[dag.parents[node] for node in nodes])
        weighted = (childless.union(self.findings, maximised) & nodes).difference(self.observed)
        in_order = tuple(sorted(nodes)), tuple(sorted(weighted))
        part = Part(
            *in_order, frozenset(self.observed), self.keep, reversible, 1, maximised, traced
        )
        return circuit_of(dag, part)


def observed_states(findings: Findings) -> dict[int, int]:
    """The state of each node whose finding leaves only one."""
    return {n: state for n, w in findings.items() if (state := pinned_position(w)) is not None}


def observed_part(model: Model, node: int, observed: Observed) -> Factor:
    """A node's CPT, less the axes of whichever nodes are observed."""
    table, family = model.tables[node], (*model.dag.parents[node], node)
    if observed.keys().isdisjoint(family):
        return table, family
    cut = table[tuple(map(observed.get, family, _EVERY_STATE))]
    return cut, tuple(filterfalse(observed.__contains__, family))


def prune(
    model: Model, findings: Findings, keep: Sequence[int] = (), about: Iterable[int] = ()
) -> Query:
    """The CPTs that bear on the nodes to `keep` or ask `about`, or on whether findings can occur.

    A node that is no ancestor of these or of a finding is barren: it sums to 1. CPTs that observed
    nodes cut off from the question give a constant, which cancels unless it is 0.

    >>> prune(bn.examples.burglary(), {2: np.array([1.0, 0.0])}, keep=[3]).nodes
    {3}
    """
    model = model.compiled
    dag, asked, observed = model.dag, [*keep, *about], observed_states(findings)
    for node in keep:
        observed.pop(node, None)
    ancestors = dag.ancestors([*asked, *findings])
    nodes = connected(dag, asked, ancestors, observed)
    for node in findings:
        if node not in nodes and _may_be_impossible(model, node, findings[node], observed):
            nodes |= connected(dag, [node], ancestors, observed)
    return Query(model, findings, observed, nodes, tuple(keep))


def _may_be_impossible(model: Model, node: int, weights: Floats, observed: Observed) -> bool:
    """Whether some states of its parents rule a node's finding out."""
    table, _ = observed_part(model, node, observed)
    allowed = table if node in observed else table[..., weights > 0].any(axis=-1)
    return bool(np.count_nonzero(allowed) < allowed.size)


def connected(
    dag: Dag, start: Iterable[int], among: Container[int], observed: Container[int]
) -> set[int]:
    """The CPTs `among` some that a chain of shared, unobserved variables joins to `start`."""
    queue, found, seen = list(start), set(), set()
    for node in queue:
        if node in among and node not in found:
            found.add(node)
            for variable in (*dag.parents[node], node):
                if variable not in seen and variable not in observed:
                    seen.add(variable)
                    queue += (variable, *dag.children[variable])
    return found


def covering_circuits(
    dag: Dag, findings: Findings, patience: float = math.inf
) -> tuple[list[Circuit], Observed]:
    """Circuits that between them give every marginal, and the observed states that they assume.

    One for the whole network, as a rule. Where that is costly, observed nodes lose their axes and
    the childless nodes are shared out, since each needs only its ancestors and the evidence's.
    If the whole does not fit, that is given up past `patience`, on the scale of `Cost.seconds`.
    """
    whole = whole_circuit(dag)
    if whole.is_cheap():
        return [whole], {}
    observed = observed_states(findings)

    def cover(leaves: list[int], n_shares: int) -> list[Circuit]:
        nonlocal patience
        one, nodes = whole, tuple(sorted(dag.ancestors([*leaves, *findings])))
        if observed or len(nodes) < len(dag):
            weighted = tuple(node for node in nodes if node not in observed)
            one = circuit_of(dag, Part(nodes, weighted, frozenset(observed)))
        patience -= one.planning_seconds
        if len(leaves) < 2 or one.is_cheap(n_shares):
            one.require_fit()
            if (patience := patience - one.cost.seconds) < 0 and not whole.fits:
                raise TooLargeError(_TOO_SLOW)
            return [one]
        half = len(leaves) // 2
        halves = cover(leaves[half:], 2 * n_shares) + cover(leaves[:half], 2 * n_shares)
        return [one] if _beats(one, halves) else halves

    leaves = [v for v in dag.order if not dag.children[v] and v not in findings]
    if not whole.fits:  # If one alone is too large, refuse before halving all the way to it.
        cover(_hardest(dag, leaves), 1)
    circuits = cover(leaves, 1)
    return ([whole], {}) if _beats(whole, circuits) else (circuits, observed)


def _hardest(dag: Dag, leaves: list[int]) -> list[int]:
    """The leaf, if any, that the most paths lead to."""
    paths = [0.0] * len(dag)
    for node in dag.order:
        paths[node] = 1 + sum([paths[parent] for parent in dag.parents[node]])
    return nlargest(1, leaves, key=paths.__getitem__)


def _beats(one: Circuit, others: Collection[Circuit]) -> bool:
    return one.fits and one.cost.seconds <= sum(other.cost.seconds for other in others)
