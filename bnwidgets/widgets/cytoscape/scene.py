"""Keeps an ipycytoscape widget equal to the canvas's parts, in as few messages as it allows."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import ipycytoscape

from bnwidgets.drawing.lags import lag_text
from bnwidgets.drawing.lettering import card_titles
from bnwidgets.drawing.scene import Look
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.node import Node, Position
from bnwidgets.model.steps import all_parents
from bnwidgets.views.lifetime import unplug
from bnwidgets.views.pictures import with_beliefs
from bnwidgets.widgets.cytoscape import style
from bnwidgets.widgets.cytoscape.taps import MAX_NODES, SAVED, TapView

K = TypeVar("K")

_SPACING: dict[str, dict[str, object]] = {
    "dagre": {"nodeSep": 24, "rankSep": 44},
    "klay": {"klay": {"direction": "DOWN", "spacing": 40}},
    "cola": {"nodeSpacing": 20, "randomize": True},
    "cose": {"nodeOverlap": 400, "idealEdgeLength": 120, "nodeRepulsion": 400_000},
    "breadthfirst": {"directed": True, "spacingFactor": 1},
}
"""The layouts' defaults suit dots, not cards."""


class Scene:
    """Elements have numbered ids; their names are in `data`."""

    def __init__(self, show_anew: Callable[[], None]) -> None:
        self._show_anew = show_anew
        self.widget = ipycytoscape.CytoscapeWidget(
            cytoscape_layout={"name": "preset"},
            min_zoom=0.02,
            max_zoom=1.5,
            box_selection_enabled=True,
        )
        self.nodes: dict[str, Any] = {}
        self._edges: dict[tuple[str, str, int], Any] = {}
        self._numbers = itertools.count()
        self._fits = 0
        self._wanted: object = None
        self.drawn = -1

    def draw(self, view: TapView, rules: Sequence[style.Rule]) -> None:
        parts = view.drawing()
        wanted = parts, rules, view.arc, view.layout, view.fits
        if wanted != self._wanted:  # A box round the cards reports each one, and changes nothing.
            self._wanted = None
            self._draw(view, parts, rules)
        self._wanted, self.drawn = wanted, view.workspace.revision

    def synced(self) -> Mapping[Any, Sequence[str]]:
        elements = [*self.nodes.values(), *self._edges.values()]
        return {
            self.widget: ["cytoscape_style", "cytoscape_layout", "graph"],
            self.widget.graph: ["nodes", "edges"],
            **{element: ["classes", "data"] for element in elements},
        }

    def resend(self, wrong: Collection[str]) -> None:
        """A graph that has named an element which never arrived takes no more news, so it goes."""
        if self.widget.graph.model_id in wrong:
            old = [self.widget.graph, *self.nodes.values(), *self._edges.values()]
            self.nodes, self._edges, self._wanted = {}, {}, None
            self.widget.graph = ipycytoscape.Graph()
            self._show_anew()
            for widget in old:
                widget.close()
            return
        for widget, names in self.synced().items():
            if widget.model_id in wrong:
                widget.send_state(names)

    def _draw(self, view: TapView, parts: Mapping[str, Any], rules: Sequence[style.Rule]) -> None:
        network, before = view.workspace.network, set(self.nodes)
        members = network.members if len(network) <= MAX_NODES else ()
        places = {node.name: view.workspace.positions[node.name] for node in members}
        dropped = self._restructure(members, places)
        strengths = self._mark(parts, view.arc)
        cards = self._cards(members, view)
        with self.widget.hold_sync():
            self.widget.set_style(
                [*style.stylesheet(cards, strengths, parts["marks"]["dim"]), *rules]
            )
            self.widget.cytoscape_layout = self._layout(view.layout, places)
        self._send_elements(dropped)
        grown = len(places) > len(before) or (places and before.isdisjoint(places))
        if grown or view.fits != self._fits:
            self._fits = view.fits
            self.fit()

    def fit(self, _change: object = None) -> None:
        """ipycytoscape has no call for this, but fits whenever its CSS width is set anew."""
        box = self.widget.layout
        box.width = "100%" if box.width == "auto" else "auto"

    def clear(self) -> None:
        """Close the elements, so that the next `draw` makes them anew."""
        elements = [*self.nodes.values(), *self._edges.values()]
        self.nodes, self._edges, self._wanted = {}, {}, None
        for element in elements:
            element.close()

    def disconnect(self) -> None:
        for widget in (self.widget, self.widget.graph):
            unplug(widget)
        self.widget.graph.nodes, self.widget.graph.edges = [], []
        self.widget.cytoscape_style, self.widget.cytoscape_layout = [], {"name": "preset"}
        self.clear()

    def connect(self) -> None:
        self.widget.graph.open()
        self.widget.open()

    def close(self) -> None:
        for widget in (self.widget, self.widget.layout, self.widget.graph):
            widget.close()
        self.clear()

    def _id(self, name: str) -> str:
        return str(self.nodes[name].data["id"])

    def _restructure(self, members: Sequence[Node], places: Mapping[str, Position]) -> list[Any]:
        """Make the missing elements, and return those that are no longer wanted."""

        def new_node(name: str) -> Any:
            data = {"id": f"n{next(self._numbers)}", "name": name, "tag": ""}
            return ipycytoscape.Node(data=data, position=_point(places[name]))

        def new_edge(ends: tuple[str, str, int]) -> Any:
            data = {"id": f"e{next(self._numbers)}", "source": ends[0], "target": ends[1]}
            label = {"lag": lag_text(ends[2]), "bow": 130 + 60 * min(ends[2], 4)} if ends[2] else {}
            return ipycytoscape.Edge(data=data | arcs[ends] | label)

        nodes = _renew(self.nodes, places, new_node)
        arcs = {
            (self._id(base(parent)), self._id(node.name), lag(parent)): {
                "from": parent,
                "to": node.name,
            }
            for node in members
            for parent in all_parents(node)
        }
        return [*_renew(self._edges, arcs, new_edge), *nodes]

    def _send_elements(self, dropped: Sequence[Any]) -> None:
        for element in dropped:
            element.removed = True  # Else the layout that follows would still make room for it.
        graph = self.widget.graph
        with graph.hold_sync():
            graph.nodes, graph.edges = list(self.nodes.values()), list(self._edges.values())
        for element in dropped:
            element.close()

    def _mark(self, parts: Mapping[str, Any], chosen: tuple[str, str] | None) -> dict[str, float]:
        """Set the classes and tags. Returns the strengths of arcs, by id."""
        marks, findings = parts["marks"], parts["beliefs"]["findings"]
        observed, selected = {each["node"] for each in findings}, set(marks["selection"])
        tones = {name: tone for name, tone, _ in marks["nodes"]}
        tags = {node["name"]: "static" for node in parts["graph"]["nodes"] if "static" in node}
        tags |= {
            each["node"]: each["text"]
            for each in findings
            if each["kind"] != "observed" or each["forced"]
        }
        tags |= dict(marks["states"]) | {name: tag for name, _, tag in marks["nodes"] if tag}
        resting = _resting(parts["beliefs"])
        for name, node in self.nodes.items():
            classes = _classes(tones.get(name), name in selected, name in observed)
            node.classes = f"{classes} resting".strip() if name in resting else classes
            node.data = {**node.data, "tag": tags.get(name, "")}
        edges = {(edge.data["from"], edge.data["to"]): edge for edge in self._edges.values()}
        arc_tones = {(parent, child): tone for parent, child, tone in marks["arcs"]}
        decisions = {n["name"] for n in parts["graph"]["nodes"] if n.get("kind") == "decision"}
        for arc, edge in edges.items():
            classes = _classes(arc_tones.get(arc), arc == chosen)
            edge.classes = f"{classes} informs".strip() if arc[1] in decisions else classes
        return {edges[a, b].data["id"]: s for a, b, s in marks["strengths"] if (a, b) in edges}

    def _cards(self, members: Sequence[Node], view: TapView) -> list[style.Rule]:
        workspace, look = view.workspace, Look()
        if members and (values := workspace.beliefs.values) is not None:
            look = with_beliefs(look, workspace, values)
        known = workspace.evidence | workspace.interventions
        return [
            style.card_rule(self._id(node.name), node, title, look.face(node), node.name in known)
            for node, title in zip(members, card_titles(members), strict=True)
        ]

    def _layout(self, name: str, places: Mapping[str, Position]) -> dict[str, object]:
        if name != SAVED:
            return {"name": name, "animate": False, **_SPACING.get(name, {})}
        positions = {self._id(node): _point(at) for node, at in places.items()}
        return {"name": "preset", "fit": False, "positions": positions}


def _renew(elements: dict[K, Any], wanted: Collection[K], make: Callable[[K], Any]) -> list[Any]:
    """Bring `elements` up to date, and return those taken out.

    The browser drops every element after the first that changes, so those are made anew.
    """
    stale = list(itertools.dropwhile(wanted.__contains__, elements))
    dropped = [elements.pop(key) for key in stale]
    elements.update({key: make(key) for key in wanted if key not in elements})
    return dropped


def _resting(beliefs: Mapping[str, Any]) -> set[str]:
    return set(beliefs["resting"]["nodes"]) if "resting" in beliefs else set()


def _point(at: Position) -> dict[str, float]:
    return {"x": at[0], "y": at[1]}


def _classes(tone: str | None, selected: bool, observed: bool = False) -> str:
    return " ".join(
        filter(None, [tone, "selected" if selected else "", "observed" if observed else ""])
    )
