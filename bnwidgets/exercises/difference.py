"""How two graphs differ, in their arcs and in the independences that they state."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bnwidgets.exercises.namesakes import same_nodes
from bnwidgets.independence.equivalence import v_structures
from bnwidgets.independence.separation import Question, minimal_separator, separated
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.network import Network

Arc = tuple[str, str]
Collider = tuple[frozenset[str], str]
"""Two parents that no arc joins, and their child."""


@dataclass(frozen=True)
class Dispute:
    """An independence that one graph states and the other does not."""

    x: str
    y: str
    given: tuple[str, ...]
    is_mine: bool


class Comparison:
    """How one graph differs from a reference. A node that both have goes by its name in `mine`."""

    def __init__(self, mine: Model, reference: Model) -> None:
        if mine.dag.is_temporal or reference.dag.is_temporal:
            raise NetworkError(
                "Networks over time cannot be compared. Compare net.unrolled(steps) of each."
            )
        self.mine, self.reference = mine, reference
        self.names = {theirs: own for own, theirs in same_nodes(mine, reference).items()}
        """What each node that both have is called in `mine`, by its name in the reference."""
        shared = set(self.names.values())
        self.missing_nodes = tuple(name for name in reference if name not in self.names)
        """The reference's nodes that `mine` lacks."""
        self.extra_nodes = tuple(name for name in mine if name not in shared)
        """The nodes of `mine` that the reference lacks."""
        self._wanted = [(self._name(a), self._name(b)) for a, b in reference.edges]
        drawn, wanted = set(mine.edges), set(self._wanted)
        self.missing = tuple(arc for arc in self._wanted if drawn.isdisjoint([arc, arc[::-1]]))
        """The reference's arcs between nodes that `mine` does not join."""
        self.extra = tuple(arc for arc in mine.edges if wanted.isdisjoint([arc, arc[::-1]]))
        """The arcs of `mine` between nodes that the reference does not join."""
        self.reversed = tuple(arc for arc in mine.edges if arc[::-1] in wanted)
        """The arcs of `mine` that point the other way in the reference."""

    def _name(self, theirs: str) -> str:
        return self.names.get(theirs, theirs)

    @property
    def has_choices(self) -> bool:
        """Whether either is a decision network."""
        return self.mine.dag.has_choices or self.reference.dag.has_choices

    @cached_property
    def colliders(self) -> tuple[set[Collider], set[Collider]]:
        """The v-structures of `mine`, and those of the reference."""
        own, theirs = (
            {(frozenset([names[a], names[b]]), names[c]) for a, c, b in v_structures(dag.parents)}
            for dag, names in [
                (self.mine.dag, self.mine.nodes),
                (self.reference.dag, tuple(map(self._name, self.reference))),
            ]
        )
        return own, theirs

    @property
    def equivalent(self) -> bool:
        """Whether the two have the same nodes, and state the same independences among them."""
        if self.has_choices:
            raise NetworkError(
                "An arc into a decision says what is known, and states no independence. "
                "Go by missing, extra and reversed."
            )
        differs = self.missing_nodes or self.extra_nodes or self.missing or self.extra
        return not differs and self.colliders[0] == self.colliders[1]

    def disputes(self) -> Iterator[Dispute]:
        """For graphs on the same nodes: at least one unless they are equivalent, and one a pair."""
        own, theirs = self.colliders
        pairs = {frozenset(arc) for arc in self.missing + self.extra} | {p for p, _ in own ^ theirs}
        names, mine, reference = self.mine.nodes, self.mine.dag, self.reference.dag
        across = {mine.index[name]: reference.index[other] for other, name in self.names.items()}
        back = {there: here for here, there in across.items()}
        for x, y in sorted(sorted(mine.index[name] for name in pair) for pair in pairs):
            ends = (across[x],), (across[y],)
            if (given := minimal_separator(Question(mine, (x,), (y,)))) is not None:
                is_mine = not separated(Question(reference, *ends, tuple(across[z] for z in given)))
            if given is None or not is_mine:
                if (found := minimal_separator(Question(reference, *ends))) is None:
                    continue
                given, is_mine = [back[z] for z in found], False
                if separated(Question(mine, (x,), (y,), tuple(given))):
                    continue
            yield Dispute(names[x], names[y], tuple(names[z] for z in sorted(given)), is_mine)

    def _lines(self) -> dict[str, str]:
        arcs = {"missing": self.missing, "extra": self.extra, "reversed": self.reversed}
        found = {what: listing(map(" → ".join, each)) for what, each in arcs.items()}
        found |= {"missing nodes": listing(self.missing_nodes)}
        found |= {"extra nodes": listing(self.extra_nodes)}
        return {what: text for what, text in found.items() if text}

    def _verdict(self) -> str:
        if not self._lines():
            return "the same arcs"
        if self.has_choices:
            return "different arcs"
        return "the same independences" if self.equivalent else "different independences"

    def __repr__(self) -> str:
        lines = [f"{what}: {text}" for what, text in self._lines().items()]
        return f"<{'; '.join([self._verdict(), *lines])}>"

    def _repr_svg_(self) -> str:
        from bnwidgets.drawing.overlay import overlay_svg

        drawn = {node.name: node.title for node in self.mine.members}
        absent = {name: self.reference[name].title for name in self.missing_nodes}
        places = {self._name(n.name): n.position for n in self.reference.members if n.position}
        return overlay_svg(
            drawn | absent,
            dict.fromkeys(self.missing_nodes, "missing") | dict.fromkeys(self.extra_nodes, "extra"),
            dict.fromkeys(self.mine.edges, "")
            | dict.fromkeys(self.extra, "extra")
            | dict.fromkeys(self.reversed, "reversed")
            | dict.fromkeys(self.missing, "missing"),
            places,
            f"The two have {self._verdict()}.",
        )


def compare(mine: Network, reference: Network) -> Comparison:
    """The `missing`, `extra` and `reversed` arcs of `mine`, and whether the two are `equivalent`.

    Names may differ in case and spacing. The result displays both graphs in one picture.

    >>> bn.compare(bn.graph("a <- b -> c"), bn.graph("A -> B -> C"))
    <the same independences; reversed: b → a>
    """
    for each in (mine, reference):
        if not isinstance(each, Model):
            raise NetworkError(
                f"Compare two networks, not a {type(each).__name__}. bn.graph makes one from "
                "arrows, bn.load reads a file, and a widget has its own as .network."
            )
    return Comparison(mine, reference)
