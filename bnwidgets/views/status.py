"""The status line, and the intents that every widget has: undo, select and evidence."""

from collections.abc import Mapping
from functools import partial

from bnwidgets.drawing.html import render
from bnwidgets.model.document import Document
from bnwidgets.model.limits import whole_number
from bnwidgets.views.view import View, intent
from bnwidgets.workspace import findings
from bnwidgets.workspace.beliefs import FIRST_SAMPLES


class StatusView(View):
    name = "workspace"

    _refusal: tuple[str, Document | None] = "", None

    def refuse(self, reason: str) -> None:
        """Show why an intent was refused, until the next intent or change."""
        self._refusal = reason, self.workspace.document

    def parts(self) -> Mapping[str, object]:
        reason, document = self._refusal
        error = reason if document is self.workspace.document else ""
        notice = self.workspace.notice
        draw = partial(render, "status", error=error, notice=notice)
        return {"status": self.memo("status", [error, notice], draw)}

    @intent
    def undo(self) -> None:
        self.workspace.undo()

    @intent
    def redo(self) -> None:
        self.workspace.redo()

    @intent
    def approximate(self, samples: int = FIRST_SAMPLES) -> None:
        self.workspace.approximate(samples)

    @intent
    def select(self, nodes: list[str]) -> None:
        self.workspace.selection = nodes

    @intent
    def observe(self, node: str, state: str) -> None:
        findings.toggle_observed(self.workspace, node, state)

    @intent
    def rule_out(self, node: str, state: str) -> None:
        findings.toggle_ruled_out(self.workspace, node, state)

    @intent
    def intervene(self, node: str, state: str) -> None:
        findings.toggle_intervention(self.workspace, node, state)

    @intent
    def clear(self, node: str | None = None) -> None:
        """Clear the finding or intervention on one node, or on all."""
        if node is None:
            self.workspace.update(observations=(), interventions={})
        else:
            findings.set_finding(self.workspace, node, None)

    @intent
    def choose_step(self, step: int | None = None, smoothed: bool | None = None) -> None:
        self.workspace.update(step=step, smoothed=smoothed)

    @intent
    def clear_step(self, step: int, node: str | None = None) -> None:
        """Clear the observations of one step, or one of those."""
        observations = self.workspace.observations
        at = whole_number("The step", step, least=0)
        rest = {n: finding for n, finding in observations.at(at).items() if node not in (n, None)}
        self.workspace.observations = observations.with_step(at, rest)
