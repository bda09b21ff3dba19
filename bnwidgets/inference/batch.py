"""Many cases at once. The case is one more variable, shared by all weights and never summed out."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from bnwidgets.inference.circuit import Circuit, Part, circuit_of, require_memory
from bnwidgets.inference.pruning import prune
from bnwidgets.inference.queries import evaluate
from bnwidgets.inference.run import Run
from bnwidgets.model.arrays import Floats
from bnwidgets.model.limits import limits
from bnwidgets.model.model import Model

Cases = Mapping[int, Floats]
"""By node, weights of shape `(cases, states)`. A row of ones is a missing value."""

_MOST_CASES = 4096
_CHUNK_BYTES = 2**25


class Counts(NamedTuple):
    tables: list[Floats]
    """For each CPT of `model.compiled`, how often each cell is expected to have occurred."""
    log_probabilities: Floats
    """Of each case. One that is impossible has -inf, and counts for nothing."""


def posteriors(model: Model, target: int, cases: Cases, n_cases: int) -> Floats:
    """P(target | case), of shape `(cases, states)`. An impossible case gets a row of NaN.

    >>> posteriors(bn.examples.sprinkler(), 0, {1: np.eye(2)}, 2).round(3)
    array([[0.167, 0.833],
           [0.643, 0.357]])
    """
    model = model.compiled
    nodes = tuple(sorted(model.dag.ancestors([target, *cases])))
    part = Part(nodes, tuple(sorted({target, *cases})), keep=(target,), reversible=False)
    tables = np.empty((n_cases, model.dag.sizes[target]))
    if _repays_batching(circuit_of(model.dag, part)):
        for rows, circuit, weights in _chunks(model, part, cases, n_cases):
            table = circuit.run(model, weights, {}, partial(_by_case, circuit))
            tables[rows] = table[: rows.stop - rows.start]
    else:  # A query of its own cuts the network apart wherever the case has a value.
        telling = {node: (weights != 1).any(axis=1).tolist() for node, weights in cases.items()}
        for case in range(n_cases):
            findings = {node: cases[node][case] for node, own in telling.items() if own[case]}
            tables[case] = evaluate(prune(model, findings, keep=[target]))[0]
    with np.errstate(invalid="ignore"):
        return np.asarray(tables / tables.sum(axis=1, keepdims=True))


def expected_counts(model: Model, cases: Cases, repeats: Floats) -> Counts:
    """The sum over cases of P(node, parents | case), each case taken `repeats` times.

    >>> expected_counts(bn.examples.sprinkler(), {1: np.eye(2)}, np.array([6.0, 14.0])).tables[0]
    array([10., 10.])
    """
    model = model.compiled
    dag, nodes = model.dag, tuple(range(len(model)))
    part = Part(nodes, tuple(node for node in nodes if node in cases or not dag.children[node]))
    counts = Counts([np.zeros(cpt.shape) for cpt in model.tables], np.zeros(len(repeats)))
    for rows, circuit, weights in _chunks(model, part, cases, len(repeats) if nodes else 0):
        padded = np.resize(repeats[rows], circuit.part.n_cases)
        padded[rows.stop - rows.start :] = 0
        more = circuit.run(model, weights, {}, partial(_counts, model.tables, padded))
        counts.log_probabilities[rows] = more.log_probabilities[: rows.stop - rows.start]
        for total, table in zip(counts.tables, more.tables, strict=True):
            total += table
    return counts


def counting_seconds(model: Model) -> float:
    """Roughly what `expected_counts` takes for a case; infinity past the memory limit."""
    nodes = tuple(range(len(model.compiled)))
    circuit = circuit_of(model.compiled.dag, Part(nodes, nodes))
    return circuit.cost.seconds if circuit.fits else math.inf


def log_tables(model: Model, part: Part, cases: Cases, n_cases: int) -> Floats:
    """The logarithms of a part's table for each case, of shape `(cases, cells)`."""
    cells = math.prod(model.dag.sizes[node] for node in part.keep)
    require_memory(8 * n_cases * cells)
    logs = np.empty((n_cases, cells))
    for rows, circuit, weights in _chunks(model, part._replace(reversible=False), cases, n_cases):
        table = circuit.arranged(circuit.run(model, weights, {}, lambda run: run.result, True))
        logs[rows] = table.reshape(-1, cells)[: rows.stop - rows.start]
    return logs


