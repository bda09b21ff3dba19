"""A tornado chart of the CPT cells that move one probability most. A click opens the cell."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import SHARED_TABLES
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.screen import Screen
from bnwidgets.views.targeted import TargetedPanel, node_of_interest
from bnwidgets.views.tornado import REACH, tornado
from bnwidgets.views.view import frames, intent

REACHES = {0.01: "±0.01", 0.1: "±0.1", 1: "0 to 1"}


class SensitivityView(TargetedPanel):
    name = "sensitivity"
    title = "Sensitivity"
    question = "Which numbers matter most?"
    without_time = SHARED_TABLES
    with_decisions = "Each policy is held as it is best now. Decide shows where one switches."

    _reach = REACH

    def suggestion(self) -> str | None:
        """A node low in the graph, since few numbers bear on a root."""
        dag = self.workspace.network.dag
        return node_of_interest(self.workspace, order=[dag.names[n] for n in reversed(dag.order)])

    def answer(self, target: Node) -> Mapping[str, Any]:
        workspace, asked = self.workspace, (self.target_state, self._reach)
        chart = self.memo(
            "chart",
            [workspace.question, target.name, *asked],
            lambda: tornado(workspace, target, *asked),
        )
        return chart | {"reaches": REACHES, "can_open": bool(self._with_tables())}

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), bool(self._with_tables())]

    def _with_tables(self) -> list[Screen]:
        return [f for f in frames(self.workspace) if isinstance(f, Screen) and "table" in f.views]

    def marks(self) -> Marks | None:
        return Marks({self.target.name: Mark("first", "target")}) if self.target else None

    @intent
    def vary(self, reach: float) -> None:
        if reach not in list(REACHES):
            raise NetworkError(f"Choose one of the ranges {', '.join(REACHES.values())}.")
        self._reach = reach

    @intent
    def open(self, node: str, cell: Mapping[str, str]) -> None:
        """Bring the cell up in every widget that can show a table."""
        self.workspace.point_at(node)
        for screen in self._with_tables():
            screen.handle("table.light", {"node": node, "cell": cell})
            if "explorer" in screen.views:
                screen.handle("explorer.show", {"page": "table"})
