"""A picture that is too large to read on one page, cut into parts that are not."""

import math
import re
from typing import NamedTuple

from bnwidgets.drawing.cards import CARD_WIDTH

MOST_PARTS = 24
_LEAST_SCALE = 0.62
"""At this, a card's title is printed in 6 points."""
_UPRIGHT, _SIDEWAYS = (670, 715), (960, 600)
"""The room for a picture on A4 and on Letter, in CSS pixels."""
_OVERLAP = CARD_WIDTH + 10
"""So that each card is whole in some part."""


class Part(NamedTuple):
    caption: str
    view_box: str


class Enlarged(NamedTuple):
    svg: str
    """The picture, with its contents in a group called `picture`, for the parts to use."""
    parts: list[Part]
    too_large: bool = False


def enlarged(svg: str) -> Enlarged:
    opening, *contents, closing = svg.split("\n")
    left, top, width, height = map(float, re.findall(r'viewBox="(.*?)"', opening)[0].split())
    if min(_UPRIGHT[0] / width, _UPRIGHT[1] / height) >= _LEAST_SCALE:
        return Enlarged(svg, [])
    columns, rows = _spans(left, width, _SIDEWAYS[0]), _spans(top, height, _SIDEWAYS[1])
    if len(columns) * len(rows) > MOST_PARTS:
        return Enlarged(svg, [], too_large=True)
    parts = [
        Part(
            f"Row {row} of {len(rows)}, column {column} of {len(columns)}",
            f"{x:.1f} {y:.1f} {across:.1f} {down:.1f}",
        )
        for row, (y, down) in enumerate(rows, 1)
        for column, (x, across) in enumerate(columns, 1)
    ]
    group = '<g id="picture">', *contents, "</g>"
    return Enlarged("\n".join([opening, *group, closing]), parts)


def _spans(start: float, length: float, room: float) -> list[tuple[float, float]]:
    """The start and length of the fewest equal, overlapping pieces that fit the room."""
    count = max(math.ceil((length - _OVERLAP) / (room / _LEAST_SCALE - _OVERLAP)), 1)
    step = (length - _OVERLAP) / count
    return [(start + at * step, step + _OVERLAP) for at in range(count)]
