"""A decision tree, with a column for each node, in SVG and in LaTeX's own picture environment."""

from collections.abc import Iterator
from itertools import accumulate, count
from typing import NamedTuple

from markupsafe import Markup

from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.numbers import probability_text, utility_text
from bnwidgets.drawing.text import BOLD_WIDTH, FONT, clipped, escaped, width_of
from bnwidgets.explain.formula import Fork, Tree

_SIZE, _ROW, _BOX, _GAP, _LONGEST = 11, 18, 15, 6, 110
_ROOMY_ROW, _FEW_LEAVES = 28, 12
_WIDER_FONT = 1.2
"""Room for text in a font such as DejaVu Sans, which may stand in for Helvetica."""


class _Line(NamedTuple):
    """It runs right or down."""

    x: float
    y: float
    width: float
    height: float
    bold: bool
    column: int


class _Text(NamedTuple):
    """It starts at `x`, with its middle at `y`."""

    x: float
    y: float
    text: str
    bold: bool = False
    column: int = -1


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    fork: Fork


def _all(fork: Fork) -> Iterator[Fork]:
    yield fork
    for branch in fork.branches:
        yield from _all(branch.to)


def _labels(fork: Fork) -> Iterator[str]:
    for branch in fork.branches:
        chance = f" {probability_text(branch.chance, 3)}" if fork.kind == "chance" else ""
        yield clipped(branch.state, _LONGEST, _SIZE) + chance


def _width(text: str) -> float:
    return _WIDER_FONT * BOLD_WIDTH * width_of(text, _SIZE)


class _Layout:
    def __init__(self, tree: Tree) -> None:
        self.lines, self.texts, self.boxes = list[_Line](), list[_Text](), list[_Box]()
        columns: dict[int, list[Fork]] = {}
        for fork in sorted(_all(tree.root), key=lambda fork: fork.column):
            columns.setdefault(fork.column, []).append(fork)
        names = [clipped(name, _LONGEST, _SIZE) for name in (*tree.names, "Utility")]
        self._boxes = {
            at: max(_width(utility_text(fork.value)) for fork in forks) + _GAP
            for at, forks in columns.items()
        }
        widths = []
        for at, forks in columns.items():
            labels = [max(map(_width, _labels(fork)), default=0) for fork in forks]
            heading = _width(names[at]) + _GAP
            widths.append(max(self._boxes[at] + max(labels) + 2 * _GAP, heading))
        *lefts, self.width = accumulate(widths, initial=1.0)
        leaves = sum(not fork.branches for fork in _all(tree.root))
        self._row = _ROW if leaves > _FEW_LEAVES else _ROOMY_ROW
        self._lefts, self._rows = dict(zip(columns, lefts, strict=True)), count()
        self.texts += [_Text(left, 7, names[at], True) for at, left in self._lefts.items()]
        self._place(tree.root)
        inner = sorted({box.fork.column for box in self.boxes}, reverse=True)
        self.steps = {column: step for step, column in enumerate(inner, 1)}
        """By column, the step of rolling back that works it out."""
        self.height = self._row * (next(self._rows) + 1.1)

    def _place(self, fork: Fork) -> float:
        """Lay out a fork and all beyond it, and give its height on the page."""
        left, width = self._lefts[fork.column], self._boxes[fork.column]
        if not fork.branches:
            y = self._row * (next(self._rows) + 1.5)
            self.lines.append(_Line(left, y - 4, 0, 8, False, fork.column))
            self.texts.append(_Text(left + _GAP, y, utility_text(fork.value)))
            return y
        ys = [self._place(branch.to) for branch in fork.branches]
        y, stem = (ys[0] + ys[-1]) / 2, left + width + _GAP
        self.boxes.append(_Box(left, y, width, fork))
        self.lines.append(_Line(left + width, y, _GAP, 0, fork.kind == "decision", fork.column))
        for branch, label, end in zip(fork.branches, _labels(fork), ys, strict=True):
            reach = self._lefts[branch.to.column] - stem
            self.lines.append(_Line(stem, min(y, end), 0, abs(y - end), branch.best, fork.column))
            self.lines.append(_Line(stem, end, reach, 0, branch.best, fork.column))
            self.texts.append(_Text(stem + 3, end - 7.5, label, branch.best, fork.column))
        return y


