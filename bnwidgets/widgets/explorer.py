"""The whole editor, around either canvas."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from bnwidgets.data import Source
from bnwidgets.data_pages.shared import shared
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.panels.registry import chosen
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from bnwidgets.views.view import Panel
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for

if TYPE_CHECKING:
    from bnwidgets.widgets.cytoscape.widget import CytoscapeExplorer

_CANVASES = ("default", "cytoscape")


class Explorer(ScreenWidget):
    """The whole editor: a toolbar, the canvas, tabs of panels and a status line."""


def explore(
    thing: Thing = None,
    *,
    tabs: Iterable[str | type[Panel]] | None = None,
    data: Source | None = None,
    canvas: Literal["default", "cytoscape"] = "default",
    height: int | None = None,
    layout: Layout | None = None,
) -> Explorer | CytoscapeExplorer:
    """Open the editor on a network, a workspace, a model file or an empty canvas.

    `tabs` shows only these: titles of tabs or of their pages, and your own `bn.Panel` classes.
    With `data`, a DataFrame or a file's path, it opens on the Data tab with that table loaded.
    With `canvas="cytoscape"` the graph is drawn as in `CytoscapeCanvas`.

    >>> ui = bn.explore(bn.examples.burglary())
    >>> ui.evidence = {"JohnCalls": "yes"}
    >>> ui.network.nodes[0]
    'Burglary'
    """
    if canvas not in _CANVASES:
        raise NetworkError(f"There is no canvas {canvas!r}. {suggestion(str(canvas), _CANVASES)}")
    pages, workspace = chosen(tabs), workspace_for(thing)
    if data is not None:
        shared(workspace).load(data)
    ui: Explorer | CytoscapeExplorer
    if canvas == "cytoscape":
        from bnwidgets.widgets.cytoscape import widget

        ui = widget.CytoscapeExplorer(workspace, pages, height, layout)
    else:
        ui = Explorer(explorer_screen(CanvasView(workspace), pages), height, layout)
    if data is not None and "reading" in ui.screen.views:
        ui.screen.handle("explorer.show", {"page": "reading"})
    return ui
