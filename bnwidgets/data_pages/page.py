"""What every Data page can do: load a table, and put a fit into the network."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from bnwidgets.data import Source, Upload
from bnwidgets.data_pages.dataset import Dataset, remark_of
from bnwidgets.data_pages.first_rows import first_rows
from bnwidgets.data_pages.job import Job, Report, Work
from bnwidgets.data_pages.links import unlinked
from bnwidgets.data_pages.shared import Learned, shared
from bnwidgets.data_pages.start import Start
from bnwidgets.learning import em
from bnwidgets.learning.estimate import checked_pseudocount, filled_rows
from bnwidgets.learning.tally import Tally, tally_codes
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.names import counted, listing
from bnwidgets.model.refusals import NOT_LEARNED
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.network.editing import lost_gates
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.paths import files_in_folder, inside_notebook_folder, paths_allowed
from bnwidgets.workspace.workspace import Workspace

_TABLES = {".csv", ".tsv", ".cas", ".arff", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet"}


class DataPanel(Panel):
    """A panel on the shared table. Its template starts with the `loader` macro."""

    without_decisions = NOT_LEARNED
    without_time = (
        "This page takes each row as a case of its own, so it is not for a network over time."
    )

    needs = "reading"
    needs_kernel = True
    min_nodes = 0

    def __init__(self, workspace: Workspace, data: Source | None = None) -> None:
        super().__init__(workspace)
        self.shared = shared(workspace)
        self._uploaded = -1
        """The edition that this page's last upload made."""
        self._refusal = -1, "", ""
        if data is not None:
            self.shared.load(data)

    @property
    def dataset(self) -> Dataset | None:
        return self.shared.dataset

    def inputs(self) -> Sequence[object]:
        shared, job = self.shared, self.shared.job
        running = (job.progress, job.failure) if job else ()
        chosen = shared.edition, shared.learned
        return [*super().inputs(), *chosen, job, *running]

    def common(self) -> dict[str, Any]:
        """The variables of the macros in `dataset.html`."""
        version, place, reason = self._refusal
        dataset = self.dataset
        fresh = dataset and dataset.is_read and self._uploaded == self.shared.edition
        return {
            "view": self.name,
            "dataset": dataset,
            "others": list(self.shared.earlier),
            "paths": paths_allowed(),
            "in_folder": files_in_folder(_is_table) if paths_allowed() and not dataset else [],
            "first": first_rows(dataset.table, 3) if dataset and fresh else None,
            "refused": {place: reason} if version == self.version else {},
            "job": self.shared.job,
            "problem": None,
            "also": None,
        }

    def hindered(self, error: NetworkError) -> dict[str, Any]:
        """The variables of the macro `hindrance`, for a page that this error stops.

        Every page leads with the same mismatch of table and network. Its own may come after.
        """
        first = own = remark_of(error)
        if own.option in ("column", "states") and len(self.workspace.network):
            try:
                self.shared.cases()
            except NetworkError as mismatch:
                first = remark_of(mismatch)
        if (first.option, first.columns) == (own.option, own.columns):
            return {"problem": own}
        return {"problem": first, "also": own if own.columns else None}

    @contextmanager
    def errors_at(self, place: str) -> Iterator[None]:
        """Until the next intent, an error in the block shows at that place in the page."""
        try:
            yield
        except NetworkError as error:
            self._refusal = self.version, place, remark_of(error).text
            raise NetworkError(self._refusal[2]) from None

    def _load(self, file: Upload | Path) -> None:
        last = self.dataset
        try:
            self.shared.load(file)
        except TooLargeError:  # Its advice is to read in chunks, which no control does.
            raise NetworkError(
                f"{file.name} is too large for the memory here. Save fewer of its rows or columns."
            ) from None
        self.loaded()
        if last and last.name in self.shared.earlier:
            self.workspace.update(notice=f"{last.name} is kept, in the menu of files.")
        elif last:
            self.workspace.update(notice=f"This takes the place of the earlier {last.name}.")

    def loaded(self) -> None:
        self._uploaded = self.shared.edition

    @intent
    def upload(self, filename: str, data: bytes = b"") -> None:
        with self.errors_at("file"):
            self._load(Upload(str(filename), bytes(data)))

    @intent
    def open(self, path: str) -> None:
        with self.errors_at("file"):
            self._load(inside_notebook_folder(path))

    def run(self, progress: str, work: Work, stopped: Callable[[], None] | None = None) -> None:
        """Start long work, unless some is under way. `stopped` shows what it has by then."""
        if not (self.shared.job and self.shared.job.progress):
            self.shared.job = Job(self.workspace, self.name, progress, stopped)
            self.shared.job.start(work)

    @intent
    def switch(self, value: str) -> None:
        """Go back to a table that was loaded earlier."""
        self.shared.switch(str(value))

    def predictors(self, targets: Sequence[str]) -> tuple[list[str], list[str]]:
        """Of the other nodes that have a column, those that predictions see, and the rest."""
        links, network, chosen = self.shared.resolved(), self.workspace.network, self.shared.choices
        others = [name for name in links if links[name].column and name not in targets]
        seen = {n: chosen.predictors.get(n, network[n].role != "target") for n in others}
        return [name for name in others if seen[name]], [name for name in others if not seen[name]]

    @intent
    def predict_from(self, value: str, seen: bool) -> None:
        """Let predictions see a node's column, or not."""
        choices, name = self.shared.choices, self.workspace.network[value].name
        self.shared.choose(replace(choices, predictors={**choices.predictors, name: bool(seen)}))

    @intent
    def stop(self) -> None:
        if self.shared.job and self.shared.job.progress:
            self.shared.job.stop()
            self.workspace.update(notice="Stopped. The network is as it was.")
            if self.shared.job.stopped:
                self.shared.job.stopped()
                self.workspace.touch()


