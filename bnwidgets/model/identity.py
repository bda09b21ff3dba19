"""What stays the same about a node and its states, whatever they are renamed to."""

import secrets
from collections.abc import Hashable, Sequence
from itertools import count
from operator import attrgetter
from typing import NamedTuple

# A random start keeps nodes that were pickled in another process apart from those made here.
_serials = count(secrets.randbits(63))


class Identity(NamedTuple):
    serial: int
    first_name: str
    states: tuple[Hashable, ...]
    """For each state, the label that it was made with, or a serial if it was added later."""
    source: Hashable = None
    """The file that the node was loaded from."""

    @classmethod
    def new(cls, name: str, states: tuple[str, ...]) -> "Identity":
        return cls(next(_serials), name, states)

    def with_states(self, old: Sequence[str], new: Sequence[str]) -> "Identity":
        """After states were added, removed or reordered."""
        kept = dict(zip(old, self.states, strict=True))
        return self._replace(states=tuple(kept.get(state) or next(_serials) for state in new))


class Named(NamedTuple):
    """A node or a state, as `successors` compares them."""

    name: str
    serial: Hashable
    first_name: Hashable


_MATCHES = (
    (attrgetter("serial", "name"),) * 2,  # First, as a renamed node may stand beside its old self.
    (attrgetter("serial"),) * 2,
    (attrgetter("name"),) * 2,
    (attrgetter("name"), attrgetter("first_name")),
)


def successors(old: Sequence[Named], new: Sequence[Named]) -> dict[str, str]:
    """The new name of each old node or state that is still there.

    Nodes or states are matched by serial number. Failing that, as when a network is built or
    loaded again, they are matched by present name and then by the name that they were made with.

    >>> successors([Named("A", 1, "A"), Named("B", 2, "B")], [Named("B", 1, "A")])
    {'A': 'B'}
    """
    found: dict[str, str] = {}
    for mine, theirs in _MATCHES:
        taken = set(found.values())
        free = {theirs(each): each.name for each in new if each.name not in taken}
        for each in old:
            if each.name not in found and mine(each) in free:
                found[each.name] = free.pop(mine(each))
    return found
