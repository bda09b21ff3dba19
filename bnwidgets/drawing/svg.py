"""A still picture of a network.

Notebooks show it as an image, which cannot see the page's theme. So cards are opaque and arcs
are a grey that stands out on white and on black. It has no ids or style sheet to clash with others.
"""

import math

from bnwidgets.drawing import scene
from bnwidgets.drawing.annotations import ROLE_INDENT, Plate, Shape, card_marks, stars, state_indent
from bnwidgets.drawing.arcs import Arc
from bnwidgets.drawing.cards import CARD_WIDTH, ROW_HEIGHT, card_height, header_height
from bnwidgets.drawing.faces import POINT, Face, Line, corners
from bnwidgets.drawing.highlight import Tone
from bnwidgets.drawing.lettering import fitted_title
from bnwidgets.drawing.scene import ARC, HALO, INK, PAD, PLAIN, RADIUS, TONES, Look
from bnwidgets.drawing.text import BOLD_WIDTH, FONT, clipped, escaped, width_of
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted
from bnwidgets.model.node import Node, Position

MAX_NODES = 1500
MAX_ARCS = 4000
"""Past either, the picture gives the network's size in words."""
_MAX_SIZE = (1600, 1200)
_MAX_TOOLTIP = 400
_PLAIN_LOOK = Look()
_DASHED = 'stroke-dasharray="7 5"'


def network_svg(model: Model, look: Look = _PLAIN_LOOK) -> str:
    """The network as an SVG document. No inference is run.

    >>> "90.0%" in network_svg(bn.examples.burglary(), Look({"Alarm": [0.9, 0.1]}))
    True
    """
    n_arcs = len(model.edges)
    what = (
        "decision"
        if model.dag.has_choices
        else ("dynamic " if model.dag.is_temporal else "") + "Bayesian"
    )
    summary = f"A {what} network with {counted(len(model), 'node')} and {counted(n_arcs, 'arc')}"
    if not len(model):
        return notice_svg("An empty network. Open it with bn.explore to add nodes.")
    if not fits_a_picture(len(model), n_arcs):
        return notice_svg(f"{summary}: too many for one picture.")
    return scene_svg(scene.scene_of(model, look), summary)


def fits_a_picture(n_nodes: int, n_arcs: int) -> bool:
    return n_nodes <= MAX_NODES and n_arcs <= MAX_ARCS


def scene_svg(drawn: scene.Scene, summary: str) -> str:
    parts = list(map(_plate, drawn.plates))
    parts += [f'<g fill="{ARC}" stroke-width="1.75">', *(_arc(*arc) for arc in drawn.arcs), "</g>"]
    parts += [_placed(card, drawn.states) for card in drawn.cards]
    # Dashes over a card show that an arc only passes it.
    dashed = 'stroke-dasharray="3 3" opacity="0.7"'
    parts += [_line(arc, ARC, dashed) for arc, *_ in drawn.arcs if arc.obstructed]
    parts += [_tag(*tag) for tag in drawn.tags]
    for (x, y), line in drawn.legend:
        parts.append(_label(line, y, drawn.bounds[2] - 16, 12, f'x="{x:.1f}" fill="{ARC}"'))
    return _document(parts, drawn.bounds, summary)


def _placed(card: scene.Card, states: bool) -> str:
    node, seen = card.node, card.observed
    drawing = card_svg(node, card.title, card.face, seen) if states else _chip(card)
    if card.tone:
        drawing += (
            f'<rect x="{-HALO}" y="{-HALO}" width="{CARD_WIDTH + 2 * HALO}" '
            f'height="{card.height + 2 * HALO:g}" rx="{RADIUS + HALO}" fill="none" '
            f'stroke="{TONES[card.tone]}" stroke-width="2.5" {_DASHED * (card.tone == "blocked")}/>'
        )
    tip = _tooltip(node.title + (f": {node.note}" if node.note else ""))
    return f'<g class="bn-svg-node" transform="translate({_point(card.corner)})">{tip}{drawing}</g>'


