"""The widget: a Cytoscape scene inside the usual frame of toolbar, panels and status line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets

from bnwidgets.model.errors import NetworkError
from bnwidgets.views import lifetime
from bnwidgets.views.explorer import PageClasses, explorer_screen
from bnwidgets.views.screen import Screen, encode
from bnwidgets.views.widget import Layout, OnWorkspace, ScreenWidget
from bnwidgets.widgets.cytoscape.scene import Scene
from bnwidgets.widgets.cytoscape.style import Rule
from bnwidgets.widgets.cytoscape.taps import SAVED, TapView
from bnwidgets.workspace.opening import Thing, workspace_for


class CytoscapeCanvas(OnWorkspace, ipywidgets.Box):  # type: ignore[misc]
    """The editable graph drawn by ipycytoscape, with its layouts and stylesheets.

    >>> round_arcs = [{"selector": "edge", "style": {"curve-style": "unbundled-bezier"}}]
    >>> canvas = bn.CytoscapeCanvas(bn.examples.asia(), stylesheet=round_arcs)
    >>> canvas.graph_layout = "dagre"
    >>> canvas.evidence = {"xray": "yes"}
    """

    def __init__(
        self,
        thing: Thing = None,
        *,
        graph_layout: str = SAVED,
        stylesheet: Iterable[Rule] = (),
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        self.workspace = workspace_for(thing)
        self._rules = _checked(stylesheet)
        self._view = TapView(self.workspace)
        self._view.arrange(graph_layout)
        with self.workspace.lock:
            self.screen = self._screen()
            self._frame = ScreenWidget(self.screen, height)
            self._scene = Scene(self._show_anew)
            self._frame.delivery.shown.append(self._scene)
            self.cytoscape = self._scene.widget
            """The `ipycytoscape.CytoscapeWidget` inside."""
            self.cytoscape.layout.height = f"{height}px" if height else None
            self._listen()
            self._redraw()
            super().__init__(
                [self._frame, self.cytoscape], layout=layout or {}, _dom_classes=["bnw-cytoscape"]
            )
            self._watch_workspace()
            lifetime.displayed(self)  # Its elements are connected from the start.

    def _screen(self) -> Screen:
        return Screen(self.workspace, [self._view])

    @property
    def graph_layout(self) -> str:
        """The name of one of Cytoscape's layouts, or "saved" for the network's own positions."""
        return self._view.layout

    @graph_layout.setter
    def graph_layout(self, name: str) -> None:
        with self.workspace.lock:
            self._view.arrange(name)
            self.workspace.touch()

    @property
    def stylesheet(self) -> tuple[Rule, ...]:
        """Cytoscape rules, applied on top of the canvas's own."""
        return self._rules

    @stylesheet.setter
    def stylesheet(self, rules: Iterable[Rule]) -> None:
        self._rules = _checked(rules)
        self.workspace.touch()

    def _listen(self) -> None:
        self.cytoscape.on("node", "tap", self._tapped)
        self.cytoscape.on("node", "tapend", self._placed)
        self.cytoscape.on("node", "box", self._placed)
        self.cytoscape.on("edge", "tap", self._tapped)
        # Once it is a number, the browser counts each new view here, and each needs fitting.
        self._frame._view_count = 0
        self._frame.observe(self._scene.fit, "_view_count")

    def _tapped(self, element: Mapping[str, Any]) -> None:
        data = element["data"]
        if "name" in data:
            self.screen.handle("canvas.tap", {"value": data["name"]})
        else:
            self.screen.handle("canvas.tap_arc", {"parent": data["from"], "child": data["to"]})

    def _placed(self, element: Mapping[str, Any]) -> None:
        name, at = element["data"]["name"], element["position"]
        with self.workspace.lock:
            if name in self.network:
                place = round(at["x"], 1), round(at["y"], 1)
                self.screen.handle("canvas.report", {"node": name, "at": place})

    def _redraw(self) -> None:
        with self.workspace.lock:
            if self.screen.visible:
                self._scene.draw(self._view, self._rules)

    def _show_anew(self) -> None:
        """ipycytoscape reads a new graph only into a new view."""
        self.children = [self._frame]
        self._redraw()
        self.children = [self._frame, self.cytoscape]
        self._scene.fit()

    def on_page(self) -> bool:
        return self._frame.on_page()

    def _connect(self) -> None:
        self._scene.connect()
        self.open()

    def disconnect(self) -> None:
        lifetime.unplug(self)
        self._frame.disconnect()
        self._scene.disconnect()

    def close(self) -> None:
        """Remove the widget from the page, and stop following the workspace."""
        if self._leave_workspace():
            super().close()
            self._frame.close()
            self._scene.close()


class CytoscapeExplorer(CytoscapeCanvas):
    """The whole editor, around the Cytoscape canvas."""

    def __init__(
        self, thing: Thing, tabs: PageClasses, height: int | None, layout: Layout | None
    ) -> None:
        self._tabs = tabs
        super().__init__(thing, height=height, layout=layout)

    def _screen(self) -> Screen:
        screen = explorer_screen(self._view, self._tabs)
        self._view.explorer = screen.views["explorer"]
        return screen


def _checked(stylesheet: Iterable[Rule]) -> tuple[Rule, ...]:
    rules = tuple(stylesheet) if isinstance(stylesheet, Iterable) else (stylesheet,)
    for rule in rules:
        if not (
            isinstance(rule, dict)
            and isinstance(rule.get("selector"), str)
            and isinstance(rule.get("style", rule.get("css")), dict)
        ):
            raise NetworkError(
                'A stylesheet is a list of rules like {"selector": "edge", "style": {"width": 3}}, '
                f"but this one has {rule!r}."
            )
    try:
        return tuple(json.loads(encode(rules)))
    except (TypeError, ValueError) as error:
        raise NetworkError(f"A stylesheet holds only text, numbers and lists: {error}.") from None
