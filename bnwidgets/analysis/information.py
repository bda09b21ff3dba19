"""What an observation would tell about a target, and which arcs carry it."""

from collections.abc import Container
from contextlib import suppress
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from bnwidgets import inference
from bnwidgets.decisions.acting import following_policies, with_best_policies
from bnwidgets.decisions.induction import Induction
from bnwidgets.independence.separation import Question
from bnwidgets.independence.trails import d_connected
from bnwidgets.inference.derivatives import families
from bnwidgets.inference.pruning import observed_states
from bnwidgets.model.arguments import Name
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import PrematureEvidenceError
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.kinds import require_states
from bnwidgets.model.limits import limits
from bnwidgets.model.model import Model
from bnwidgets.model.transformations import tabulated

_NEVER = 1e-30
"""Stands for a chance of 0 that is to be divided out again."""
_CELL_BYTES = 64


def entropy(distribution: Floats) -> float:
    """In bits."""
    positive = distribution[distribution > 0]
    return float(-(positive * np.log2(positive)).sum()) + 0.0


def value_of_information(
    model: Model, target: int, findings: Findings, beliefs: Floats | None = None
) -> dict[int, float]:
    """The mutual information, in bits, of the target with each node whose state is not known.

    It is the expected divergence of P(X | target) from P(X), so one propagation for each state
    of the target gives it for every X at once. A target of many states takes a joint for each X.
    `beliefs` are the marginals under the findings, if they are at hand.
    """
    dag = model.dag
    known = tuple(observed_states(findings))
    bits = dict.fromkeys(sorted(set(range(len(dag))).difference(known, [target])), 0.0)
    if beliefs is None:
        chances = inference.joint(model, [target], findings)
    else:
        chances = beliefs[dag.offsets[target] : dag.offsets[target + 1]]
    possible = np.flatnonzero(chances)
    if len(possible) < 2:
        return bits
    # What is d-separated from the target is worth exactly nothing, whatever the rounding says.
    connected = d_connected(Question(dag, (target,), (), known, tuple(findings.keys() - known)))
    cells = len(chances) * max([dag.sizes[node] for node in connected], default=0)
    if len(connected) < len(possible) and _CELL_BYTES * cells <= limits.memory:
        for node in connected:
            joint = inference.joint(model, [target, node], findings)[possible]
            after = joint / chances[possible, None]
            if _differs(after, before := joint.sum(axis=0)).any():
                bits[node] = max(0.0, float(_information_terms(joint, after, before).sum()))
        return bits
    before = inference.marginals(model, findings) if beliefs is None else beliefs
    terms, moved, rest = np.zeros(len(before)), np.zeros(len(before), bool), before
    *others, likeliest = possible[np.argsort(chances[possible])]
    for state in others:
        sure = 1.0 * (np.arange(len(chances)) == state)
        after = inference.marginals(model, {**findings, target: sure})
        terms += _information_terms(joint := chances[state] * after, after, before)
        moved |= _differs(after, before)
        rest = rest - joint
    # The likeliest state has what the others leave, which saves its run and loses no precision.
    terms += _information_terms(rest, rest / chances[likeliest], before)
    starts = np.array(dag.offsets[:-1])
    totals = np.add.reduceat(terms, starts).clip(min=0) * np.logical_or.reduceat(moved, starts)
    return bits | {node: totals.item(node) for node in connected}


def _differs(after: Floats, before: Floats) -> NDArray[np.bool_]:
    """By more than rounding. A node can be independent in its numbers though a path is open."""
    return np.abs(after - before) > 1e-12 * before


def ranking(network: Model, target: Name, given: object, do: object) -> list[tuple[str, float]]:
    """The nodes that are neither observed nor set, with their bits, the most informative first."""
    require_states(network[target])
    (model, findings), forced = with_best_policies(network, given, do), read_findings(network, do)
    bits = value_of_information(model, model.dag.find(target), findings)
    named = [
        (model.nodes[node], bits[node])
        for node in bits
        if node not in forced and network.dag.kinds[node] == "chance"
    ]
    return sorted(named, key=lambda pair: -pair[1])


def without_each_finding(world: Model, target: int, findings: Findings) -> dict[int, Floats]:
    """The target without each finding in turn, with open decisions at their best each time.

    A choice whose consequences have been seen cannot be taken back, and is left out.
    """
    if not world.dag.has_choices:
        return inference.without_each_finding(world, target, findings)
    tables = {}
    for gone in findings:
        rest = {node: weights for node, weights in findings.items() if node != gone}
        with suppress(PrematureEvidenceError):
            acting = following_policies(world, Induction(world, rest))
            tables[gone] = inference.joint(acting, [target], rest)
    return tables


def _information_terms(joint: Floats, after: Floats, before: Floats) -> Floats:
    """P(x, y) log P(x | y) / P(x), whose sum is the mutual information."""
    with np.errstate(all="ignore"):
        return np.where((joint > 0) & (before > 0), joint * (np.log2(after) - np.log2(before)), 0)


def arc_strengths(
    model: Model, findings: Findings, decisions: Container[int] = ()
) -> dict[tuple[int, int], float]:
    """By (parent, child), the most probability that changing the parent can move in the child.

    That total variation distance is averaged over the other parents, by their posterior.
    """
    inference.joint(model, (), findings)  # Refuses impossible evidence by name.
    model = tabulated(model, [g.family.name for g in model.gates.values() if len(g.order) > 2])
    children = [
        child
        for child, parents in enumerate(model.dag.parents)
        if parents and child not in decisions
    ]
    tabled = [child for child in children if child not in model.gates]
    by_family = inference.every_family(model, tabled, findings)
    strengths: dict[tuple[int, int], float] = {}
    for child in children:
        if child in model.gates:
            strengths |= _noisy_or_strengths(model, child, findings)
            continue
        for axis, parent in enumerate(model.dag.parents[child]):
            moved = _widest_distance(np.moveaxis(model.tables[child], axis, 0))
            strengths[parent, child] = float((moved * by_family[child].sum(axis=(axis, -1))).sum())
    return strengths


def _noisy_or_strengths(
    model: Model, node: int, findings: Findings
) -> dict[tuple[int, int], float]:
    """A cause moves a noisy-OR by its own range, wherever all the others and the leak fail.

    One query supposes that every cause fails, and each cause's own failure is then divided out.
    """
    gate, strengths = model.gates[node], {}
    present, absent = gate.order
    effects = dict(zip(model.dag.parents[node], gate.effects, strict=True))
    failures = {cause: rows[:, absent].clip(_NEVER) for cause, rows in effects.items()}
    all_fail = gate.leak[absent] * np.exp(inference.log_probability(model, failures, findings))
    supposed = {**findings, **{c: w * findings.get(c, 1) for c, w in failures.items()}}
    posteriors = families(model, list(effects), supposed)
    for cause, rows in effects.items():
        chance = all_fail * (posteriors[cause] / failures[cause]).sum()
        strengths[cause, node] = float(np.ptp(rows[:, present]) * chance)
    return strengths


def _widest_distance(rows: Floats) -> Floats:
    """The greatest total variation distance between two rows along the first axis."""
    distances = (np.abs(rows[at:] - row).sum(axis=-1).max(axis=0) for at, row in enumerate(rows))
    widest: Floats = reduce(np.maximum, distances) / 2
    return widest
