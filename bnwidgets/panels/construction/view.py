"""Rebuilding the network for an order of variables that the user drags."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from bnwidgets.drawing.svg import network_svg
from bnwidgets.explain import construction
from bnwidgets.explain.factorisation import joint_parameters
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.model import with_members
from bnwidgets.model.refusals import NO_JOINT, NO_STEP_JOINT
from bnwidgets.network import Network
from bnwidgets.network.editing import lost_gates
from bnwidgets.views.ordering import moved
from bnwidgets.views.view import Panel, intent

MOST_NODES = 80
MOST_DRAWN = 12


class ConstructionView(Panel):
    name = "construction"
    title = "Build order"
    question = "How does the order of the nodes change the arcs?"
    without_time = NO_STEP_JOINT
    without_decisions = NO_JOINT
    needs_kernel = True
    min_nodes = 2
    edits = True

    _chosen: tuple[str, ...] = ()

    def inputs(self) -> Sequence[object]:
        return [self.workspace.network]

    def follow(self, following: Following) -> None:
        self._chosen = following.names(self._chosen)

    @property
    def _order(self) -> tuple[str, ...]:
        dag = self.workspace.network.dag
        return tuple(dict.fromkeys([*self._chosen, *(dag.names[node] for node in dag.order)]))

    def _rebuilt(self) -> Network:
        network = self.workspace.network
        return construction.reordered(network, [network.dag.index[name] for name in self._order])

    def context(self) -> Mapping[str, Any]:
        network = self.workspace.network
        if len(network) > MOST_NODES:
            raise NetworkError(
                f"This panel reorders up to {MOST_NODES} nodes, and the network has "
                f"{len(network):,}. In Python, net.reordered(order) takes any number."
            )
        context = {"order": self._order, "full": joint_parameters(network)}
        try:
            rebuilt = self._rebuilt()
        except NetworkError as error:
            return context | {"rebuilt": None, "error": error, "evidence": {}}
        small = 0 < len(rebuilt) <= MOST_DRAWN
        picture = (
            Markup(network_svg(rebuilt.described(title="", note="", texts=()))) if small else ""
        )
        return context | {"rebuilt": rebuilt, "picture": picture}

    @intent
    def move(self, item: str, to: int) -> None:
        self._chosen = moved(self._order, item, to)

    @intent
    def reverse(self) -> None:
        self._chosen = self._order[::-1]

    @intent
    def reset(self) -> None:
        self._chosen = ()

    @intent
    def apply(self) -> None:
        network = self.workspace.network
        rebuilt = self._rebuilt()
        notice = f"Rebuilt with {rebuilt.n_parameters:,} parameters. The joint is the same."
        nodes = (rebuilt[n.name].replace(position=n.position) for n in network.members)
        self.workspace.update(
            network=with_members(network, nodes),
            notice=f"{notice} {lost_gates(network, rebuilt)}".strip(),
        )
