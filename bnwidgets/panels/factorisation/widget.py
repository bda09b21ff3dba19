"""`bn.FactorisationPanel`."""

from __future__ import annotations

from bnwidgets.panels.factorisation.view import FactorisationView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class FactorisationPanel(ScreenWidget):
    """The chain rule, the parameter count, and a full assignment as a product of CPT cells.

    >>> panel = bn.FactorisationPanel(bn.examples.satellite())
    """

    def __init__(
        self, thing: Thing = None, *, height: int | None = None, layout: Layout | None = None
    ) -> None:
        super().__init__(FactorisationView(workspace_for(thing)), height, layout)
