"""Panels about one target node: the one that they were made for, or else the node of interest."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from bnwidgets.model.diagram import all_but_utilities
from bnwidgets.model.document import Query
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import named_position, pinned_state
from bnwidgets.model.following import Following
from bnwidgets.model.kinds import require_states
from bnwidgets.model.names import as_text
from bnwidgets.model.node import Node
from bnwidgets.views.offline import Offline, query_tabs
from bnwidgets.views.typed import picked_state
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.workspace import Workspace


def node_of_interest(
    workspace: Workspace, avoid: Container[str] = (), order: Iterable[str] | None = None
) -> str | None:
    """The node last selected, or one that a query is about, or an unknown one, targets first.

    One whose state is known has nothing to show, and so comes last.
    """
    network, known = workspace.network, workspace.evidence | workspace.interventions
    states = dict.fromkeys(all_but_utilities(network))
    asked = [workspace.interest, *(query.targets[0] for query in workspace.queries)]
    wanted = [name for name in asked if name in states and name not in avoid]
    uncertain = (name for name in wanted if pinned_state(known.get(name, ())) is None)
    unknown = (name for name in order or states if name in states and name not in known)
    others = sorted(unknown, key=lambda name: network[name].role != "target")
    return next(chain(uncertain, others, wanted, states), None)


@dataclass(eq=False)
class _Target:
    node: str = ""
    state: str = ""
    insisted: str = ""
    """The node last picked as the target while its state was known."""

    def follow(self, following: Following) -> None:
        followed = following.states({self.node: self.state})
        self.node = following.name_or_old(self.node)
        self.state = followed.get(self.node, self.state)


class TargetedPanel(Panel):
    """A panel about one node. Its template starts with the `aim` macro of `controls.html`."""

    def __init__(self, workspace: Workspace, target: object = None, state: object = None) -> None:
        super().__init__(workspace)
        self._fixed = target is not None
        # Panels that follow the selection share one, so the state survives a change of page.
        self._choice = _Target() if self._fixed else workspace.attached(_Target, _Target)
        workspace.followers.add(self._choice)
        if self._fixed:
            node = workspace.network[as_text(target)]
            at = 0 if state is None else named_position(node, state)
            self._choice.node, self._choice.state = node.name, node.states[at]

    def suggestion(self) -> str | None:
        """The target of a panel that has none of its own."""
        return node_of_interest(self.workspace)

    @property
    def target(self) -> Node | None:
        """None only where no node has states."""
        network = self.workspace.network
        if self._fixed and self._choice.node in network:
            return network[self._choice.node]
        insisted = self._choice.insisted
        name = insisted if insisted == self.workspace.interest else self.suggestion()
        return None if name is None else network[name]

    @property
    def target_state(self) -> str:
        if (target := self.target) is None:
            return ""
        chosen = self._choice.node == target.name and self._choice.state in target.states
        return self._choice.state if chosen else target.states[0]

    def answer(self, target: Node) -> Mapping[str, Any]:
        """The template's variables about the target."""
        raise NotImplementedError

    def context(self) -> Mapping[str, Any]:
        target = self.target
        context = {"target": target, "state": self.target_state}
        try:
            if target is not None:
                require_states(target)
            return context if target is None else {**context, **self.answer(target)}
        except NetworkError as error:  # Shown under the target, which may be the way out.
            return context | {"error": error}

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self.workspace.chosen_step, self.target, self.target_state

    def offline(self) -> Offline:
        """Its target's probabilities, at least, need no kernel."""
        asked = [Query((self.target.name,))] if self.target else []
        return replace(query_tabs(self.workspace.network, asked), needs_kernel=True)

    @intent
    def aim(self, value: str) -> None:
        if self._fixed:
            self._choice.node = self.workspace.network[value].name
        else:
            self.workspace.selection = value
            known = self.workspace.evidence | self.workspace.interventions
            self._choice.insisted = value if value in known else ""

    @intent
    def aim_at_state(self, value: str) -> None:
        if (target := self.target) is not None:
            self._choice.node, self._choice.state = target.name, picked_state(target, value)
