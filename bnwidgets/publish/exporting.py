"""Writing a thing out: to a file, in the form that the extension names, or to a cell."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bnwidgets.drawing.highlight import Highlighted
from bnwidgets.drawing.html import render
from bnwidgets.drawing.png import png_of
from bnwidgets.formats.storage import write_bytes
from bnwidgets.model.arguments import FilePath, Names
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.paths import as_path
from bnwidgets.publish.contents import Contents, Publishable, contents_of
from bnwidgets.publish.figures import Drawing, Figure, svg_file, tex_file
from bnwidgets.publish.output import write_html
from bnwidgets.publish.page import page_html, title_of
from bnwidgets.views.pictures import picture, svg_uri


def export(
    thing: Publishable | Figure,
    path: FilePath,
    *,
    beliefs: bool | None = None,
    highlight: Highlighted = None,
    states: bool = True,
    tables: Names | bool | None = None,
) -> None:
    """Write an interactive offline page (.html), a picture (.svg, .png), or TikZ or LaTeX (.tex).

    A picture has `beliefs` by default if it is of a workspace or widget, and names alone with
    `states=False`. `highlight` is a d-separation verdict, paths or names. `tables` (names, or True
    for all) puts those tables beside their nodes, or in a .tex file gives them with no picture.

    >>> net = bn.examples.burglary()
    >>> bn.export(net, "burglary.html")
    >>> bn.export(net, "paths.svg", highlight=net.d_separated("Burglary", "MaryCalls"))
    """
    file, drawing = as_path(path), Drawing(beliefs, highlight, states)
    kind, tables = file.suffix.lower(), None if tables is False else tables
    if kind not in (".html", ".htm", ".svg", ".png", ".tex"):
        raise FormatError(f"Cannot export to {file.name}. Use .html, .svg, .png or .tex.")
    if kind == ".tex":
        write_bytes(file, tex_file(thing, drawing, tables).encode("utf-8", "replace"))
    elif kind in (".svg", ".png"):
        drawn = svg_file(thing, replace(drawing, tables=tables))
        write_bytes(file, png_of(drawn) if kind == ".png" else drawn.encode())
    elif isinstance(thing, Figure):
        raise NetworkError("A figure is a still picture. Export it as .svg, .png or .tex.")
    elif beliefs is False or highlight is not None or not states or tables is not None:
        raise NetworkError(
            "beliefs, highlight, states and tables are for .svg, .png and .tex files. "
            "For paths on a page, export a bn.IndependencePanel."
        )
    else:
        write_html(file, _page(thing))


@dataclass(frozen=True, repr=False)
class Embedded:
    """Pages in sandboxed frames, which need no kernel and survive nbconvert."""

    html: str
    """The frames, as HTML."""

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return "<interactive Bayesian network>"


def embed(thing: Publishable, *, height: int = 520) -> Embedded:
    """What `bn.export` would write as HTML, as a cell output that works with no kernel.

    >>> "<iframe" in bn.embed(bn.examples.burglary())._repr_html_()
    True
    """
    if not isinstance(height, int) or height < 120:
        raise NetworkError(f"The height is a number of pixels, 120 or more, not {height!r}.")
    return Embedded(frames_html(contents_of(thing), height))


def frames_html(pages: Iterable[Contents], height: int = 520) -> str:
    frames = [
        {
            "page": page_html(contents),
            "title": title_of(contents),
            "picture": contents.canvas
            and (shown := contents.workspace)
            and svg_uri(picture(shown, highlight=contents.highlight)),
        }
        for contents in pages
    ]
    return render("embed", frames=frames, height=height)


def _page(thing: object) -> str:
    first, *others = contents_of(thing)
    if others:
        raise NetworkError(
            f"These widgets make {len(others) + 1} separate pages. Export each on its own, "
            "or show them together with bn.embed."
        )
    return page_html(first)
