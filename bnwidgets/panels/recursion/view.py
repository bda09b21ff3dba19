"""Predicting and updating at the chosen step, or its part of the likeliest path."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.explain.formula import Step
from bnwidgets.explain.recursions import Working, checked_working
from bnwidgets.model.errors import NetworkError
from bnwidgets.network.over_time import OverTime
from bnwidgets.views.offline import Offline, stepping
from bnwidgets.views.sections import Section, SectionedPanel
from bnwidgets.views.view import intent
from bnwidgets.views.working import WorkingPanel
from bnwidgets.workspace.workspace import Workspace

SECTIONS = {
    "filtering": Section("Predict and update", "How does filtering work, step by step?"),
    "trellis": Section("Likeliest path", "How does Viterbi find the likeliest path?"),
}


class RecursionView(WorkingPanel, SectionedPanel):
    name = "recursion"
    title = "Step by step"
    question = SECTIONS["filtering"].question
    sections = SECTIONS
    offline_over_time = True

    def __init__(self, workspace: Workspace, method: str = "filtering") -> None:
        super().__init__(workspace)
        self.show(checked_working(method))

    @property
    def _method(self) -> Working:
        return checked_working(self._section)

    def applies(self) -> bool:
        return self.workspace.network.dag.is_temporal

    def refusal(self) -> str:
        return (
            "" if self.applies() else "This needs a network over time, with an arc between steps."
        )

    def steps(self) -> Sequence[Step]:
        if not self.applies():
            raise NetworkError(self.refusal())
        run = self._run()
        return run.explain(self._method, min(self.workspace.step, run.steps - 1)).steps

    def _run(self) -> OverTime:
        """The likeliest path ends with the observations, as it does on the Timeline."""
        timeline = self.workspace.timeline
        if self._method == "filtering":
            return timeline.result
        observed = timeline.coded.first(max(len(timeline.observations), 1))
        return self.memo("observed", [timeline], lambda: OverTime(timeline.network, observed))

    def context(self) -> Mapping[str, Any]:
        try:
            return {"sections": SECTIONS, "method": self._method, "steps": self.steps()}
        except NetworkError as error:
            return {"sections": SECTIONS, "method": self._method, "error": error}

    def offline(self) -> Offline:
        """A page cannot move to another step's working, so it has that of the first steps."""
        return stepping(self._run().explain(self._method).steps)

    @intent
    def go(self, by: int) -> None:
        workspace = self.workspace
        workspace.update(step=max(min(workspace.step + by, workspace.steps - 1), 0))
