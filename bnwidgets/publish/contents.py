"""The pages that stand in for a network, a derivation or some widgets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any, TypeAlias

from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.node import Position
from bnwidgets.network.explanation import Explanation
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.offline import Data, stepping
from bnwidgets.views.view import View, offline_form, usual_tabs
from bnwidgets.workspace.opening import Thing, workspace_for
from bnwidgets.workspace.workspace import Workspace

if TYPE_CHECKING:
    from ipywidgets import Widget

Publishable: TypeAlias = "Thing | Explanation[object] | Widget"
"""Whatever a widget takes, a derivation, or a widget or a box of them."""


@dataclass(frozen=True)
class Contents:
    """What one page shows. Without a workspace it has no numbers of its own."""

    workspace: Workspace | None
    canvas: bool
    tabs: Sequence[Data]
    tab: int = 0
    highlight: object = None
    """What a still picture of its canvas points out."""
    bare: bool = False
    """Whether its canvas shows no numbers."""
    positions: Mapping[str, Position] | None = None
    """In place of the workspace's own."""
    panes: Sequence[int] = ()
    """For each tab, the number of its pane. Panes stand side by side."""


def contents_of(thing: Any) -> list[Contents]:
    """A page for each workspace in a thing; a box of widgets may hold several."""
    if isinstance(thing, Explanation):
        return [Contents(None, False, stepping(thing.steps).apart)]
    shown: dict[Workspace, dict[View, int]] = {}
    for column, screens in enumerate(_columns(thing)):
        for screen in screens:
            shown.setdefault(screen.workspace, {}).update(dict.fromkeys(screen.shown(), column))
    if not shown:
        return [_usual_page(workspace_for(thing))]
    return [page for workspace, views in shown.items() for page in _pages(workspace, views)]


def _columns(thing: Any) -> list[list[Any]]:
    """The screens of the widgets in a thing, by the column in which its boxes put them."""
    if hasattr(thing, "screen"):
        return [[thing.screen]]
    children = getattr(thing, "children", ()) if hasattr(thing, "model_id") else ()
    inner = list(map(_columns, children))
    if inner and _is_row(thing):
        return [column for columns in inner for column in columns]
    return [list(chain(*stacked)) for stacked in zip_longest(*inner, fillvalue=())]


def _is_row(box: Any) -> bool:
    """Whether its children stand side by side, as in an HBox, and not in a stack or in tabs."""
    if flow := box.layout.flex_flow:
        return "column" not in flow
    return box._view_name in ("BoxView", "HBoxView")


def _pages(workspace: Workspace, columns: Mapping[View, int]) -> Iterator[Contents]:
    views = list(columns)
    forms = {view: offline_form(view) for view in views}
    listed = [tab for form in forms.values() for tab in form.tabs]
    tabs = [tab for at, tab in enumerate(listed) if tab not in listed[:at]]
    canvas = any(form.canvas for form in forms.values())
    apart = [tab for form in forms.values() for tab in form.apart]
    lit = _highlight(views)

    def pane(tab: Data) -> int:
        """A tab that an explorer has too stands where its own widget did."""
        holders = (view for view, form in forms.items() if tab in (*form.tabs, *form.apart))
        return columns[min(holders, key=lambda view: view.stands_for_network)]

    if any(view.stands_for_network for view in views):
        stills = [tab for tab in apart if tab["kind"] == "html"]  # They say that they are old.
        opened = [tab for view in views if not view.stands_for_network for tab in forms[view].tabs]
        opening = _opening(tabs + stills, opened + stills)
        bare = any(isinstance(view, CanvasView) and not view.shows_numbers for view in views)
        tabs += stills
        yield Contents(workspace, True, tabs, opening, lit, bare, panes=list(map(pane, tabs)))
        return
    for title in (view.title for view, form in forms.items() if form.needs_kernel):
        warn(f"The {title!r} panel needs a kernel, so the page shows its network instead.")
    if canvas or tabs:
        yield Contents(workspace, canvas, tabs, 0, lit, panes=list(map(pane, tabs)))
    elif not apart:
        yield _usual_page(workspace)
    yield from (Contents(None, False, [tab]) for tab in apart)


def _highlight(views: Sequence[View]) -> object:
    for view in views:
        with suppress(NetworkError):  # The page says why there is nothing to point out.
            if not view.refusal() and (chosen := view.highlight()) is not None:
                return chosen
    return None


def _usual_page(workspace: Workspace) -> Contents:
    pages = [page for pages in registered().values() for page in pages]
    tabs = usual_tabs(pages, workspace)
    return Contents(workspace, True, tabs, _opening(tabs))


def _opening(tabs: Sequence[Data], opened: Sequence[Data] = ()) -> int:
    """The tab to open: the first that is no table, trying those in `opened` first."""
    return next((tabs.index(tab) for tab in (*opened, *tabs) if tab["kind"] != "table"), 0)
