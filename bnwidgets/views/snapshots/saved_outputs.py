"""Keeping what each widget last showed in the notebook, for readers who have no kernel.

JupyterLab prefers a widget to any other form of the same output, even a widget that it cannot
find. So a snapshot is an output of its own, just before the widget's. It is updated by display id
after each cell and when the widget comes to rest, and is hidden while the widget lives.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from bnwidgets.drawing.html import render
from bnwidgets.views.snapshots.screen import Snapshot, words_snapshot
from bnwidgets.workspace.paths import paths_allowed

_VIEW = "application/vnd.jupyter.widget-view+json"
_from_json = ipywidgets.widget_serialization["from_json"]
_NOTE = "The widget as it was last shown. Run the notebook to use it."


class SavedOutput:
    """The output beside a displayed widget: one of ours, or a box that holds some."""

    def __init__(self, widget: Any) -> None:
        self.cell = 0
        """The execution count of the cell that last displayed it."""
        self._widget = widget
        self._id = f"bnwidgets-{widget.model_id}"
        self._html = render("saved_output", keys=[], pieces=[])

    def publish(self, update: bool) -> None:
        shell: Any = get_ipython()
        shell.display_pub.publish(
            {"text/html": self._html, "text/plain": _NOTE},
            {"bnwidgets": {"display_id": self._id}},  # Unlike `transient`, this is saved.
            transient={"display_id": self._id},
            update=update,
        )

    def refresh(self, only: Snapshot | None) -> None:
        contents = [each for each in _contents(self._widget) if isinstance(each, Snapshot | str)]
        keys = [each.key for each in contents if isinstance(each, Snapshot)]
        if only and only.key not in keys:
            return
        pieces = map(Markup, _pieces(contents)) if keys else ()
        html = render("saved_output", keys=keys, pieces=list(pieces), note=_NOTE)
        if html != self._html:
            self._html = html
            self.publish(update=True)


_outputs: dict[Any, SavedOutput] = {}


def install() -> None:
    """Have this kernel add the outputs. Apps save none, and the slide builder has its own way."""
    shell: Any = get_ipython()
    if hasattr(shell, "kernel") and paths_allowed():
        formatter = shell.display_formatter.mimebundle_formatter
        if ipywidgets.Widget not in formatter:
            formatter.for_type(ipywidgets.Widget, _displayed)
            shell.events.register("post_run_cell", lambda _result: refresh())


def refresh(only: Snapshot | None = None) -> None:
    """Update the outputs that are behind, or those of them that hold one snapshot."""
    for widget, output in list(_outputs.items()):
        output.refresh(only)
        if widget.comm is None and only is None:
            _outputs.pop(widget, None)


def forget(widget: Any) -> None:
    """Stop updating the output beside a widget."""
    _outputs.pop(widget, None)


def model_ids(holder: ipywidgets.Output) -> list[str]:
    """The ids of the widgets that are displayed in an `Output`."""
    views = (output.get("data", {}).get(_VIEW) for output in holder.outputs)
    return [view["model_id"] for view in views if view]


def widgets_of(ids: Iterable[str]) -> list[Any]:
    """The connected widgets that have any of these ids."""
    found = (_from_json(f"IPY_MODEL_{model_id}", None) for model_id in ids)
    return [each for each in found if isinstance(each, ipywidgets.Widget)]


def _displayed(widget: Any) -> Any:
    """A widget's own bundle. Its snapshot is drawn later, so that the widget need not wait."""
    shell: Any = get_ipython()
    bundle, contents = widget._repr_mimebundle_(), list(_contents(widget))
    # If this cell has shown one of ours, it may be in an `Output` whose browser has yet to say so.
    expected = any(output.cell == shell.execution_count for output in _outputs.values())
    kinds = (Snapshot, ipywidgets.Output) if expected else Snapshot
    if not bundle or not any(isinstance(each, kinds) for each in contents):
        return bundle
    output = _outputs.setdefault(widget, SavedOutput(widget))
    output.cell = shell.execution_count
    output.publish(update=False)
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    return data | {"text/html": "<div></div>"}, metadata  # Or else its repr would be shown.


def _pieces(contents: list[Any]) -> Iterator[str]:
    for ours, run in groupby(contents, lambda each: isinstance(each, Snapshot)):
        if ours:
            yield from (each.html() for each in run)
        else:
            yield words_snapshot("".join(run))


def _contents(widget: Any) -> Iterator[Snapshot | ipywidgets.Output | str]:
    """Our widgets' snapshots, among the titles, captions and settings that are boxed with them."""
    if widget.comm is None:
        return
    if isinstance(snapshot := getattr(widget, "snapshot", None), Snapshot):
        yield snapshot
    elif isinstance(widget, ipywidgets.Box):
        titles = dict(enumerate(getattr(widget, "titles", ())))
        for at, child in enumerate(widget.children):
            if titles.get(at):
                yield Markup("<p><b>{}</b></p>").format(titles[at])
            yield from _contents(child)
    elif isinstance(widget, ipywidgets.Output):
        yield widget
        for inner in widgets_of(model_ids(widget)):
            yield from _contents(inner)
    elif isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
        yield f"<div>{widget.value}</div>"
    elif not isinstance(widget, ipywidgets.Password):
        value = getattr(widget, "label", getattr(widget, "value", None))
        if isinstance(value, str | int | float):
            yield Markup("<div>{} {}</div>").format(getattr(widget, "description", ""), value)
