"""Cells grouped into slides, and the slides as one file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.publish.slides.blocks import Block, blocks_of, define_macros
from bnwidgets.publish.slides.maths import typesetter
from bnwidgets.publish.slides.running import CellError, read_notebook, run

_STATIC = Path(__file__).parents[2] / "static"
_SLIDE_LINES = 17
_FIGURES = ("frames", "picture", "inset")


@dataclass
class Slide:
    """Blocks in beats: the first beat shows at once, and each later one is a fragment."""

    beats: list[list[Block]] = field(default_factory=lambda: [[]])
    notes: list[Block] = field(default_factory=list)

    @property
    def blocks(self) -> list[Block]:
        return [block for beat in self.beats for block in beat]

    @property
    def rows(self) -> list[list[list[tuple[int, Block]]]]:
        """Rows of columns of blocks, each with its beat. Figures stand side by side."""
        blocks = [(number, block) for number, beat in enumerate(self.beats) for block in beat]
        figures = [at for at, (_, block) in enumerate(blocks) if block.kind in _FIGURES]
        if len(figures) < 2 or all(blocks[at][1].kind == "inset" for at in figures):
            return [[blocks]]
        cuts = [figures[0], *(at + 1 for at in figures)]
        columns = [blocks[start:end] for start, end in pairwise(cuts)]
        return [[blocks[: cuts[0]]], columns, [blocks[cuts[-1] :]]]

    @property
    def is_title(self) -> bool:
        blocks = self.blocks
        prose = all(block.kind in ("prose", "inset") for block in blocks)
        return prose and blocks[0].heading == "h1" and sum(block.lines for block in blocks) < 8


def deck_html(path: Path, hide_code: bool, warn: Callable[[str], None]) -> str:
    """Run a notebook, and return its slides. `warn` hears of whatever is left out."""
    folder, shown = path.absolute().parent, []
    cells = run(read_notebook(path), folder)
    with typesetter() as maths:
        for number, cell in enumerate(cells, 1):
            if (role := _role(cell)) == "skip":
                define_macros(cell, maths)
                continue
            try:
                blocks = blocks_of(cell, folder, hide_code, maths, partial(_about, number, warn))
            except NetworkError as error:
                raise CellError(number, cell, str(error)) from None
            shown.append((role, blocks))
        glyphs = maths.shared()
    slides = slides_of(shown)
    if not slides:
        raise NetworkError(f"{path.name} has nothing to show: each cell is empty or hidden.")
    headings = (block.html for slide in slides for block in slide.blocks if block.heading)
    return render(
        "deck",
        title=Markup(next(headings, "").partition("</h")[0]).striptags() or path.stem,
        slides=slides,
        glyphs=glyphs,
        colours=Markup(HtmlFormatter().get_style_defs(".highlight")),
        style=Markup((_STATIC / "deck.css").read_text(encoding="utf-8")),
        paper=Markup((_STATIC / "widget.css").read_text(encoding="utf-8")),
        script=Markup((_STATIC / "deck.js").read_text(encoding="utf-8")),
    )


def _about(number: int, warn: Callable[[str], None], message: str) -> None:
    warn(f"Cell {number}: {message}")


def _role(cell: Any) -> str:
    return str((cell.metadata.get("slideshow") or {}).get("slide_type") or "-")


def slides_of(cells: Sequence[tuple[str, Sequence[Block]]]) -> list[Slide]:
    """If no cell is marked as a slide, one begins at each heading and when the last is full."""
    marked = any(role in ("slide", "subslide") for role, _ in cells)
    slides = [Slide()]
    for role, blocks in cells:
        if role == "notes":
            slides[-1].notes += blocks
            continue
        if role in ("slide", "subslide") and slides[-1].blocks:
            slides.append(Slide())
        elif role == "fragment" and slides[-1].beats[-1]:
            slides[-1].beats.append([])
        for at, block in enumerate(blocks):
            # Code stays with its first output.
            pair = blocks[at : at + 1 + (block.kind == "code")]
            follows_code = at > 0 and blocks[at - 1].kind == "code"
            if not marked and not follows_code and _is_over(slides[-1], pair):
                slides.append(Slide())
            slides[-1].beats[-1].append(block)
    return [
        Slide([beat for beat in slide.beats if beat], slide.notes)
        for slide in slides
        if slide.blocks
    ]


def _is_over(slide: Slide, coming: Sequence[Block]) -> bool:
    used = sum(block.lines for block in slide.blocks)
    full = used > 3 and used + sum(block.lines for block in coming) > _SLIDE_LINES
    titled = bool(used) and slide.is_title and coming[0].kind not in ("prose", "inset")
    return full or titled or bool(used and coming[0].heading)
