"""`bn.IndependencePanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Names
from bnwidgets.panels.independence.view import IndependenceView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class IndependencePanel(ScreenWidget):
    """Is `x` independent of `y`? The verdict, its paths, the numbers and the Markov blanket.

    With `given` left out, the panel follows the evidence.

    >>> panel = bn.IndependencePanel(bn.examples.burglary(), "Burglary", "Earthquake")
    >>> panel.evidence = {"Alarm": "yes"}
    """

    def __init__(
        self,
        thing: Thing = None,
        x: Names = (),
        y: Names = (),
        given: Names | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(
            IndependenceView(workspace_for(thing), x, y, given, guided=False), height, layout
        )
