"""`bn.MarginalsPanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Names
from bnwidgets.panels.marginals.view import MarginalsView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class MarginalsPanel(ScreenWidget):
    """The marginals of all nodes, or of `nodes`, as bars that set evidence when clicked.

    >>> panel = bn.MarginalsPanel(bn.examples.asia(), ["tub", "lung"])
    """

    def __init__(
        self,
        thing: Thing = None,
        nodes: Names | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(MarginalsView(workspace_for(thing), nodes), height, layout)
