"""More that the way back tells: best states, derivatives by cells, and each finding's effect."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from bnwidgets.inference.arithmetic import LOGS
from bnwidgets.inference.circuit import Circuit, Pins, circuit_of, part_circuit, sliced
from bnwidgets.inference.pruning import circuit_for, covering_circuits, pins_of, pruned, requisite
from bnwidgets.inference.queries import joint
from bnwidgets.inference.run import Run
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model


def best_states(model: Model, targets: Sequence[int], findings: Findings) -> list[int]:
    """The states of `targets` with the highest joint probability, given findings that can occur.

    >>> best_states(bn.examples.sprinkler(), [0, 1, 2], {3: np.array([1.0, 0.0])})
    [0, 1, 0]
    """
    dag, pins = model.dag, pins_of(findings)
    free = tuple(sorted(node for node in targets if node not in pins and dag.sizes[node] > 1))
    states = dict(pins)
    if free:
        part, _ = pruned(dag, requisite(model, free, findings), findings, ())
        weighted = tuple(sorted({*part.weighted, *free}))
        circuit = circuit_of(dag, part._replace(weighted=weighted, reversible=True, maximised=free))
        states |= circuit.run(model, findings, pins, Run.best_states, back=True)
    return [states.get(node, 0) for node in targets]


def without_each_finding(model: Model, target: int, findings: Findings) -> dict[int, Floats]:
    """The target's distribution with one finding left out and the rest, all possible, kept.

    The derivatives by a node's weights add up to the result with its finding left out. So a run
    for each state of the target serves every finding, where that beats a query for each.

    >>> without_each_finding(bn.examples.sprinkler(), 0, {1: np.array([1.0, 0.0])})
    {1: array([0.5, 0.5])}
    """
    found = {}
    if len(findings) > 2 * model.dag.sizes[target]:
        found = _left_out_together(model, target, findings)
    for node in (node for node in findings if node not in found):
        found[node] = joint(model, [target], {n: w for n, w in findings.items() if n != node})
    return {node: found[node] for node in findings}


def _left_out_together(model: Model, target: int, findings: Findings) -> dict[int, Floats]:
    nodes = model.dag.ancestors([target, *findings])
    circuit = part_circuit(model.dag, nodes, nodes, {})
    states = np.diag(findings.get(target, np.ones(model.dag.sizes[target])))
    one_by_one = len(findings) * circuit.planning_seconds
    if not circuit.fits or len(states) * circuit.cost.seconds > one_by_one:
        return {}
    read = partial(_log_sums_of_slopes, circuit.spans[0])
    runs = [circuit.run(model, {**findings, target: s}, {}, read, back=True) for s in states]
    shares = {
        node: np.exp(logs - logs.max())
        for node, logs in zip(circuit.part.weighted, np.transpose(runs), strict=True)
        if node in findings and node != target
    }
    return {node: share / share.sum() for node, share in shares.items()}


def _log_sums_of_slopes(starts: Ints, run: Run) -> Floats:
    slopes = run.backwards(run.schedule.weighted, run.arithmetic.one).flat[: len(run.weights)]
    sums: Floats = run.arithmetic.add.reduceat(slopes, starts)
    with np.errstate(divide="ignore"):
        return sums if run.arithmetic is LOGS else np.log(sums)


def log_slopes(model: Model, target: int, event: Floats, findings: Findings) -> dict[int, Floats]:
    """By node, the log of the derivative of P(event, findings) by each cell, over P(findings).

    `event` weighs the states of `target`, and the findings must be possible. Nodes whose tables
    cannot bear on the target are left out.

    >>> np.exp(log_slopes(bn.examples.sprinkler(), 1, np.array([1.0, 0.0]), {})[0])
    array([0.1, 0.5])
    """
    dag = model.dag
    part, pins = pruned(dag, requisite(model, [target], findings), findings, (target,))
    circuit = circuit_of(dag, part._replace(reversible=True))
    return _log_slopes_of(model, part.nodes, circuit, findings, pins, event)


def families(model: Model, nodes: Sequence[int], findings: Findings) -> dict[int, Floats]:
    """By node, P(parents, node | findings), from one run. Impossible findings give zeros.

    >>> families(bn.examples.sprinkler(), [1], {})[1].round(2)
    array([[0.05, 0.45],
           [0.25, 0.25]])
    """
    if not nodes:
        return {}
    circuit, pins = circuit_for(model, nodes, findings)
    return _families(model, nodes, circuit, findings, pins)


def every_family(model: Model, nodes: Sequence[int], findings: Findings) -> dict[int, Floats]:
    """`families` by the plans of `marginals`, for nodes all over the network."""
    found: dict[int, Floats] = {}
    circuits, pins = covering_circuits(model.dag, findings) if nodes else ([], {})
    for circuit in circuits:
        if wanted := set(nodes).intersection(circuit.part.nodes).difference(found):
            found |= _families(model, wanted, circuit, findings, pins)
    return found


def _families(
    model: Model, nodes: Collection[int], circuit: Circuit, findings: Findings, pins: Pins
) -> dict[int, Floats]:
    slopes = _log_slopes_of(model, nodes, circuit, findings, pins, np.ones(1))
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = {node: np.log(model.tables[node]) + slopes[node] for node in nodes}
        return {node: np.where(log < np.inf, np.exp(log), 0) for node, log in logs.items()}


def _log_slopes_of(
    model: Model,
    nodes: Collection[int],
    circuit: Circuit,
    findings: Findings,
    pins: Pins,
    event: Floats,
) -> dict[int, Floats]:
    places = {node: at for at, node in enumerate(circuit.part.nodes)}
    read = partial(_log_slopes, event, [places[node] for node in nodes])
    slopes = {node: np.full(model.tables[node].shape, -np.inf) for node in nodes}
    for node, slope in zip(nodes, circuit.run(model, findings, pins, read, back=True), strict=True):
        observed = sliced(slopes[node], (*model.dag.parents[node], node), pins)
        observed[...] = slope.reshape(observed.shape)
    return slopes


def _log_slopes(event: Floats, cpts: Sequence[int], run: Run) -> list[Floats]:
    plan, in_logs = run.schedule.plan, run.arithmetic is LOGS
    total = run.arithmetic.add.reduce(run.result, axis=None)
    seed = np.log(event) - total if in_logs else event / total
    slopes = run.backwards(run.schedule.every_table, seed.reshape(run.result.shape))
    tables = [slopes.take(plan.n_weights + cpt) for cpt in cpts]
    with np.errstate(divide="ignore"):
        return tables if in_logs else [np.log(table) for table in tables]
