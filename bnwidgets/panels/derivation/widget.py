"""`bn.DerivationPanel`."""

from __future__ import annotations

from bnwidgets.explain.methods import Method
from bnwidgets.model.arguments import Names
from bnwidgets.panels.derivation.view import DerivationView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class DerivationPanel(ScreenWidget):
    """P(`targets` | evidence) worked out step by step, by "enumeration" or "elimination".

    >>> panel = bn.DerivationPanel(bn.examples.burglary(), "Burglary", "elimination")
    """

    def __init__(
        self,
        thing: Thing = None,
        targets: Names = (),
        method: Method = "enumeration",
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(DerivationView(workspace_for(thing), targets, method), height, layout)
