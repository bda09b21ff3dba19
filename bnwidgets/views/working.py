"""Panels that show their working."""

from collections.abc import Sequence

from bnwidgets.drawing.maths import latex
from bnwidgets.explain.formula import Step
from bnwidgets.views.view import Panel, intent


class WorkingPanel(Panel):
    """A panel with a Copy LaTeX button."""

    def working(self) -> Sequence[Step]:
        return self.steps()

    @intent
    def copy(self) -> dict[str, str]:
        text = latex(self.working())
        self.workspace.update(notice="Copied the working as LaTeX.")
        return {"copy": text}
