"""Which nodes a question needs, and whether planning for just those is worth the time."""

from collections.abc import Collection, Iterable, Sequence

from bnwidgets.inference.circuit import (
    Circuit,
    Part,
    Pins,
    circuit_of,
    part_circuit,
    sliced_cpt,
    whole_circuit,
)
from bnwidgets.inference.order import Scope
from bnwidgets.model.dag import Dag
from bnwidgets.model.evidence import Findings, pinned_position
from bnwidgets.model.model import Model

_QUICKLY_PLANNED = 256
"""Up to this many nodes, planning the whole network pays even if a question needs little of it."""
_PRUNED_SECONDS = 13e-6
"""What each node costs a question that is answered from its own part of the network."""


def pins_of(findings: Findings, but: Collection[int] = ()) -> Pins:
    positions = {node: pinned_position(findings[node]) for node in findings if node not in but}
    return {node: position for node, position in positions.items() if position is not None}


def requisite(model: Model, targets: Sequence[int], findings: Findings) -> set[int]:
    """The nodes whose CPTs bear on P(targets | findings), or on whether the findings can occur.

    Any node that is no ancestor of a target or finding sums to 1. Of the rest, those that pinned
    nodes cut off from the targets give a constant, which cancels unless it is 0.
    """
    dag, pins = model.dag, pins_of(findings, but=targets)
    ancestors = dag.ancestors([*targets, *findings])
    needed: set[int] = set()
    reached = set(pins)

    def spread(nodes: Iterable[int]) -> None:
        queue = list(nodes)
        for node in queue:
            if node in ancestors and node not in needed:
                needed.add(node)
                for variable in (*dag.parents[node], node):
                    if variable not in reached:
                        reached.add(variable)
                        queue += (variable, *dag.children[variable])

    spread(targets)
    for node, weights in findings.items():
        if node not in needed:
            allowed = sliced_cpt(model, node, pins) > 0
            if not (allowed if node in pins else allowed[..., weights > 0]).any(axis=-1).all():
                spread([node])  # Some state of its parents rules this finding out.
    return needed


def pruned(dag: Dag, nodes: Collection[int], findings: Findings, keep: Scope) -> tuple[Part, Pins]:
    """The joint of `keep` from these nodes' CPTs, and the pins that it assumes."""
    pins = pins_of(findings, but=keep)
    # A childless node takes weights even without a finding: a sum needs two tables to multiply.
    childless = set(nodes).difference(keep, *[dag.parents[node] for node in nodes])
    weighted = childless.union(findings).intersection(nodes).difference(pins)
    in_order = tuple(sorted(nodes)), tuple(sorted(weighted))
    return Part(*in_order, frozenset(pins), keep, reversible=False), pins


def circuit_for(model: Model, nodes: Sequence[int], findings: Findings) -> tuple[Circuit, Pins]:
    """A circuit that holds these nodes' CPTs and all that bear on them, and its pins."""
    if whole := whole_if_cheaper(model.dag, [*nodes, *findings]):
        return whole, {}
    part, pins = pruned(model.dag, requisite(model, nodes, findings), findings, ())
    return circuit_of(model.dag, part._replace(reversible=True)), pins


def whole_if_cheaper(dag: Dag, asked: Sequence[int]) -> Circuit | None:
    """The whole network's circuit, if running it beats planning for the ancestors of `asked`."""
    if len(dag) > _QUICKLY_PLANNED and 2 * len(dag.ancestors(asked)) < len(dag):
        return None
    whole = whole_circuit(dag)
    nodes_worth = whole.cost.seconds / _PRUNED_SECONDS
    if whole.fits and (nodes_worth <= len(asked) + 2 or nodes_worth <= len(dag.ancestors(asked))):
        return whole
    return None


def covering_circuits(dag: Dag, findings: Findings) -> tuple[list[Circuit], Pins]:
    """Circuits that between them give every marginal, and the pins that they assume.

    One for the whole network, as a rule. Where that is costly, observed nodes are sliced away and
    the childless nodes are shared out, since each needs only its ancestors and the evidence's.
    """
    whole = whole_circuit(dag)
    if whole.fits and whole.cost.seconds < 4 * whole.planning_seconds:
        return [whole], {}
    pins = pins_of(findings)

    def cover(leaves: list[int], n_shares: int) -> list[Circuit]:
        nodes = dag.ancestors([*leaves, *findings])
        is_whole = len(nodes) == len(dag) and not pins
        one = whole if is_whole else part_circuit(dag, nodes, nodes - pins.keys(), pins)
        if len(leaves) < 2:
            one.require_fit()
            return [one]
        if one.fits and one.cost.seconds < 4 * n_shares * one.planning_seconds:
            return [one]
        half = len(leaves) // 2
        halves = cover(leaves[half:], 2 * n_shares) + cover(leaves[:half], 2 * n_shares)
        return [one] if one.fits and one.cost.seconds <= _seconds(halves) else halves

    leaves = [v for v in dag.order if not dag.children[v] and v not in findings]
    if not whole.fits:  # If the last alone is too large, refuse before halving all the way to it.
        cover(leaves[-1:], 1)
    circuits = cover(leaves, 1)
    if whole.fits and whole.cost.seconds <= _seconds(circuits):
        return [whole], {}
    return circuits, pins


def _seconds(circuits: Iterable[Circuit]) -> float:
    return sum(circuit.cost.seconds for circuit in circuits)
