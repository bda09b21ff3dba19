"""Where everything stands in a still picture, and in which colours, for SVG and TikZ alike."""

import textwrap
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bnwidgets.decisions.outlook import Outlook
from bnwidgets.drawing.annotations import Plate, heading, plates_of, tinted
from bnwidgets.drawing.arcs import Arc, arcs_of
from bnwidgets.drawing.cards import CARD_WIDTH, GAP_Y, as_cards, card_height
from bnwidgets.drawing.faces import Face, face_of
from bnwidgets.drawing.highlight import Highlight, Tone
from bnwidgets.drawing.lags import lagged_arcs
from bnwidgets.drawing.layout import placed
from bnwidgets.drawing.lettering import card_titles
from bnwidgets.drawing.textbook import with_tables
from bnwidgets.drawing.texts import text_obstacles
from bnwidgets.model.arrays import Floats
from bnwidgets.model.earlier import lagged
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, Position

MAX_ROWS = 1500
"""Past this many states in all, cards show their names alone."""
_MARGIN = 12
_LINE = 16
PAD = 10
RADIUS = 8
CHIP_HEIGHT = 48
HALO = 4


class Colours(NamedTuple):
    border: str
    header: str
    title: str
    bar: str


ARC, INK, PAPER, TRACK = "#7a8599", "#1c2433", "#ffffff", "#f1f4f9"
QUIET, FRAME, LOSS = "#566072", "#d5dae2", "#edcbc9"
PLAIN = Colours("#9aa6ba", "#e6edf8", INK, "#a9c9f5")
OBSERVED = Colours("#b4530a", "#b4530a", PAPER, "#fbd29a")
_UTILITY = Colours("#7339b8", "#f1e9fc", INK, "#d9c3f7")
_KINDS = {
    "chance": PLAIN,
    "decision": Colours("#14703f", "#e0f4e8", INK, "#b2e2c6"),
    "utility": _UTILITY,
    "sum": _UTILITY,
}
TONES: Mapping[Tone, str] = {"picked": "#2f74dc", "open": "#1a8a4e", "blocked": "#d1382e"}


@dataclass(frozen=True)
class Look:
    """What a picture shows besides nodes and arcs."""

    beliefs: Mapping[str, Iterable[float]] = field(default_factory=dict)
    observed: Collection[str] = ()
    positions: Mapping[str, Position] = field(default_factory=dict)
    highlight: Highlight = field(default_factory=Highlight)
    states: bool = True
    resting: Collection[str] = ()
    """The nodes whose beliefs rest on placeholder rows."""
    legend: str = ""
    outlook: Outlook | None = None
    tables: Collection[str] = ()
    """The nodes whose tables stand beside them."""

    def face(self, node: Node) -> Face:
        belief = list(self.beliefs[node.name]) if node.name in self.beliefs else None
        return face_of(node, belief, self.outlook, node.name in self.resting)


@dataclass(frozen=True)
class Card:
    node: Node
    corner: Position
    height: float
    face: Face
    observed: bool
    tone: Tone | None
    title: str


@dataclass(frozen=True)
class Scene:
    cards: list[Card]
    arcs: list[tuple[Arc, Tone | None, bool]]
    """Each with its tone, and whether it leads into a decision, and so is dashed."""
    bounds: tuple[float, float, float, float]
    """Left, top, width and height."""
    states: bool
    legend: list[tuple[Position, str]]
    """Lines of text below the cards, each with the start of its baseline."""
    plates: list[Plate]
    """What lies beneath the arcs and cards."""
    tags: list[tuple[Position, str]]
    """The lags of arcs and the marks of static nodes, each with its middle."""


