"""`bn.InformationPanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Name
from bnwidgets.panels.information.view import InformationView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class InformationPanel(ScreenWidget):
    """Which observation would tell most about `target`, and what each finding does to `state`.

    >>> panel = bn.InformationPanel(bn.examples.asia(), "lung")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: Name | None = None,
        state: Name | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(InformationView(workspace_for(thing), target, state), height, layout)
