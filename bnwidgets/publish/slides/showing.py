"""What runs inside the notebook's kernel, so that widgets come out as offline pages."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import ipywidgets
import pandas as pd
from markupsafe import Markup

from bnwidgets.drawing.layout import turned
from bnwidgets.drawing.maths import shown_digits
from bnwidgets.naive_bayes.classifier import NaiveBayes
from bnwidgets.network import Network
from bnwidgets.network.explanation import Explanation
from bnwidgets.publish.contents import Contents, contents_of
from bnwidgets.publish.exporting import frames_html
from bnwidgets.workspace.workspace import Workspace

_Bundle = dict[str, str]
_DIGITS = 4
_ROOM = (950, 370)
"""For a canvas, below a heading and a line of text."""


def install(shell: Any) -> None:
    """Make an IPython shell display our things as they stand at that moment."""
    formatter = shell.display_formatter.mimebundle_formatter
    for kind in (Network, Workspace, Explanation):
        formatter.for_type(kind, _embedded)
    formatter.for_type(NaiveBayes, _classifier)
    formatter.for_type(pd.Series, _series)
    formatter.for_type(ipywidgets.Widget, _widget)
    shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")


def _embedded(thing: object) -> _Bundle:
    with_fewer_digits = shown_digits.set(_DIGITS)
    try:
        return {"text/html": frames_html(map(_filling_a_slide, contents_of(thing)))}
    finally:
        shown_digits.reset(with_fewer_digits)


def _filling_a_slide(page: Contents) -> Contents:
    """A canvas that has the whole width is turned, if its cards can then be much larger."""
    if page.workspace is None or page.tabs:
        return page
    return replace(page, positions=turned(page.workspace.network, page.workspace.positions, _ROOM))


def _series(series: Any) -> _Bundle:
    """A query's answer reads better as a table than as text that ends in its dtype."""
    table = series.to_frame("" if series.name is None else series.name)._repr_html_()
    return {"text/html": f'<div class="mathjax_ignore">{table}</div>'}


def _classifier(classifier: NaiveBayes) -> _Bundle:
    return _embedded(classifier) if hasattr(classifier, "network_") else {}


def _widget(widget: Any) -> _Bundle:
    """Our widgets, under any captions boxed with them. Other controls need a kernel."""
    leaves = list(_leaves(widget))
    html = "".join(map(_caption, leaves))
    if any(hasattr(leaf, "screen") for leaf in leaves):
        html += _embedded(widget)["text/html"]
    return {"text/html": html}


def _leaves(widget: Any) -> Iterator[Any]:
    if hasattr(widget, "screen") or not isinstance(widget, ipywidgets.Box):
        yield widget
    else:
        for child in widget.children:
            yield from _leaves(child)


def _caption(widget: Any) -> str:
    if isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
        return f"<div>{widget.value}</div>"
    if isinstance(widget, ipywidgets.Label):
        return Markup("<p>{}</p>").format(widget.value)
    if hasattr(widget, "screen"):
        return "".join(_warning(view.on_slides()) for view in widget.screen.shown())
    return _warning(f"The {type(widget).__name__} widget needs a kernel, so it is left out.")


def _warning(text: str) -> str:
    return text and Markup('<i data-warning="{}"></i>').format(text)
