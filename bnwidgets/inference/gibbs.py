"""Gibbs sampling: each unobserved node is drawn again, in turn, given its Markov blanket."""

import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import count

import numpy as np

from bnwidgets.inference.gate_logs import GateLogs
from bnwidgets.inference.pruning import observed_states
from bnwidgets.inference.sampling import (
    chances,
    cumulative,
    draw,
    draw_from_logs,
    from_logs,
    posterior_sample,
    weighted_sample,
)
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.dag import Scope
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model

_States = Mapping[int, Codes | int] | Codes
_CANDIDATES = 2000
"""The weighted samples from which chains take their starts."""
_TABLE_CELLS, _ALL_TABLES_CELLS = 2**16, 2**23
"""Up to these sizes, a node's distributions for all states of its blanket are worked out ahead."""


def blanket_factors(model: Model, node: int, states: _States, skip: Scope = ()) -> list[Floats]:
    """P(node | parents), then P(child | its parents) for each child, by state of the node.

    The `states` of the blanket may be arrays. The node's own states are the last axis.
    The factors of any nodes to `skip` are left out.
    """
    dag = model.dag

    def state(member: int) -> Codes:
        if member == node:
            return np.arange(dag.sizes[node])
        return np.asarray(states[member])[..., None]

    return [
        chances(model, own, [state(member) for member in (*dag.parents[own], own)])
        for own in (node, *dag.children[node])
        if own not in skip
    ]


@np.errstate(divide="ignore")
def blanket_logs(
    model: Model, findings: Findings, node: int, states: _States, skip: Scope = ()
) -> Floats:
    """The logarithm of P(node | its blanket, any finding on it), up to a constant."""
    logs = np.log(findings.get(node, np.ones(1)))
    for factor in blanket_factors(model, node, states, skip):
        logs = logs + np.log(factor)
    return logs


def starts(model: Model, findings: Findings, n: int, random: np.random.Generator) -> Codes:
    """`n` states that agree with the findings, and are spread roughly as the posterior is."""
    candidates = weighted_sample(model, findings, _CANDIDATES, random)
    if candidates.log_weights.max() == -np.inf:
        return posterior_sample(model, findings, n, random)
    return candidates.codes[:, draw_from_logs(candidates.log_weights, n, random)]


class Sweep:
    """Draws every unobserved node once, in `order`, for many chains side by side.

    Nodes outside each other's blankets share a colour, and are drawn in one go.
    """

    def __init__(self, model: Model, findings: Findings, random: np.random.Generator) -> None:
        self._model, self._findings, self._random = model, findings, random
        self._observed, self._gate_logs = observed_states(findings), cache(partial(GateLogs, model))
        dag, colours = model.dag, dict[int, int]()
        most = min(_TABLE_CELLS, _ALL_TABLES_CELLS // len(dag))
        groups: dict[tuple[int, int], list[int]] = {}
        for node in (n for n in dag.order if n not in self._observed and dag.sizes[n] > 1):
            taken = {colours.get(other) for other in dag.blanket(node)}
            colours[node] = next(colour for colour in count() if colour not in taken)
            width = max(4, 1 << (dag.sizes[node] - 1).bit_length())
            small = width * math.prod(dag.sizes[other] for other in self._varying(node)) <= most
            groups.setdefault((colours[node], width if small else 0), []).append(node)
        self.order = [node for key in sorted(groups) for node in groups[key]]
        self._moves = [
            self._tabled(nodes, width) if width else partial(self._one_by_one, nodes)
            for (_, width), nodes in sorted(groups.items())
        ]
        self.lookups = sum(
            1 + len(dag.parents[own]) // 32 if own in model.gates else 1
            for (_, width), nodes in groups.items()
            for node in nodes
            for own in (node, *dag.children[node])
            if not width
        )
        """The work of a sweep on nodes whose blankets are too large to be worked out ahead."""

    def run(self, start: Codes, length: int, burn_in: int = 0) -> Codes:
        """From `(nodes, chains)`, the chains' next samples, as `(nodes, length, chains)`."""
        now = start.astype(np.intp)
        drawn = np.empty((len(start), length, start.shape[1]), start.dtype)
        for step in range(-burn_in, length):
            for move in self._moves:
                move(now)
            drawn[:, max(step, 0)] = now
        return drawn

    def _varying(self, node: int) -> list[int]:
        dag = self._model.dag
        return [n for n in dag.blanket(node) if n not in self._observed and dag.sizes[n] > 1]

    def _one_by_one(self, nodes: list[int], codes: Codes) -> None:
        model, dag = self._model, self._model.dag
        for node in nodes:
            gates = tuple([own for own in (node, *dag.children[node]) if own in model.gates])
            logs = blanket_logs(model, self._findings, node, codes, skip=gates)
            if gates:
                logs = logs + self._gate_logs(gates).varying(node, dag.sizes[node], codes)
            codes[node] = draw_from_logs(logs, codes.shape[1], self._random)

    def _tabled(self, nodes: list[int], width: int) -> Callable[[Codes], None]:
        dag, around = self._model.dag, list(map(self._varying, nodes))
        others = np.zeros((len(nodes), max(map(len, around))), np.intp)
        strides, tables = np.zeros_like(others), []
        for at, (node, varying) in enumerate(zip(nodes, around, strict=True)):
            shape = [dag.sizes[other] for other in varying]
            others[at, : len(shape)] = varying
            strides[at, : len(shape)] = [math.prod(shape[k + 1 :]) for k in range(len(shape))]
            states: dict[int, Codes | int] = {
                other: self._observed.get(other, 0) for other in dag.blanket(node)
            }
            states.update(zip(varying, np.indices(shape, sparse=True), strict=True))
            sums = cumulative(from_logs(blanket_logs(self._model, self._findings, node, states)))
            tables.append(np.pad(sums, [(0, 0), (0, width - sums.shape[1])], constant_values=1))
        sums, drawn = np.concatenate(tables), np.array(nodes)
        firsts = np.cumsum([0, *map(len, tables[:-1])])[:, None]

        def move(codes: Codes) -> None:
            rows = np.einsum("nb,nbc->nc", strides, codes[others]) + firsts
            codes[drawn] = draw(sums, rows.ravel(), self._random).reshape(rows.shape)

        return move
