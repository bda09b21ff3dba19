"""The questions that the engine answers. Nodes go by number."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy as np

from bnwidgets.inference.arithmetic import LOGS
from bnwidgets.inference.circuit import Circuit, Pins, circuit_of, too_large
from bnwidgets.inference.conflict import impossible_evidence
from bnwidgets.inference.pruning import (
    covering_circuits,
    pins_of,
    pruned,
    requisite,
    whole_if_cheaper,
)
from bnwidgets.inference.run import Run
from bnwidgets.inference.shortcuts import eliminated_joint, enumerated_marginals, may_underflow
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import ImpossibleEvidenceError, TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.limits import MAX_AXES, limits
from bnwidgets.model.model import Model

_ROUNDING = 1e-9
_FEW_QUERIES = 8


def marginals(model: Model, findings: Findings) -> Floats:
    """P(state | findings) for every state of every node, laid out by `dag.offsets`.

    >>> marginals(bn.examples.sprinkler(), {0: np.array([1.0, 0.0])})[:6]
    array([1. , 0. , 0.1, 0.9, 0.8, 0.2])
    """
    if not model.tables:
        return np.zeros(0)
    if (enumerated := enumerated_marginals(model, findings)) is not None:
        return enumerated
    circuits, pins = covering_circuits(model.dag, findings)
    if len(circuits) == 1 and not pins:
        return _beliefs(model, circuits[0], findings, pins)
    offsets = model.dag.offsets
    flat = np.zeros(offsets[-1])
    flat[[offsets[node] + state for node, state in pins.items()]] = 1
    for circuit in circuits:
        beliefs = _beliefs(model, circuit, findings, pins)
        for node, place in circuit.places.items():
            flat[offsets[node] : offsets[node + 1]] = beliefs[place]
    return flat


def joint(model: Model, targets: Sequence[int], findings: Findings) -> Floats:
    """P(targets | findings), with one axis for each of the targets, which must all differ.

    >>> joint(bn.examples.sprinkler(), [0, 1], {})
    array([[0.05, 0.45],
           [0.25, 0.25]])
    """
    dag = model.dag
    if len(targets) == 1 and (enumerated := enumerated_marginals(model, findings)) is not None:
        return enumerated[dag.offsets[targets[0]] : dag.offsets[targets[0] + 1]]
    if len(targets) == 1 and (whole := whole_if_cheaper(dag, [*targets, *findings])):
        return _belief(model, whole, findings, targets[0])
    shape = [dag.sizes[target] for target in targets]
    _check_result(shape)
    nodes = requisite(model, targets, findings)
    if not nodes:
        return np.ones(())
    table = eliminated_joint(model, nodes, findings, pins_of(findings, but=targets), targets)
    if table is not None:
        return table
    part, pins = pruned(dag, nodes, findings, tuple(targets))
    circuit = circuit_of(dag, part)
    table = _possible(circuit.run(model, findings, pins, _shares, back=False), model, findings)
    return np.asarray(circuit.arranged(table), order="C").reshape(shape)


def log_joint(model: Model, targets: Sequence[int], findings: Findings) -> Floats | None:
    """Logarithms proportional to `joint`, or None if no cell of that can have underflowed."""
    dag, nodes = model.dag, requisite(model, targets, findings)
    weights = [w / w.max() for w in findings.values()]
    if not nodes or not may_underflow([*(model.tables[node] for node in nodes), *weights]):
        return None

    def read(run: Run) -> Floats:
        if run.arithmetic is not LOGS:
            raise FloatingPointError  # Has the run repeated in logarithms.
        return run.result

    part, pins = pruned(dag, nodes, findings, tuple(targets))
    circuit = circuit_of(dag, part)
    logs = circuit.arranged(circuit.run(model, findings, pins, read, back=False))
    return logs.reshape([dag.sizes[target] for target in targets])


def log_probability(model: Model, findings: Findings, given: Findings | None = None) -> float:
    """The logarithm of P(findings | given), or -inf if they are impossible.

    >>> log_probability(bn.examples.sprinkler(), {0: np.array([1.0, 0.0])}) == math.log(0.5)
    True
    """
    # Only the ratios of given likelihoods matter. Scaled, their product with others stays in range.
    given = {node: w / w.max() if node in findings else w for node, w in (given or {}).items()}
    both = {**given, **{node: w * given.get(node, 1) for node, w in findings.items()}}
    if not both:
        return 0.0
    whole = whole_if_cheaper(model.dag, list(both))
    nodes = () if whole else requisite(model, list(findings), given)

    def log_total(some: Findings) -> float:
        if whole and some:
            return whole.run(model, some, {}, log_result, back=False)
        return _log_total(model, nodes, some) if some else 0.0

    if (below := log_total(given)) == -math.inf:
        raise _impossible(model, given)
    answer = log_total(both) - below
    if answer > -_ROUNDING and all(weights.max() <= 1 for weights in findings.values()):
        return 0.0 if _is_certain(model, findings, given) else min(answer, 0.0)
    return answer


def _is_certain(model: Model, findings: Findings, given: Findings) -> bool:
    """Whether no state that the findings weigh down can occur, which rounding would hide."""
    if len(findings) > _FEW_QUERIES:
        with suppress(TooLargeError):
            beliefs = np.split(marginals(model, given), model.dag.offsets[1:])
            return not any(beliefs[node][w < 1].any() for node, w in findings.items())
    return not any(joint(model, [node], given)[w < 1].any() for node, w in findings.items())


def _log_total(model: Model, nodes: Collection[int], findings: Findings) -> float:
    """The product of these nodes' CPTs and findings, summed over all their states."""
    if not nodes:
        return 0.0
    part, pins = pruned(model.dag, nodes, findings, ())
    circuit = circuit_of(model.dag, part)
    sliced_away = sum(math.log(findings[node][at]) for node, at in pins.items() if node in nodes)
    return circuit.run(model, findings, pins, log_result, back=False) + sliced_away


