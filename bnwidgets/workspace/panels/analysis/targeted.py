"""Panels about one target node. In the explorer they share it, so it survives a change of page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import canonical
from bnwidgets.model.following import Following
from bnwidgets.model.names import state_position
from bnwidgets.model.node import Node
from bnwidgets.workspace.view import Panel, intent
from bnwidgets.workspace.workspace import Workspace


@dataclass
class _Aim:
    node: str = ""
    state: str = ""
    followed: Following | None = None


_shared: WeakKeyDictionary[Workspace, _Aim] = WeakKeyDictionary()


class TargetedPanel(Panel):
    """Its template starts with the `aim` macro of `controls.html`."""

    def __init__(self, workspace: Workspace, target: object = None, state: object = None) -> None:
        super().__init__(workspace)
        self._aim = _shared.setdefault(workspace, _Aim()) if target is None else _Aim()
        if target is not None:
            node = workspace.network[target]
            at = 0 if state is None else state_position(node.name, node.states, state)
            self._aim.node, self._aim.state = node.name, node.states[at]

    @property
    def target(self) -> Node | None:
        """None until one is chosen, unless a pinned query suggests it."""
        network = self.workspace.network
        wishes = [self._aim.node, *(query.targets[0] for query in self.workspace.queries)]
        return next((network[name] for name in wishes if name in network), None)

    @property
    def target_state(self) -> str:
        states = self.target.states if self.target else ("",)
        return self._aim.state if self._aim.state in states else states[0]

    def answer(self, target: Node) -> Mapping[str, Any]:
        """The template's variables about the target."""
        raise NotImplementedError

    def context(self) -> Mapping[str, Any]:
        workspace, target = self.workspace, self.target
        context = {
            "network": workspace.network,
            "target": target,
            "state": self.target_state,
            "evidence": workspace.evidence,
            "forced": workspace.interventions,
            "error": None,
        }
        try:
            return context if target is None else {**context, **self.answer(target)}
        except NetworkError as error:  # Shown under the target, which may be the way out.
            return context | {"error": error}

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self._aim.node, self._aim.state

    def follow(self, following: Following) -> None:
        aim = self._aim
        if aim.followed is following:  # Another panel that shares it was first.
            return
        aim.followed = following
        followed = following.states({aim.node: aim.state})
        aim.node = following.name(aim.node) or aim.node
        aim.state = followed.get(aim.node, aim.state)

    @intent
    def aim(self, value: str) -> None:
        self._aim.node = self.workspace.network[value].name

    @intent
    def aim_at_state(self, value: str) -> None:
        if self.target is not None:
            network, name = self.workspace.network, self.target.name
            self._aim.state = str(canonical(network, {name: str(value)})[name])
