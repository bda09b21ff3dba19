"""What a search has found, against the arcs on the canvas."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Literal, NamedTuple, Self

from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.support import compelled
from bnwidgets.model.errors import CycleError
from bnwidgets.model.following import Following
from bnwidgets.model.node import Node
from bnwidgets.model.transformations import add_arc
from bnwidgets.network import Network
from bnwidgets.network.editing import Averaging

Ends = tuple[str, str]


class Suggestion(NamedTuple):
    kind: Literal["add", "reverse", "drop"]
    parent: str
    child: str
    """As the arc is drawn, if it is."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """It outlasts edits, so that its suggestions can be taken one by one."""

    arcs: tuple[Ends, ...]
    searched: frozenset[str]
    newcomers: tuple[Node, ...]
    """For the columns that had no node."""
    edition: int
    """Of the data."""

    def followed(self, following: Following) -> Self:
        now = following.name_or_old
        arcs = tuple((now(parent), now(child)) for parent, child in self.arcs)
        return replace(self, arcs=arcs, searched=frozenset(map(now, self.searched)))

    def suggestions(self, network: Network, locked: Collection[str]) -> list[Suggestion]:
        """The changes that the network still lacks. A locked table keeps its parents."""
        known = self.searched & {*network, *(node.name for node in self.newcomers)}
        found = dict.fromkeys(arc for arc in self.arcs if known.issuperset(arc))
        drawn = dict.fromkeys(arc for arc in network.edges if known.issuperset(arc))
        new = [(a, b) for a, b in found if (a, b) not in drawn and (b, a) not in drawn]
        gone = [(a, b) for a, b in drawn if (a, b) not in found and b not in locked]
        return [
            *(Suggestion("add", a, b) for a, b in new if b not in locked),
            *(Suggestion("reverse", a, b) for a, b in gone if (b, a) in found and a not in locked),
            *(Suggestion("drop", a, b) for a, b in gone if (b, a) not in found),
        ]


def through(network: Network, kept: Collection[str]) -> tuple[set[Ends], set[Ends]]:
    """The other nodes that `kept` ones join: cause and effect, and effects of one cause."""
    below: dict[str, set[str]] = {}
    for name in (network.nodes[at] for at in reversed(network.dag.order)):
        if name in kept:
            below[name] = set().union(*(below.get(c, {c}) for c in network.children(name)))
    chains = {
        (parent, end)
        for name, ends in below.items()
        for parent, end in product(network[name].parents, ends)
        if parent not in kept
    }
    return chains, {pair for ends in below.values() for pair in combinations(ends, 2)}


def nearest_arcs(found: Network, drawn: Collection[Ends], constraints: Constraints) -> list[Ends]:
    """The arcs of an equivalent graph, which points as the `drawn` arcs do where it is free to.

    Data cannot tell such graphs apart. It is built from its last node back (Dor and Tarsi).
    """
    dag, names = found.dag, found.nodes
    sure, arcs = compelled(dag, constraints), []
    near = {at: {*dag.parents[at], *dag.children[at]} for at in reversed(dag.order)}

    def can_be_last(at: int) -> bool:
        free = (other for other in near[at] if (other, at) not in sure)
        return all((at, o) not in sure and near[at] - {o} <= near[o] for o in free)

    def turned(at: int) -> int:
        return sum((names[at], names[other]) in drawn for other in near[at])

    while near:
        ready = filter(can_be_last, near)
        last = next(ready)
        if turned(last):
            last = min([last, *ready], key=turned)
        for other in near.pop(last):
            near[other].remove(last)
            arcs.append((other, last))
    return [(names[a], names[b]) for a, b in sorted(arcs)]


def with_taken(
    network: Network, suggestions: Sequence[Suggestion], newcomers: Iterable[Node]
) -> Network:
    """The network with these changes, less any that would close a cycle. Its numbers stay.

    A table is averaged over a parent that it loses, and copied for one that it gains.
    """
    gone = {(a, b) for kind, a, b in suggestions if kind != "add"}
    new = [(a, b) if kind == "add" else (b, a) for kind, a, b in suggestions if kind != "drop"]
    weights, named = Averaging(network), {name for arc in new for name in arc}

    def thinned(name: str) -> Node:
        return weights.without(network[name], lambda parent: (parent, name) in gone)

    added = [node for node in newcomers if node.name in named and node.name not in network]
    edited = network.replacing([*map(thinned, sorted({child for _, child in gone})), *added])
    for parent, child in new:
        try:
            edited = add_arc(edited, parent, child)
        except CycleError:
            others = [s for s in suggestions if {s.parent, s.child} != {parent, child}]
            return with_taken(network, others, added)
    return edited
