"""One Data page as a widget of its own."""

from collections.abc import Mapping, Sequence

from bnwidgets.drawing.html import render
from bnwidgets.panels.reading.page import DataPanel
from bnwidgets.panels.reading.view import ReadingView
from bnwidgets.views.screen import Screen
from bnwidgets.views.view import View, intent


class PagesView(View):
    """The tabs of a widget that has one Data page, and beside it the page that reads the table."""

    name = "explorer"

    def __init__(self, *pages: DataPanel) -> None:
        super().__init__(pages[0].workspace)
        self._pages, self._page = pages, pages[-1]

    def shown(self) -> Sequence[View]:
        return [self, self._page]

    def parts(self) -> Mapping[str, object]:
        tabs, page = {page.title: [page] for page in self._pages}, self._page
        return {
            "tabs": self.memo(
                "tabs", [page], lambda: render("tabs", tabs=tabs, tab=page.title, page=page)
            )
        }

    @intent
    def show(self, page: str) -> None:
        self._page = next((p for p in self._pages if page in (p.name, p.title)), self._page)


def page_screen(page: DataPanel, *others: View) -> Screen:
    pages = ReadingView(page.workspace), page
    return Screen(page.workspace, [PagesView(*pages), *others], pages)
