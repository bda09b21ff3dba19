"""Whether zeros split the possible cases into parts that no change of a single node joins.

A Gibbs chain stays in the part where it starts, however long it runs.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bnwidgets.inference.pruning import connected, observed_part, observed_states
from bnwidgets.inference.sampling import chances
from bnwidgets.model.arrays import Bools, Codes
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing

_MOST_CASES = 2**18


class Zeros(NamedTuple):
    """Some tables with zeros, which share unobserved nodes."""

    tables: list[int]
    nodes: list[int]
    """The unobserved nodes in them."""
    split: bool | None
    """None if those have too many joint states to search."""


def zeros(model: Model, findings: Findings) -> Iterator[Zeros]:
    """Each group of tables that can trap a chain, or might. The findings must be possible."""
    dag = model.dag
    fixed = {n: 0 for n in dag.order if dag.sizes[n] == 1} | observed_states(findings)
    waiting = {node for node in dag.order if _has_zeros(model, node, fixed)}
    while waiting:
        tables = sorted(connected(dag, [min(waiting)], waiting, fixed))
        waiting.difference_update(tables)
        nodes = sorted({n for own in tables for n in (*dag.parents[own], own)} - fixed.keys())
        shape = [dag.sizes[node] for node in nodes]
        if math.prod(shape) > _MOST_CASES:
            yield Zeros(tables, nodes, None)
            continue
        states: dict[int, Codes | int] = dict(fixed)
        states.update(zip(nodes, np.indices(shape, sparse=True), strict=True))
        possible = np.ones(shape, bool)
        for own in tables:
            possible &= chances(model, own, [states[n] for n in (*dag.parents[own], own)]) > 0
        for node in findings.keys() & nodes:
            possible &= findings[node][states[node]] > 0
        if not _is_connected(possible):
            yield Zeros(tables, nodes, True)


def trap_text(model: Model, tables: list[int]) -> str:
    names = listing([model.dag.titles[node] for node in tables], 4)
    noun = "tables" if len(tables) > 1 else "table"
    return (
        f"Gibbs sampling is trapped by zeros in the {noun} of {names}. "
        "Changing one node at a time, it cannot reach every possible case, so it will never "
        "converge. Use likelihood weighting."
    )


def _has_zeros(model: Model, node: int, fixed: dict[int, int]) -> bool:
    if gate := model.gates.get(node):
        if fixed.get(node) == gate.order[0] and gate.leak[gate.order[0]]:
            return False  # The leak alone can always explain the strongest state.
        return not (gate.leak.all() and gate.rows[:, gate.order[-1]].all())
    return not observed_part(model, node, fixed)[0].all()


def _is_connected(possible: Bools) -> bool:
    """Whether moves along one axis at a time lead from any possible cell to all the others."""
    reached, before = np.zeros_like(possible), 0
    reached.flat[possible.argmax()] = True
    while before < (before := int(reached.sum())):
        for axis in range(possible.ndim):
            reached = possible & reached.any(axis, keepdims=True)
    return before == int(possible.sum())
