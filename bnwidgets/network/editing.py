"""Structural edits with their averaging weights worked out, and a sentence on what each did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Generic

import numpy as np

from bnwidgets import inference
from bnwidgets.inference.placeholders import filled_joint
from bnwidgets.model import transformations
from bnwidgets.model.arguments import Name
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import by_chance
from bnwidgets.model.earlier import base, lag, lagged, read_parent
from bnwidgets.model.errors import NetworkError, TooLargeError, warn
from bnwidgets.model.gates.edits import without_causes
from bnwidgets.model.kinds import require_states, with_parents
from bnwidgets.model.model import M, Model, with_members
from bnwidgets.model.names import as_text, listing, state_position
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import covered
from bnwidgets.model.recutting import intervals_following_names, with_moved_intervals
from bnwidgets.model.steps import (
    all_parents,
    each_version,
    has_gate,
    parents_from,
    with_needed_starts,
)

_FEW_CHILDREN = 16
_NEW_ARC = {
    "decision": "{0} is now known when {1} is decided.",
    "utility": "The utilities of {1} were copied for each state of {0}.",
    "sum": "{0} counts in {1} with a weight of 1.",
}


@dataclass(frozen=True)
class Edit(Generic[M]):
    """An edited model, what became of its numbers, and any side effect that needs telling."""

    model: M
    summary: str
    caveat: str = ""

    @property
    def message(self) -> str:
        """All of it, for a status line."""
        return f"{self.summary} {self.caveat}".strip()

    def reported(self) -> M:
        """The model, after a warning of any side effect."""
        if self.caveat:
            warn(self.caveat)
        return self.model


class Averaging:
    """Weights for averaging a child's rows: the joint of its parents, or even if too large."""

    def __init__(self, model: Model) -> None:
        self._model, self._own = by_chance(model), model.dag
        self._even: dict[str, None] = {}
        self._asked = 0
        self._filled = cache(partial(filled_joint, self._model))

    def without(self, child: Node, gone: Callable[[str], bool]) -> Node:
        """The child less the parents that are `gone`, in each of its tables."""

        def edit(each: Node) -> Node:
            axes = [axis for axis, parent in enumerate(each.parents) if gone(parent)]
            return self.averaged(each, axes) if axes else each

        return with_needed_starts(each_version(child, edit)) if child.starts else edit(child)

    def averaged(self, child: Node, axes: Sequence[int]) -> Node:
        """The child without these parents. An average that rests on placeholders becomes one."""
        if not child.has_rows:
            return with_parents(child, [p for at, p in enumerate(child.parents) if at not in axes])
        if child.gate:
            beliefs = {child.parents[axis]: self.prior(child, axis) for axis in axes}
            return transformations.regated(child, without_causes(child.gate, beliefs))
        weights, filled = self.of(child, axes), None
        if weights is not None:
            parents = self._own.parents[self._own.index[child.name]]
            with suppress(TooLargeError):
                filled = self._filled(parents, frozenset(parents) - {parents[a] for a in axes})
        return transformations.without_parents(child, axes, weights, filled)

    def prior(self, child: Node, axis: int) -> Floats:
        cause = self._own.find(child.parents[axis])
        try:
            if not self._own.has_lagged_arcs:
                return inference.joint(self._model, [cause], {})
        except TooLargeError:
            self._even[child.name] = None
        return np.full(size := self._own.sizes[cause], 1 / size)

    def of(self, child: Node, axes: Sequence[int]) -> Floats | None:
        if self._own.has_lagged_arcs:  # The parents' joint differs from step to step.
            return None
        if child.gate or not child.has_rows or transformations.ignores(child, axes):
            return None
        at = self._model.dag.index[child.name]
        self._asked += 1
        if self._asked > _FEW_CHILDREN and child.kind == "chance" and self._families is not None:
            joint: Floats = self._families[at].sum(axis=-1)
            return joint
        try:
            return inference.joint(self._model, self._own.parents[at], {})
        except TooLargeError:
            self._even[child.name] = None
            return None

    @cached_property
    def _families(self) -> Sequence[Floats] | None:
        """Every family's joint from one run, so that a hub does not cost a run for each child."""
        try:
            return inference.expected_counts(self._model, {}, np.ones(1)).tables
        except TooLargeError:
            return None

    @property
    def caveat(self) -> str:
        if not self._even:
            return ""
        return (
            f"Inference is past its memory limit here, so the rows of {listing(self._even)} "
            "were averaged evenly, and probabilities may have changed."
        )


