"""`bn.MostProbablePanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Names
from bnwidgets.panels.most_probable.view import MostProbableView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class MostProbablePanel(ScreenWidget):
    """The likeliest states of all unobserved nodes, or of `targets`, taken together.

    >>> panel = bn.MostProbablePanel(bn.examples.asia(), ["tub", "lung", "bronc"])
    """

    def __init__(
        self,
        thing: Thing = None,
        targets: Names | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(MostProbableView(workspace_for(thing), targets), height, layout)
