"""The chain rule, the parameter count, and one joint entry as a product of CPT cells."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.explain import factorisation
from bnwidgets.explain.factorisation import Cell
from bnwidgets.explain.formula import Step
from bnwidgets.model.evidence import pinned_state, read_findings
from bnwidgets.model.following import Following
from bnwidgets.model.refusals import NO_JOINT, NO_STEP_JOINT
from bnwidgets.network.placeholders import event_remark
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.offline import Offline, stepping
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.typed import picked_state
from bnwidgets.views.view import intent, quiet_intent
from bnwidgets.views.working import WorkingPanel

PAGE = 12
_ROWS_AROUND = 4


class FactorisationView(PagedPanel, WorkingPanel):
    name = "factorisation"
    title = "Factorisation"
    question = "How does the joint factorise, with how many parameters?"
    without_time = NO_STEP_JOINT
    without_decisions = NO_JOINT

    _chosen: Mapping[str, str] = {}
    _open: str | None = None
    _lit: str | None = None

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self.workspace.interest

    def follow(self, following: Following) -> None:
        self._chosen = following.states(self._chosen)
        self._open = self._open and following.name(self._open)

    def _cells(self) -> list[Cell]:
        """Under the states chosen here, or else those observed, or else each node's first."""

        def select() -> list[Cell]:
            evidence, states = self.workspace.evidence | self.workspace.interventions, {}
            for node in self.workspace.network.members:
                observed = pinned_state(evidence.get(node.name, ()))
                wishes = self._chosen.get(node.name), observed, node.states[0]
                states[node.name] = next(str(s) for s in wishes if s in node.states)
            return factorisation.selected_cells(self.workspace.network, states)

        return self.memo("cells", [self.workspace.document, self._chosen], select)

    def steps(self) -> Sequence[Step]:
        steps = factorisation.factorisation_steps(self.workspace.network)
        caveats = [Step(text) for text in [self._remark()] if text]
        return [*steps, factorisation.assignment_step(self._cells()), *caveats]

    def _remark(self) -> str:
        network = self.workspace.network
        return event_remark(network, read_findings(network, self._states()), {})

    def _states(self) -> dict[str, str]:
        network = self.workspace.network
        return {cell.node: network[cell.node].states[cell.column] for cell in self._cells()}

    def context(self) -> Mapping[str, Any]:
        network, cells = self.workspace.network, self._cells()
        if not cells:
            return {"cells": []}
        paging = self.paging([cell.node for cell in cells], PAGE)
        return {
            "steps": factorisation.factorisation_steps(network),
            "full": factorisation.joint_parameters(network),
            "cells": paging.of(cells),
            "product": factorisation.assignment_step(cells),
            "remark": self._remark(),
            "open": self._open,
            "excerpt": self._excerpt,
            "paging": paging,
        }

    def _excerpt(self, cell: Cell) -> list[tuple[int, tuple[str, ...], list[float]]]:
        """The rows of a table around a cell."""
        network = self.workspace.network
        node, family = network[cell.node], self.titles.family(network.family(cell.node))
        rows = range(family.n_rows)[max(cell.row - _ROWS_AROUND, 0) : cell.row + _ROWS_AROUND]
        return [
            (row, family.row_states(row), node.row(family.row_positions(row)).tolist())
            for row in rows
        ]

    def marks(self) -> Marks | None:
        cells = self._cells()
        lit = {cell.node: Mark("first", "factor") for cell in cells if cell.node == self._lit}
        return Marks(
            lit,
            states=self._states(),
            cells={
                c.node: (c.row, c.column) for c in cells if not self.workspace.network[c.node].gate
            },
        )

    def offline(self) -> Offline:
        return stepping(self.steps())

    @intent
    def choose(self, node: str, value: str) -> None:
        self._chosen = {**self._chosen, node: picked_state(self.workspace.network[node], value)}

    @intent
    def open(self, node: str) -> None:
        """Show a factor's table here, and in every table that follows the selection."""
        self.workspace.point_at(node)
        self._open = None if self._open == node else node

    @quiet_intent
    def light(self, node: str | None = None) -> None:
        self._lit = node
