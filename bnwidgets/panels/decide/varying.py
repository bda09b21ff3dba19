"""The number that the Decide page varies, and over what range."""

from collections.abc import Sequence
from typing import Any

from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.rules import policy_text
from bnwidgets.decisions.switching import Parameter, Sweep, can_vary, parameter_labels
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import state_position
from bnwidgets.model.titles import Titles
from bnwidgets.panels.decide.chart import chart_of
from bnwidgets.views.deciding import card_wording
from bnwidgets.views.typed import typed_number
from bnwidgets.workspace.workspace import Workspace


class Varying:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._node: str | None = None
        self._states: dict[str, str] = {}
        self._range: tuple[bool, float, float] | None = None
        """Whether it was typed for a utility, and its ends."""

    def follow(self, following: Following) -> None:
        self._node = self._node and following.name(self._node)
        # A gate's rows are named after no node, and are kept as they are.
        self._states |= following.states(self._states)
        self._range = self._range if self._node else None

    @property
    def node(self) -> str | None:
        """Until one is chosen, the node of interest, or else what a utility depends on."""
        workspace, network = self._workspace, self._workspace.network
        dag = network.dag
        interest = None if workspace.interest in workspace.evidence else workspace.interest
        wanted = [dag.index[name] for name in (self._node, interest) if name in dag.index]
        wanted += [node for u in dag.utilities for node in dag.parents[u]] + list(dag.utilities)
        return next((dag.names[node] for node in wanted if can_vary(network, node)), None)

    def _axes(self) -> list[tuple[str, Sequence[str], str]]:
        """Each parent and then the node, with its states and the one that is chosen."""
        network = self._workspace.network
        labels = parameter_labels(network, network.dag.find(self.node))
        axes = [
            *zip(labels.parents, labels.parent_states, strict=True),
            (labels.name, labels.states),
        ]
        return [
            (name, states, self._states[name] if self._states.get(name) in states else states[0])
            for name, states in axes
        ]

    def _parameter(self) -> Parameter:
        network = self._workspace.network
        return Parameter.of(network, self.node, {name: state for name, _, state in self._axes()})

    def _ends(self, parameter: Parameter) -> tuple[float, float]:
        typed = self._range and self._node == self.node and self._range[0] == parameter.is_utility
        return self._range[1:] if self._range and typed else parameter.usual_range

    def inputs(self) -> Sequence[object]:
        return self.node, *(state for *_, state in self._axes()), self._range

    def choose_node(self, name: str) -> None:
        network = self._workspace.network
        self._node, self._range = parameter_labels(network, network.dag.find(name)).name, None

    def choose_state(self, axis: int, state: str) -> None:
        axes = dict(enumerate(self._axes()))
        if axis not in list(axes):
            raise NetworkError("That table has changed. Choose again.")
        name, states, _ = axes[axis]
        self._node, self._states[name] = self.node, states[state_position(name, states, state)]

    def choose_end(self, end: int, text: str) -> None:
        """An empty field goes back to the usual end."""
        parameter, at = self._parameter(), int(bool(end))
        ends = list(self._ends(parameter))
        ends[at] = typed_number(text) if text.strip() else parameter.usual_range[at]
        parameter.check_range(*ends)
        self._node, self._range = self.node, (parameter.is_utility, ends[0], ends[1])

    def controls(self) -> dict[str, Any]:
        network, parameter = self._workspace.network, self._parameter()
        fixed = {name for node, name in enumerate(network.nodes) if not can_vary(network, node)}
        family = Titles(network.dag).table(network[str(self.node)])
        titles = *family.parent_states, family.states
        return {
            "varied": self.node,
            "fixed": fixed,
            "axes": [(*axis, shown) for axis, shown in zip(self._axes(), titles, strict=True)],
            "parameter": parameter,
            "ends": self._ends(parameter),
        }

    def answer(self, solved: Induction, decision: int) -> dict[str, Any]:
        parameter = self._parameter()
        sweep = Sweep(solved, parameter, *self._ends(parameter))
        stretches, wording = sweep.stretches(decision), card_wording(self._workspace.network)
        return {
            "stretches": [
                (start, stop, policy_text(wording, decision, rules))
                for start, stop, rules in stretches
            ],
            "chart": chart_of(
                sweep, stretches, decision, parameter.value, wording.states[decision]
            ),
        }