def parent_named(model: Model, parent: Name) -> str:
    """A parent under its node's name, in its own step or, as "Rain (t-1)", an earlier one."""
    text = as_text(parent)
    if text not in model and text not in model.dag.labelled:
        text = read_parent(text)
    return lagged(model[text].name, lag(text))


def add_arc(model: M, parent: Name, child: Name) -> Edit[M]:
    parent, child = parent_named(model, parent), model[child].name
    gate, edited = model[child].gate, transformations.add_arc(model, parent, child)
    if (kind := model[child].kind) != "chance":
        return Edit(edited, f"Added {parent} → {child}. " + _NEW_ARC[kind].format(parent, child))
    how = (
        f"It has no effect in the {gate.title} yet" if gate else f"The rows of {child} were copied"
    )
    return Edit(
        edited,
        f"Added {parent} → {child}. {how}, so no probability changed.",
    )


def remove_arc(model: M, parent: Name, child: Name) -> Edit[M]:
    parent, node, weights = parent_named(model, parent), model[child], Averaging(model)
    if parent not in all_parents(node):
        raise NetworkError(f"There is no arc {parent} → {node.name}.")
    edited = model.replacing([weights.without(node, lambda each: each == parent)])
    kept = f" The rows of {node.name} were averaged over {parent}, which keeps its marginal."
    if node.gate:
        kept = f" The leak of {node.name} took over the average effect of {parent}."
    elif node.kind != "chance":
        kept = (
            f" The utilities of {node.name} were averaged over {parent}." if node.has_rows else ""
        )
    elif model.dag.has_lagged_arcs:
        kept = f" The rows of {node.name} were averaged evenly over {parent}."
        if len(edited[node.name].starts) < len(node.starts):
            kept += " The initial table that stood in for them is gone."
    summary = f"Removed {parent} → {node.name}." + ("" if weights.caveat else kept)
    return Edit(edited, summary, weights.caveat)


def reverse_arc(model: M, parent: Name, child: Name) -> Edit[M]:
    parent, child = parent_named(model, parent), model[child].name
    edited = transformations.reverse_arc(model, parent, child)
    added = [
        f"{source} → {name}"
        for name in (parent, child)
        for source in edited[name].parents
        if source != child and source not in model[name].parents
    ]
    caveats = [f"To keep the joint, the reversal added {listing(added)}."] if added else []
    summary = f"Reversed {parent} → {child} by Bayes' rule, so no probability changed."
    if cleared := [name for name in (parent, child) if model[name].experience is not None]:
        summary += f" The experience of {listing(cleared)} was cleared."
    return Edit(edited, summary, " ".join([*caveats, lost_gates(model, edited)]).strip())


def lost_gates(old: Model, new: Model) -> str:
    """A sentence on the gates that an edit had to turn into tables, if it did."""
    names = [n.title for n in old.members if has_gate(n) and not has_gate(new[n.name])]
    if len(names) > 1:
        return f"{listing(names, 3)} are now plain tables, no longer noisy gates."
    return f"{names[0]} is now a plain table, no longer a noisy gate." if names else ""


def remove_nodes(model: M, names: Iterable[Name]) -> Edit[M]:
    gone = dict.fromkeys(model[name].name for name in names)
    weights = Averaging(model)
    kept, averaged, gated = [], list[str](), list[str]()
    for node in model.members:
        if node.name in gone:
            continue
        if not gone.keys().isdisjoint(map(base, all_parents(node))):
            node = weights.without(node, lambda parent: base(parent) in gone)
            (gated if node.gate else averaged).extend([node.name] if node.has_rows else [])
        kept.append(node)
    summary = f"Deleted {listing(gone, 3)}."
    if averaged:
        them = "it" if len(gone) == 1 else "them"
        summary += f" The rows of {listing(averaged, 3)} were averaged over {them}."
    if gated:
        summary += f" The leak of {listing(gated, 3)} took over the average effect."
    return Edit(with_members(model, kept), summary, weights.caveat)


