"""The canvas, the table, and a panel of the user's own, each as a widget."""

from __future__ import annotations

from bnwidgets.model.arguments import Name
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.table import TableView
from bnwidgets.views.view import Panel
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class Canvas(ScreenWidget):
    """The editable graph, with a live bar for every state.

    >>> canvas = bn.Canvas(bn.examples.burglary())
    >>> canvas.evidence = {"Alarm": "yes"}
    """

    def __init__(
        self, thing: Thing = None, *, height: int | None = None, layout: Layout | None = None
    ) -> None:
        super().__init__(CanvasView(workspace_for(thing)), height, layout)


class CptEditor(ScreenWidget):
    """The table of the selected node as a spreadsheet, or always that of `node`.

    >>> editor = bn.CptEditor(bn.examples.burglary(), "Alarm")
    """

    def __init__(
        self,
        thing: Thing = None,
        node: Name | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(TableView(workspace_for(thing), node), height, layout)


class PanelWidget(ScreenWidget):
    """A `bn.Panel` of your own as a widget.

    >>> class Findings(bn.Panel):
    ...     template = "{{ workspace.evidence|length }} findings"
    >>> widget = bn.PanelWidget(Findings, bn.examples.asia())
    """

    def __init__(
        self,
        panel: type[Panel],
        thing: Thing = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(panel(workspace_for(thing)), height, layout)
