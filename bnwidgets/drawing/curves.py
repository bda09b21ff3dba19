"""ROC and calibration plots as SVG. They have no ids or style sheet to clash with others."""

from collections.abc import Iterable, Sequence

import numpy as np

from bnwidgets.drawing.numbers import cases_text, percent
from bnwidgets.drawing.scene import INK, PAPER
from bnwidgets.drawing.text import FONT, clipped, escaped, width_of
from bnwidgets.learning.measures import Measures
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import state_text
from bnwidgets.model.node import Node

_PENS = (
    ("#3f83e6", "none"),
    ("#d9730d", "7 3"),
    ("#1f9d5b", "2 3"),
    ("#b565d9", "9 3 2 3"),
    ("#e0524a", "4 4"),
    ("#14a0ad", "12 4"),
)
"""Colours that stand out on white and on black, and dashes that differ in print too."""
MOST_CURVES = len(_PENS)
_THEMES = {"light": (INK, PAPER), "dark": ("#e7eaef", "#1c1f24")}
_LEFT, _TOP, _SIDE, _WIDTH, _LINE = 50, 28, 220, 288, 17


def roc_svg(
    measures: Measures, target: Node, states: Sequence[int], theme: str | None = None
) -> str:
    """Each state against the rest. Guessing, as the baseline does, gives the diagonal."""
    rocs = {state: measures.rocs[state] for state in states if state in measures.rocs}
    marks = [_line(roc.false, roc.true, at) for at, roc in enumerate(rocs.values())]
    if not rocs:
        marks = [
            _text(_LEFT + _SIDE / 2, _TOP + 36, "Needs cases with and without a state", "middle")
        ]
    names = _named(target, states)
    key = [(names[state], f"AUC {roc.area:.3f}") for state, roc in rocs.items()]
    axes = "False positive rate", "True positive rate"
    return _plot("ROC curve", axes, marks, key, "Baseline: guessing", theme)


def calibration_svg(
    measures: Measures, target: Node, states: Sequence[int], theme: str | None = None
) -> str:
    """How often each state happened against its probability. Larger dots hold more cases."""
    marks = []
    for at, state in enumerate(states):
        curve = measures.calibration(state)
        marks.append(_line(curve.predicted, curve.observed, at))
        for p, share, cases in zip(*curve, strict=True):
            (x, y), radius = _placed(p, share), 2 + 5 * np.sqrt(cases / measures.cases)
            tip = f"Given {percent(p)}, it happened in {percent(share)}. Cases: {cases_text(cases)}"
            marks.append(
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{_PENS[at][0]}">'
                f"<title>{tip}</title></circle>"
            )
    key = [(name, "") for name in _named(target, states).values()]
    axes = "Predicted probability", "Share that happened"
    return _plot("Calibration", axes, marks, key, "Perfectly calibrated", theme)


def _named(target: Node, states: Sequence[int]) -> dict[int, str]:
    """With their node, where all have room for it: a state such as 1 says little alone."""
    alone = {state: target.state_titles[state] for state in states}
    whole = {state: state_text(target.title, name) for state, name in alone.items()}
    return whole if all(width_of(name, 12) < _SIDE / 2 for name in whole.values()) else alone


def _plot(
    title: str,
    axes: tuple[str, str],
    marks: Iterable[str],
    key: Sequence[tuple[str, str]],
    diagonal: str,
    theme: str | None,
) -> str:
    if theme is not None and theme not in _THEMES:
        raise NetworkError(f"The theme is 'light' or 'dark', not {theme!r}.")
    bottom, right = _TOP + _SIDE, _LEFT + _SIDE
    height = bottom + 48 + _LINE * (len(key) + 1)
    guide = 'stroke="currentColor" stroke-opacity="0.55" stroke-dasharray="3 3"'
    parts = [f'<text x="{_LEFT}" y="17" font-size="13" font-weight="bold">{title}</text>']
    for tick in np.linspace(0, 1, 6):
        x, y = _placed(tick, tick)
        parts += [
            f'<path d="M{x:.0f},{_TOP}V{bottom}M{_LEFT},{y:.0f}H{right}" stroke="currentColor" '
            'stroke-opacity="0.14"/>',
            _text(x, bottom + 16, f"{tick:.1g}", "middle"),
            _text(_LEFT - 8, y + 4, f"{tick:.1g}", "end"),
        ]
    parts += [
        _text(_LEFT + _SIDE / 2, bottom + 33, axes[0], "middle"),
        f'<g transform="rotate(-90)">{_text(-_TOP - _SIDE / 2, 15, axes[1], "middle")}</g>',
        f'<path d="M{_LEFT},{bottom}L{right},{_TOP}" {guide}/>',
        *marks,
    ]
    pens = [*map(_pen, range(len(key))), guide]
    for at, (pen, (name, figure)) in enumerate(zip(pens, [*key, (diagonal, "")], strict=True)):
        y, room = bottom + 55 + at * _LINE, _SIDE - 38 - width_of(figure, 12)
        parts.append(
            f'<g><title>{escaped(name)}</title><path d="M{_LEFT},{y - 4}h24" {pen}/>'
            f"{_text(_LEFT + 30, y, clipped(name, room, 12))}{_text(right, y, figure, 'end')}</g>"
        )
    colour = ground = ""
    if theme:
        ink, paper = _THEMES[theme]
        colour, ground = f' color="{ink}"', f'<rect width="100%" height="100%" fill="{paper}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{title}" width="{_WIDTH}" '
        f'height="{height}" viewBox="0 0 {_WIDTH} {height}"{colour} fill="currentColor" '
        f'font-size="12" font-family="{FONT}" '
        f'style="max-width:100%;height:auto">{ground}{"".join(parts)}</svg>'
    )


def _placed(x: float, y: float) -> tuple[float, float]:
    return _LEFT + _SIDE * x, _TOP + _SIDE * (1 - y)


def _line(xs: Floats, ys: Floats, pen: int) -> str:
    """Of the points within one pixel only the first is drawn, so many cases make no larger file."""
    pixels = (np.column_stack([xs, ys]) * _SIDE).round()
    new = np.diff(pixels, axis=0, prepend=-1).any(axis=1)
    points = " ".join("{:.1f},{:.1f}".format(*point) for point in map(_placed, xs[new], ys[new]))
    return f'<polyline points="{points}" fill="none" stroke-linejoin="round" {_pen(pen)}/>'


def _pen(at: int) -> str:
    return 'stroke="{}" stroke-dasharray="{}" stroke-width="2"'.format(*_PENS[at])


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escaped(text)}</text>'