def put_node(model: M, node: Node) -> Edit[M]:
    """Add a node, or replace its namesake; children follow any change of states."""
    if not isinstance(node, Node) or node.name not in model:
        return Edit(model.replacing([node]), f"Added {node.name}.")
    old = model[node.name]
    if node.states == old.states and node.bins is not None and node.bins != old.bins:
        placed = model.replacing([node.replace(bins=old.bins)])
        new = with_moved_intervals(placed[node.name], node.bins)
        names = listing(map(repr, new.states), 5)
        caveat = f"To agree with its intervals, the states of {new.name} are now {names}."
        caveat *= new.states != old.states
        return Edit(placed.replacing([new]), f"Replaced {new.name}.", caveat)
    children, caveat = _children_following(model, old, node.states)
    children = [child for child in children if child.name != node.name]
    return Edit(model.replacing([node, *children]), f"Replaced {node.name}.", caveat)


def set_states(model: M, name: Name, states: Iterable[Name]) -> Edit[M]:
    """Add, remove and reorder states by listing them, or rename them with a dict."""
    require_states(old := model[name])
    if isinstance(states, Mapping):
        names = {
            old.states[state_position(old.name, old.states, state)]: as_text(new)
            for state, new in states.items()
        }
        changes = listing(f"{state} to {new}" for state, new in names.items())
        edited = transformations.rename_states(model, old.name, names)
        new, caveat = intervals_following_names(old, edited[old.name])
        summary = f"Renamed {changes} in {old.name}. No probability changed."
        return Edit(edited.replacing([new]) if caveat else edited, summary, caveat)
    listed = Node(old.name, states).states
    if listed == old.states:
        return Edit(model, "")
    _require_shared_state(old, listed)
    children, caveat = _children_following(model, old, listed)
    own = next((child for child in children if child.name == old.name), old)  # It may be its own.
    new = each_version(own, lambda each: transformations.with_own_states(each, listed))
    if old.bins is not None and new.bins is None:
        caveat += f" The states of {old.name} no longer stand for intervals of a number."
    elif new.bins is not None and old.bins is not None and len(listed) < len(old.states):
        caveat += f" The intervals of {old.name} now cover only {covered(new.bins)}."
    if old.values is not None and new.values is None:
        caveat += f" The states of {old.name} no longer have values, as a new one has none."
    edited = model.replacing([new, *(child for child in children if child is not own)])
    return Edit(edited, _states_summary(old, listed, children), caveat.strip())


def _require_shared_state(old: Node, states: Sequence[str]) -> None:
    if set(old.states).isdisjoint(states):
        raise NetworkError(
            f"None of the states of {old.name!r} would remain, so its numbers would be lost. "
            f"To rename states, pass a dict: with_states({old.name!r}, "
            f"{ {old.states[0]: states[0]} })."
        )


def _children_following(model: Model, old: Node, states: Sequence[str]) -> tuple[list[Node], str]:
    if tuple(states) == old.states:
        return [], ""
    weights, children = Averaging(model), []
    grows = not set(states) <= set(old.states)

    def follow(child: Node) -> Node:
        axes = list(map(child.parents.index, parents_from(child, [old.name])))
        joint = weights.of(child, axes) if grows else None
        return transformations.with_parent_states(child, old, states, joint)

    for name in model.children(old.name):
        _require_shared_state(old, states)
        children.append(each_version(model[name], follow))
    return children, weights.caveat


def _states_summary(old: Node, states: Sequence[str], children: Sequence[Node]) -> str:
    added = [state for state in states if state not in old.states]
    removed = [state for state in old.states if state not in states]
    sentences, own = [], old.has_rows
    if removed:
        sentences.append(
            f"Removed {listing(removed)} from {old.name}{' and rescaled its rows' if own else ''}."
        )
    if added:
        sentences.append(
            f"Added {listing(added)} to {old.name}{' with probability 0' if own else ''}."
        )
    children = [child for child in children if child.has_rows]
    if added and (names := listing((child.name for child in children if child.gate), 3)):
        sentences.append(f"It has no effect on {names} yet.")
    if added and (names := listing((child.name for child in children if not child.gate), 3)):
        sentences.append(f"The new rows of {names} are averages, marked until you fill them in.")
    return " ".join(sentences) or f"Reordered the states of {old.name}. No probability changed."
