"""A trellis, with a column for each step, in SVG and in LaTeX's own picture environment."""

import math
from decimal import MIN_EMIN, Context, Decimal
from itertools import pairwise

from markupsafe import Markup

from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.text import BOLD_WIDTH, clipped, escaped, width_of
from bnwidgets.drawing.tree import picture
from bnwidgets.explain.formula import Trellis

_SIZE, _ROW, _BOX, _GAP, _PAD, _LONGEST = 11, 26, 17, 18, 12, 120
_THREE_DIGITS = Context(prec=3, Emin=MIN_EMIN)
_TEN_DIGITS = Context(prec=10, Emin=MIN_EMIN)
"""Drops the noise of logarithms, so that a tie goes to the even digit, as in numbers.py."""


def _number(log: float) -> str:
    """Long paths are far below the range of floats."""
    value = _TEN_DIGITS.exp(Decimal(log)).normalize(_THREE_DIGITS)
    return f"{value:e}" if 0 < value < 0.001 else f"{value:f}"


def _width(texts: list[str]) -> float:
    return BOLD_WIDTH * max(width_of(text, _SIZE) for text in texts) + _PAD


class _Layout:
    """Each text and box stands at its centre, and whatever is on the likeliest path is bold."""

    def __init__(self, trellis: Trellis) -> None:
        columns = trellis.columns
        names = [clipped(name, _LONGEST, _SIZE) for name in (trellis.name, *trellis.states)]
        numbers = [list(map(_number, column.logs)) for column in columns]
        headings = [f"step {column.step:,}" for column in columns]
        left, self.box = _width(names), _width([*headings, *(n for each in numbers for n in each)])
        xs = [left + self.box / 2 + at * (self.box + _GAP) for at in range(len(columns))]
        ys = [_ROW * (at + 1.2) for at in range(len(trellis.states))]
        self.width, self.height = xs[-1] + self.box / 2 + 2, ys[-1] + _ROW / 2
        self.texts = [
            (left / 2 - 2, y, name, y < _ROW) for y, name in zip([9, *ys], names, strict=True)
        ]
        self.texts += [(x, 9, heading, True) for x, heading in zip(xs, headings, strict=True)]
        self.boxes = [
            (x, y, texts[state], state == column.best)
            for x, column, texts in zip(xs, columns, numbers, strict=True)
            for state, y in enumerate(ys)
        ]
        self.lines = [
            (start + self.box / 2, ys[source], end - self.box / 2, ys[state], state == column.best)
            for (start, end), column in zip(pairwise(xs), columns[1:], strict=True)
            for state, source in enumerate(column.sources)
            if column.logs[state] > -math.inf
        ]


def trellis_svg(trellis: Trellis) -> Markup:
    """It takes the colour of the text around it, and shrinks by up to a fifth to fit."""
    layout, stroke = _Layout(trellis), ('opacity=".45"', 'stroke-width="2.2"')
    lines = [
        f'<path d="M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" {stroke[bold]}/>'
        for x, y, to_x, to_y, bold in layout.lines
    ]
    lines += [
        f'<rect x="{x - layout.box / 2:.1f}" y="{y - _BOX / 2:.1f}" width="{layout.box:.1f}" '
        f'height="{_BOX}" rx="4" {stroke[bold]}/>'
        for x, y, _, bold in layout.boxes
    ]
    texts = [
        f'<text x="{x:.1f}" y="{y + 4:.1f}" font-weight="{700 if bold else 400}">'
        f"{escaped(text)}</text>"
        for x, y, text, bold in (*layout.texts, *layout.boxes)
    ]
    path = " → ".join(trellis.states[column.best] for column in trellis.columns)
    opening = Markup(
        '<svg role="img" aria-label="Likeliest path: {}" viewBox="0 0 {width:.0f} {:.0f}" '
        'font-size="{}" fill="currentColor" text-anchor="middle" '
        'style="width:100%;min-width:{:.0f}px;max-width:{:.0f}px">'
    ).format(
        path, layout.height, _SIZE, 0.8 * layout.width, 1.25 * layout.width, width=layout.width
    )
    return opening + Markup(
        f'<g fill="none" stroke="currentColor">{"".join(lines)}</g>{"".join(texts)}</svg>'
    )


def trellis_latex(trellis: Trellis) -> str:
    """It needs no package, and is scaled to fit the line."""
    layout = _Layout(trellis)
    unit, top = min(0.85, 340 / layout.width), layout.height
    pen = [rf"\linethickness{{{width}pt}}" for width in (0.3, 1.4)]
    parts = [
        rf"{pen[bold]}\qbezier({x:.1f},{top - y:.1f})({(x + to_x) / 2:.1f},"
        rf"{top - (y + to_y) / 2:.1f})({to_x:.1f},{top - to_y:.1f})"
        for x, y, to_x, to_y, bold in layout.lines
    ]
    parts += [
        rf"{pen[bold]}\put({x - layout.box / 2:.1f},{top - y - _BOX / 2:.1f})"
        rf"{{\framebox({layout.box:.1f},{_BOX}){{}}}}"
        for x, y, _, bold in layout.boxes
    ]
    for x, y, text, bold in (*layout.texts, *layout.boxes):
        words = (r"\bfseries " if bold else "") + escape(text)
        parts.append(rf"\put({x:.1f},{top - y:.1f}){{\makebox(0,0){{{words}}}}}")
    return picture(parts, layout.width, top, unit)
