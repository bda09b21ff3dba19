"""Every page of the explorer. The folder `NAME` holds `view.py`, with the class `NameView`."""

from collections.abc import Iterable
from importlib import import_module

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from bnwidgets.views.tabs import TabsView
from bnwidgets.views.view import Panel, View

PANELS = {
    "diagnose": "Diagnose",
    "decide": "Decide",
    "timeline": "Time",
    "recursion": "Time",
    "query": "Query",
    "marginals": "Query",
    "scenarios": "Query",
    "derivation": "Query",
    "joint": "Query",
    "independence": "Independence",
    "factorisation": "Independence",
    "construction": "Independence",
    "reading": "Data",
    "learning": "Data",
    "structure": "Data",
    "validation": "Data",
    "scoring": "Data",
    "naive_bayes": "Data",
    "intervention": "Analysis",
    "most_probable": "Analysis",
    "information": "Analysis",
    "sensitivity": "Analysis",
    "report": "Analysis",
    "sampling": "Analysis",
}
"""Each panel's folder and its tab, in the order shown."""

Tabs = dict[str, list[type[View]]]


def _view(folder: str) -> type[View]:
    module = import_module(f"bnwidgets.panels.{folder}.view")
    view: type[View] = getattr(module, f"{folder.title().replace('_', '')}View")
    return view


def page_screen(page: View) -> Screen:
    """A page as a widget of its own, after the one that it `needs`."""
    pages = _view(page.needs)(page.workspace), page
    tabs = TabsView(page.workspace, {each.title: [each] for each in pages})
    tabs.show(page.name)
    return Screen(page.workspace, [tabs], tabs.pages)


def registered() -> Tabs:
    tabs: Tabs = {TableView.title: [TableView]}
    for folder, tab in PANELS.items():
        tabs.setdefault(tab, []).append(_view(folder))
    return tabs


def chosen(wanted: str | Iterable[str | type[Panel]] | None) -> Tabs:
    """The tabs of these titles; a page's title, or a class, makes a tab of that page alone.

    A page that one of them `needs`, and that none of them holds, gets a tab of its own at the end.
    """
    tabs = registered()
    if wanted is None:
        return tabs
    pages = [page for pages in tabs.values() for page in pages]
    known = {page.title: [page] for page in pages} | tabs
    folded = {page.name: page.title for page in pages} | {t.casefold(): t for t in known}
    result: Tabs = {}
    for each in [wanted] if isinstance(wanted, str | type) else wanted:
        if isinstance(each, type) and issubclass(each, Panel):
            result[each.title] = [each]
        elif title := folded.get(str(each).casefold()):
            result[title] = known[title]
        else:
            raise NetworkError(f"There is no tab or page {each!r}. {suggestion(str(each), known)}")
    held = [page for own in result.values() for page in own]
    needed = {page.needs for page in held}
    return result | {p.title: [p] for p in pages if p.name in needed and p not in held}
