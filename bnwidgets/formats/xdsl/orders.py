"""A network over time as GeNIe has it, with a table for each order of its arcs."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from bnwidgets.formats.writing.losses import some
from bnwidgets.formats.xdsl.gates import has_absent
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.steps import all_parents, at_step, regular_step, start_of, with_starts


def anchors_of(model: Model) -> set[str]:
    """The static nodes that bear on step 0 alone."""
    dag, repeating = model.dag, [node for node in model.members if not node.static]
    later = {
        parent
        for node in repeating
        for step in range(1, regular_step(node) + 2)
        for parent in at_step(node, step).parents
    }
    first = dag.ancestors(dag.index[p] for node in repeating for p in at_step(node, 0).parents)
    others = dag.ancestors(at for at in dag.static if dag.names[at] in later or at not in first)
    return {dag.names[at] for at in dag.static if at not in others}


def by_order(model: Model, anchors: Collection[str]) -> tuple[Model, list[str]]:
    """The model with a start for each step that differs, and notes on what that took.

    Every table has all the parents that exist at its step: those of the same step, then by lag.
    """
    nodes, widened, tabled = [], [], []
    for node in (node for node in model.members if node.starts):
        parents = sorted(all_parents(node), key=lag)
        versions = [start_of(at_step(node, step)) for step in range(regular_step(node) + 1)]
        wanted = [
            [p for p in parents if lag(p) <= step and p not in anchors]
            for step in range(len(versions))
        ]
        first = list(versions[0].parents)
        same = [p for p in first if p not in anchors] == wanted[0]
        wanted[0] = first if same else wanted[0] + [p for p in first if p in anchors]
        pairs = list(zip(versions, wanted, strict=True))
        if wider := any(len(each.parents) < len(given) for each, given in pairs):
            widened.append(node.name)
        gates = [at_step(node, step).gate for step in range(len(versions))]
        if not wider and all(
            g and list(g.order) == sorted(g.order) and has_absent(g) for g in gates
        ):
            versions = [each.replace(parents=given) for each, given in pairs]
        else:
            tabled += [node.name] if any(gates) else []
            versions = [_over(at_step(node, t), given, model) for t, given in enumerate(wanted)]
        last = versions.pop()
        table = last.as_written
        marks = {"unfilled": last.unfilled, "experience": last.experience}
        whole = node.replace(parents=last.parents, cpt=table, starts=(), **marks)
        nodes.append(with_starts(whole, versions))
    notes = []
    if widened:
        notes.append(
            f"In GeNIe a table has every parent that exists at its step, so rows of "
            f"{some(widened)} were repeated. The answers are the same."
        )
    if tabled:
        notes.append(
            f"Wrote the gate of {some(tabled)} as a full table, since in GeNIe it must be a "
            "gate of GeNIe's own form at every step."
        )
    return model.replacing(nodes), notes


def _over(node: Node, parents: Sequence[str], model: Model) -> Node:
    """The node's table over these parents, among which are all of its own."""
    shape = (*(len(model[base(parent)].states) for parent in parents), len(node.states))
    check_table_size(node.name, shape)
    axes = [node.parents.index(parent) for parent in parents if parent in node.parents]
    added = [at for at, parent in enumerate(parents) if parent not in node.parents]

    def widened(cells: Any, own: tuple[int, ...] = ()) -> Any:
        if not np.ndim(cells):
            return cells
        turned = cells.transpose([*axes, *[-1] * len(own)])
        return np.broadcast_to(np.expand_dims(turned, added), shape[:-1] + own)

    marks = {"unfilled": widened(node.unfilled), "experience": widened(node.experience)}
    return Node(node.name, node.states, parents, widened(node.cpt, shape[-1:]), **marks)
