"""`bn.DerivationPanel`."""

from bnwidgets.panels.derivation.view import DerivationView
from bnwidgets.views.widget import Layout, ViewWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class DerivationPanel(ViewWidget):
    """P(`targets` | evidence) worked out step by step, by "enumeration" or "elimination".

    >>> panel = bn.DerivationPanel(bn.examples.burglary(), "Burglary", "elimination")
    """

    def __init__(
        self,
        thing: Thing = None,
        targets: object = (),
        method: str = "enumeration",
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(DerivationView(workspace_for(thing), targets, method), height, layout)