def scene_of(model: Model, look: Look) -> Scene:
    """The picture of a network that has at least one node."""
    observed = set(look.observed)
    centres, dag, lit = placed(model, look.positions), model.dag, look.highlight
    states = look.states and sum(dag.sizes) <= MAX_ROWS
    heights = [card_height(node) if states else CHIP_HEIGHT for node in model.members]
    if not (look.states or model.texts or any(node.group for node in model.members)):
        centres = _closed_up(model, centres)
    tables: list[Plate] = []
    if look.tables:
        model, centres, tables = with_tables(model, centres, look.tables, heights)
    boxes = [(*centres[name], height) for name, height in zip(model.nodes, heights, strict=True)]
    obstacles = text_obstacles(model, centres)
    for x0, y0, x1, y1 in (table.edges for table in tables):
        obstacles += as_cards(((x0 + x1) / 2, (y0 + y1) / 2), (x1 - x0, y1 - y0))
    arcs = [
        (arc, lit.arcs.get((dag.names[parent], dag.names[child])), dag.kinds[child] == "decision")
        for (parent, child), arc in arcs_of(dag, [*boxes, *obstacles]).items()
    ]
    earlier = lagged_arcs(dag, boxes)
    arcs += [
        (arc, lit.arcs.get((lagged(dag.names[parent], lag), dag.names[child])), False)
        for parent, child, lag, _, arc in earlier
    ]
    tags = [each.tag for each in earlier]
    static = (boxes[node] for node in dag.static)
    tags += [((x - CARD_WIDTH / 2 + 30, y + tall / 2 + 4), "static") for x, y, tall in static]
    titles = card_titles(model.members)
    cards = [
        Card(
            node,
            (x - CARD_WIDTH / 2, y - height / 2),
            height,
            look.face(node),
            node.name in observed,
            lit.nodes.get(node.name),
            title,
        )
        for node, title, (x, y, height) in zip(model.members, titles, boxes, strict=True)
    ]
    edges = np.array([(*c.corner, c.corner[0] + CARD_WIDTH, c.corner[1] + c.height) for c in cards])
    plates = plates_of(model, centres, edges) + tables
    left, top, width, height = _bounds(edges, plates, [arc for arc, *_ in arcs], tags)
    if model.title.strip() or model.note.strip():
        plates.append(heading(model, left + _MARGIN, top, width - 2 * _MARGIN))
        left, top, width, height = _bounds(edges, plates, [arc for arc, *_ in arcs], tags)
    room = width - 2 * _MARGIN
    lines = textwrap.wrap(look.legend if states else "", int(room / 6.5))
    legend = [
        ((left + _MARGIN, top + height + _LINE * at + 8), line) for at, line in enumerate(lines)
    ]
    bounds = left, top, width, height + _LINE * len(lines)
    return Scene(cards, arcs, bounds, states, legend, plates, tags)


def _closed_up(model: Model, centres: dict[str, Position]) -> dict[str, Position]:
    """Names alone need less height than the cards that the layout left room for."""
    share = (CHIP_HEIGHT + GAP_Y) / (min(map(card_height, model.members)) + GAP_Y)
    return {name: (x, y * min(share, 1)) for name, (x, y) in centres.items()}


def tag_edges(middle: Position, text: str) -> tuple[float, float, float, float]:
    (x, y), half = middle, 4 + 3 * len(text)
    return x - half, y - 8, x + half, y + 8


def colours_of(node: Node, observed: bool) -> Colours:
    if observed:
        return OBSERVED
    colours = _KINDS[node.kind]
    return colours._replace(header=tinted(node.colour)) if node.colour else colours


def border_of(node: Node, observed: bool) -> int:
    return 2 if observed or node.kind == "decision" else 1


def _bounds(
    cards: Floats, plates: list[Plate], arcs: list[Arc], tags: list[tuple[Position, str]]
) -> tuple[float, float, float, float]:
    """What holds every card and plate, and the bulge of every arc."""
    grounds = [*(plate.edges for plate in plates), *(tag_edges(*tag) for tag in tags)]
    corners = np.vstack([cards, *grounds]).reshape(-1, 2)
    turns = np.reshape([control for arc in arcs for _, control, _ in arc.bends], (-1, 2))
    points = np.concatenate([corners, turns])
    (left, top), (right, bottom) = points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN
    return left, top, right - left, bottom - top
