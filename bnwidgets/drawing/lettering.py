"""The titles on cards: no two alike, and broken into lines where a reader would break them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from bnwidgets.drawing.text import BOLD_WIDTH, width_of
from bnwidgets.model.names import distinct_titles
from bnwidgets.model.node import Node

_LEADING = 1.1
"""From one line of a title to the next, in ems."""
_LONGEST = 90
_WIDEST_WORD = 14
"""In ems. A wider one, such as a sentence in Chinese, may break anywhere."""
_SMALLEST = 4


def card_titles(nodes: Sequence[Node]) -> list[str]:
    """What each node's card says. Nodes with the same label add their names.

    >>> card_titles([bn.Node(name, ["yes", "no"], label="Pain") for name in "AB"])
    ['Pain (A)', 'Pain (B)']
    """
    names = [_shortened(node.name) for node in nodes]
    return list(distinct_titles(names, [_shortened(node.title) for node in nodes]))


def _shortened(title: str) -> str:
    """Both ends are kept, as that is where long titles tend to differ."""
    title = " ".join(title.split())
    third = _LONGEST // 3
    return title if len(title) <= _LONGEST else f"{title[: 2 * third - 1]}…{title[-third:]}"


@lru_cache(maxsize=8192)
def unbroken_parts(title: str) -> tuple[str, ...]:
    """A title in the pieces that a line may not break, each with the space that follows it.

    >>> unbroken_parts("CellSize of HBsAg_level")
    ('Cell', 'Size ', 'of ', 'HBsAg_', 'level')
    """
    return tuple(
        piece
        for word in re.split(r"(?<=[ _/…-])(?=[^ _/…-])", title)
        for hump in _humps(word)
        for piece in ([hump] if width_of(hump, 1) <= _WIDEST_WORD else hump)
    )


def _humps(word: str) -> Iterator[str]:
    """The words of camelCase. None is as short as the end of HBsAg."""
    starts = [
        at
        for at in range(2, len(word.rstrip(" _/…-")) - 2)
        if word[at].isupper() and word[at - 1].islower()
    ]
    return (word[start:end] for start, end in pairwise([0, *starts, len(word)]))


def title_lines(title: str, room: float, size: float) -> list[str]:
    """A title in bold lines of `room` pixels. A word that is wider has a line to itself."""
    lines = [""]
    for word in unbroken_parts(_shortened(title) if len(title) > 3 * _LONGEST else title):
        if lines[-1] and _width(lines[-1] + word, size) > room:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def fitted_title(
    title: str, room: float, height: float, size: float
) -> tuple[list[tuple[str, float]], float]:
    """A whole title in a box: its lines with their baselines, and the largest size up to `size`.

    >>> fitted_title("Presence of antibodies to HCV", 156, 44, 13)
    ([('Presence of antibodies', 19.4), ('to HCV', 33.7)], 13)
    """
    while True:
        lines = title_lines(title, room, size)
        spare = height - len(lines) * _LEADING * size
        if size <= _SMALLEST or (spare >= 4 and all(_width(line, size) <= room for line in lines)):
            feet = (round(spare / 2 + size * (0.9 + _LEADING * n), 1) for n in range(len(lines)))
            return list(zip(lines, feet, strict=True)), size
        size -= 0.5


def _width(line: str, size: float) -> float:
    return width_of(line.rstrip(), size) * BOLD_WIDTH