def seeded_counts(model: Model, part: Part, cases: Cases, log_seeds: Floats) -> list[Floats]:
    """For each CPT of a part, how much of `sum(seeds * tables)` uses each cell.

    The seeds are laid out as `log_tables` lays out the tables.
    """
    cpts = [model.tables[node] for node in part.nodes]
    counts = [np.zeros(cpt.shape) for cpt in cpts]
    for rows, circuit, weights in _chunks(model, part, cases, len(log_seeds)):
        seeds = np.full((circuit.part.n_cases, log_seeds.shape[1]), -np.inf)
        seeds[: rows.stop - rows.start] = log_seeds[rows]
        more = circuit.run(model, weights, {}, partial(_seeded, circuit, cpts, seeds), True)
        for total, table in zip(counts, more, strict=True):
            total += table
    return counts


def _repays_batching(one: Circuit) -> bool:
    """Whether a case takes less time in this circuit than a query of its own is likely to."""
    return one.fits and one.cost.seconds < one.planning_seconds / 2


def _chunks(
    model: Model, part: Part, cases: Cases, n_cases: int
) -> Iterator[tuple[slice, Circuit, dict[int, Floats]]]:
    """Equal chunks that fit in memory, so one plan serves all; the last is filled with repeats."""
    if not n_cases:
        return
    one = circuit_of(model.dag, part._replace(n_cases=1))
    one.require_fit()
    # One case runs in waves, whose indices take more memory than its share of a batch does.
    each = circuit_of(model.dag, part._replace(n_cases=2)).cost.memory // 2 if n_cases > 1 else 1
    most = min(_MOST_CASES, max(1, min(_CHUNK_BYTES, limits.memory) // each))
    size = -(-n_cases // -(-n_cases // most))
    while not (circuit := circuit_of(model.dag, part._replace(n_cases=size))).fits:
        size //= 2
    for start in range(0, n_cases, size):
        rows = np.arange(start, start + size).clip(max=n_cases - 1)
        weights = {node: table[rows].T.ravel() for node, table in cases.items()}
        yield slice(start, min(start + size, n_cases)), circuit, weights


def _by_case(circuit: Circuit, run: Run) -> Floats:
    """The result as one row per case, each on a scale of its own."""
    table = circuit.arranged(run.result).reshape(circuit.part.n_cases, -1)
    return np.exp(table - table.max(axis=1, keepdims=True)) if run.in_logs else table


def _counts(cpts: Sequence[Floats], repeats: Floats, run: Run) -> Counts:
    totals = run.result.reshape(-1)
    if run.in_logs:
        seed = np.where(totals > -np.inf, np.log(repeats) - totals, -np.inf)
    else:  # Dividing by a total of 0 raises, which leaves the chunk to logarithms.
        seed = repeats / totals
    return Counts(_shares(cpts, seed, run), run.logs(totals))


def _seeded(circuit: Circuit, cpts: Sequence[Floats], seeds: Floats, run: Run) -> list[Floats]:
    seed = np.empty(run.result.shape)
    arranged = circuit.arranged(seed)
    arranged[...] = seeds.reshape(arranged.shape)
    return _shares(cpts, seed, run)


def _shares(cpts: Sequence[Floats], seed: Floats, run: Run) -> list[Floats]:
    tables = []
    for cpt, derivatives in zip(cpts, run.cpt_derivatives(seed), strict=True):
        by_cell = derivatives.reshape(cpt.shape)
        tables.append(np.exp(np.log(cpt) + by_cell) if run.in_logs else cpt * by_cell)
    return tables
