"""Where the cards stand that have no position of their own."""

from collections.abc import Mapping

from bnwidgets.drawing import layout
from bnwidgets.model.following import Following
from bnwidgets.model.node import Position
from bnwidgets.network import Network
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.work import Version


class Placement:
    """A card stays where it was first laid out, through edits, renames and undo."""

    def __init__(self) -> None:
        self._placed: dict[str, Position] = {}
        self._memo = Memo()

    def positions(self, network: Network) -> Mapping[str, Position]:
        def place() -> dict[str, Position]:
            self._placed = layout.placed(network, self._placed)
            return self._placed

        return self._memo("positions", [network], place)

    def turn(self, old: Version, new: Version, following: Following) -> None:
        """Leave the old version a note of where its cards stood, and take up the new one's."""
        loose = (node.name for node in old.document.model.members if node.position is None)
        old.placed.update((name, self._placed[name]) for name in loose if name in self._placed)
        if new.document.model.dag is not old.document.model.dag:
            renamed = ((following.name(name), point) for name, point in self._placed.items())
            self._placed = {name: point for name, point in renamed if name is not None}
        self._placed = self._placed | new.placed
