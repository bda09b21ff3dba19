"""The workspace: a network, evidence and a selection that any number of views share."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

import traitlets

from bnwidgets import formats
from bnwidgets.formats import storage
from bnwidgets.model.arguments import EvidenceLike, FilePath, InterventionsLike, Names, QueryLike
from bnwidgets.model.choices import Choices
from bnwidgets.model.document import Document, DraftRows, Scenario
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.following import Following
from bnwidgets.model.limits import whole_number
from bnwidgets.model.names import as_names
from bnwidgets.model.node import Position
from bnwidgets.model.paths import as_path
from bnwidgets.model.typed_joint import TypedJoint
from bnwidgets.network import Network
from bnwidgets.network.editing import Edit
from bnwidgets.network.loading import File, source_of
from bnwidgets.network.observing import StepsLike
from bnwidgets.workspace.beliefs import MOST_SAMPLES
from bnwidgets.workspace.drafts import Drafts
from bnwidgets.workspace.history import History
from bnwidgets.workspace.placement import Placement
from bnwidgets.workspace.present import Present
from bnwidgets.workspace.seen import SeenFiles
from bnwidgets.workspace.timeline import findings_at, observed, time_notice
from bnwidgets.workspace.work import Version, Work

T = TypeVar("T")


class Follower(Protocol):
    """Something that holds the names of nodes, and must hear before the structure changes."""

    def follow(self, following: Following) -> None: ...


@dataclass(frozen=True)
class Notice:
    """What the last change did, for the status line."""

    text: str = ""
    warning: bool = False


class Workspace(Present):
    """A network being edited and queried. Widgets on one workspace stay in step.

    `network`, `evidence`, `interventions`, `selection`, `queries` and `scenarios` are traits: set,
    observe or link them. So are `observations`, `steps`, `step` and `smoothed`, for a network over
    time, whose `evidence` is that of the chosen step.

    >>> workspace = bn.Workspace(bn.examples.burglary())
    >>> workspace.evidence = {"JohnCalls": "yes"}
    >>> workspace.network = workspace.network.renamed("JohnCalls", "John")
    >>> workspace.evidence
    {'John': 'yes'}
    >>> workspace.undo()
    >>> workspace.evidence
    {'JohnCalls': 'yes'}
    """

    revision = traitlets.Int(0)
    """Goes up once whenever anything that a view shows may have changed."""
    version: Version
    """The document, and the work that it is a version of."""

    def __init__(
        self,
        network: Network | None = None,
        evidence: EvidenceLike = None,
        queries: Iterable[QueryLike] = (),
        interventions: InterventionsLike = None,
    ) -> None:
        super().__init__()
        # Kernels answer widgets on one thread while cells run on another.
        self.lock = threading.RLock()
        self.followers: WeakSet[Follower] = WeakSet()
        self.pinned: Callable[[Following], Choices] | None = None
        """The choices to carry over an edit, where loaded data must stay with renamed nodes."""
        self._step, self._smoothed = 0, False
        self.interest: str | None = None
        """The node that panels are about: the last that was selected, and not only pointed at."""
        self._placement, self._attached = Placement(), dict[type, Any]()
        self.files = SeenFiles()
        network = Network() if network is None else _checked_network(network)
        parts: Any = evidence, interventions, queries
        self.begin(Document(network, *parts))

    def __dir__(self) -> list[str]:
        """What completion offers. The other public names are for the package's own views."""
        methods = "approximate", "observe", "pin", "redo", "save", "undo", "unobserve", "update"
        return [*methods, *(name for name in self.trait_names() if name != "revision")]

    @property
    def document(self) -> Document:
        """All that undo, drafts and files hold."""
        return self.version.document

    def begin(
        self, document: Document, file: File | None = None, selection: tuple[str, ...] = ()
    ) -> None:
        """Start from this document, with nothing to undo."""
        with self.lock:
            version = self._opened(document, file or File())
            self.history, self.drafts = History(), Drafts(version.document)
            self.notice = Notice(" ".join(document.notes), bool(document.notes))
            self._show(version, selection)

    def open(self, document: Document, file: File, notice: str, restored: bool = False) -> None:
        """Turn to other work, as one undo step. Undo brings back the present work's file too."""
        with self.lock:
            version = self._opened(document, file, restored)
            self.history.record(self.version, version, None)
            self.notice = Notice(" ".join([notice, *document.notes]), bool(document.notes))
            self._show(version, ())

    def _opened(self, document: Document, file: File, restored: bool = False) -> Version:
        model = document.model if isinstance(document.model, Network) else Network(document.model)
        document = replace(document, model=model, notes=()).checked()
        self._step = 0
        if not restored:
            self.files.whole[file.path] = file
        if source := source_of(model):
            self.files.loaded[source.path] = source
        return Version(document, Work(None if restored else document, file, restored), {})

    def update(
        self,
        *,
        network: Network | None = None,
        evidence: EvidenceLike = None,
        queries: Iterable[QueryLike] | None = None,
        interventions: InterventionsLike = None,
        scenarios: Mapping[str, Scenario | EvidenceLike] | None = None,
        draft_rows: DraftRows | None = None,
        joint: TypedJoint | None = None,
        choices: Choices | None = None,
        observations: StepsLike = None,
        steps: int | None = None,
        step: int | None = None,
        smoothed: bool | None = None,
        selection: Names | None = None,
        notice: str = "",
        warning: bool = False,
        gesture: str | None = None,
    ) -> None:
        """Change several things at once, as one undo step; on an error nothing changes.

        What is not given follows the network. Successive updates that name the same `gesture`
        share one undo step.

        The keywords set the traits of the same names. `notice` is shown in the status line, as a
        warning with `warning=True`.
        """
        parts = {
            "queries": queries,
            "interventions": interventions,
            "scenarios": scenarios,
            "draft_rows": draft_rows,
            "joint": joint,
            "choices": choices,
        }
        given = {name: part for name, part in parts.items() if part is not None}
        with self.lock:
            before = after = self.version
            network = self.network if network is None else _checked_network(network)
            follow = Following(self.network, network)
            at = self.step if step is None else whole_number("The step", step, least=0)
            hindsight = self.smoothed if smoothed is None else bool(smoothed)
            if evidence is not None and not network.dag.is_temporal:
                given["evidence"], evidence = evidence, None
            if choices is None and self.pinned and network.dag is not self.network.dag:
                given["choices"] = follow.choices(self.pinned(follow))
            document = follow.document(before.document, **given)
            document = observed(document, observations, steps, evidence, at, hindsight)
            document = document.sharing(before.document)
            if step is not None and at > (last := _last_step(document)):
                raise NetworkError(f"There is no step {at:,}; the last is {last:,}.")
            names = follow.names(self.selection) if selection is None else as_names(selection)
            selected = tuple(dict.fromkeys(network[name].name for name in names))
            if document is not before.document:
                after = Version(document, self._work_on(network, follow.n_kept), {})
                self.history.record(before, after, gesture)
            if notice or after is not before:
                remark = f"{follow.notice} {time_notice(before.document, document)}".strip()
                self.notice = Notice(f"{notice} {remark}".strip(), warning or bool(remark))
            self._step, self._smoothed = at, hindsight
            self._show(after, selected, chosen=selection is not None)

    def amend(self, choices: Choices) -> None:
        """Change the Data pages' choices with no undo step of its own."""
        with self.lock:
            document = replace(self.document, choices=choices).sharing(self.document)
            self._show(self.version._replace(document=document), self.selection)

    def point_at(self, node: str) -> None:
        """Select a node in passing, as a click on its state does. Panels keep their target."""
        with self.lock:
            self._show(self.version, (self.network[node].name,))

    def _work_on(self, network: Network, kept: int) -> Work:
        """Another network altogether must take neither this one's file nor its draft."""
        source = None if network.dag is self.network.dag else source_of(network)
        if source and source != source_of(self.network):
            self.files.loaded[source.path] = source
            if source.path != self.version.work.file.path:
                return Work()
        gone, come = len(self.network) - kept, len(network) - kept
        mostly_new, first_node = come > kept and gone >= kept, not gone and come == 1
        if mostly_new and not first_node:
            return Work()
        if gone > kept:
            self.drafts.set_aside(self.version)
        return self.version.work

    def apply(self, edit: Edit[Network], selection: Names | None = None) -> None:
        """Adopt an edited network, and say what the edit did to the numbers."""
        self.update(
            network=edit.model, selection=selection, notice=edit.message, warning=bool(edit.caveat)
        )

    def pin(self, targets: Names, given: EvidenceLike = None, do: InterventionsLike = None) -> None:
        """Keep a query live in every `QueryPanel`.

        With neither `given` nor `do`, it follows the evidence and interventions.

        >>> workspace = bn.Workspace(bn.examples.burglary())
        >>> workspace.pin("Burglary", given={"Alarm": "yes"})
        >>> workspace.queries
        (Query(targets=('Burglary',), given={'Alarm': 'yes'}, do={}),)
        """
        with self.lock:
            self.update(queries=[*self.queries, {"targets": targets, "given": given, "do": do}])

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the network as it is drawn. A `.bn.json` file keeps the whole document.

        Unless `overwrite=True`, a file is refused if it has changed since this workspace opened
        or saved it, or if it holds more than can be written to it.

        >>> path = "case.bn.json"
        >>> bn.Workspace(bn.examples.asia(), {"xray": "yes"}).save(path)
        >>> bn.explore(path).evidence
        {'xray': 'yes'}
        """
        file = as_path(path)
        with self.lock:
            if not overwrite:
                self.files.check(file, self.version)
            notes = self.write(file)
        for note in notes:
            warn(note)

    def encoded(self, filename: str) -> storage.Encoded:
        """The document, with every card where it is drawn, as a file of this name."""
        return formats.encoded(replace(self.document, model=self.drawn), filename)

    def write(self, path: Path) -> tuple[str, ...]:
        """Save with no questions asked. Returns notes on what the format could not hold."""
        written = self.encoded(path.name)
        storage.write_bytes(path, written.data)
        file = self.files.whole[path.resolve()] = File.holding(written.data, path)
        work = self.version.work
        if formats.is_native(path):
            self.mark_saved(file)
        elif work.file.path == file.path:
            work.file = file
        return written.notes

    def mark_saved(self, file: File) -> None:
        """Note that `file` holds the whole document, and is where the present work belongs."""
        self.version.work.saved, self.version.work.file = self.document, file
        self.drafts.note(self.version)
        self.touch()

    def undo(self) -> None:
        """Take back the last change to the document, if any.

        It goes back up to 500 steps, or 128 MiB of old tables.
        """
        with self.lock:
            if self.history.can_undo:
                version = self.history.undo(self.version)
                if version.work is not self.version.work:
                    self.drafts.withdraw(self.version.work)
                self._travel(version, "Undone.")

    def redo(self) -> None:
        """Repeat the last change that was undone, if any."""
        with self.lock:
            if self.history.can_redo:
                self._travel(self.history.redo(self.version), "Redone.")

    def touch(self) -> None:
        """Have every view look again, after a change to something that is not a trait."""
        with self.lock:
            self.revision += 1

    def _travel(self, version: Version, notice: str) -> None:
        self.notice = Notice(notice)
        self._show(version, Following(self.network, version.document.model).names(self.selection))

    def _show(self, version: Version, selection: tuple[str, ...], chosen: bool = False) -> None:
        """Set every trait before any observer runs."""
        document = version.document
        if self.trait_has_value("network"):
            if document.model is not self.network:
                self._carry_over(version)
            if version is not self.version:
                self.drafts.note(version)
            if selection == self.selection:  # Views compare by identity.
                selection = self.selection
        self.version = version
        if chosen and selection:
            self.interest = selection[-1]
        self._step = min(self._step, _last_step(document))
        inputs = document.evidence, document.later
        observations = self._memo("observations", inputs, lambda: document.observations)
        evidence = document.evidence
        if document.model.dag.is_temporal:
            evidence = findings_at(document.model, observations, self._step, self._smoothed)
            if self.trait_has_value("evidence") and evidence == self.evidence:
                evidence = self.evidence
        with self.hold_trait_notifications():
            self.touch()  # First, so views redraw even if somebody's observer raises.
            self.set_trait("network", document.model)
            for name in ("queries", "interventions", "scenarios", "steps"):
                self.set_trait(name, getattr(document, name))
            self.set_trait("evidence", evidence)
            self.set_trait("observations", observations)
            self.set_trait("step", self._step)
            self.set_trait("smoothed", self._smoothed)
            self.set_trait("selection", selection)

    def _carry_over(self, version: Version) -> None:
        following = Following(self.network, version.document.model)
        self._placement.turn(self.version, version, following)
        if version.document.model.dag is not self.network.dag:
            self.interest = self.interest and following.name(self.interest)
            for follower in list(self.followers):
                follower.follow(following)

    def attached(self, kind: type[T], make: Callable[[], T]) -> T:
        """The one object of a kind that this workspace's views share."""
        if kind not in self._attached:
            self._attached[kind] = make()
        return cast(T, self._attached[kind])

    def approximate(self, samples: int) -> None:
        """Let views show labelled estimates wherever `beliefs` is past the limit; 0 ends that.

        `samples` is how many to draw.

        >>> bn.Workspace(bn.examples.asia()).approximate(10_000)
        """
        if not isinstance(samples, int) or not 0 <= samples <= MOST_SAMPLES:
            raise NetworkError(f"Choose from 0 to {MOST_SAMPLES:,} samples, not {samples!r}.")
        with self.lock:
            self._samples = samples
            self.touch()

    @property
    def positions(self) -> Mapping[str, Position]:
        """Where each card stands: its own position, or else where it was first laid out."""
        return self._placement.positions(self.network)

    @property
    def drawn(self) -> Network:
        """The network with every node at the position that the canvas shows."""
        loose = [node for node in self.network.members if node.position is None]
        if not loose:
            return self.network
        positions = self.positions
        return self.network.replacing(node.replace(position=positions[node.name]) for node in loose)


def _last_step(document: Document) -> int:
    return document.steps - 1 if document.model.dag.is_temporal else 0


def _checked_network(network: object) -> Network:
    if not isinstance(network, Network):
        path = isinstance(network, str | os.PathLike)
        advice = (
            " To open a file with its evidence, use bn.explore(path).workspace." if path else ""
        )
        raise NetworkError(f"Expected a bn.Network, not {type(network).__name__}.{advice}")
    return network
