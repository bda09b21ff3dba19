"""What each structural edit does to the tables. Averaging weights are passed in from above."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from bnwidgets.model.arrays import Bools, Floats, frozen
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.errors import CycleError, NetworkError
from bnwidgets.model.experience import row_experience
from bnwidgets.model.gates import edits as gate_edits
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.gates.noisy import definition_of
from bnwidgets.model.kinds import with_parents
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import M, Model, with_members
from bnwidgets.model.node import Node, unchecked_copy
from bnwidgets.model.placeholders import filled_part, placeholder_rows, resting_rows
from bnwidgets.model.refusals import NO_STEPS, refuse
from bnwidgets.model.steps import (
    all_parents,
    all_versions,
    at_step,
    each_version,
    has_gate,
    parents_from,
    regular_step,
    start_of,
    with_fewest_starts,
    with_parents_renamed,
    with_starts,
    without_starts,
)
from bnwidgets.model.structure import compiled_dag
from bnwidgets.model.taught import reshaping, with_taught, without_rows


def regated(node: Node, gate: Gate) -> Node:
    """The node with an edited gate, and so with its states and causes."""
    _, states, parents, _ = gate.family
    cpt = definition_of(gate)
    return node.replace(states=states, parents=parents, cpt=cpt, experience=node.experience)


def tabulated(model: M, names: Iterable[str] | None = None) -> M:
    """The model with some gates, or all, turned into their full tables."""
    nodes = model.members if names is None else map(model.__getitem__, names)
    gated = [node for node in nodes if has_gate(node)]
    for each in all_versions(gated):  # Refuse before any is worked out.
        if each.gate:
            each.gate.require_table()

    def as_table(node: Node) -> Node:
        return node.replace(cpt=node.gate.table, experience=node.experience) if node.gate else node

    return model.replacing([each_version(node, as_table) for node in gated]) if gated else model


def add_arc(model: M, parent: str, child: str) -> M:
    """Copy the child's rows for each state of the new parent, so no probability changes."""
    node, states = model[child], model[parent].states
    if lag(parent):
        refuse(model.dag, with_decisions=NO_STEPS)
    if parent in node.parents:
        raise NetworkError(f"The arc {parent} → {child} is already there.")
    edited = with_parent(without_starts(node) if node.starts else node, parent, states)
    if steps := max(regular_step(node), lag(parent)):
        # A step that comes too early for the new parent keeps the table that it had.
        old = [start_of(at_step(node, step)) for step in range(steps)]
        new = old[: lag(parent)] + [
            with_parent(each, parent, states) for each in old[lag(parent) :]
        ]
        return model.replacing([with_fewest_starts(with_starts(edited, new))])
    if node.kind != "chance" or node.gate:
        return model.replacing([edited])._with(_sparser=sparsest(model))
    dag = compiled_dag(model.dag, [edited])
    return model._with_compiled(edited, dag=dag, _sparser=sparsest(model))


def sparsest(model: Model) -> Model:
    """The model before any arcs that were added since its numbers last changed.

    It has the same joint, and the engine may have a plan for it already.
    """
    return model if model._sparser is None else model._sparser


@reshaping
def with_parent(node: Node, parent: str, states: tuple[str, ...]) -> Node:
    if parent in node.parents:
        return node
    if not node.has_rows:
        return with_parents(node, [*node.parents, parent])
    if node.gate:
        return regated(node, gate_edits.with_cause(node.gate, parent, states))
    check_table_size(node.name, (*node.cpt.shape[:-1], len(states), len(node.states)))
    size, cases, unfilled = len(states), node.experience, node.unfilled
    table = frozen(node.cpt[..., None, :].repeat(size, axis=-2))
    # A row's cases are shared among its copies, so that the node rests on no more than before.
    if isinstance(cases, np.ndarray):
        cases = frozen((cases[..., None] / size).repeat(size, axis=-1))
    elif cases is not None:
        cases /= size
    return unchecked_copy(
        node,
        parents=(*node.parents, parent),
        definition=table,
        cpt=table,
        unfilled=None if unfilled is None else frozen(unfilled[..., None].repeat(size, axis=-1)),
        experience=cases,
    )


def parent_axis(node: Node, parent: str) -> int:
    """The axis of a node's table that belongs to `parent`."""
    if parent not in node.parents:
        raise NetworkError(f"There is no arc {parent} → {node.name}.")
    return node.parents.index(parent)


