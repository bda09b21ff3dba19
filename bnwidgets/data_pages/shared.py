"""What a workspace's Data pages share. Of it, only the choices are in the document."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import starmap
from typing import cast
from weakref import WeakMethod

from bnwidgets.data import Cases, Link, ReadingError, Remark, Source, discover, encode
from bnwidgets.data_pages.counted import record_of, with_counted, with_searched
from bnwidgets.data_pages.dataset import UNNAMED, Dataset
from bnwidgets.data_pages.job import Job
from bnwidgets.data_pages.links import pinned, resolved, unlinked, use_of
from bnwidgets.data_pages.start import Start, start_for
from bnwidgets.learning import em
from bnwidgets.learning.prior import Prior
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import DataError
from bnwidgets.model.following import Following
from bnwidgets.model.model import with_fields
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.taught import with_taught
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.network.adopting import in_place_of, same_fit, same_tables, with_tables
from bnwidgets.network.validated import Validation
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

_MOST_EARLIER = 3


@dataclass(frozen=True)
class Learned:
    """The last fit that went into the network, and what it came from."""

    fit: em.Fit[Network]
    edition: int
    pseudocount: float
    start: Start | None
    """None where the arcs were learned too."""


@dataclass(frozen=True, eq=False)
class Checked:
    """A validation, the network that it is of, and the name of its data."""

    validation: Validation
    network: Network
    source: str


class SharedData:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._memo = workspace, Memo()
        self.dataset: Dataset | None = None
        self.earlier: dict[str, Dataset] = {}
        """The tables that others took the place of, by name, with the latest last."""
        self._edition = 0
        self.learned: Learned | None = None
        self.checked: Checked | None = None
        self._followed = workspace.version
        self.job: Job | None = None
        self.on_change: WeakMethod[Callable[[], None]] | None = None
        """Called after each change, for a page whose network follows the data."""
        workspace.observe(lambda change: self._follow(change.old), "network")
        workspace.observe(lambda _: self._catch_up(), "revision")
        workspace.pinned = self._pinned

    def _pinned(self, following: Following) -> Choices:
        table = self.dataset.table if self.dataset and self.dataset.is_read else None
        return pinned(self.choices, self._workspace.network, following, table)

    def _follow(self, old: Network) -> None:
        """Give the columns their nodes' cut points after any edit or undo."""
        self._catch_up()
        network, dataset = self._workspace.network, self.dataset
        if dataset is None or not dataset.is_read or not dataset.uses:
            return
        recut = [n for n in network.members if n.name in old and n.bins != old[n.name].bins]
        for node in recut:
            column = self.resolved()[node.name].column or ""
            if column in dataset.uses and dataset.column(column).bins != node.bins:
                self.change(dataset := dataset.using(column, use_of(node)))

    def _catch_up(self) -> None:
        """Notice any new links."""
        then, self._followed = self._followed, self._workspace.version
        old, new = cast(Network, then.document.model), self._workspace.network
        was, now = then.document.choices, self.choices
        if old.dag is new.dag and was is not now:
            before, after = ((c.columns, c.meanings, c.hidden) for c in (was, now))
            self._edition += before != after

    @property
    def edition(self) -> int:
        """Goes up whenever the table, its reading or its links are changed by hand, or by undo."""
        self._catch_up()
        return self._edition

    @property
    def choices(self) -> Choices:
        return self._workspace.document.choices

    def choose(self, choices: Choices) -> None:
        """As one undo step."""
        edition = self.edition
        self._workspace.update(choices=choices)
        if self.edition != edition:
            self.change()

    @property
    def pseudocount(self) -> float:
        return self.choices.pseudocount

    @property
    def searched(self) -> str:
        """`Counted.arcs` for the loaded table."""
        return record_of(self._workspace.network, self.loaded).arcs

    def start(self, cases: Cases) -> Start:
        """The tables that these rows are added to."""
        network, choices = self._workspace.network, self.choices
        return self._memo(
            "start",
            [network, choices, cases],
            lambda: start_for(network, cases, choices, record_of(network, self.loaded)),
        )

    def adopted(self, unfitted: Network, fit: em.Fit[Network], start: Start | None) -> Network:
        """Note that the loaded rows gave this fit, and put it into the present network.

        Without a `start`, its nodes, arcs and places are taken too. If it changes nothing, the
        result is the present network itself, so that undo gets no step.
        """
        now, dataset = self._workspace.network, self.loaded
        prior, rows = start.prior if start else Prior.none(unfitted), dataset.record.rows

        def taught(at: int, before: Node) -> Node:
            earlier = before._taught.rows if prior.cases[at].any() else ()
            held = [*(each for each in earlier if each != rows), rows]
            return with_taught(fit.model[before.name], held, before)

        free = (pair for pair in enumerate(unfitted.members) if pair[0] not in prior.fixed)
        fitted = fit.model.replacing(starmap(taught, free))
        learned = with_tables(now, fitted, start.fixed) if start else _with_arcs(now, fitted)
        note = with_searched if not start and learned.edges else with_counted
        learned = with_fields(note(learned, dataset), fit_report=fit.report)
        same = learned._fields == now._fields and learned == now and same_fit(learned, now)
        return now if same and _rows_held(learned) == _rows_held(now) else learned

    @property
    def validation(self) -> Validation | None:
        """The latest validation, in the present names. None once a table or an arc has changed."""
        checked, network = self.checked, self._workspace.network

        def current() -> Validation | None:
            if checked is None or not same_tables(checked.network, network):
                return None
            return checked.validation._renamed(network.members)

        return self._memo("validation", [checked, network.dag, network.numbers], current)

    @property
    def validated_target(self) -> str | None:
        """The present name of the node last validated, even if the network has changed since."""
        if (checked := self.checked) is None:
            return None
        return Following(checked.network, self._workspace.network).name(checked.validation.target)

    @property
    def loaded(self) -> Dataset:
        if self.dataset is None:
            raise DataError("There is no data yet. Upload a table first.")
        return self.dataset

    def load(self, source: Source) -> None:
        """Read a table for every Data page. If it can be no table, the old one stays."""
        self._take(Dataset.of(source))

    def switch(self, name: str) -> None:
        if name != self.loaded.name:
            if name not in self.earlier:
                raise DataError(f"{name} is no longer loaded. Upload it again.")
            self._take(self.earlier[name])

    def _take(self, dataset: Dataset) -> None:
        with self._workspace.lock:
            kept = self.earlier | ({self.dataset.name: self.dataset} if self.dataset else {})
            if (last := kept.pop(dataset.name, None)) and dataset.name != UNNAMED:
                dataset = replace(dataset, chosen=last.chosen)
            self.earlier = dict(list(kept.items())[-_MOST_EARLIER:])
            self.change(dataset)

    def change(self, dataset: Dataset | None = None) -> None:
        """Take another dataset, or note that it is linked anew."""
        self.dataset = dataset or self.dataset
        self._edition += 1
        if self.on_change and (call := self.on_change()):
            call()
        self._workspace.touch()

    def reclaim(self, nodes: Collection[str]) -> None:
        """Note that these nodes were just made of the columns of their names."""
        self._workspace.amend(unlinked(self.choices, nodes, values=False))
        self._edition += 1

    def resolved(self) -> dict[str, Link]:
        """Each node's link to the present table."""
        dataset, table, network = self.loaded, self.loaded.table, self._workspace.network
        unused = {name for name, use in dataset.uses.items() if use.kind == "left out"}
        return self._memo(
            "links",
            [self.edition, network.dag],
            lambda: resolved(network, self.choices, table, {*unused, table.weights or ""}),
        )

    def taken(self) -> set[int | None]:
        """Where the nodes' columns stand."""
        columns = {link.column for link in self.resolved().values()}
        return {at for at, name in enumerate(self.loaded.table.names) if name in columns}

    def absent(self) -> list[str]:
        """The nodes that have no column and are not hidden."""
        hidden = self.choices.hidden
        return [n for n, link in self.resolved().items() if not link.column and n not in hidden]

    def listed(self, names: Collection[str]) -> str:
        """The first few of some nodes, as their cards call them."""
        return listing(Titles(self._workspace.network.dag).each(names), 4)

    def steered(self) -> dict[str, Link]:
        """The links that differ from matching by name."""
        return {name: link for name, link in self.resolved().items() if link != Link(name)}

    def reading(self) -> list[object]:
        """All that decides which state each cell is."""
        network = self._workspace.network
        meanings = repr([(n.bins, n.values, n.state_labels) for n in network.members])
        return [self.edition, network.dag, meanings]

    def cases(self) -> Cases:
        """The rows in the states of the network's nodes."""
        return self._memo("cases", self.reading(), self._encoded)

    def _encoded(self) -> Cases:
        dataset, network, hidden = self.loaded, self._workspace.network, self.choices.hidden
        if absent := self.absent():
            text = f"{dataset.name} has no column for {self.listed(absent)}."
            raise ReadingError(Remark(text, "column", tuple(absent)))
        steered = self.steered()
        cases = encode(dataset.table, network.members, steered, optional=hidden)
        # EM would make up a node that is never seen, so that has to be asked for.
        if empty := [name for name in cases.unseen(network.nodes) if name not in hidden]:
            text = f"{dataset.name} has no value at all for {self.listed(empty)}."
            raise ReadingError(Remark(text, "column", tuple(empty)))
        told = [
            Remark(f"In column {link.column!r}, {_meanings(link)}.")
            for link in steered.values()
            if link.states
        ]
        return replace(cases, remarks=(*dataset.doubts, *cases.remarks, *told))

    def discovered(self) -> tuple[list[Node], Cases]:
        """A node for each column that is used, and the rows in their states."""
        dataset = self.loaded
        return self._memo("nodes", [dataset], lambda: discover(dataset.table, dataset.uses))

    def current_fit(self, n_rows: int) -> em.Fit[Network] | None:
        """The fit that the network holds, if it came from these rows and settings.

        EM starts from the network's own tables, so fitting again would move them a little.
        """
        learned, network = self.learned, self._workspace.network
        if learned is None or not same_fit(learned.fit.model, network):
            return None
        asked = self.edition, self.pseudocount, n_rows
        if asked != (learned.edition, learned.pseudocount, learned.fit.report.n_rows):
            return None
        was, now = learned.start, self.start(self.cases())
        if was and (was.weighing != now.weighing or not was.prior.fixed <= now.prior.fixed):
            return None
        return replace(learned.fit, model=network)


def _rows_held(network: Network) -> list[tuple[str, ...]]:
    return [node._taught.rows for node in network.members]


def _with_arcs(now: Network, found: Network) -> Network:
    taken = in_place_of(now, found.members)
    return taken.replacing(taken[n.name].replace(position=n.position) for n in found.members)


def _meanings(link: Link) -> str:
    states = link.states.items()
    return listing(f"{value!r} counts as {repr(s) if s else 'missing'}" for value, s in states)


def shared(workspace: Workspace) -> SharedData:
    return workspace.attached(SharedData, lambda: SharedData(workspace))
