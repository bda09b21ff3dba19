"""The nodes that a page is about, where there may be several."""

from collections.abc import Sequence

from bnwidgets.model.arguments import Names
from bnwidgets.model.diagram import all_but_utilities, variables
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_names
from bnwidgets.workspace.workspace import Workspace


class ChosenTargets:
    """Empty until the user adds to, or takes from, those that the page suggests."""

    def __init__(self, workspace: Workspace, names: Names | None = None) -> None:
        self._workspace = workspace
        self._names: list[str] = []
        self.made = False
        """Whether there has been a choice, if only of none."""
        if names is not None:
            self.choose(as_names(names))

    @property
    def names(self) -> list[str]:
        present = set(all_but_utilities(self._workspace.network))
        return [name for name in self._names if name in present]

    def follow(self, following: Following) -> None:
        """A deleted node's name stays, for undo to bring back."""
        self._names = list(dict.fromkeys(following.name_or_old(name) for name in self._names))

    def choose(self, names: Sequence[str]) -> None:
        self._names = list(dict.fromkeys(variables(self._workspace.network, names)))
        self.made = True

    def add(self, shown: Sequence[str], name: str) -> None:
        self.choose([*shown, name])

    def remove(self, shown: Sequence[str], name: str) -> None:
        self.choose([other for other in shown if other != name])