def tree_svg(tree: Tree) -> Markup:
    """It takes the colour of the text around it, and shrinks by up to a fifth to fit."""
    layout = _Layout(tree)

    def result(column: int) -> str:
        """A page holds back what a later step works out."""
        return f'data-step="{layout.steps[column]}"' if column in layout.steps else ""

    lines = [
        f'<path d="M{x:.1f} {y:.1f}l{width:.1f} {height:.1f}" '
        + (f'stroke-width="2.2" {result(column)}/>' if bold else 'opacity=".45"/>')
        for x, y, width, height, bold, column in layout.lines
    ]
    texts = [
        f'<text x="{x:.1f}" y="{y + 3.5:.1f}" font-weight="{700 if bold else 400}" '
        f"{result(column)}>{escaped(text)}</text>"
        for x, y, text, bold, column in layout.texts
    ]
    for x, y, width, fork in layout.boxes:
        lines.append(
            f'<rect x="{x:.1f}" y="{y - _BOX / 2:.1f}" width="{width:.1f}" height="{_BOX}" '
            f'rx="{_BOX / 2 * (fork.kind == "chance")}"/>'
        )
        texts.append(
            f'<text x="{x + width / 2:.1f}" y="{y + 4:.1f}" text-anchor="middle" '
            f"{result(fork.column)}>{utility_text(fork.value)}</text>"
        )
    width = layout.width
    return Markup(
        f'<svg role="img" aria-label="Decision tree, worth {utility_text(tree.root.value)}" '
        f'viewBox="0 0 {width:.0f} {layout.height:.0f}" font-size="{_SIZE}" fill="currentColor" '
        f'font-family="{FONT}" '
        f'style="width:100%;min-width:{0.8 * width:.0f}px;'
        f"max-width:calc(var(--bnw-grow,1.25)*{width:.0f}px);"
        f'--bnw-least:{0.8 * layout.height:.0f}px">'
        f'<g fill="none" stroke="currentColor">{"".join(lines)}</g>{"".join(texts)}</svg>'
    )


def tree_latex(tree: Tree) -> str:
    """It needs no package, and is scaled to fit the line and the page."""
    layout = _Layout(tree)
    unit = min(0.85, 340 / layout.width, 540 / layout.height)

    def put(x: float, y: float, what: str) -> str:
        return rf"\put({x:.1f},{layout.height - y:.1f}){{{what}}}"

    parts = []
    for x, y, width, height, bold, _ in layout.lines:
        line = rf"\line({'1,0' if width else '0,-1'}){{{width or height:.1f}}}"
        parts.append(put(x, y, rf"\linethickness{{{1.4 if bold else 0.3}pt}}{line}"))
    for x, y, text, bold, _ in layout.texts:
        words = (r"\bfseries " if bold else "") + escape(text)
        parts.append(put(x, y, rf"\makebox(0,0)[l]{{{words}}}"))
    for x, y, width, fork in layout.boxes:
        size = f"({width:.1f},{_BOX})"
        if fork.kind == "chance":
            parts.append(put(x + width / 2, y, rf"\oval{size}"))
        box = r"\makebox" if fork.kind == "chance" else r"\framebox"
        parts.append(put(x, y + _BOX / 2, f"{box}{size}{{{utility_text(fork.value)}}}"))
    return picture(parts, layout.width, layout.height, unit)


def picture(parts: list[str], width: float, height: float, unit: float) -> str:
    """A centred picture, in which one step of the coordinates is `unit` points."""
    return "\n".join(
        [
            rf"\begin{{center}}\setlength{{\unitlength}}{{{unit:.3f}pt}}"
            rf"\fontsize{{{_SIZE * unit:.1f}}}{{{_SIZE}}}\selectfont",
            rf"\begin{{picture}}({width:.0f},{height:.0f})",
            *parts,
            r"\end{picture}\end{center}",
        ]
    )
