"""The questions that the engine answers."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from bnwidgets.inference.circuit import Circuit, require_memory
from bnwidgets.inference.conflict import impossible_evidence
from bnwidgets.inference.elimination import may_underflow, variable_elimination
from bnwidgets.inference.pruning import Query, covering_circuits, observed_states, prune
from bnwidgets.inference.run import Run
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.limits import MAX_AXES
from bnwidgets.model.model import Model
from bnwidgets.model.transformations import sparsest

_ROUNDING = 1e-9


def marginals(model: Model, findings: Findings, patience: float = math.inf) -> Floats:
    """P(state | findings) for every state of every node, laid out by `dag.offsets`.

    >>> marginals(bn.examples.sprinkler(), {0: np.array([1.0, 0.0])})[:6]
    array([1. , 0. , 0.1, 0.9, 0.8, 0.2])
    """
    if not model.tables:
        return np.zeros(0)
    sparse = sparsest(model)
    plain, n_states = sparse.compiled, sparse.dag.offsets[-1]
    circuits, observed = covering_circuits(plain.dag, findings, patience)
    offsets, parts = plain.dag.offsets, []
    for circuit in circuits:
        if (beliefs := circuit.run(plain, findings, observed, partial(_beliefs, circuit))) is None:
            raise impossible_evidence(model, findings, _is_possible)
        parts.append(beliefs)
    if len(circuits) == 1 and not observed:
        return parts[0][:n_states]
    flat = np.zeros(offsets[-1])
    flat[[offsets[node] + state for node, state in observed.items()]] = 1
    for circuit, beliefs in zip(circuits, parts, strict=True):
        for node, place in circuit.places.items():
            flat[offsets[node] : offsets[node + 1]] = beliefs[place]
    return flat[:n_states]


def joint(model: Model, targets: Sequence[int], findings: Findings) -> Floats:
    """P(targets | findings), with one axis for each of the targets, which must all differ.

    >>> joint(bn.examples.sprinkler(), [0, 1], {})
    array([[0.05, 0.45],
           [0.25, 0.25]])
    """
    shape = [model.dag.sizes[target] for target in targets]
    # The table, a copy with its axes in order, and a byte for each label of each cell.
    require_memory((16 + len(shape)) * math.prod(shape))
    if len(shape) > MAX_AXES:
        raise TooLargeError(f"A joint table holds at most {MAX_AXES} nodes; ask about fewer.")
    table, _ = evaluate(prune(model, findings, keep=targets))
    if not (total := table.sum()):
        raise impossible_evidence(model, findings, _is_possible)
    return np.asarray(np.divide(table, total, order="C")).reshape(shape)


def log_joint(model: Model, targets: Sequence[int], findings: Findings) -> Floats | None:
    """Logarithms proportional to `joint`, or None if no cell of that can have underflowed."""
    model = model.compiled
    query, weights = prune(model, findings, keep=targets), [w / w.max() for w in findings.values()]
    if not query.nodes or not may_underflow([*(model.tables[n] for n in query.nodes), *weights]):
        return None
    circuit = query.circuit()
    logs = circuit.run(model, findings, query.observed, lambda run: run.result, in_logs=True)
    return circuit.arranged(logs).reshape([model.dag.sizes[target] for target in targets])


def log_probability(model: Model, findings: Findings, given: Findings | None = None) -> float:
    """The logarithm of P(findings | given), or -inf if they are impossible.

    >>> log_probability(bn.examples.sprinkler(), {0: np.array([1.0, 0.0])}) == math.log(0.5)
    True
    """
    # Only the ratios of given likelihoods matter. Scaled, their product with others stays in range.
    given = {node: w / w.max() if node in findings else w for node, w in (given or {}).items()}
    both = {node: w * given.get(node, 1) for node, w in findings.items()}
    query = prune(model, given, about=findings)
    if (below := log_total(query) if given else 0.0) == -math.inf:
        raise impossible_evidence(model, given, _is_possible)
    if not all(weights.any() for weights in both.values()):
        return -math.inf
    observed = {**query.observed, **observed_states(both)}
    answer = log_total(query._replace(findings=given | both, observed=observed)) - below
    if answer > -_ROUNDING and all(weights.max() <= 1 for weights in findings.values()):
        return 0.0 if _is_certain(model, findings, given) else min(answer, 0.0)
    return answer


def best_states(model: Model, targets: Sequence[int], findings: Findings) -> list[int]:
    """The MAP states: those of `targets` with the highest joint probability, given the findings.

    >>> best_states(bn.examples.sprinkler(), [0, 1, 2], {3: np.array([1.0, 0.0])})
    [0, 1, 0]
    """
    query = prune(model, findings, about=targets)
    states = dict(query.observed)
    if free := tuple(sorted(n for n in targets if n not in states and model.dag.sizes[n] > 1)):
        circuit = query.circuit(reversible=True, maximised=free)
        states |= circuit.run(query.model, findings, query.observed, Run.best_states, in_logs=True)
    return [states.get(node, 0) for node in targets]


def log_total(query: Query) -> float:
    """The logarithm of the value of a query that keeps no variable."""
    total, log_scale = evaluate(query)
    weights = [query.findings[n][state] for n, state in query.observed.items() if n in query.nodes]
    return math.log(total) + log_scale + sum(map(math.log, weights)) if total else -math.inf


def evaluate(query: Query) -> tuple[Floats, float]:
    """A query's table, and the logarithm of what it was divided by to stay in range."""
    if not query.nodes:
        return np.ones(()), 0.0
    if (table := variable_elimination(query)) is not None:
        return table, 0.0
    circuit = query.circuit()
    table, log_scale = circuit.run(query.model, query.findings, query.observed, Run.scaled_result)
    return circuit.arranged(table), log_scale


def _beliefs(circuit: Circuit, run: Run) -> Floats | None:
    """The marginals of the weighted nodes, end to end; None if the findings are impossible."""
    if (total := float(run.result)) == (-math.inf if run.in_logs else 0):
        return None
    masses = run.arithmetic.multiply(run.weights, run.weight_derivatives())
    if run.in_logs:
        masses = np.exp(masses - total)
    # Each node is divided by its own sum, so that a certain state reads exactly 1.
    starts, sizes = circuit.spans
    beliefs: Floats = masses / np.add.reduceat(masses, starts).repeat(sizes)
    return beliefs


def _is_certain(model: Model, findings: Findings, given: Findings) -> bool:
    """Whether every state with a weight below 1 is impossible: the probability is exactly 1."""
    if len(findings) > 8:  # All marginals can cost far more than a few queries.
        with suppress(TooLargeError):
            beliefs = np.split(marginals(model, given), model.dag.offsets[1:])
            return not any(beliefs[node][w < 1].any() for node, w in findings.items())
    return not any(joint(model, [node], given)[w < 1].any() for node, w in findings.items())


def _is_possible(model: Model, findings: Findings) -> bool:
    return log_total(prune(model, findings)) > -math.inf
