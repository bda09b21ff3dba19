"""The explorer's toolbar and tabs, around a canvas and one page at a time."""

from collections.abc import Mapping, Sequence

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.network import Network
from bnwidgets.panels.construction.view import ConstructionView
from bnwidgets.panels.derivation.view import DerivationView
from bnwidgets.panels.factorisation.view import FactorisationView
from bnwidgets.panels.independence.view import IndependenceView
from bnwidgets.panels.information.view import InformationView
from bnwidgets.panels.intervention.view import InterventionView
from bnwidgets.panels.joint.view import JointView
from bnwidgets.panels.learning.view import LearningView
from bnwidgets.panels.marginals.view import ApproximateView
from bnwidgets.panels.most_probable.view import MostProbableView
from bnwidgets.panels.naive_bayes.view import NaiveBayesView
from bnwidgets.panels.query.view import QueryView
from bnwidgets.panels.reading.view import ReadingView
from bnwidgets.panels.sensitivity.view import SensitivityView
from bnwidgets.panels.structure.view import StructureView
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.drafts import DraftsView
from bnwidgets.views.files import FilesView
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from bnwidgets.views.view import Panel, View, intent
from bnwidgets.workspace.workspace import Workspace

TABS: dict[str, list[type[Panel] | type[TableView]]] = {
    "Table": [TableView],
    "Query": [QueryView, ApproximateView, DerivationView, JointView],
    "Independence": [IndependenceView, FactorisationView, ConstructionView],
    "Data": [ReadingView, LearningView, StructureView, NaiveBayesView],
    "Analysis": [InterventionView, MostProbableView, InformationView, SensitivityView],
}


class ExplorerView(View):
    name = "explorer"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs = {tab: [page(workspace) for page in pages] for tab, pages in TABS.items()}
        self.files = FilesView(workspace)
        self._tab = next(iter(TABS))
        self._pages = {tab: pages[0] for tab, pages in self.tabs.items()}

    def shown(self) -> Sequence[View]:
        return [self, self._pages[self._tab]]

    def parts(self) -> Mapping[str, object]:
        workspace, page = self.workspace, self._pages[self._tab]
        work = workspace.version.work
        inputs = workspace.version, work.file, work.saved, self.files.version
        return {
            "toolbar": self.memo("toolbar", inputs, self._toolbar),
            "tabs": self.memo(
                "tabs", [page], lambda: render("tabs", tabs=self.tabs, tab=self._tab, page=page)
            ),
        }

    def _toolbar(self) -> str:
        network = self.workspace.network
        summary = self.memo("summary", [network.dag], lambda: _summary(network))
        return render(
            "toolbar",
            workspace=self.workspace,
            summary=summary if len(network) else "",
            files=self.files.context(),
        )

    @intent
    def show_draft_rows(self) -> None:
        """Open the next table that has draft rows."""
        names, selection = list(self.workspace.document.draft_rows), self.workspace.selection
        if names:
            showing = self._tab == "Table" and selection and selection[-1] in names
            self._tab = "Table"
            at = names.index(selection[-1]) + 1 if showing else 0
            self.workspace.selection = (names[at % len(names)],)

    @intent
    def show(self, page: str) -> None:
        """Open a tab by its title, or a page by its name."""
        for tab, pages in self.tabs.items():
            named = [view for view in pages if view.name == page]
            if tab == page or named:
                self._tab = tab
                self._pages[tab] = named[0] if named else self._pages[tab]
                return
        raise NetworkError(f"There is no page {page!r}. {suggestion(page, self.tabs)}")


def _summary(network: Network) -> str:
    counts = {"node": len(network), "arc": len(network.edges), "parameter": network.n_parameters}
    return " · ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def explorer_screen(workspace: Workspace, canvas: CanvasView | None = None) -> Screen:
    explorer = ExplorerView(workspace)
    pages = [page for pages in explorer.tabs.values() for page in pages]
    views = [explorer, canvas or CanvasView(workspace), DraftsView(workspace)]
    return Screen(workspace, views, [*pages, explorer.files])
