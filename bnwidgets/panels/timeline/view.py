"""The Timeline page. Only the steps in view are sent, and the browser draws them."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.data import Source, Upload, read_table
from bnwidgets.data.matching import positions_for
from bnwidgets.model.by_step import MOST_STEPS
from bnwidgets.model.errors import NetworkError, NetworkWarning
from bnwidgets.model.following import Following
from bnwidgets.model.names import counted, listing
from bnwidgets.panels.timeline.window import window
from bnwidgets.views.offline import Data, Offline
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.typed import typed_whole
from bnwidgets.views.view import intent
from bnwidgets.workspace.findings import set_finding
from bnwidgets.workspace.paths import inside_notebook_folder, paths_allowed
from bnwidgets.workspace.timeline import by_step
from bnwidgets.workspace.workspace import Workspace

_NODES, _SPAN, _MOST_SPAN = 8, 12, 192
_PREDICTED = 3
"""The steps that follow a loaded table."""


class TimelineView(PagedPanel):
    name = "timeline"
    title = "Timeline"
    question = "How do beliefs change over time?"
    edits = True
    offline_over_time = True

    def __init__(self, workspace: Workspace, span: int = _SPAN) -> None:
        super().__init__(workspace)
        self._start, self._span = 0, span
        self._plotted: dict[str, str] = {}

    def applies(self) -> bool:
        return self.workspace.network.dag.is_temporal

    leads = applies

    def refusal(self) -> str:
        reason = "This is for a network over time, which has an arc from an earlier step."
        return "" if self.applies() else reason

    def follow(self, following: Following) -> None:
        renamed = (
            (following.name(n), following.state_names(n).get(s)) for n, s in self._plotted.items()
        )
        self._plotted = {name: state for name, state in renamed if name and state}

    def _in_view(self) -> range:
        """The window is pushed along by the chosen step, and centred on it after a jump."""
        step, steps = self.workspace.step, self.workspace.steps
        span = min(self._span, steps)
        start = self._start if -1 <= step - self._start <= span else step - span // 2
        self._start = min(max(start, step - span + 1, 0), step, steps - span)
        return range(self._start, self._start + span)

    def context(self) -> Mapping[str, Any]:
        names = self.workspace.network.nodes
        paging = self.paging(names, _NODES)
        shown = window(self.workspace, paging.of(names), self._in_view(), self._plotted)
        return {"window": shown, "paging": paging, "paths": paths_allowed()}

    def offline(self) -> Offline:
        return Offline([self._tab(self._span)], canvas=True)

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        return [cls._tab(_SPAN)] if workspace.network.dag.is_temporal else []

    @classmethod
    def _tab(cls, span: int) -> Data:
        return {"kind": cls.name, "title": cls.title, "span": span}

    @intent
    def go(self, value: object) -> None:
        """Choose a step, or the nearest that there is."""
        self.workspace.step = min(
            max(typed_whole(str(value), "steps"), 0), self.workspace.steps - 1
        )

    @intent
    def move(self, by: int) -> None:
        self.go(self.workspace.step + by)

    @intent
    def zoom(self, span: int) -> None:
        self._span = min(max(typed_whole(str(span), "steps"), _SPAN // 2), _MOST_SPAN)

    @intent
    def plot(self, node: str, value: str) -> None:
        self._plotted[self.workspace.network[node].name] = value

    @intent
    def resize(self, value: object) -> None:
        self.workspace.steps = typed_whole(str(value), "steps")

    @intent
    def observe(self, node: str, value: str, step: int | None = None, by: int = 0) -> None:
        """Observe a state, or with "" none, in a step or the chosen one; then move `by` steps."""
        self.workspace.update(step=step)
        set_finding(self.workspace, node, value or None)
        self.move(by)

    @intent
    def cycle(self, node: str, step: int) -> None:
        """Observe a node's next state, and after its last, none."""
        self.workspace.step = step
        states, seen = self.workspace.network[node].states, self.workspace.evidence.get(node)
        self.observe(node, [*states, ""][states.index(seen) + 1 if seen in states else 0])

    @intent
    def upload(self, filename: str, data: bytes = b"") -> None:
        self._load(Upload(str(filename), bytes(data)))

    @intent
    def open(self, path: str) -> None:
        self._load(inside_notebook_folder(path))

    def _load(self, source: Source) -> None:
        workspace, table = self.workspace, read_table(source, blank_rows=True)
        if not (rows := len(table.frame)):
            raise NetworkError(f"{table.name} has no rows. It needs one for each step.")
        used = positions_for(table, workspace.network.members, {})
        unused = [name for at, name in enumerate(table.names) if at not in used]
        notes = [f"Left out {listing(unused, 5)}, which no node is called."] if unused else []
        with warnings.catch_warnings(record=True) as caught:  # A widget has nowhere to print them.
            warnings.simplefilter("always", NetworkWarning)
            observations = by_step(workspace.network, table)
        notes += [str(each.message) for each in caught if each.category is NetworkWarning]
        workspace.update(
            observations=observations,
            steps=max(rows, min(rows + _PREDICTED, MOST_STEPS)),
            step=0,
            notice=" ".join([f"Read {counted(rows, 'step')} from {table.name}.", *notes]),
            warning=bool(notes),
        )
