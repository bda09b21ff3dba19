"""The homework widget."""

from __future__ import annotations

from typing import Literal

from bnwidgets.drawing.layout import ring
from bnwidgets.exercises.marking import Marking
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import NetworkError
from bnwidgets.panels.exercise.tasks import Drawing, Task, task_for, workspace_of
from bnwidgets.panels.exercise.view import ExerciseView
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import ExplorerView
from bnwidgets.views.screen import Screen
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing
from bnwidgets.workspace.workspace import Workspace


class _StudentsCanvas(CanvasView):
    offers_examples = False  # One of them may be the solution.


class Homework(ScreenWidget):
    """A prompt, a place to answer it, and a Check button."""

    def __init__(
        self,
        workspace: Workspace,
        prompt: str,
        task: Task,
        reveal: bool | str,
        height: int | None,
        layout: Layout | None,
    ) -> None:
        self._view = view = ExerciseView(workspace, prompt, task, reveal)
        if isinstance(task, Drawing) or len(workspace.network):
            toolbar = ExplorerView(workspace, {})
            canvas = _StudentsCanvas(workspace)
            canvas.shows_numbers = not isinstance(task, Drawing) or task.check == "tables"
            views = [toolbar, canvas, view]
            screen = Screen(workspace, views, [toolbar.files, *view.tables_shown])
            super().__init__(screen, height, layout)
        else:
            super().__init__(view, height, layout)

    def check(self, answer: Thing | float = None) -> Marking:
        """The `score`, from 0 to 1, and the `feedback` for an answer, or else for that on screen.

        >>> bn.exercise("Two coins: P(both heads)?", 0.25).check("1/4").score
        1.0
        """
        return self._view.task.mark(self._view.answer if answer is None else answer)


def _with_room_for_arcs(start: Thing) -> Workspace:
    """Nodes that are only named, as in "A; B; C", stand in a ring."""
    workspace = workspace_of(start)
    network = workspace.network
    if isinstance(start, str) and ";" in start and not network.edges:
        places = zip(network.members, ring(len(network)), strict=True)
        return Workspace(network.replacing(node.replace(position=at) for node, at in places))
    return workspace


def exercise(
    prompt: str,
    solution: Thing | float,
    start: Thing = None,
    check: Literal["arcs", "independences", "tables"] = "arcs",
    *,
    choices: Names | None = None,
    tolerance: float | None = None,
    reveal: bool | str = False,
    height: int | None = None,
    layout: Layout | None = None,
) -> Homework:
    """A canvas on `start`, or an empty one, and a Check button. The solution stays in the kernel.

    `check="independences"` accepts any equivalent graph, and `"tables"` marks the numbers too.
    The solution may also be a number, True or False, or one of `choices`. `tolerance` is how far
    a number may be off. With `reveal`, a slide or page holds the solution, and shows it when asked;
    text is shown with it, as the reason.

    >>> homework = bn.exercise("Colds and smoking both cause coughs.", "Cold -> Cough <- Smoking")
    >>> print(homework.check("Cold -> Cough; Smoking").feedback)
    Your network says that Cough tells nothing about Smoking when nothing else is known; the...
    """
    if not isinstance(prompt, str):
        raise NetworkError(f"The prompt comes first, as text, not as {type(prompt).__name__}.")
    if not isinstance(reveal, bool | str):
        raise NetworkError(f"reveal is True, False or the reason as text, not {reveal!r}.")
    task = task_for(solution, check, choices, tolerance)
    return Homework(_with_room_for_arcs(start), prompt, task, reveal, height, layout)
