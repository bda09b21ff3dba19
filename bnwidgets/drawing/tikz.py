"""A still picture of a network in TikZ, with the same cards as the SVG."""

from collections.abc import Iterator
from dataclasses import dataclass

from bnwidgets.drawing import scene
from bnwidgets.drawing.annotations import ROLE_INDENT, Plate, Shape, card_marks, stars, state_indent
from bnwidgets.drawing.arcs import Arc
from bnwidgets.drawing.cards import CARD_WIDTH, ROW_HEIGHT, header_height
from bnwidgets.drawing.faces import POINT, Line, corners
from bnwidgets.drawing.highlight import Tone
from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.lettering import fitted_title
from bnwidgets.drawing.scene import HALO, OBSERVED, PAD, PLAIN, RADIUS, TONES, Card, Look
from bnwidgets.drawing.text import BOLD_WIDTH, clipped, width_of
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.model import Model
from bnwidgets.model.node import Position

MAX_NODES = 500
MAX_ARCS = 1500
"""Past these, TeX runs out of memory."""
_POINTS_PER_PIXEL = {True: 0.67, False: 0.55}
"""With states and without: those are then in 8 pt type, and names alone in 10 pt."""
_MAX_POINTS = 8000
_SMALLEST_TEXT = 0.55
_COLOURS = {
    "arc": scene.ARC,
    "ink": scene.INK,
    "track": scene.TRACK,
    "quiet": scene.QUIET,
    "frame": scene.FRAME,
    **{f"plain{part}": colour for part, colour in PLAIN._asdict().items()},
    **{f"seen{part}": colour for part, colour in OBSERVED._asdict().items()},
    **{str(tone): colour for tone, colour in TONES.items()},
}


@dataclass(frozen=True)
class Tikz:
    """A `tikzpicture`, which needs no TikZ library, and its size in points."""

    code: str
    size: tuple[float, float]


def network_tikz(model: Model, look: Look) -> Tikz:
    if not len(model):
        raise NetworkError("This network is empty, so there is nothing to draw. Add a node.")
    if len(model) > MAX_NODES or len(model.edges) > MAX_ARCS:
        raise TooLargeError(
            f"This network has {len(model):,} nodes and {len(model.edges):,} arcs, and TikZ can "
            f"draw up to {MAX_NODES:,} and {MAX_ARCS:,}. Export it as .svg."
        )
    drawn = scene.scene_of(model, look)
    left, top, width, height = drawn.bounds
    unit = min(_POINTS_PER_PIXEL[drawn.states], _MAX_POINTS / max(width, height))
    pen = _Pen(unit, (-left, -top))
    lines = [
        *(rf"\definecolor{{bn{n}}}{{HTML}}{{{c[1:].upper()}}}" for n, c in _COLOURS.items()),
        rf"\useasboundingbox (0,0) rectangle {pen.at(left + width, top + height)};",
        *(line for plate in drawn.plates for line in pen.plate(plate)),
        *(pen.arc(*arc) for arc in drawn.arcs),
        *(line for card in drawn.cards for line in pen.on(card).card(card, drawn.states)),
        # Dashes over a card show that an arc only passes it.
        *(rf"\draw[bnarc,dashed] {pen.course(arc)};" for arc, *_ in drawn.arcs if arc.obstructed),
        *(line for tag in drawn.tags for line in pen.tag(*tag)),
        *(pen.name(line, at, width - 24, 12, "anchor=base west") for at, line in drawn.legend),
    ]
    opening = r"\begin{tikzpicture}[x=1pt,y=1pt,inner sep=0pt,text=bnink]"
    code = "\n  ".join([opening, *lines]) + "\n\\end{tikzpicture}"
    return Tikz(code, (width * unit, height * unit))


def _rgb(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:]))


def _named(colour: str) -> str:
    """By its name, if the picture defines one."""
    names = [name for name, own in _COLOURS.items() if own == colour]
    return f"bn{names[0]}" if names else _rgb(colour)