def _document(parts: list[str], bounds: tuple[float, float, float, float], summary: str) -> str:
    left, top, width, height = bounds
    scale = min(1, _MAX_SIZE[0] / width, _MAX_SIZE[1] / height)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{summary}" '
        f'width="{math.ceil(width * scale)}" height="{math.ceil(height * scale)}" '
        f'viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" fill="{INK}" font-size="12" '
        f'font-family="{FONT}" style="max-width:100%;height:auto">'
    )
    return "\n".join([opening, *parts, "</svg>"])


def notice_svg(message: str) -> str:
    width = width_of(message, 13) + 4 * PAD
    parts = [
        f'<rect x="1" y="1" width="{width - 2:.1f}" height="38" rx="{RADIUS}" '
        f'fill="{PLAIN.header}" stroke="{PLAIN.border}"/>',
        f'<text x="{width / 2:.1f}" y="24.5" font-size="13" text-anchor="middle">{message}</text>',
    ]
    return _document(parts, (0, 0, width, 40), message)


def _point(point: Position) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _arc(arc: Arc, tone: Tone | None, informs: bool) -> str:
    head = f'<polygon points="{" ".join(map(_point, arc.head))}"/>'
    if tone is None:
        return _line(arc, ARC, _DASHED if informs else "") + head
    line = _line(arc, TONES[tone], _DASHED * (informs or tone == "blocked"))
    return f'<g fill="{TONES[tone]}" stroke-width="3.5">{line}{head}</g>'


def _line(arc: Arc, colour: str, attributes: str = "") -> str:
    bends = "".join(" L{} Q{} {}".format(*map(_point, bend)) for bend in arc.bends)
    course = f"M{_point(arc.start)}{bends} L{_point(arc.neck)}"
    return f'<path d="{course}" fill="none" stroke="{colour}" {attributes}/>'


def _tag(middle: Position, text: str) -> str:
    left, top, right, bottom = scene.tag_edges(middle, text)
    return (
        f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:g}" height="{bottom - top:g}" '
        f'rx="8" fill="{scene.PAPER}" stroke="{ARC}"/><text x="{middle[0]:.1f}" '
        f'y="{middle[1] + 4:.1f}" font-size="11" text-anchor="middle">{text}</text>'
    )


def _plate(plate: Plate) -> str:
    left, top, right, bottom = plate.edges
    ground = f'rx="4" fill="{scene.PAPER}"'
    if plate.frame:
        ground = f'rx="12" fill="{scene.TRACK}" stroke="{scene.FRAME}"'
    parts = [
        f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" '
        f'height="{bottom - top:.1f}" {ground}/>'
    ]
    for (x, y), text, size, bold, quiet in plate.words:
        style = (' font-weight="bold"' if bold else "") + (
            f' fill="{scene.QUIET}"' if quiet else ""
        )
        # Held to its estimated length, a line stays on its ground in any font.
        length = width_of(" ".join(text.split()), size) * (BOLD_WIDTH if bold else 1)
        style += f' textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs"'
        parts.append(
            f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}"{style}>{escaped(text)}</text>'
        )
    return "".join(parts)


def _shape(shape: Shape) -> str:
    colour, points, radius = shape
    if radius:
        return f'<circle cx="{points[0][0]}" cy="{points[0][1]}" r="{radius}" fill="{colour}"/>'
    return f'<polygon points="{" ".join(map(_point, points))}" fill="{colour}"/>'


def _tooltip(text: str) -> str:
    return f"<title>{escaped(text[:_MAX_TOOLTIP])}</title>"


def _label(text: str, y: float, room: float, size: float, attributes: str) -> str:
    """A line of users' text. If it has to be cut, all of it shows on hovering."""
    shown = clipped(text, room, size)
    whole = "" if shown == text else _tooltip(text)
    return f'<text y="{y:g}" {attributes}>{escaped(shown)}{whole}</text>'


def _outline(node: Node, height: float, attributes: str) -> str:
    if node.kind == "chance":
        return f'<rect width="{CARD_WIDTH}" height="{height}" rx="{RADIUS}" {attributes}/>'
    return f'<polygon points="{" ".join(map(_point, corners(node, height)))}" {attributes}/>'


