"""What is written on a card in a still picture, and the card's outline."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bnwidgets.decisions.outlook import Outlook
from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.numbers import moments_text, percent, utility_text
from bnwidgets.drawing.text import width_of
from bnwidgets.model.node import Node, Position
from bnwidgets.model.numeric import moments, state_moments

STAR = 14
"""The room that a star takes before a figure."""
POINT = 16
"""How far the ends of a utility's card stand out."""


class Line(NamedTuple):
    """A state, with any figure beside it and the shares of the row that its bar spans."""

    title: str
    figure: str = ""
    bar: tuple[float, float] = (0, 0)
    loss: bool = False
    """Whether it is an expected utility below 0, whose bar is red."""
    best: bool = False
    """Whether it is the best option, and so has a star."""

    @property
    def figure_room(self) -> float:
        """The width that the figure and any star take from the title."""
        return width_of(self.figure, 12) + 6 + STAR * self.best if self.figure else 0


class Face(NamedTuple):
    lines: list[Line]
    foot: str = ""
    best: str = ""
    """Beside the foot, with the star: the worth of a policy that beats every option."""


def face_of(
    node: Node, belief: Sequence[float] | None, outlook: Outlook | None, resting: bool
) -> Face:
    """Probabilities, or expected utilities; with a question mark if they rest on placeholders."""
    if node.kind != "chance":
        face = _worth(node, outlook)
    elif belief is None:
        face = Face(list(map(Line, node.state_titles)))
    else:
        pairs = zip(node.state_titles, belief, strict=True)
        lines = [Line(title, percent(p), (0, min(p, 1))) for title, p in pairs]
        face = Face(lines, moments_text(*moments(node, belief)) if state_moments(node) else "")
    if not resting:
        return face
    marked = [line._replace(figure=line.figure and f"{line.figure}?") for line in face.lines]
    if face.best:
        return Face(marked, face.foot, f"{face.best}?")
    return Face(marked, face.foot + ("?" if face.foot[-1:].isdigit() else ""))


def _worth(node: Node, outlook: Outlook | None) -> Face:
    worth = outlook and outlook.nodes.get(node.name)
    if node.kind != "decision":
        words = "weighted sum" if node.kind == "sum" else "expected" if worth else "utility"
        return Face([], f"{words} {utility_text(worth.values[0])}" if worth else words)
    if not (outlook and worth and worth.values):
        return Face(list(map(Line, node.state_titles)), "decision")
    # A policy may differ from one option only where it is never reached.
    matched = any(math.isclose(value, outlook.total) for value in worth.values)
    conditions = () if matched else worth.conditions
    ends = [value if math.isfinite(value) else 0.0 for value in worth.values]
    low = min(0, *ends)
    span = max(0, *ends) - low or 1
    lines = [
        Line(
            title,
            utility_text(value),
            ((min(end, 0) - low) / span, (max(end, 0) - low) / span),
            loss=end < 0,
            best=bool(best and not conditions),
        )
        for title, value, end, best in zip(
            node.state_titles, worth.values, ends, worth.best, strict=True
        )
    ]
    if not conditions:
        return Face(lines, "expected utilities")
    return Face(lines, f"best, by {', '.join(conditions)}", utility_text(outlook.total))


def corners(node: Node, height: float) -> tuple[Position, ...]:
    """Of a decision's square card or a utility's six-sided one. A chance node's are rounded."""
    right, middle = CARD_WIDTH, height / 2
    if node.kind == "decision":
        return (0, 0), (right, 0), (right, height), (0, height)
    near, far = POINT, right - POINT
    return (0, middle), (near, 0), (far, 0), (right, middle), (far, height), (near, height)
