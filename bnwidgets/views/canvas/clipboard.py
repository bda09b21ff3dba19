"""Copying nodes, with their tables and arcs, and text boxes, within and between networks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from bnwidgets.drawing import layout
from bnwidgets.drawing.cards import COLUMN, card_height
from bnwidgets.drawing.texts import in_free_spot, text_blocks
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.fields import TextBox
from bnwidgets.model.names import listing, unused_name
from bnwidgets.model.node import Position
from bnwidgets.model.steps import with_parents_renamed
from bnwidgets.network import Network, editing
from bnwidgets.network.editing import Edit


@dataclass
class Clipboard:
    nodes: Network = field(default_factory=Network)

    def copy(
        self, network: Network, names: Collection[str], texts: Sequence[TextBox] = ()
    ) -> Edit[Network]:
        """Keep these nodes, averaged over any parents that stay behind."""
        chosen = dict.fromkeys(network[name].name for name in names)
        if not chosen and not texts:
            raise NetworkError("Select the nodes to copy first.")
        rest = editing.remove_nodes(network, [name for name in network if name not in chosen])
        self.nodes = rest.model.described(texts=texts)
        summary = f"Copied {_contents(chosen, texts)}."
        if cut := [name for name in chosen if rest.model[name].parents != network[name].parents]:
            summary += f" The copied rows of {listing(cut, 3)} average over the parents left out."
        return Edit(network, summary, rest.caveat)

    def paste(self, network: Network, near: Position | None = None) -> Edit[Network]:
        """Add the kept nodes under unused names, in their old formation, covering no card."""
        if not len(self.nodes) and not self.nodes.texts:
            raise NetworkError("There is nothing to paste. Select some nodes and copy them first.")
        taken, names = set(network), {}
        for name in self.nodes:
            names[name] = unused_name(name, taken)
            taken.add(names[name])
        places, texts = self._places(network, near)
        copies = [
            with_parents_renamed(node, lambda p: lagged(names[base(p)], lag(p))).replace(
                name=names[node.name],
                position=places[node.name],
            )
            for node in self.nodes.members
        ]
        pasted = network.replacing(copies)
        for box in texts:
            placed = in_free_spot(pasted, layout.placed(pasted), box)
            pasted = pasted.described(texts=[*pasted.texts, placed])
        return Edit(pasted, f"Pasted {_contents(names.values(), texts)}.")

    def _places(
        self, network: Network, near: Position | None
    ) -> tuple[dict[str, Position], list[TextBox]]:
        occupied = layout.occupied_by(network, layout.placed(network))
        old = layout.placed(self.nodes)
        centres = [block.centre for block in text_blocks(self.nodes, old)]
        left, top = map(min, zip(*old.values(), *centres, strict=True))
        to_x, to_y = near or (left, top)

        def fits(dx: float) -> bool:
            return all(
                occupied.is_free((x + dx, y + to_y - top), card_height(self.nodes[name]))
                for name, (x, y) in old.items()
            )

        dx = next(filter(fits, count(to_x - left, COLUMN / 2)))
        texts = [
            replace(box, position=(x + dx, y + to_y - top))
            for box, (x, y) in zip(self.nodes.texts, centres, strict=True)
        ]
        return {name: (x + dx, y + to_y - top) for name, (x, y) in old.items()}, texts


def text_boxes(number: int) -> str:
    return "a text box" if number == 1 else f"{number:,} text boxes"


def _contents(names: Collection[str], texts: Sequence[TextBox]) -> str:
    parts = ([listing(names, 3)] if names else []) + ([text_boxes(len(texts))] if texts else [])
    return ", with ".join(parts)


CLIPBOARD = Clipboard()
"""Shared by every canvas of the kernel."""
