"""`bn.DecidePanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Name
from bnwidgets.panels.decide.view import DecideView, SectionName
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class DecidePanel(ScreenWidget):
    """A decision network's best policies, and what they turn on.

    It opens on "policy", "observe", "vary", "terms" or "tree". "observe" and "vary" are about one
    `decision`, and "vary" starts with a number from the table of `node`.

    >>> panel = bn.DecidePanel(bn.examples.oil_wildcatter(), "vary", decision="Test", node="Cost")
    """

    def __init__(
        self,
        thing: Thing = None,
        show: SectionName = "policy",
        *,
        decision: Name | None = None,
        node: Name | None = None,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(DecideView(workspace_for(thing), show, decision, node), height, layout)
