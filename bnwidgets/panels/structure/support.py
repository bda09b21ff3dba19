"""How firmly the data support the arcs on the canvas."""

from dataclasses import dataclass, replace
from typing import Self

from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.support import ArcSupport, compelled
from bnwidgets.model.choices import Choices
from bnwidgets.model.following import Following
from bnwidgets.network import Network
from bnwidgets.views.marks import Marks


@dataclass(frozen=True, eq=False)
class Support:
    """It outlasts edits, so that weak arcs can be deleted or reversed one by one."""

    arcs: tuple[ArcSupport, ...]
    resamples: int
    edition: int
    """Of the data."""

    def followed(self, following: Following) -> Self:
        def now(name: str) -> str:
            return following.name_or_old(name)

        arcs = (replace(arc, parent=now(arc.parent), child=now(arc.child)) for arc in self.arcs)
        return replace(self, arcs=tuple(arcs))

    def rows(self, network: Network, choices: Choices) -> list[ArcSupport]:
        """Those of the present arcs that were measured, the weakest first."""
        found = {(arc.parent, arc.child): arc for arc in self.arcs}
        found |= {(b, a): replace(arc, this_way=1 - arc.this_way) for (a, b), arc in found.items()}
        sure, at = (
            compelled(network.dag, Constraints.chosen(choices, network.nodes)),
            network.dag.index,
        )
        rows = (
            replace(found[a, b], parent=a, child=b, compelled=(at[a], at[b]) in sure)
            for a, b in network.edges
            if (a, b) in found
        )
        return sorted(rows, key=lambda arc: arc.returns)

    def marks(self, network: Network, choices: Choices) -> Marks:
        arcs = {(arc.parent, arc.child): arc for arc in self.rows(network, choices)}
        return Marks(
            arcs={ends: "reversible" for ends, arc in arcs.items() if not arc.compelled},
            strengths={ends: 0.5 * arc.returns for ends, arc in arcs.items()},
            labels={ends: f"{arc.returns:.0%}" for ends, arc in arcs.items()},
        )
