"""A decision network taken apart: what is left to chance, what is seen when, and what it pays."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.kinds import require_states
from bnwidgets.model.model import M, Model, holding
from bnwidgets.model.node import Node, unchecked_copy

_CERTAIN = frozen(np.ones(1))


class Order(NamedTuple):
    decisions: Scope
    declared: tuple[tuple[int, int], ...]
    """Neighbours that no path of arcs puts in order, and that stand as they were declared."""


@lru_cache(maxsize=16)
def decision_order(dag: Dag) -> Order:
    """Decisions follow the arcs. Where those leave a choice, the one declared first goes first."""
    waiting = [len(parents) for parents in dag.parents]
    ready = sorted((kind == "decision", at) for at, kind in enumerate(dag.kinds) if not waiting[at])
    decisions: list[int] = []
    declared, last = [], [-1] * len(dag)
    while ready:
        is_decision, node = heappop(ready)
        last[node] = max([last[parent] for parent in dag.parents[node]], default=-1)
        if is_decision:
            if last[node] < len(decisions) - 1:
                declared.append((decisions[-1], node))
            last[node] = len(decisions)
            decisions.append(node)
        for child in dag.children[node]:
            waiting[child] -= 1
            if not waiting[child]:
                heappush(ready, (dag.kinds[child] == "decision", child))
    return Order(tuple(decisions), tuple(declared))


def all_but_utilities(model: Model) -> tuple[str, ...]:
    """The names of all but the utilities."""
    gone = set(model.dag.utilities)
    return tuple(n for at, n in enumerate(model.nodes) if at not in gone) if gone else model.nodes


def variable_numbers(model: Model, names: Iterable[object]) -> list[int]:
    """The numbers of some nodes, none of which may be a utility."""
    nodes = list(map(model.dag.find, names))
    if model.dag.has_choices:
        for node in nodes:
            require_states(model.members[node])
    return nodes


def variables(model: Model, names: Iterable[object]) -> list[str]:
    """Their names, where some may have been given by their labels."""
    return [model.nodes[node] for node in variable_numbers(model, names)]


def utility_weights(model: Model) -> dict[int, float]:
    """How much each utility or sum counts in the total: 1, unless it is part of a sum."""
    dag, weights = model.dag, dict.fromkeys(model.dag.utilities, 0.0)
    for node in reversed([n for n in dag.order if n in weights] if "sum" in dag.kinds else weights):
        if not dag.children[node]:
            weights[node] = 1.0
        if dag.kinds[node] == "sum":
            for parent, weight in zip(dag.parents[node], model.tables[node].tolist(), strict=True):
                weights[parent] += weight * weights[node]
    return weights


def weighted_payoffs(model: Model) -> dict[int, Floats]:
    """Each utility's table as it counts in the total, with an axis for each parent."""
    tables = {}
    for node, weight in utility_weights(model).items():
        if model.dag.kinds[node] == "utility":
            tables[node] = table = model.tables[node][..., 0]
            if weight != 1:  # What is forbidden stays so, whatever its weight.
                tables[node] = np.multiply(table, weight, out=table.copy(), where=table > -np.inf)
    return tables


def by_chance(model: M, policies: Mapping[int, tuple[Scope, Floats]] | None = None) -> M:
    """An ordinary model with the same numbering, in which each decision follows a table.

    `policies` has parents and a table for each decision; without them, every option is as likely.
    A utility is left as a node of one state, with no arcs.
    """
    dag = model.dag
    if not dag.has_choices:
        return model
    given = dict.fromkeys(dag.utilities, ((), _CERTAIN))
    tables = {**given, **(policies or {d: ((), model.tables[d]) for d in dag.decisions})}
    plain = _with_parents(dag, tuple([(node, own[0]) for node, own in tables.items()]))
    members, numbers = list(model.members), list(model.numbers)
    for node, (parents, table) in tables.items():
        names = tuple([dag.names[parent] for parent in parents])
        parts = {"parents": names, "cpt": table, "definition": table}
        members[node] = unchecked_copy(members[node], Node, **parts, unfilled=None, experience=None)
        numbers[node] = table
    return model._with(dag=plain, members=tuple(members), **holding(numbers, model.gates))


@lru_cache(maxsize=32)
def _with_parents(dag: Dag, changes: tuple[tuple[int, Scope], ...]) -> Dag:
    """The same `Dag` object for the same structure, so the engine plans it once."""
    parents = list(dag.parents)
    for node, own in changes:
        parents[node] = own
    kinds = ("chance",) * len(dag)
    return replace(dag, parents=tuple(parents), kinds=kinds, parents_first=False)
