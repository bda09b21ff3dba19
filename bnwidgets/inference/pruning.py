"""Which CPTs a question needs."""

from collections.abc import Collection, Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bnwidgets.inference.circuit import Circuit, Observed, Part, circuit_of, whole_circuit
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.evidence import Findings, pinned_position
from bnwidgets.model.model import Model

Factor = tuple[Floats, Sequence[int]]
"""A table, and the variable along each of its axes."""
_EVERY_STATE = slice(None)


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
    cut = table[tuple([observed.get(variable, _EVERY_STATE) for variable in family])]
    return cut, [variable for variable in family if variable not in observed]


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


def covering_circuits(dag: Dag, findings: Findings) -> tuple[list[Circuit], Observed]:
    """Circuits that between them give every marginal, and the observed states that they assume.

    One for the whole network, as a rule. Where that is costly, observed nodes lose their axes and
    the childless nodes are shared out, since each needs only its ancestors and the evidence's.
    """
    whole = whole_circuit(dag)
    if whole.is_cheap():
        return [whole], {}
    observed = observed_states(findings)

    def cover(leaves: list[int], n_shares: int) -> list[Circuit]:
        one, nodes = whole, tuple(sorted(dag.ancestors([*leaves, *findings])))
        if observed or len(nodes) < len(dag):
            weighted = tuple(node for node in nodes if node not in observed)
            one = circuit_of(dag, Part(nodes, weighted, frozenset(observed)))
        if len(leaves) < 2 or one.is_cheap(n_shares):
            one.require_fit()
            return [one]
        half = len(leaves) // 2
        halves = cover(leaves[half:], 2 * n_shares) + cover(leaves[:half], 2 * n_shares)
        return [one] if _beats(one, halves) else halves

    leaves = [v for v in dag.order if not dag.children[v] and v not in findings]
    if not whole.fits:  # If the last alone is too large, refuse before halving all the way to it.
        cover(leaves[-1:], 1)
    circuits = cover(leaves, 1)
    return ([whole], {}) if _beats(whole, circuits) else (circuits, observed)


def _beats(one: Circuit, others: Collection[Circuit]) -> bool:
    return one.fits and one.cost.seconds <= sum(other.cost.seconds for other in others)
