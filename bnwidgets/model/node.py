"""One variable of a network: its states, parents and table, and how it is drawn."""

from __future__ import annotations

import copy
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from bnwidgets.model.arguments import Name, Names, TableLike
from bnwidgets.model.arrays import Bools, Floats, frozen
from bnwidgets.model.errors import CycleError, NetworkError
from bnwidgets.model.identity import Identity
from bnwidgets.model.names import as_names, as_text, first_repeat, searchable, suggestion
from bnwidgets.model.table import has_labels

Position = tuple[float, float]


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Node:
    """A variable with its states, its parents and its conditional probability table (CPT).

    `cpt` is a dict keyed by parent state (a tuple for several parents), an array of shape
    `(*parents, states)`, rows with the last parent changing fastest, or a DataFrame as
    `Network.cpt` returns it. Left out, it is uniform. What was given stays in `definition`, and
    is compiled when the node joins a network. There, `cpt` is always a read-only array.

    >>> wet = Node("Wet", ["yes", "no"], ["Rain"], cpt={"yes": [0.9, 0.1], "no": [0.1, 0.9]})
    >>> wet.parents
    ('Rain',)
    """

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    cpt: Floats
    position: Position | None
    """The centre of the node's card, in pixels, with y growing downwards."""
    label: str
    """Shown in place of the name, where it is not empty."""
    note: str
    bins: tuple[float, ...] | None
    """For a binned number, the cut points: state i covers `bins[i - 1] < x <= bins[i]`."""
    unfilled: Bools | None
    """One flag per parent combination: rows that nobody has filled in and no data informed."""
    if TYPE_CHECKING:  # Not among the fields, which are the constructor's arguments.
        definition: Any
        _identity: Identity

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
        bins: Iterable[float] | None = None,
        unfilled: ArrayLike | None = None,
    ) -> None:
        name = as_text(name)
        if not name:
            raise NetworkError("A node needs a name.")
        states, definition = _checked_states(name, states), _own_copy(cpt)
        vars(self).update(
            name=name,
            states=states,
            parents=_checked_parents(name, parents),
            definition=definition,
            cpt=definition,
            position=None if position is None else _checked_position(name, position),
            label="" if label is None else as_text(label),
            note="" if note is None else as_text(note),
            bins=None if bins is None else _checked_bins(name, bins, len(states)),
            unfilled=None if unfilled is None else frozen(np.asarray(unfilled, dtype=bool)),
            _identity=Identity.new(name, states),
        )

    def replace(self, **changes: Any) -> Node:
        """A copy with some fields changed. A new `cpt` counts as filled in.

        Without one, the numbers follow their labels if states or parents are only reordered.

        >>> Node("Rain", ["yes", "no"]).replace(label="Rain today").label
        'Rain today'
        """
        for name in changes.keys() - _FIELDS:
            raise NetworkError(f"A node has no field {name!r}. {suggestion(name, _FIELDS)}")
        if "cpt" in changes:
            changes.setdefault("unfilled", None)
        new = replace(self, **changes)
        if "cpt" not in changes and self.cpt is not None and changes.keys() & {"states", "parents"}:
            new = _reordered(self, new)
        if new.cpt is self.cpt and new.unfilled is self.unfilled:
            vars(new)["definition"] = self.definition
        if new.name == self.name:  # Under another name it is another node.
            # States are renamed where the numbers stay in place, and otherwise go by their labels.
            relabelled = new.cpt is self.cpt and len(new.states) == len(self.states)
            identity = self._identity
            if not relabelled and new.states != self.states:
                identity = identity.with_states(self.states, new.states)
            vars(new)["_identity"] = identity
        return new

    @property
    def title(self) -> str:
        """What a drawing calls the node."""
        return self.label or self.name

    def _description(self) -> tuple[object, ...]:
        return self.name, self.states, self.parents, self.position, self.label, self.note, self.bins

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._description() == other._description() and (
            self.cpt is other.cpt or _same_table(self.cpt, other.cpt)
        )

    def __hash__(self) -> int:
        return hash(self._description())

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Unpickled arrays are writable; going through the constructor freezes them again.
        node = Node(**{name: state[name] for name in _FIELDS})
        written = state.get("definition", state["cpt"])
        definition = node.cpt if written is state["cpt"] else _own_copy(written)
        identity = state.get("_identity", node._identity)
        vars(self).update(vars(node), definition=definition, _identity=identity)

    def __repr__(self) -> str:
        parents = f", parents={list(self.parents)}" if self.parents else ""
        return f"Node({self.name!r}, {list(self.states)}{parents})"


_FIELDS = tuple(field.name for field in fields(Node))