def ignores(node: Node, axes: Sequence[int]) -> bool:
    """Whether the rows are the same whatever the states of these parents."""
    return all(bool((node.cpt == node.cpt.take([0], axis)).all()) for axis in axes)


@reshaping
def without_parents(
    node: Node, axes: Sequence[int], weights: Floats | None, filled: Floats | None = None
) -> Node:
    """Average the rows over some parents. `weights` is the joint of all parents; None is even.

    `filled` is the part of the weights that rests on no placeholder, if that is not all.
    """
    over = tuple(axes)
    table = _average(node, over, weights).squeeze(over)
    if node.kind == "utility" or ignores(node, over) or (node.unfilled is None and filled is None):
        unfilled = placeholder_rows(node).all(axis=over)
    else:
        weights = np.ones(node.cpt.shape[:-1]) if weights is None else weights
        shares = _normalised(weights, over)[0]
        if filled is not None:
            shares *= np.divide(filled, weights, out=np.ones(weights.shape), where=weights > 0)
        unfilled = resting_rows(table, (shares[..., None] * filled_part(node)).sum(axis=over))
    parents = [parent for axis, parent in enumerate(node.parents) if axis not in axes]
    cases = row_experience(node)
    cases = None if cases is None else cases.sum(axis=over)
    return node.replace(parents=parents, cpt=table, unfilled=unfilled, experience=cases)


def _average(node: Node, axes: tuple[int, ...], weights: Floats | None) -> Floats:
    if ignores(node, axes):  # Exactly the same numbers, with no rounding.
        return node.cpt[tuple(slice(1 if a in axes else None) for a in range(node.cpt.ndim))]
    if weights is None:
        weights = np.ones(node.cpt.shape[:-1])
    # Where the remaining parents' states cannot occur, any average keeps the marginal.
    shares = _normalised(weights, axes)[0]
    average: Floats = (shares[..., None] * np.where(shares[..., None], node.cpt, 0)).sum(
        axis=axes, keepdims=True
    )
    return average


def _normalised(table: Floats, axes: int | tuple[int, ...]) -> tuple[Floats, Bools]:
    """The table scaled to sum to 1 over `axes`, and where it had no mass and is now uniform."""
    empty = np.asarray(~table.any(axis=axes, keepdims=True))
    table = np.where(empty, 1.0, table)
    return table / table.sum(axis=axes, keepdims=True), empty.squeeze(axes)


def reverse_arc(model: M, parent: str, child: str) -> M:
    """Bayes' rule: both nodes take on each other's parents, and the joint stays as it is."""
    parent_axis(model[child], parent)
    if others := [name for name in (parent, child) if model[name].kind != "chance"]:
        raise NetworkError(
            f"Bayes' rule reverses arcs between chance nodes, and {others[0]!r} is none. "
            "Delete the arc, and draw it the other way."
        )
    if model[parent].starts or model[child].starts:
        raise NetworkError(
            f"{parent} → {child} cannot be reversed, as one of them depends on an earlier step. "
            "Delete the arc, and draw it the other way."
        )
    model = tabulated(model, [parent, child])
    old = model[parent], model[child]
    # Each new table is made of both old ones, and so holds the rows of both.
    rows = list(dict.fromkeys(each for node in old for each in node._taught.rows))
    cause, effect = (without_rows(node, rows[-1]) if rows else None for node in old)
    before: Sequence[Node | None] = None, None
    if cause and effect:
        earlier = dict.fromkeys(cause._taught.rows + effect._taught.rows)
        before = [with_taught(node, earlier) for node in _reversed(model, cause, effect)]
    try:
        return model.replacing(map(with_taught, _reversed(model, *old), [rows, rows], before))
    except CycleError as error:
        raise CycleError(f"{parent} → {child} cannot be reversed: {error}") from None


