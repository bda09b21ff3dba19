"""What the author drew and wrote, as the plain shapes and words that SVG and TikZ both draw."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.cards import CARD_WIDTH, ROW_HEIGHT, header_height
from bnwidgets.drawing.faces import POINT, STAR, Face
from bnwidgets.drawing.groups import group_frames
from bnwidgets.drawing.text import BOLD_WIDTH, clipped, width_of, wrapped
from bnwidgets.drawing.texts import text_blocks
from bnwidgets.model.arrays import Floats
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, Position

ROLE_INDENT = 17
"""How far the mark of a role pushes the title."""
_TINT = 0.26
_FAULT, _TEST, _WHITE = "#b3261e", "#566072", "#ffffff"
_FLASK = ((14, 8), (18, 8), (18, 13), (22, 20), (10, 20), (14, 13))
_STAR = [
    (reach * math.sin(turn * math.pi / 5), -reach * math.cos(turn * math.pi / 5))
    for turn, reach in enumerate([5.5, 2.3] * 5)
]
_MOST_NOTE_LINES = 8
_NARROWEST_HEADING = 360


class Shape(NamedTuple):
    """A filled polygon, or a disc about one point."""

    colour: str
    points: tuple[Position, ...]
    radius: float = 0


class Words(NamedTuple):
    """A line of text, from the start of its baseline."""

    at: Position
    text: str
    size: float
    bold: bool = False
    quiet: bool = False


class Plate(NamedTuple):
    """Words on an opaque ground, which keeps them legible on a dark page; or a group's frame."""

    edges: tuple[float, ...]
    words: list[Words]
    frame: bool = False


def tinted(colour: str) -> str:
    """A colour so pale that dark text is legible on it, whatever it is.

    >>> tinted("#000000")
    '#bdbdbd'
    """
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - _TINT * (255 - channel)) for channel in channels).hex()


def card_marks(node: Node, states: bool = True) -> Iterator[Shape]:
    """The stripe of its colour, and the marks of its role and faults, from a card's corner."""
    if node.colour:
        top, foot = {"chance": (6, 1), "decision": (0, 0)}.get(node.kind, (POINT, POINT - 2))
        right = (CARD_WIDTH - top, 0), (CARD_WIDTH - foot, 4)
        yield Shape(node.colour, ((top, 0), *right, (foot, 4)))
    if node.role:
        yield Shape(_WHITE, ((16, 15),), 8)
    if node.role == "test":
        yield Shape(_TEST, tuple((x, y + 0.5) for x, y in _FLASK))
    if node.role == "target":
        for colour, radius in ((_FAULT, 7), (_WHITE, 5), (_FAULT, 2.7)):
            yield Shape(colour, ((16, 15),), radius)
    for fault in (node.faults or ()) if states else ():
        y = header_height(node.title) + 14 + ROW_HEIGHT * node.states.index(fault)
        yield Shape(_FAULT, ((13, y - 4), (17, y), (13, y + 4), (9, y)))


def stars(node: Node, face: Face, pad: float, ink: str) -> Iterator[Shape]:
    """One before each best figure. It is drawn, since few fonts have one."""
    top = header_height(node.title) + 14
    figures = [*((line.figure if line.best else "") for line in face.lines), face.best]
    for row in (row for row, figure in enumerate(figures) if figure):
        x, y = CARD_WIDTH - pad - width_of(figures[row], 12) - STAR / 2, top + ROW_HEIGHT * row
        yield Shape(ink, tuple((round(x + dx, 1), round(y + dy, 1)) for dx, dy in _STAR))


def state_indent(node: Node, row: int) -> int:
    """How far the mark of a fault pushes this state's title."""
    return 11 if node.faults and node.states[row] in node.faults else 0


def plates_of(model: Model, centres: Mapping[str, Position], cards: Floats) -> list[Plate]:
    """Frames, the names of groups that have none, and text boxes. `cards` holds their edges."""
    frames, plates = group_frames(model, cards), []
    for frame in frames:
        left, top, right, _ = frame.edges
        name = clipped(frame.title, right - left - 20, 13)
        words = Words((left + 10, top + 16), name, 12, bold=True, quiet=True)
        plates.append(Plate(tuple(frame.edges), [words], frame=True))
    framed = {"", *(frame.group for frame in frames)}
    for node, (left, top) in zip(model.members, cards[:, :2].tolist(), strict=True):
        if node.group not in framed:
            name = clipped(node.group.rpartition("/")[2], CARD_WIDTH - 16, 11)
            edges = left + 4, top - 16, left + 12 + width_of(name, 11), top - 1
            plates.append(Plate(edges, [Words((left + 8, top - 5), name, 11, quiet=True)]))
    for block in text_blocks(model, centres):
        lines = [Words(at, line, block.type_size) for at, line in block.baselines()]
        plates.append(Plate(block.edges, lines))
    return plates


def heading(model: Model, left: float, bottom: float, width: float) -> Plate:
    """The title and the start of the description, to stand above a picture."""
    room = max(width, _NARROWEST_HEADING) - 8
    lines = [(line, 16, True) for line in _first_lines(model.title, room / BOLD_WIDTH, 16, 2)]
    lines += [(line, 12, False) for line in _first_lines(model.note, room, 12, _MOST_NOTE_LINES)]
    feet = np.cumsum([size + 4 for _, size, _ in lines]).tolist()
    top = bottom - feet[-1] - 7
    words = [
        Words((left + 4, top + foot), text, size, bold, quiet=not bold)
        for (text, size, bold), foot in zip(lines, feet, strict=True)
    ]
    right = left + 8 + max(width_of(w.text, w.size) * (BOLD_WIDTH if w.bold else 1) for w in words)
    return Plate((left, top, right, bottom), words)


def _first_lines(text: str, room: float, size: float, most: int) -> list[str]:
    lines = list(filter(None, wrapped(text, room, size)))
    if len(lines) > most:
        lines[most - 1 :] = [clipped(f"{lines[most - 1]} …", room, size)]
    return lines
