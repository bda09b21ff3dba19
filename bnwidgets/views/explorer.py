"""The explorer's toolbar and tabs, around a canvas and one page at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import counted, suggestion
from bnwidgets.model.steps import key_parts
from bnwidgets.network import Network
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.file_menu import FileMenuView
from bnwidgets.views.offline import Offline
from bnwidgets.views.screen import Screen
from bnwidgets.views.sections import Section, SectionedPanel
from bnwidgets.views.table import TableView
from bnwidgets.views.tabs import TabsView
from bnwidgets.views.view import View, intent, usual_tabs
from bnwidgets.workspace.workspace import Workspace

PageClasses = Mapping[str, Sequence[type[View]]]
_READING, _FACTORISATION = "reading", "factorisation"


class _Answerer(NamedTuple):
    page: View
    section: str
    place: str
    """The titles of its tab, and of its page or section."""


class ExplorerView(TabsView):
    stands_for_network = True

    def __init__(self, workspace: Workspace, tabs: PageClasses) -> None:
        # A page that is wanted under two tabs is still one page.
        made = {page: page(workspace) for pages in tabs.values() for page in pages}
        super().__init__(workspace, {tab: [made[p] for p in pages] for tab, pages in tabs.items()})
        self.files = FileMenuView(workspace, self.pages)
        self._questions = {
            question: _Answerer(page, name, " › ".join(dict.fromkeys([tab, title])))
            for tab, pages in self.tabs.items()
            for page in pages
            for name, (title, question) in _sections(page).items()
            if question
        }
        self.takes_data = _READING in (page.name for page in self.pages)

    def parts(self) -> Mapping[str, object]:
        version = self.workspace.version
        inputs = version, version.work.file, version.work.saved, self.files.version
        parts = {"toolbar": self.memo("toolbar", inputs, self._toolbar), **super().parts()}
        if len(self._questions) > 1:
            fit = [page for page in self.pages if page.applies() and not page.refusal()]
            parts["questions"] = self.memo("questions", fit, lambda: self._question_list(fit))
        return parts

    def _question_list(self, fit: Sequence[View]) -> str:
        """Those that suit this network come first."""
        asked = sorted(self._questions.items(), key=lambda item: item[1].page not in fit)
        return render("questions", questions=[(text, answerer.place) for text, answerer in asked])

    def _toolbar(self) -> str:
        network = self.workspace.network
        size = self.memo("size", [network.dag, network.tables], lambda: _size(network))
        pages = {page.name for page in self.pages if not page.refusal()}
        return render(
            "toolbar",
            workspace=self.workspace,
            size=size,
            counter=_FACTORISATION in pages and _FACTORISATION,
            files=self.files.context() | {"takes_data": self.takes_data},
        )

    def offline(self) -> Offline:
        return Offline(usual_tabs(self.pages, self.workspace))

    @intent
    def ask(self, value: str) -> None:
        """Open the page that answers a question."""
        if value not in self._questions:
            raise NetworkError(f"No page answers {value!r}. {suggestion(value, self._questions)}")
        page, section, _ = self._questions[value]
        self.show(page.name)
        if isinstance(page, SectionedPanel):
            page.show(section)
            page.version += 1

    @intent
    def show_data(self) -> None:
        """Lead from Open, where people look first, to the page that loads cases."""
        self.show(_READING)
        self.files.ask()
        self.files.version += 1

    @intent
    def show_draft_rows(self) -> None:
        """Open the next table that has draft rows."""
        starts = dict(map(key_parts, self.workspace.document.draft_rows))
        names, selection = list(starts), self.workspace.selection
        if names:
            showing = self.shown()[-1].name == TableView.name and {*selection[-1:]} & {*names}
            self.show(TableView.name)
            at = names.index(selection[-1]) + 1 if showing else 0
            name, table = names[at % len(names)], self.shown()[-1]
            if isinstance(table, TableView):
                table.choose_table(name, starts[name])
            self.workspace.selection = (name,)


def _sections(page: View) -> Mapping[str, Section]:
    whole = {"": Section(page.title, page.question)}
    return page.sections if isinstance(page, SectionedPanel) else whole


def _size(network: Network) -> list[str]:
    counts = {"node": len(network), "arc": len(network.edges), "parameter": network.n_parameters}
    return [counted(count, noun) for noun, count in counts.items()]


def explorer_screen(canvas: CanvasView, tabs: PageClasses) -> Screen:
    explorer = ExplorerView(canvas.workspace, tabs)
    canvas.offers_data = explorer.takes_data
    return Screen(canvas.workspace, [explorer, canvas], [*explorer.pages, explorer.files])