@dataclass(frozen=True)
class _Pen:
    """Draws in pixels from an origin. TeX gets points, since its numbers stop at 16,384."""

    unit: float
    origin: Position

    def on(self, card: Card) -> "_Pen":
        return _Pen(self.unit, (self.origin[0] + card.corner[0], self.origin[1] + card.corner[1]))

    def at(self, x: float, y: float) -> str:
        return f"({(self.origin[0] + x) * self.unit:.2f},{-(self.origin[1] + y) * self.unit:.2f})"

    def length(self, pixels: float) -> str:
        return f"{max(pixels * self.unit, 0.01):.2f}pt"

    def course(self, arc: Arc) -> str:
        """TikZ has only cubic curves; these controls give the quadratic ones."""
        pieces = [self.at(*arc.start)]
        for first, (x, y), last in arc.bends:
            near = [self.at((2 * x + end[0]) / 3, (2 * y + end[1]) / 3) for end in (first, last)]
            pieces.append(f"{self.at(*first)} .. controls {' and '.join(near)} .. {self.at(*last)}")
        return " -- ".join([*pieces, self.at(*arc.neck)])

    def arc(self, arc: Arc, tone: Tone | None, informs: bool) -> str:
        colour, head = f"bn{tone or 'arc'}", " -- ".join(self.at(*point) for point in arc.head)
        style = f"line width={self.length(3.5 if tone else 1.75)}"
        style += ",dashed" if informs or tone == "blocked" else ""
        return rf"\draw[{colour},{style}] {self.course(arc)}; \fill[{colour}] {head} -- cycle;"

    def box(self, style: str, x: float, y: float, width: float, height: float, r: float) -> str:
        corners = f"{self.at(x, y)} rectangle {self.at(x + width, y + height)}"
        return rf"\path[{style},rounded corners={self.length(min(r, width / 2))}] {corners};"

    def text(self, text: str, at: Position, size: float, style: str, bold: bool = False) -> str:
        font = rf"\sffamily\fontsize{{{self.length(size)}}}{{0pt}}\selectfont" + (
            r"\bfseries" if bold else ""
        )
        return rf"\node[{style},font={font}] at {self.at(*at)} {{{escape(text)}}};"

    def name(
        self, text: str, at: Position, room: float, size: float, style: str, bold: bool = False
    ) -> str:
        """Paper has no tooltips, so a long name shrinks before it is cut."""
        room /= BOLD_WIDTH if bold else 1
        shown = clipped(text, room, size * _SMALLEST_TEXT)
        return self.text(shown, at, size * room / max(width_of(shown, size), room), style, bold)

    def plate(self, plate: Plate) -> Iterator[str]:
        """Paper needs no ground behind words, so only a frame has one."""
        if plate.frame:
            left, top, right, bottom = plate.edges
            yield self.box("fill=bntrack,draw=bnframe", left, top, right - left, bottom - top, 12)
        for at, text, size, bold, quiet in plate.words:
            yield self.text(
                text, at, size, "anchor=base west" + (",text=bnquiet" if quiet else ""), bold
            )

    def tag(self, middle: Position, text: str) -> Iterator[str]:
        left, top, right, bottom = scene.tag_edges(middle, text)
        yield self.box("fill=white,draw=bnarc", left, top, right - left, bottom - top, 8)
        yield self.text(text, (middle[0], middle[1] + 4), 11, "anchor=base")

    def shape(self, shape: Shape) -> str:
        path = " -- ".join(self.at(*point) for point in shape.points)
        end = f"circle ({self.length(shape.radius)})" if shape.radius else "-- cycle"
        return rf"\path[fill={_rgb(shape.colour)}] {path} {end};"

    def outline(self, card: Card, style: str) -> str:
        if card.node.kind == "chance":
            return self.box(style, 0, 0, CARD_WIDTH, card.height, RADIUS)
        path = " -- ".join(self.at(*point) for point in corners(card.node, card.height))
        return rf"\path[{style}] {path} -- cycle;"

    def card(self, card: Card, states: bool) -> Iterator[str]:
        kind, height = "bnseen" if card.observed else "bnplain", card.height
        indent = ROLE_INDENT * bool(card.node.role)
        room, colours = CARD_WIDTH - 2 * PAD - indent, scene.colours_of(card.node, card.observed)
        if card.tone:
            style = f"draw=bn{card.tone},line width={self.length(2.5)}"
            style += ",dashed" if card.tone == "blocked" else ""
            yield self.box(style, -HALO, -HALO, CARD_WIDTH + 2 * HALO, height + 2 * HALO, 12)
        yield self.outline(card, f"fill={_named(colours.header)}")
        head = header_height(card.node.title)
        if states and not card.face.lines:
            middle, room = CARD_WIDTH / 2, CARD_WIDTH - 2 * POINT
            lines, size = fitted_title(card.title, room, head + 6, 13)
            yield from (
                self.text(line, (middle, y), size, "anchor=base", True) for line, y in lines
            )
            yield self.name(card.face.foot, (middle, height - 10), room, 12, "anchor=base")
        elif states:
            yield from self.rows(card, _named(colours.bar))
            style = f"anchor=base west,text={kind}title"
            lines, size = fitted_title(card.title, room - 16 * card.observed, head, 13)
            yield from (self.text(line, (PAD + indent, y), size, style, True) for line, y in lines)
        else:
            style = f"anchor=base,text={kind}title"
            lines, size = fitted_title(card.title, room - indent, height, 18)
            yield from (self.text(line, (CARD_WIDTH / 2, y), size, style) for line, y in lines)
        yield from map(self.shape, card_marks(card.node, states))
        if states and card.observed:
            tick = " -- ".join(
                self.at(CARD_WIDTH - x, y) for x, y in ((21, 14), (17, 18), (10, 10))
            )
            yield rf"\draw[{kind}title,line width={self.length(2)}] {tick};"
        width = self.length(scene.border_of(card.node, card.observed))
        yield self.outline(card, f"draw={_named(colours.border)},line width={width}")

    def rows(self, card: Card, colour: str) -> Iterator[str]:
        head = header_height(card.node.title)
        body, radius = card.height - head, RADIUS * (card.node.kind == "chance")
        yield self.box("fill=white", 0, head, CARD_WIDTH, body, radius)
        yield self.box("fill=white", 0, head, CARD_WIDTH, RADIUS, 0)
        length = CARD_WIDTH - PAD
        lines, foot, best = card.face
        if best:
            top = head + 3 + len(lines) * ROW_HEIGHT
            yield from self.words(Line(foot, best, best=True), PAD, top)
        elif foot:
            yield self.name(foot, (CARD_WIDTH / 2, card.height - 10), length, 12, "anchor=base")
        for row, line in enumerate(lines):
            (begin, end), top = line.bar, head + 3 + row * ROW_HEIGHT
            if line.figure:
                yield self.box("fill=bntrack", PAD / 2, top + 2, length, ROW_HEIGHT - 4, 3)
            if end > begin:
                x, span = PAD / 2 + length * begin, length * (end - begin)
                fill = _rgb(scene.LOSS) if line.loss else colour
                yield self.box(f"fill={fill}", x, top + 2, span, ROW_HEIGHT - 4, 3)
            yield from self.words(line, PAD + state_indent(card.node, row), top)
        yield from map(self.shape, stars(card.node, card.face, PAD, scene.INK))

    def words(self, line: Line, left: float, top: float) -> Iterator[str]:
        right, baseline = CARD_WIDTH - PAD, top + 15
        if line.figure:
            yield self.text(line.figure, (right, baseline), 12, "anchor=base east")
        room = right - left - line.figure_room
        yield self.name(line.title, (left, baseline), room, 12, "anchor=base west")
