"""Tabs of pages, of which one is shown."""

from collections.abc import Mapping, Sequence

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.views.view import View, intent
from bnwidgets.workspace.workspace import Workspace


class TabsView(View):
    name = "explorer"

    def __init__(self, workspace: Workspace, tabs: Mapping[str, Sequence[View]]) -> None:
        super().__init__(workspace)
        self.tabs = tabs
        self.pages = [page for pages in tabs.values() for page in pages]
        self._wanted = self.pages
        """The pages, the last opened first."""

    def _offered(self) -> list[View]:
        return [page for page in self.pages if page.applies()] or self.pages[:1]

    def shown(self) -> Sequence[View]:
        """A page that no longer applies gives way to the one before, and returns with an undo."""
        return [self, *([page for page in self._wanted if page.applies()] or self.pages)[:1]]

    def parts(self) -> Mapping[str, object]:
        if not self.pages:
            return {}
        offered, page = self._offered(), self.shown()[1]

        def draw() -> str:
            tabs = {tab: [p for p in pages if p in offered] for tab, pages in self.tabs.items()}
            tab = next(tab for tab, pages in tabs.items() if page in pages)
            return render("tabs", tabs={t: ps for t, ps in tabs.items() if ps}, tab=tab, page=page)

        return {"tabs": self.memo("tabs", [page, *offered], draw)}

    @intent
    def show(self, page: str) -> None:
        """Open a tab by its title, or a page by its name."""
        among = self.tabs.get(page) or [each for each in self.pages if each.name == page]
        if not among:
            raise NetworkError(f"There is no page {page!r}. {suggestion(page, self.tabs)}")
        self._wanted = sorted(self._wanted, key=lambda each: each not in among)