class FittingPanel(DataPanel):
    """A Data page that changes the network."""

    edits = True

    @intent
    def smooth(self, value: float) -> None:
        self.workspace.amend(replace(self.shared.choices, pseudocount=checked_pseudocount(value)))

    @intent
    def hide(self, nodes: Sequence[str], value: bool = True) -> None:
        """Let these nodes go without values, or no longer."""
        choices, names = self.shared.choices, set(self.node_names(nodes))
        hidden = choices.hidden | names if value else choices.hidden - names
        self.shared.choose(replace(choices, hidden=hidden))

    @intent
    def create(self) -> None:
        """Make the network one node for each column, with its frequencies as its table."""
        with self.errors_at("create"):
            if any(link.column for link in self.shared.resolved().values()):
                raise NetworkError(
                    "Some nodes have their columns already. Add the others one by one."
                )
            nodes, cases = self.shared.discovered()
            if not nodes:
                raise NetworkError("No column is used as a category or a number.")
            network = Network(nodes)
            tally = tally_codes(network, cases.codes, cases.weights)
            fitted = self.shared.adopted(network, em.fit_tally(network, tally, em.Settings()), None)
            self.workspace.update(
                network=fitted,
                notice=f"Created {counted(len(nodes), 'node')}. Draw the arcs and learn the "
                "tables, or learn the arcs too.",
            )
            self.workspace.amend(unlinked(self.shared.choices, network.nodes))
            self.shared.change()

    def watching(self) -> Callable[[], Network]:
        """What will give the network of that moment, if its tables, arcs and data are as now."""
        before, edition = self.workspace.network, self.shared.edition

        def unchanged() -> Network:
            now = self.workspace.network
            same = now.numbers is before.numbers and now.dag == before.dag
            if not same or self.shared.edition != edition:
                raise NetworkError(
                    "The network or the data changed meanwhile, so the result was not used."
                )
            return now

        return unchanged

    def fit(
        self, prepare: Callable[[Report], tuple[Network, Tally]], start: Start | None = None
    ) -> None:
        """Fit the network that `prepare` gives, and adopt it as one undo step.

        Without a `start` to add the rows to, its nodes and arcs are adopted too.
        """
        workspace, shared = self.workspace, self.shared
        unchanged, edition, pseudocount = self.watching(), shared.edition, shared.pseudocount
        prior = start.prior if start else None

        def adopt(unfitted: Network, fit: em.Fit[Network], n_cases: float) -> None:
            now = unchanged()
            fit = replace(fit, model=shared.adopted(unfitted, fit, start))
            shared.learned = Learned(fit, edition, pseudocount, start)
            what = "" if start else f"{counted(len(fit.model.edges), 'arc')} and "
            lost = lost_gates(now, fit.model) if start else ""
            said = _outcome(fit, f"{what}the tables", n_cases, start)
            workspace.update(
                network=fit.model,
                notice=f"{said} {lost}".strip(),
                warning=not fit.report.converged or fit.report.approximate or bool(lost),
            )

        def work(report: Report) -> Callable[[], None]:
            network, tally = prepare(report)
            settings = reporting(pseudocount, report)
            settings = settings if start else replace(settings, patience=em.LITTLE_PATIENCE)
            fit = em.fit_tally(network, tally, settings, prior)
            return lambda: adopt(network, fit, tally.n_cases)

        self.run("Fitting the tables" if start else "Searching for arcs", work)


def reporting(pseudocount: float, report: Report) -> em.Settings:
    return em.Settings(
        pseudocount, progress=lambda n: report(f"Fitting the tables: iteration {n:,} of EM")
    )


def _outcome(fit: em.Fit[Network], what: str, n_cases: float, start: Start | None) -> str:
    report, fixed = fit.report, start.fixed if start else []
    titles = Titles(fit.model.dag)
    notice = f"Learned {what} from {counted(report.n_rows, 'row')}"
    notice += "." if n_cases == report.n_rows else f", weighted as {n_cases:,.10g} cases."
    if report.approximate:
        notice += f" {em.APPROXIMATE}"
    if report.iterations:
        outcome = "converged" if report.converged else "had not converged"
        notice += f" EM {outcome} at iteration {report.iterations:,}."
    if unseen := [node.name for node in fit.model.members if node.unfilled is not None]:
        notice += f" Unobserved rows are uniform in {listing(titles.each(unseen), 4)}."
    pairs = zip(fit.model.members, fit.unreached, strict=True)
    free = ((node, rows) for node, rows in pairs if node.name not in fixed)
    if kept := [node.name for node, rows in free if (rows & filled_rows(node)).any()]:
        notice += f" Unobserved rows keep their numbers in {listing(titles.each(kept), 4)}."
    if start and start.locked:
        notice += f" Locked: {listing(titles.each(start.locked), 4)}."
    if start and start.counted:
        notice += f" Kept, so that no row counts twice: {listing(titles.each(start.counted), 4)}."
    if start and start.replaced:
        notice += " They take the place of the rows that this file had before."
    return notice


def _is_table(path: Path) -> bool:
    """Text and gzip files may be tables too, but most are not."""
    return path.suffix.lower() in _TABLES and not path.name.startswith(("~$", "."))