def _reversed(model: Model, cause: Node, effect: Node) -> tuple[Node, Node]:
    parent, child = cause.name, effect.name
    kept = [name for name in effect.parents if name != parent]
    effect_parents = list(dict.fromkeys([*kept, *cause.parents]))
    cause_parents = [*dict.fromkeys([*cause.parents, *kept]), child]
    scope = [*cause_parents, parent]
    check_table_size(parent, [len(model[name].states) for name in scope])
    joint = _spread(cause, cause.cpt, scope) * _spread(effect, effect.cpt, scope)
    order = [scope.index(name) for name in [*effect_parents, child]]
    posterior, impossible = _normalised(joint, -1)
    table = joint.sum(axis=-1).transpose(order)
    cause_marks, effect_marks = impossible, None
    if cause.unfilled is not None or effect.unfilled is not None:
        filled = _spread(cause, filled_part(cause), scope)
        filled = filled * _spread(effect, filled_part(effect), scope)
        cause_marks = impossible | resting_rows(joint, filled)
        if ignores(effect, [parent_axis(effect, parent)]):  # Then it takes nothing from the cause.
            filled = _spread(cause, cause.cpt, scope) * _spread(effect, filled_part(effect), scope)
        effect_marks = resting_rows(table, filled.sum(axis=-1).transpose(order))
    return (
        effect.replace(parents=effect_parents, cpt=table, unfilled=effect_marks),
        cause.replace(parents=cause_parents, cpt=posterior, unfilled=cause_marks),
    )


def _spread(node: Node, table: Floats, scope: list[str]) -> Floats:
    """A node's table with one axis per name in `scope`, of length 1 where it does not vary."""
    axes = [scope.index(name) for name in (*node.parents, node.name)]
    absent = tuple(axis for axis in range(len(scope)) if axis not in axes)
    return np.expand_dims(table.transpose(np.argsort(axes)), absent)


@reshaping
def with_own_states(node: Node, states: Sequence[str]) -> Node:
    """Columns follow their labels, new states get 0, and rows that lose mass are rescaled."""
    if node.kind != "chance":
        return node.replace(states=states, cpt=None)
    if node.gate:
        return regated(node, gate_edits.with_own_states(node.gate, states))
    check_table_size(node.name, (*node.cpt.shape[:-1], len(states)))
    padded = np.concatenate([node.cpt, np.zeros_like(node.cpt[..., :1])], axis=-1)
    table, unfilled = padded[..., _sources(node.states, states)], placeholder_rows(node)
    if not set(node.states) <= set(states):
        table, emptied = _normalised(table, -1)
        unfilled = unfilled | emptied
    return node.replace(states=states, cpt=table, unfilled=unfilled, experience=node.experience)


def with_parent_states(
    child: Node, parent: Node, states: Sequence[str], weights: Floats | None
) -> Node:
    """Rows follow their labels; rows for new states are the average, marked as not filled in."""
    if not child.has_rows:
        return child
    for name in parents_from(child, [parent.name]):
        child = _with_axis_states(child, name, parent.states, states, weights)
    return child


@reshaping
def _with_axis_states(
    child: Node, parent: str, old: Sequence[str], states: Sequence[str], weights: Floats | None
) -> Node:
    if child.gate:
        return regated(child, gate_edits.with_cause_states(child.gate, parent, states))
    axis = parent_axis(child, parent)
    shape = child.cpt.shape
    check_table_size(child.name, (*shape[:axis], len(states), *shape[axis + 1 :]))
    table = np.concatenate([child.cpt, _average(child, (axis,), weights)], axis)
    unfilled = placeholder_rows(child)
    unfilled = np.concatenate([unfilled, np.ones_like(unfilled.take([0], axis))], axis)
    sources = _sources(old, states)
    if (cases := row_experience(child)) is not None:
        cases = np.concatenate([cases, 0 * cases.take([0], axis)], axis).take(sources, axis)
    table, unfilled = table.take(sources, axis), unfilled.take(sources, axis)
    return child.replace(cpt=table, unfilled=unfilled, experience=cases)


def _sources(old: Sequence[str], new: Sequence[str]) -> list[int]:
    """Where each new state stood before; one past the end for those that are added."""
    places = {state: at for at, state in enumerate(old)}
    return [places.get(state, len(old)) for state in new]


def rename_states(model: M, name: str, names: Mapping[str, str]) -> M:
    """Give some states new names; every number stays where it is."""
    node = model[name]
    states = [names.get(state, state) for state in node.states]
    renamed = node.replace(states=states, cpt=node.as_written, unfilled=node.unfilled)
    return model.replacing([renamed])


def rename_node(model: M, old: str, new: str) -> M:
    """Give a node a new name, in its own place and in its children's parents."""
    if new != model[old].name and new in model:
        raise NetworkError(f"There is already a node called {new!r}; choose another name.")

    def follow(node: Node) -> Node:
        if old in map(base, all_parents(node)):
            node = with_parents_renamed(
                node, lambda p: lagged(new, lag(p)) if base(p) == old else p
            )
        if node.name == old:
            return unchecked_copy(node.replace(name=new), _identity=node._identity)
        return node

    return with_members(model, map(follow, model.members))
