"""Edits that place an arc or a node in time."""

from collections.abc import Iterable

from bnwidgets.model import transformations
from bnwidgets.model.arguments import Name
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.model import M
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import NO_STEPS, refuse
from bnwidgets.model.steps import (
    at_step,
    regular_step,
    start_of,
    with_fewest_starts,
    with_needed_starts,
    with_parents_renamed,
    with_starts,
    without_starts,
)
from bnwidgets.network.editing import Averaging, Edit, parent_named


def set_lag(model: M, parent: Name, child: Name, steps: int) -> Edit[M]:
    """Have an arc come from so many steps before, which may be none. Its table is kept."""
    refuse(model.dag, with_decisions=NO_STEPS)
    old, node, weights = parent_named(model, parent), model[child], Averaging(model)
    if old not in node.parents:
        raise NetworkError(f"The later steps have no arc {old} → {node.name}.")
    if (new := lagged(base(old), steps)) in node.parents:
        raise NetworkError(f"The arc {new} → {node.name} is already there.")
    if new == node.name:
        raise NetworkError(f"{new!r} can depend on itself only in an earlier step.")

    def moved(table: Node) -> Node:
        return with_parents_renamed(table, lambda each: new if each == old else each)

    def start(step: int) -> Node:
        table = without_starts(at_step(node, step))
        if old not in table.parents:
            states = model[old].states
            return table if step < steps else transformations.with_parent(table, new, states)
        if step < steps or new in table.parents:
            return weights.averaged(table, [table.parents.index(old)])
        return moved(table)

    starts = [start_of(start(step)) for step in range(max(regular_step(node), steps))]
    edited = with_needed_starts(with_starts(moved(without_starts(node)), starts))
    summary = f"{old} → {node.name} is now {new} → {node.name}, with the same numbers."
    if steps > lag(old):
        summary += f" Before step {steps} they are averaged over {base(old)}."
    elif regular_step(edited) < regular_step(node):
        summary += " The table that stood in for them at first is gone."
    return Edit(model.replacing([with_fewest_starts(edited)]), summary, weights.caveat)


def set_static(model: M, names: Iterable[Name], static: bool) -> Edit[M]:
    nodes = [model[name] for name in names]
    how = "one node for all the steps" if static else "repeated in every step"
    edited = model.replacing(node.replace(static=static) for node in nodes)
    return Edit(edited, f"Made {listing([node.name for node in nodes], 3)} {how}.")
