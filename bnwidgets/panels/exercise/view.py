"""The prompt, the Check button and the feedback. A page has the solution only with `reveal`."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from bnwidgets.drawing.html import render
from bnwidgets.drawing.numbers import significant
from bnwidgets.drawing.scene import Look
from bnwidgets.drawing.svg import network_svg
from bnwidgets.exercises.marking import Marking
from bnwidgets.panels.exercise.tasks import Choice, Drawing, Task
from bnwidgets.views.offline import Offline, still
from bnwidgets.views.table import TableView
from bnwidgets.views.view import Panel, View, intent
from bnwidgets.workspace.workspace import Workspace

_UNANSWERABLE = (
    "This exercise cannot be answered on a slide, since the deck does not hold its solution. "
    "Give it reveal=True to show the answer at the next key press."
)


def _written(task: Task) -> str:
    """The solution, as text or as a picture."""
    if isinstance(task, Drawing):
        tables = task.solution.nodes if task.check == "tables" else ()
        return Markup(network_svg(task.solution, Look(states=False, tables=tables)))
    return task.solution if isinstance(task, Choice) else f"{significant(task.solution, 6):.12g}"


class ExerciseView(Panel):
    name = "exercise"
    title = "Exercise"
    min_nodes = 0

    def __init__(self, workspace: Workspace, prompt: str, task: Task, reveal: bool | str) -> None:
        super().__init__(workspace)
        self._paragraphs, self.task = re.split(r"\n\s*\n", prompt.strip()), task
        self._reveal = reveal
        self._answer = ""
        self._marking: Marking | None = None
        self._marked: Sequence[object] = ()
        self._n_checks = 0
        has_table = isinstance(task, Drawing) and task.check == "tables"
        self.tables_shown = [TableView(workspace)] if has_table else []

    def shown(self) -> Sequence[View]:
        return [self, *self.tables_shown]

    @property
    def answer(self) -> object:
        """What the student has drawn, typed or chosen."""
        return self.workspace if isinstance(self.task, Drawing) else self._answer

    def inputs(self) -> Sequence[object]:
        """All that a marking depends on. Moving a card or observing a state is no change."""
        if not isinstance(self.task, Drawing):
            return [self._answer]
        network, drafts = self.workspace.network, self.workspace.document.draft_rows
        return [network.dag, network.tables, drafts] if self.tables_shown else [network.dag]

    def context(self) -> Mapping[str, Any]:
        return {
            "paragraphs": self._paragraphs,
            "check": self.task.check if isinstance(self.task, Drawing) else "",
            "choices": self.task.choices if isinstance(self.task, Choice) else (),
            "answer": self._answer,
            "marking": self._marking,
            "outdated": not all(map(operator.is_, self._marked, self.inputs())),
            "n_checks": self._n_checks,
        }

    def offline(self) -> Offline:
        """A page that could mark would have to hold the solution."""
        answer = _written(self.task) if self._reveal else None
        reason = self._reveal if isinstance(self._reveal, str) else ""
        markup = render("exercise_page", **self.context(), solution=answer, reason=reason)
        return still(self.title, markup)

    def on_slides(self) -> str:
        return "" if self._reveal else _UNANSWERABLE

    @intent
    def enter(self, value: str) -> None:
        if str(value) != self._answer:
            self._answer = str(value)

    @intent
    def check(self, value: str | None = None) -> None:
        if value is not None:
            self.enter(value)
        self._marking, self._marked = self.task.mark(self.answer), self.inputs()
        self._n_checks += 1
