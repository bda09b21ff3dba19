"""The canvas's intents, reached through a toolbar and the few gestures that Cytoscape reports."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from bnwidgets import examples
from bnwidgets.drawing.html import render, titled
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.kinds import NOUNS
from bnwidgets.model.names import suggestion, unused_name
from bnwidgets.model.node import Position
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.deciding import outlook_text, shown_outlook
from bnwidgets.views.view import View, intent, picker, quiet_intent
from bnwidgets.workspace.workspace import Workspace

SAVED = "saved"
LAYOUTS = (SAVED, "dagre", "klay", "cola", "cose", "breadthfirst", "circle", "concentric", "grid")
MAX_NODES = 500
"""ipycytoscape makes a widget of every node and arc, which takes seconds by this size."""


class TapView(CanvasView):
    """Its one part is the toolbar; `drawing` has the canvas's own parts, for Cytoscape."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.explorer: View | None = None
        """The view whose toolbar goes above this one's."""
        self.layout = SAVED
        self.fits = 0
        """Goes up whenever the whole graph should be brought into view."""
        self._arc: tuple[str, str] | None = None
        self._linking = False
        self._parent: str | None = None
        self._reported: dict[str, Position] = {}

    @property
    def arc(self) -> tuple[str, str] | None:
        """The tapped arc, until a node is selected."""
        if self.workspace.selection:
            self._arc = None
        return self._arc

    def follow(self, following: Following) -> None:
        self._arc, self._parent, self._reported = None, None, {}

    def drawing(self) -> Mapping[str, Any]:
        return super().parts()

    def parts(self) -> Mapping[str, object]:
        workspace, asking = self.workspace, picker(self.workspace)
        context = {
            "above": self.explorer.parts()["toolbar"] if self.explorer else "",
            "node": workspace.network[workspace.selection[-1]] if workspace.selection else None,
            "arc": self.arc,
            "linking": self._linking,
            "parent": self._parent,
            "prompt": asking.prompt() if asking else "",
            "layout": self.layout,
            "outlook": outlook_text(outlook) if (outlook := shown_outlook(workspace)) else "",
            "reported": len(self._reported),
        }
        fixed = {
            "layouts": LAYOUTS,
            "kinds": NOUNS,
            "examples": examples.NETWORKS,
            "max_nodes": MAX_NODES,
        }
        wording = titled(workspace.network.dag)
        toolbar = partial(render, "cytoscape", workspace=workspace, **wording, **fixed, **context)
        inputs = workspace.document, workspace.selection, *context.values()
        return {"toolbar": self.memo("toolbar", inputs, toolbar)}

    @intent
    def tap(self, value: str) -> None:
        """A tap on a card: an end of a new arc, a panel's pick, or else the selection."""
        if self._linking and self._parent is not None:
            parent, self._parent, self._linking = self._parent, None, False
            self.add_arc(parent, value)
        elif not self._linking and picker(self.workspace):
            self.choose(value)
        else:
            self._parent = value if self._linking else None
            self.workspace.selection = (value,)

    @intent
    def tap_arc(self, parent: str, child: str) -> None:
        self.workspace.selection = ()
        self._arc, self._linking, self._parent = (parent, child), False, None
        self.workspace.touch()

    @intent
    def link(self) -> None:
        """Start or stop waiting for the two taps that make an arc."""
        self._linking, self._parent = not self._linking, None

    @intent
    def add_named(self, name: str) -> None:
        """Add a node beside the selected one, or else beside the last."""
        workspace = self.workspace
        beside = workspace.selection or workspace.network.nodes
        at = workspace.positions[beside[-1]] if beside else (0, 0)
        self.add(name.strip() or unused_name("Node", workspace.network.nodes), at)

    @intent
    def change_kind(self, node: str, value: str) -> None:
        self.set_kind(node, value)

    @quiet_intent
    def report(self, node: str, at: Position) -> None:
        """Take the place where Cytoscape says that a card stands."""
        if self.layout == SAVED:
            if math.dist(at, self.workspace.positions[node]) >= 1:
                self.move([(node, at)])
            return
        # Saving part of a layout would pile those cards on the rest, so wait for them all.
        self._reported[node] = at
        if len(self._reported) == len(self.workspace.network):
            places, self._reported = self._reported, {}
            notice, self.layout = f"Saved the {self.layout} layout.", SAVED
            self.workspace.update(network=self._moved(places), notice=notice)

    @intent
    def arrange(self, value: str) -> None:
        """Show one of Cytoscape's layouts, or the saved positions."""
        if value not in LAYOUTS:
            raise NetworkError(f"There is no layout {value!r}. {suggestion(str(value), LAYOUTS)}")
        self.layout, self._reported = value, {}
        self.fit()

    @intent
    def fit(self) -> None:
        self.fits += 1
