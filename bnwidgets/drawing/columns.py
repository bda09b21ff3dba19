"""How many columns of numbers a table holds side by side, with no heading broken within a word."""

import math
from collections.abc import Iterable, Sequence

from bnwidgets.drawing.text import width_of

PANEL = 28
"""The width of a table in the narrowest side panel. All widths here are in ems."""
_NUMBER, _PADDING, _LONGEST_WORD = 3.5, 0.85, 11
_WIDEST_FONT = 1.25
"""The bold of the widest system fonts, as a multiple of plain Helvetica."""


def columns_across(
    labels: Iterable[str], headings: Sequence[str], most: int = 5, room: float = PANEL
) -> int:
    """The columns in each table, when `headings` are shared evenly among as few tables as fit.

    Each of the tables starts with a column of `labels`.

    >>> columns_across(["Now"], ["none", "mild", "bad", "grave"])
    4
    >>> columns_across(["Now"], ["negligible", "moderate", "substantial", "catastrophic"])
    2
    """
    free = room - max(map(_column, labels))
    widths = list(map(_column, headings))
    for across in range(most, 1, -1):
        even = math.ceil(len(widths) / math.ceil(len(widths) / across))
        if all(sum(widths[at : at + even]) <= free for at in range(0, len(widths), even)):
            return even
    return 1


def _column(heading: str) -> float:
    word = max((width_of(word, _WIDEST_FONT) for word in heading.split()), default=0)
    return min(max(word, _NUMBER), _LONGEST_WORD) + _PADDING
