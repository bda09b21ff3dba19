"""Diagnosis: which faults are likeliest, which test to do next, and what each finding has done."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bnwidgets import inference
from bnwidgets.analysis.information import value_of_information
from bnwidgets.analysis.most_probable import unknown_nodes
from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model

_ROUNDING = 1e-12


class Fault(NamedTuple):
    node: int
    state: int
    probability: float


class RankedTest(NamedTuple):
    node: int
    bits: float
    """The sum, over the targets, of its mutual information with each."""
    cost: float
    worth: float
    """Bits per cost, which is infinite for a free test that tells anything."""


def _with_role(model: Model, role: str) -> list[int]:
    """The ranked nodes of a role or, where none of them is ranked, all of them."""
    nodes = [at for at, node in enumerate(model.members) if node.role == role]
    return [at for at in nodes if model.members[at].ranked] or nodes


def targets_of(model: Model) -> list[int]:
    return _with_role(model, "target")


def tests_of(model: Model) -> list[int]:
    """Where no node has the role of a test, every chance node but the targets is one."""
    others = [at for at, node in enumerate(model.members) if not node.role and node.ranked]
    return _with_role(model, "test") or [at for at in others if model.members[at].kind == "chance"]


def costs_of(model: Model) -> dict[int, float]:
    """By test. No cost counts as 1, and one below 0 as 0. If all are free, cost plays no part."""
    stated = {node: model.members[node].cost for node in tests_of(model)}
    costs = {node: 1.0 if cost is None else max(0.0, cost) for node, cost in stated.items()}
    return costs if any(costs.values()) else dict.fromkeys(costs, 1.0)


def fault_states(network: Model) -> list[tuple[int, int]]:
    """Each target's faults as (node, state): by default, all but its likeliest state a priori."""
    if not (targets := targets_of(network)):
        raise NetworkError(
            "No node is a target, so there is nothing to diagnose. Give each fault or disease "
            "that role, as in net.with_node(net[name].replace(role='target')), or set its Role "
            "in Actions › Details on the canvas."
        )
    faults = []
    for at in targets:
        node = network.members[at]
        if node.faults is None:
            prior = inference.joint(with_best_policies(network, None, None)[0], [at], {})
            normal = np.flatnonzero(prior >= prior.max() - _ROUNDING)[-1]
            faults += [(at, state) for state in range(len(prior)) if state != normal]
        else:
            faults += [(at, node.states.index(state)) for state in node.faults]
    return faults


def _level(value: float) -> float:
    """A number without its last digits, so that rounding does not shuffle what is equal."""
    return float(f"{value:.9e}")


def ranked_faults(dag: Dag, faults: Sequence[tuple[int, int]], beliefs: Floats) -> list[Fault]:
    found = [Fault(node, state, beliefs.item(dag.offsets[node] + state)) for node, state in faults]
    return sorted(found, key=lambda fault: -_level(fault.probability))


def ranked_tests(
    model: Model, findings: Findings, beliefs: Floats, costs: Mapping[int, float]
) -> list[RankedTest]:
    """Those tests of `costs` whose state is neither observed nor set, the best first."""
    unknown = set(unknown_nodes(model, findings))
    bits = {node: 0.0 for node in costs if node in unknown}
    for target in targets_of(model) if bits else ():
        about = value_of_information(model, target, findings, beliefs)
        bits = {node: total + about[node] for node, total in bits.items()}
    tests = [RankedTest(n, told, costs[n], _worth(told, costs[n])) for n, told in bits.items()]
    return sorted(tests, key=lambda test: (-_level(test.worth), -_level(test.bits)))


def _worth(bits: float, cost: float) -> float:
    return bits / cost if cost else math.inf if bits else 0.0


def greatest_effect(
    model: Model, findings: Findings, node: int, faults: Sequence[Fault]
) -> tuple[Fault, float] | None:
    """The fault that one finding moves most, given the rest, and its probability without it.

    A finding on a target is judged by the other targets. None if it moves nothing.
    """
    without = inference.marginals(model, {n: w for n, w in findings.items() if n != node})
    pairs = [(f, without.item(model.dag.offsets[f.node] + f.state)) for f in faults]
    moved = [(f, p) for f, p in pairs if f.node != node and abs(f.probability - p) > _ROUNDING]
    return max(moved, key=lambda pair: round(abs(pair[0].probability - pair[1]), 12), default=None)