def _title(title: str, room: float, height: float, size: float, attributes: str) -> str:
    lines, size = fitted_title(title, room, height, size)
    return "".join(
        f'<text y="{y:g}" font-size="{size:g}" {attributes}>{escaped(line)}</text>'
        for line, y in lines
    )


def card_svg(node: Node, title: str, face: Face, observed: bool) -> str:
    """The elements of one card, with its top left corner at the origin."""
    border, header, ink, bar = scene.colours_of(node, observed)
    height, radius = card_height(node), RADIUS * (node.kind == "chance")
    corner = f"a{radius},{radius} 0 0 1 {radius}"
    indent = ROLE_INDENT * bool(node.role)
    room = CARD_WIDTH - 2 * PAD - indent - (16 if observed else 0)
    head, bold = header_height(node.title), f'font-weight="bold" fill="{ink}"'
    centred = f'x="{CARD_WIDTH // 2}" text-anchor="middle"'
    if face.lines:
        parts = [
            _outline(node, height, f'fill="{scene.PAPER}"'),
            f'<path d="M0,{head} V{radius} {corner},-{radius} H{CARD_WIDTH - radius} '
            f'{corner},{radius} V{head} Z" fill="{header}"/>',
            _title(title, room, head, 13, f'x="{PAD + indent}" {bold}'),
        ]
    else:
        parts = [
            _outline(node, height, f'fill="{header}"'),
            _title(title, CARD_WIDTH - 2 * POINT, head + 6, 13, f"{centred} {bold}"),
        ]
    if observed:  # A tick, so that colour is not the only sign.
        parts.append(
            f'<path d="M{CARD_WIDTH - 21},14 l4,4 l7,-8" fill="none" stroke="{ink}" '
            f'stroke-width="2">{_tooltip("Observed")}</path>'
        )
    for row, line in enumerate(face.lines):
        start = PAD + state_indent(node, row), head + 3 + row * ROW_HEIGHT
        parts.append(_row(line, start, bar))
    parts += map(_shape, [*card_marks(node), *stars(node, face, PAD, INK)])
    if face.best:
        start = PAD, head + 3 + len(face.lines) * ROW_HEIGHT
        parts.append(_words(Line(face.foot, face.best, best=True), start))
    elif face.foot:
        parts.append(_label(face.foot, height - 10, CARD_WIDTH - PAD, 12, centred))
    edge = f'fill="none" stroke="{border}" stroke-width="{scene.border_of(node, observed)}"'
    return "".join([*parts, _outline(node, height, edge)])


def _row(line: Line, start: tuple[int, int], colour: str) -> str:
    """A state's name and figure, written over its bar."""
    if not line.figure:
        return _words(line, start)
    (begin, end), length = line.bar, CARD_WIDTH - PAD
    box = f'y="{start[1] + 2}" height="{ROW_HEIGHT - 4}" rx="3"'
    span = f'x="{PAD // 2 + length * begin:g}" {box} width="{length * (end - begin):.1f}"'
    return (
        f'<rect x="{PAD // 2}" {box} width="{length}" fill="{scene.TRACK}"/>'
        + (f'<rect {span} fill="{scene.LOSS if line.loss else colour}"/>' if end > begin else "")
        + _words(line, start)
    )


def _words(line: Line, start: tuple[int, int]) -> str:
    (x, top), right = start, CARD_WIDTH - PAD
    title = _label(line.title, top + 15, right - x - line.figure_room, 12, f'x="{x}"')
    figure = f'<text x="{right}" y="{top + 15}" text-anchor="end">{escaped(line.figure)}</text>'
    return title + (figure if line.figure else "")


def _chip(card: scene.Card) -> str:
    node, observed = card.node, card.observed
    room = CARD_WIDTH - 2 * (PAD + ROLE_INDENT * bool(node.role))
    border, header, ink, _ = scene.colours_of(node, observed)
    centred = f'x="{CARD_WIDTH // 2}" text-anchor="middle" fill="{ink}"'
    return (
        _outline(node, scene.CHIP_HEIGHT, f'fill="{header}" stroke="{border}"')
        + "".join(map(_shape, card_marks(node, states=False)))
        + _title(card.title, room, scene.CHIP_HEIGHT, 18, centred)
    )
