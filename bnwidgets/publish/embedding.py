"""Offline pages as the output of a notebook cell."""

from __future__ import annotations

from dataclasses import dataclass

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.publish.contents import Publishable, contents_of
from bnwidgets.publish.page import page_html, title_of
from bnwidgets.views.pictures import picture, svg_uri


@dataclass(frozen=True, repr=False)
class Embedded:
    """Pages in sandboxed frames, which need no kernel and survive nbconvert."""

    html: str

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
    frames = [
        {
            "page": page_html(contents),
            "title": title_of(contents),
            "picture": contents.canvas
            and (shown := contents.workspace)
            and svg_uri(picture(shown)),
        }
        for contents in contents_of(thing)
    ]
    return Embedded(render("embed", frames=frames, height=height))
