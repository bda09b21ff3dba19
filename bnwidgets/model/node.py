"""One variable of a network: its states, parents and table, and how it is drawn."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bnwidgets.model.arguments import Name, Names, TableLike
from bnwidgets.model.arrays import Bools, Floats, frozen
from bnwidgets.model.details import (
    DEFAULTS,
    Properties,
    Role,
    checked_detail,
    checked_details,
    following_states,
)
from bnwidgets.model.details import Position as Position
from bnwidgets.model.earlier import lag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.gates import edits
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.gates.noisy import NoisyMax, definition_of
from bnwidgets.model.identity import Identity
from bnwidgets.model.intervals import Bins
from bnwidgets.model.names import as_text, suggestion
from bnwidgets.model.taught import Taught, after_replacing
from bnwidgets.model.written import checked_parents, checked_states, own_copy, same_table


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Node:
    """A variable with its states, its parents and its conditional probability table (CPT).

    `cpt` is a dict keyed by parent state (a tuple for several parents), an array of shape
    `(*parents, states)`, rows with the last parent changing fastest, or a DataFrame as
    `Network.cpt` returns it. It may also be a `NoisyOr` or `NoisyMax`, whose causes are the parents
    unless those are listed, or a function of the parents' states that returns a row or the state
    that is certain. Left out, it is uniform. What was given stays in `definition`, and is compiled
    when the node joins a network. There, `cpt` is always a read-only array.

    With a parent from `bn.earlier`, `initial` is the table of the steps that lack such parents.

    The other keywords set the attributes of the same names.

    >>> wet = bn.Node("Wet", ["yes", "no"], ["Rain"], cpt={"yes": [0.9, 0.1], "no": [0.1, 0.9]})
    >>> wet.parents
    ('Rain',)
    """

    kind: ClassVar[str] = "chance"
    """One of "chance", "decision", "utility" and "sum"."""
    has_rows: ClassVar[bool] = True
    """Whether `cpt` has a row for each combination of the parents' states."""
    name: str
    """Any text but the empty one."""
    states: tuple[str, ...]
    """The names of its states, in order."""
    parents: tuple[str, ...]
    """The names of its parents, in the order of the table's axes."""
    cpt: Floats
    """In a network, the table as a read-only array of shape `(*parents, states)`."""
    position: Position | None
    """The centre of the node's card, in pixels, with y growing downwards."""
    label: str
    """Shown in place of the name, where it is not empty."""
    note: str
    """What the author says of it. Cards show it as a tooltip."""
    bins: Bins | None
    """For a binned number, the cut points; `bins.intervals` has the interval of each state."""
    values: tuple[float, ...] | None
    """The number that each state stands for."""
    state_labels: tuple[str, ...] | None
    """Shown in place of the states' names, where they are not empty."""
    experience: float | Floats | None
    """How many cases each row rests on: one number for all, or one per parent combination."""
    role: Role | None
    """Whether diagnosis is about this node ("target") or may observe it ("test")."""
    faults: tuple[str, ...] | None
    """The states of a target that are faults. None means all but the likeliest a priori."""
    cost: float | None
    """What observing the node costs, for diagnosis."""
    ranked: bool
    """False keeps a target or test out of the rankings of a diagnosis."""
    colour: str
    """The colour of its card, such as "#e5484d"."""
    group: str
    """A group within another is written "Outer/Inner"."""
    tags: tuple[str, ...]
    """Further sets that the node is in, which may overlap."""
    properties: Properties
    """The author's own fields, as texts by name."""
    unfilled: Bools | None
    """One flag per parent combination: rows that nobody has filled in and no data informed."""
    static: bool
    """In a network over time, whether it is one node for all steps, and so does not repeat."""
    starts: tuple[Node, ...]
    """Its parents and table at step 0, step 1 and so on, for as long as it lacks a parent."""
    if TYPE_CHECKING:  # Not among the fields, which are the constructor's arguments.
        definition: Any
        """The numbers as they were given, not rescaled; None if none were; or the gate."""
        _identity: Identity
    _taught = Taught()

    def __init__(
        self,
        name: Name,
        states: Iterable[Name],
        parents: Names = (),
        cpt: TableLike | None = None,
        *,
        position: Iterable[float] | None = None,
        label: str = "",
        note: str = "",
        bins: Iterable[Any] | None = None,
        values: Iterable[float] | Mapping[str, float] | None = None,
        state_labels: Iterable[str] | Mapping[str, str] | None = None,
        experience: ArrayLike | None = None,
        role: Role | None = None,
        faults: Names | None = None,
        cost: float | None = None,
        ranked: bool = True,
        colour: str = "",
        group: str = "",
        tags: Names = (),
        properties: Mapping[str, str] | None = None,
        unfilled: ArrayLike | None = None,
        initial: TableLike | None = None,
        static: bool = False,
        starts: Iterable[Node] = (),
    ) -> None:
        name = as_text(name)
        if not name:
            raise NetworkError("A node needs a name.")
        states, definition = checked_states(name, states), own_copy(cpt)
        if isinstance(definition, NoisyMax) and isinstance(parents, tuple) and not parents:
            parents = list(definition._causes)
        parents = checked_parents(name, parents)
        if initial is not None:
            starts = [Node(name, states, [p for p in parents if not lag(p)], initial)]
        details = checked_details(
            name,
            states,
            position=position,
            label=label,
            note=note,
            bins=bins,
            values=values,
            state_labels=state_labels,
            experience=experience,
            role=role,
            faults=faults,
            cost=cost,
            ranked=ranked,
            colour=colour,
            group=group,
            tags=tags,
            properties=properties or None,
        )
        details.update(
            name=name,
            states=states,
            parents=parents,
            static=bool(static),
            starts=tuple(starts),
            definition=definition,
            cpt=definition,
            unfilled=None if unfilled is None else frozen(np.asarray(unfilled, dtype=bool)),
            _identity=Identity.new(name, states),
        )
        object.__setattr__(self, "__dict__", details)

    def replace(self, **changes: Any) -> Node:
        """A copy with some fields changed. A new `cpt` is filled in, and has no experience.

        Without one, the numbers follow their labels if states or parents are only reordered.

        >>> bn.Node("Rain", ["yes", "no"]).replace(label="Rain today").label
        'Rain today'
        """
        if unknown := changes.keys() - {*_FIELDS, "initial"}:
            name = min(unknown)
            raise NetworkError(f"A node has no field {name!r}. {suggestion(name, _FIELDS)}")
        if changes.keys() <= _DRAWN:  # Nothing else depends on these, so the rest stays checked.
            drawn = {k: checked_detail(self.name, self.states, k, v) for k, v in changes.items()}
            return unchecked_copy(self, **drawn)
        if _holds_gate(self):  # It goes on as it is written, not as its full table.
            return unchecked_copy(self, cpt=self.definition).replace(**changes)
        anew = changes.get("cpt", self.cpt) is not self.cpt and "experience" not in changes
        if "cpt" in changes:
            changes.setdefault("unfilled", None)
        if anew:
            changes["experience"] = None
        if "states" in changes:
            states = changes["states"] = checked_states(self.name, changes["states"])
            changes = following_states(self, states, _state_sources(self, changes)) | changes
        if self.starts and "starts" not in changes:
            changes["starts"] = _following_starts(self, changes)
        new = _rebuilt(self, **changes)
        if "cpt" not in changes and self.cpt is not None and changes.keys() & {"states", "parents"}:
            new = _reordered(self, new)
        same = new.as_written is self.cpt
        if same and new.unfilled is self.unfilled:
            vars(new)["definition"] = self.definition
        if new.name == self.name:  # Under another name it is another node.
            # States are renamed where the numbers stay in place, and otherwise go by their labels.
            relabelled = same and len(new.states) == len(self.states)
            identity = self._identity
            if not relabelled and new.states != self.states:
                identity = identity.with_states(self.states, new.states)
            vars(new)["_identity"] = identity
        if self._taught.rows and not anew:
            new = after_replacing(self, new, changes)
        return _relabelled(self.gate, new) if same and self.gate else new

    @property
    def initial(self) -> Floats | None:
        """In a network over time, the table of the first step, if that is not `cpt`."""
        return self.starts[0].cpt if self.starts else None

    @property
    def gate(self) -> Gate | None:
        """The numbers of a noisy gate, once it has been in a network."""
        gate = self.definition._gate if isinstance(self.definition, NoisyMax) else None
        return gate if gate and gate.family[:3] == (self.name, self.states, self.parents) else None

    @property
    def numbers(self) -> Floats | Gate:
        """What a network keeps of the node's table: a gate, or else `cpt`."""
        return self.definition._gate if _holds_gate(self) else self.cpt

    @property
    def as_written(self) -> Any:
        """What to give another node as `cpt`, so that it has these numbers and a gate stays one."""
        return self.definition if _holds_gate(self) else self.cpt

    @property
    def parameters(self) -> Floats:
        """The numbers that can be edited: a gate's rows, or else `cpt`."""
        return self.gate.rows if self.gate else self.cpt

    def row(self, positions: tuple[int, ...]) -> Floats:
        """One row of `cpt`, by the positions of the parents' states. A gate works out only that."""
        return self.gate.given(positions) if self.gate else self.cpt[positions]

    @property
    def n_parameters(self) -> int:
        """In each row of a network's node, or of its gate, one fewer than there are states."""
        if self.starts:
            return sum(
                each.n_parameters for each in (unchecked_copy(self, starts=()), *self.starts)
            )
        if self.gate:
            return self.gate.n_parameters
        if self.kind != "chance":
            return 0
        return self.cpt.size - self.cpt.size // len(self.states)

    @property
    def title(self) -> str:
        """What a drawing calls the node: its label, or else its name."""
        return self.label or self.name

    @property
    def state_titles(self) -> tuple[str, ...]:
        """What a drawing calls each state."""
        labels = self.state_labels or self.states
        return tuple([label or state for label, state in zip(labels, self.states, strict=True)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        mine, theirs = self.as_written, other.as_written
        return _description(self) == _description(other) and (
            mine is theirs or same_table(mine, theirs)
        )

    def __hash__(self) -> int:
        return hash(_description(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = {"cpt": state["definition"], **state}
        # Unpickled arrays are writable; going through the constructor freezes them again.
        node = Node(**{name: state[name] for name in _FIELDS})
        written = state["definition"]
        definition = node.cpt if written is state["cpt"] else own_copy(written)
        vars(self).update(vars(node), definition=definition, _identity=state["_identity"])
        vars(self).update(_taught=state.get("_taught", Taught()))

    def __repr__(self) -> str:
        parents = f", parents={list(self.parents)}" if self.parents else ""
        static = ", static=True" if self.static else ""
        return f"Node({self.name!r}, {list(self.states)}{parents}{static})"


def _holds_gate(node: Node) -> bool:
    """Whether it is a network's gate, whose `cpt` is worked out only when asked for."""
    return "cpt" not in vars(node)


class _FullTable:
    """The `cpt` of a gate in a network. Every other node has its own, which hides this."""

    def __get__(self, node: Node | None, owner: type) -> object:
        return None if node is None else node.definition._gate.table


Node.cpt = _FullTable()  # type: ignore[assignment]
_FIELDS = tuple(field.name for field in fields(Node))
_DRAWN = {"position", "label", "note", "colour", "group"}
# Like `unfilled`, experience says where the numbers came from, and is no part of the value.
_description = attrgetter(
    "kind", "name", "states", "parents", "static", "starts", *DEFAULTS.keys() - {"experience"}
)


def note_source(node: Node, file: Hashable) -> None:
    """Have a node that has just been read remember its file."""
    serial, first_name, states, _ = node._identity
    vars(node)["_identity"] = Identity(serial, first_name, states, file)


def _rebuilt(node: Node, **changes: Any) -> Node:
    """A node of the same kind, checked anew."""
    new, own = object.__new__(type(node)), {name: getattr(node, name) for name in _FIELDS}
    Node.__init__(new, **own | changes)
    return new


def unchecked_copy(node: Node, kind: type[Node] | None = None, /, **parts: object) -> Node:
    """A copy with other parts, for callers in `model/` that have checked them."""
    new = object.__new__(kind or type(node))
    object.__setattr__(new, "__dict__", vars(node) | parts)
    return new


def with_gate(node: Node, gate: Gate) -> Node:
    """The node as a network holds it, where this gate is its table."""
    definition = node.definition if node.gate is gate else definition_of(gate)
    new = unchecked_copy(node, definition=definition, unfilled=None)
    vars(new).pop("cpt", None)
    return new


def _relabelled(gate: Gate, node: Node) -> Node:
    """The gate under the node's new names, if they are as many as the old."""
    if (len(node.states), len(node.parents)) != (len(gate.order), len(gate.family.parents)):
        return node
    labels = gate.family._replace(name=node.name, states=node.states, parents=node.parents)
    return with_gate(node, edits.relabelled(gate, labels))


def _state_sources(node: Node, changes: Mapping[str, Any]) -> list[int | None]:
    """Where each new state stood: in its own place if the numbers stay, or else under its name."""
    states = changes["states"]
    stay = changes["cpt"] is node.cpt if "cpt" in changes else set(states) != set(node.states)
    if stay and len(states) == len(node.states):
        return list(range(len(states)))
    return [node.states.index(state) if state in node.states else None for state in states]


def _following_starts(node: Node, changes: Mapping[str, Any]) -> tuple[Node, ...]:
    """The starts under a node's new names. They go if they no longer fit it."""
    if "initial" in changes:
        return ()
    if "parents" in changes:
        parents = checked_parents("", changes["parents"])
        gone = set(node.parents) - set(parents)
        if gone and (not any(map(lag, parents)) or any(gone & {*s.parents} for s in node.starts)):
            return ()
    labels = {field: changes[field] for field in ("name", "states") if field in changes}
    if "states" in changes and _state_sources(node, changes) == list(range(len(node.states))):
        return tuple(
            s.replace(**labels, cpt=s.as_written, unfilled=s.unfilled) for s in node.starts
        )
    if set(changes.get("states", node.states)) != set(node.states):
        return ()
    return tuple(start.replace(**labels) for start in node.starts) if labels else node.starts


def _reordered(old: Node, new: Node) -> Node:
    """`new`, with the old table rearranged to suit any new order of the same labels."""
    axes, columns = _permutation(old.parents, new.parents), _permutation(old.states, new.states)
    if axes is None and columns is None:
        return new
    if gate := old.gate:
        if axes is not None:
            gate = edits.with_causes_in_order(gate, new.parents)
        if columns is not None:
            gate = edits.with_own_states(gate, new.states)
        return _relabelled(gate, new)
    if not old.has_rows:
        return _rebuilt(new, cpt=old.cpt[axes] if old.kind == "sum" else None)
    cpt = old.cpt
    by_row: dict[str, Any] = {"unfilled": new.unfilled, "experience": new.experience}
    if type(cpt) is not np.ndarray or cpt.shape[len(old.parents) :] != (len(old.states),):
        raise NetworkError(
            f"To reorder the states or parents of {old.name!r}, take the node from a network, "
            "or give its `cpt` too."
        )
    if axes is not None:
        for field, each in by_row.items():
            if isinstance(each, np.ndarray):
                by_row[field] = each.reshape(cpt.shape[:-1]).transpose(axes)
        cpt = cpt.transpose([*axes, -1])
    return _rebuilt(new, cpt=cpt if columns is None else cpt[..., columns], **by_row)


def _permutation(old: tuple[str, ...], new: tuple[str, ...]) -> list[int] | None:
    """Where each label stood, if these are the same labels in another order."""
    places = {label: at for at, label in enumerate(old)}
    return [places[label] for label in new] if new != old and places.keys() == set(new) else None