def note_source(node: Node, file: Hashable) -> None:
    """Have a node that has just been read remember its file."""
    vars(node)["_identity"] = node._identity._replace(source=file)


def unchecked_copy(node: Node, **parts: object) -> Node:
    """A copy with other parts, for callers in `model/` that have checked them."""
    new = object.__new__(Node)
    vars(new).update(vars(node), **parts)
    return new


def _reordered(old: Node, new: Node) -> Node:
    """`new`, with the old table rearranged to suit any new order of the same labels."""
    axes, columns = _permutation(old.parents, new.parents), _permutation(old.states, new.states)
    if axes is None and columns is None:
        return new
    cpt, unfilled = old.cpt, new.unfilled
    if type(cpt) is not np.ndarray or cpt.shape[len(old.parents) :] != (len(old.states),):
        raise NetworkError(
            f"To reorder the states or parents of {old.name!r}, take the node from a network, "
            "or give its `cpt` too."
        )
    if axes is not None:
        unfilled = None if unfilled is None else unfilled.reshape(cpt.shape[:-1]).transpose(axes)
        cpt = cpt.transpose([*axes, -1])
    if columns is not None:
        return replace(new, cpt=cpt[..., columns], unfilled=unfilled, bins=None)
    return replace(new, cpt=cpt, unfilled=unfilled)


def _permutation(old: tuple[str, ...], new: tuple[str, ...]) -> list[int] | None:
    """Where each label stood, if these are the same labels in another order."""
    places = {label: at for at, label in enumerate(old)}
    return [places[label] for label in new] if new != old and places.keys() == set(new) else None


def _own_copy(cpt: object) -> object:
    """The table as given, safe from later changes to the caller's object."""
    if type(cpt) is np.ndarray and cpt.dtype == np.float64:
        return frozen(cpt)
    if isinstance(cpt, Iterator):
        cpt = list(cpt)
    if isinstance(cpt, list | tuple) and not has_labels(cpt):
        try:
            return frozen(np.array(cpt, dtype=np.float64))
        except (TypeError, ValueError, OverflowError):
            pass  # Labelled or faulty rows, which are read once the parents are known.
    return copy.deepcopy(dict(cpt) if isinstance(cpt, Mapping) else cpt)


def _same_table(a: Any, b: Any) -> bool:
    """Outside a network, a table is still as it was written, labels and all."""
    if hasattr(a, "equals") or hasattr(b, "equals"):
        return type(a) is type(b) and bool(a.equals(b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same_table(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_same_table, a, b))
    return np.array_equal(a, b)


def _checked_states(name: str, states: object) -> tuple[str, ...]:
    if isinstance(states, Mapping):
        raise NetworkError(
            f"The states of {name!r} must be a list, not a dict. Probabilities go in `cpt`."
        )
    if isinstance(states, str | set | frozenset) or not isinstance(states, Iterable):
        raise NetworkError(
            f"The states of {name!r} must be a list, such as ['yes', 'no'], not {states!r}."
        )
    texts = tuple(map(as_text, states))
    if not texts:
        raise NetworkError(f"{name!r} needs at least one state.")
    if "" in texts:
        raise NetworkError(f"A state of {name!r} has no name; give it one.")
    if len(set(texts)) < len(texts):
        raise NetworkError(f"{name!r} has the state {first_repeat(texts)!r} twice.")
    return searchable(texts)


def _checked_parents(name: str, parents: object) -> tuple[str, ...]:
    if isinstance(parents, set | frozenset) and len(parents) > 1:
        raise NetworkError(f"The parents of {name!r} order its table, so give a list, not a set.")
    texts = () if parents is None else as_names(parents)
    if name in texts:
        raise CycleError(f"{name} → {name} would be a cycle: a node cannot be its own parent.")
    if len(set(texts)) < len(texts):
        raise NetworkError(f"{name!r} has the parent {first_repeat(texts)!r} twice.")
    return texts


def _finite(values: Iterable[float]) -> tuple[float, ...] | None:
    try:
        numbers = tuple(map(float, values))
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def _checked_position(name: str, position: Iterable[float]) -> Position:
    point = _finite(position)
    if point is None or len(point) != 2:
        raise NetworkError(f"The position of {name!r} must be two numbers, not {position!r}.")
    return point[0], point[1]


def _checked_bins(name: str, bins: Iterable[float], n_states: int) -> tuple[float, ...]:
    cuts = _finite(bins)
    if cuts is None or len(cuts) != n_states - 1 or any(a >= b for a, b in pairwise(cuts)):
        raise NetworkError(
            f"The bins of {name!r} must be {n_states - 1} increasing numbers, "
            f"one between each two states, not {bins!r}."
        )
    return cuts
