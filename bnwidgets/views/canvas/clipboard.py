"""Copying nodes, with their tables and the arcs among them, within and between networks."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from bnwidgets.drawing import layout
from bnwidgets.drawing.cards import COLUMN, card_height
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import listing, unused_name
from bnwidgets.model.node import Position
from bnwidgets.network import Network, editing
from bnwidgets.network.editing import Edit


@dataclass
class Clipboard:
    nodes: Network = field(default_factory=Network)

    def copy(self, network: Network, names: Collection[str]) -> Edit[Network]:
        """Keep these nodes, averaged over any parents that stay behind."""
        chosen = dict.fromkeys(network[name].name for name in names)
        if not chosen:
            raise NetworkError("Select the nodes to copy first.")
        rest = editing.remove_nodes(network, [name for name in network if name not in chosen])
        self.nodes = rest.model
        summary = f"Copied {listing(chosen, 3)}."
        if cut := [name for name in chosen if rest.model[name].parents != network[name].parents]:
            summary += f" The copied rows of {listing(cut, 3)} average over the parents left out."
        return Edit(network, summary, rest.caveat)

    def paste(self, network: Network, near: Position | None = None) -> Edit[Network]:
        """Add the kept nodes under unused names, in their old formation, covering no card."""
        if not len(self.nodes):
            raise NetworkError("There is nothing to paste. Select some nodes and copy them first.")
        taken, names = set(network), {}
        for name in self.nodes:
            names[name] = unused_name(name, taken)
            taken.add(names[name])
        places = self._places(network, near)
        copies = [
            node.replace(
                name=names[node.name],
                parents=[names[parent] for parent in node.parents],
                position=places[node.name],
            )
            for node in self.nodes.members
        ]
        return Edit(network.replacing(copies), f"Pasted {listing(names.values(), 3)}.")

    def _places(self, network: Network, near: Position | None) -> dict[str, Position]:
        occupied = layout.occupied_by(network, layout.placed(network))
        old = layout.placed(self.nodes)
        left, top = min(x for x, _ in old.values()), min(y for _, y in old.values())
        to_x, to_y = near or (left, top)

        def fits(dx: float) -> bool:
            return all(
                occupied.is_free((x + dx, y + to_y - top), card_height(self.nodes[name]))
                for name, (x, y) in old.items()
            )

        dx = next(filter(fits, count(to_x - left, COLUMN / 2)))
        return {name: (x + dx, y + to_y - top) for name, (x, y) in old.items()}


CLIPBOARD = Clipboard()
"""Shared by every canvas of the kernel."""
