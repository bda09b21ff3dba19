"""The textbook algorithms, for questions so small that a plan would cost more than it saves.

Each gives None unless it can vouch for its answer, and the planned engine then takes over.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from bnwidgets.inference.circuit import Pins
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.dag import Dag
from bnwidgets.model.evidence import Findings
from bnwidgets.model.limits import limits
from bnwidgets.model.model import Model

_JOINT_CELLS, _JOINT_NODES = 512, 12
_BUCKET_CELLS, _BUCKET_TABLES, _BUCKET_AXES = 30_000, 16, 16
_TINY_CELLS = 256
_MOST_NODES = 200
_SMALLEST = 1e-290
_WORKING_BYTES = 2**26
"""More than either shortcut can ever hold."""


def enumerated_marginals(model: Model, findings: Findings) -> Floats | None:
    """Every marginal of a tiny network, by multiplying out its full joint."""
    dag = model.dag
    if len(dag) > _JOINT_NODES or prod(dag.sizes) > _JOINT_CELLS or limits.memory < _WORKING_BYTES:
        return None
    cells, states, spans = _joint_layout(dag)
    buffers: Sequence[Any] = model.tables
    terms = np.frombuffer(b"".join(buffers))[cells]
    try:
        with np.errstate(all="raise"):
            joint = np.multiply.reduce(terms)
            for node, weights in findings.items():
                joint *= weights[states[node]]
            masses = spans[0] @ joint
            # Each node is divided by its own sum, so that a certain state reads exactly 1.
            beliefs: Floats = masses / (spans[1] @ masses)
    except FloatingPointError:
        return None
    return beliefs


@lru_cache(maxsize=16)
def _joint_layout(dag: Dag) -> tuple[Ints, Ints, tuple[Floats, Floats]]:
    """For each node and each cell of the joint, the CPT cell and the state that it uses; and the
    matrices that add the joint up by state, and the states up by node."""
    states = np.indices(dag.sizes).reshape(len(dag), -1)
    strides, starts = np.zeros((len(dag), len(dag)), dtype=np.intp), [0]
    for node, parents in enumerate(dag.parents):
        stride = 1
        for member in (node, *reversed(parents)):
            strides[node, member], stride = stride, stride * dag.sizes[member]
        starts.append(starts[-1] + stride)
    owners = np.repeat(np.arange(len(dag)), dag.sizes)
    own_state = np.arange(len(owners)) - np.array(dag.offsets)[owners]
    by_state = states[owners] == own_state[:, None]
    by_node = owners == owners[:, None]
    cells = strides @ states + np.array(starts[:-1])[:, None]
    return cells, states, (by_state.astype(float), by_node.astype(float))


def eliminated_joint(
    model: Model, nodes: Collection[int], findings: Findings, pins: Pins, keep: Sequence[int]
) -> Floats | None:
    """The posterior of `keep` from these nodes' CPTs, always summing out the cheapest variable."""
    if len(nodes) > _MOST_NODES or limits.memory < _WORKING_BYTES:
        return None
    parents, size = model.dag.parents, model.dag.sizes.__getitem__
    tables: dict[int, tuple[Floats, Sequence[int]]] = {}
    holders: dict[int, set[int]] = {}
    for node in nodes:
        table, scope = model.tables[node], (*parents[node], node)
        if node in findings and node not in pins:
            weights = findings[node] / findings[node].max()
            tables[-1 - node] = weights, (node,)
            holders.setdefault(node, set()).add(-1 - node)
        if not pins.keys().isdisjoint(scope):
            table = table[tuple([pins.get(v, slice(None)) for v in scope])]
            scope = tuple([v for v in scope if v not in pins])
        tables[node] = table, scope
        for variable in scope:
            holders.setdefault(variable, set()).add(node)
    inputs = [table for table, _ in tables.values()]
    queue = [(sum([tables[t][0].size for t in holders[v]]), v) for v in holders if v not in keep]
    heapify(queue)
    while queue:
        _, variable = heappop(queue)
        if not (bucket := holders[variable]):
            continue  # It went with another.
        axes = {v for table in bucket for v in tables[table][1]}
        cells = prod(map(size, axes))
        if cells > _TINY_CELLS and queue and cells > queue[0][0]:
            heappush(queue, (cells, variable))
            continue
        if _too_much(cells, bucket, axes):
            return None
        bucket, rest, made = set(bucket), [], min(bucket)
        for other in axes:
            holders[other] -= bucket
            if holders[other] or other in keep:
                holders[other].add(made)
                rest.append(other)
        tables[made] = _summed([tables.pop(table) for table in bucket], axes, rest), rest
    if _too_much(prod(map(size, keep)), tables, keep):
        return None
    result = _summed(list(tables.values()), keep, keep)
    total = result.sum()
    if not total or (result.min() < _SMALLEST and may_underflow(inputs)):
        return None
    return np.asarray(result / total, order="C")


def may_underflow(tables: Sequence[Floats]) -> bool:
    """Whether a product of one cell from each could underflow, which `einsum` does not report."""
    cells = np.concatenate(tables, axis=None)
    starts = list(accumulate([table.size for table in tables[:-1]], initial=0))
    return prod(np.minimum.reduceat(np.where(cells, cells, 1), starts).tolist()) < _SMALLEST


def _too_much(cells: int, tables: Collection[int], axes: Collection[int]) -> bool:
    return cells > _BUCKET_CELLS or len(tables) > _BUCKET_TABLES or len(axes) > _BUCKET_AXES


def _summed(
    tables: Sequence[tuple[Floats, Sequence[int]]], axes: Collection[int], kept: Sequence[int]
) -> Floats:
    label = dict(zip(axes, range(len(axes)), strict=True)).__getitem__
    operands: list[Any] = []
    for table, scope in tables:
        operands += table, list(map(label, scope))
    summed: Floats = np.einsum(*operands, list(map(label, kept)))
    return summed
