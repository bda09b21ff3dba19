"""The exercises widget."""

from __future__ import annotations

from bnwidgets.exercises.exercise import Exercise
from bnwidgets.model.arguments import Names
from bnwidgets.panels.quiz.view import QuizView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class Quiz(ScreenWidget):
    """Multiple-choice questions, each with its picture, its tables and a worked answer."""

    def __init__(self, view: QuizView, height: int | None, layout: Layout | None) -> None:
        self._view = view
        super().__init__(view, height, layout)

    @property
    def questions(self) -> tuple[Exercise, ...]:
        """The questions on show, each with its `kind`, `prompt`, `choices` and `answer`."""
        return self._view.questions

    @property
    def seed(self) -> int:
        """The seed that gives these questions again."""
        return self._view.seed


def quiz(
    thing: Thing,
    seed: int | None = None,
    n: int = 5,
    *,
    kinds: Names | None = None,
    height: int | None = None,
    layout: Layout | None = None,
) -> Quiz:
    """`n` self-checking questions on a network, up to 50. The same seed gives the same questions.

    `kinds` picks from "d-separation", "blanket", "parameters", "joint", "posterior", "decision" and
    "filtering". Any that the network gives no fair question for are left out.

    >>> question = bn.quiz(bn.examples.burglary(), seed=1, kinds="blanket").questions[0]
    >>> question.answer in question.choices
    True
    """
    return Quiz(QuizView(workspace_for(thing), seed, n, kinds), height, layout)