def log_result(run: Run) -> float:
    total = float(run.result)
    return total if run.arithmetic is LOGS else math.log(total) if total else -math.inf


def _shares(run: Run, table: Floats | None = None) -> Floats | None:
    """A table, or else the result, scaled to sum to 1; None if it is all 0."""
    table = run.result if table is None else table
    if run.arithmetic is LOGS:
        table = np.exp(table - table.max())
    total = table.sum()
    return np.asarray(table / total) if total > 0 else None


def _belief(model: Model, whole: Circuit, findings: Findings, node: int) -> Floats:
    """One marginal, going backwards only along the way to that node's weights."""

    def read(run: Run) -> Floats | None:
        slopes = run.backwards(run.schedule.depending_on([node]), run.arithmetic.one)
        place = whole.places[node]
        return _shares(run, run.arithmetic.multiply(run.weights[place], slopes.flat[place]))

    return _possible(whole.run(model, findings, {}, read, back=True), model, findings)


def _beliefs(model: Model, circuit: Circuit, findings: Findings, pins: Pins) -> Floats:
    """The marginals of a circuit's weighted nodes, end to end."""

    def read(run: Run) -> Floats | None:
        if (log_total := log_result(run)) == -math.inf:
            return None
        slopes = run.backwards(run.schedule.weighted, run.arithmetic.one)
        masses = run.arithmetic.multiply(run.weights, slopes.flat[: len(run.weights)])
        if run.arithmetic is LOGS:
            masses = np.exp(masses - log_total)
        # Each node is divided by its own sum, so that a certain state reads exactly 1.
        starts, sizes = circuit.spans
        beliefs: Floats = masses / np.add.reduceat(masses, starts).repeat(sizes)
        return beliefs

    return _possible(circuit.run(model, findings, pins, read, back=True), model, findings)


def _possible(answer: Floats | None, model: Model, findings: Findings) -> Floats:
    if answer is None:
        raise _impossible(model, findings)
    return answer


def _check_result(shape: Sequence[int]) -> None:
    # The table, a copy with its axes in order, and a byte for each label of each cell.
    memory = (16 + len(shape)) * math.prod(shape)
    if memory > limits.memory:
        raise too_large(memory)
    if len(shape) > MAX_AXES:
        raise TooLargeError(f"A joint table holds at most {MAX_AXES} nodes; ask about fewer.")


def _impossible(model: Model, findings: Findings) -> ImpossibleEvidenceError:
    return impossible_evidence(model, findings, _is_possible)


def _is_possible(model: Model, findings: Findings) -> bool:
    if whole := whole_if_cheaper(model.dag, list(findings)):
        return whole.run(model, findings, {}, log_result, back=False) > -math.inf
    return _log_total(model, requisite(model, (), findings), findings) > -math.inf
