"""`bn.ConstructionPanel`."""

from __future__ import annotations

from bnwidgets.panels.construction.view import ConstructionView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class ConstructionPanel(ScreenWidget):
    """The network rebuilt for an order of variables that you drag, with its parameter count.

    >>> panel = bn.ConstructionPanel(bn.examples.burglary())
    """

    def __init__(
        self, thing: Thing = None, *, height: int | None = None, layout: Layout | None = None
    ) -> None:
        super().__init__(ConstructionView(workspace_for(thing)), height, layout)
