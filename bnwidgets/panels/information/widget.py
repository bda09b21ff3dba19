"""`bn.InformationPanel`."""

from bnwidgets.panels.information.view import InformationView
from bnwidgets.views.widget import Layout, ViewWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class InformationPanel(ViewWidget):
    """Which observation would tell most about `target`, and what each finding does to `state`.

    >>> panel = bn.InformationPanel(bn.examples.asia(), "lung")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: object = None,
        state: object = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(InformationView(workspace_for(thing), target, state), height, layout)
