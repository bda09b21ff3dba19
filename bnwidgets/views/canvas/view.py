"""The canvas: what it draws, and the edit behind each gesture."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from bnwidgets import examples
from bnwidgets.drawing import layout
from bnwidgets.drawing.texts import texts_below
from bnwidgets.model.details import checked_pair
from bnwidgets.model.earlier import lagged
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.node import Position
from bnwidgets.model.numeric import state_of
from bnwidgets.model.steps import all_parents
from bnwidgets.network import Network, editing, kinds, lags
from bnwidgets.network.editing import Edit
from bnwidgets.views.canvas.annotating import AnnotatingView, TextRef
from bnwidgets.views.canvas.changes import Changes
from bnwidgets.views.canvas.clipboard import CLIPBOARD, text_boxes
from bnwidgets.views.canvas.folding import FoldingView
from bnwidgets.views.canvas.parts import (
    Part,
    beliefs_part,
    graph_part,
    marks_part,
    sampling_part,
    step_part,
)
from bnwidgets.views.canvas.unrolled import Columns, steps_shown
from bnwidgets.views.deciding import outlook_part
from bnwidgets.views.marks import Marks
from bnwidgets.views.offline import Offline
from bnwidgets.views.starting import open_example
from bnwidgets.views.states import StatesView
from bnwidgets.views.typed import typed_number
from bnwidgets.views.view import all_marks, intent, picker
from bnwidgets.workspace.findings import (
    set_finding,
    set_likelihoods,
    toggle_observed,
    toggle_ruled_out,
)

_HINTS = {
    "chance": "Drag from the dot below a card to draw an arc.",
    "decision": "Draw arcs into it from what is known when it is made.",
    "utility": "Draw arcs into it from what the payoff depends on.",
    "sum": "Draw arcs into it from the utilities that it adds.",
}


class CanvasView(StatesView, AnnotatingView, FoldingView):
    """Edits start from `workspace.drawn`, so that no other card moves."""

    name = "canvas"
    edits = True
    offers_examples = True
    shows_numbers = True
    offers_data = False
    """Whether an empty canvas leads to the page that reads a data file."""

    _drawing: Part | None = None
    _steps: range | None = None
    """Those that are shown side by side, while it is unrolled."""

    @cached_property
    def _changes(self) -> Changes:
        return Changes()

    def parts(self) -> Mapping[str, object]:
        workspace, asking = self.workspace, picker(self.workspace)
        numbers: list[object] = [workspace.network.dag, workspace.network.tables]
        numbers += workspace.evidence, workspace.interventions, workspace.beliefs, workspace.sampled
        prompt = asking.prompt() if asking else ""
        parts = {
            "graph": self.memo(
                "graph", [workspace.network, workspace.document.draft_rows], self._graph
            ),
            "beliefs": self.memo("beliefs", numbers, self._beliefs),
            "marks": marks_part(workspace.selection, all_marks(workspace) | self._cuts(), prompt),
        }
        if self._steps is None or not workspace.network.dag.is_temporal:
            self._steps = None
            return parts
        self._steps = steps_shown(workspace, self._steps.start)
        return parts | {"unrolled": Columns(workspace, self._steps).parts(**parts)}

    def _cuts(self) -> Marks:
        network = self.workspace.network
        cut = [name for name in self.workspace.interventions if network[name].kind == "chance"]
        arcs = [(parent, name) for name in cut for parent in all_parents(network[name])]
        return Marks(arcs=dict.fromkeys(arcs, "cut"))

    def _graph(self) -> Part:
        network = self.workspace.network
        offered = list(examples.NETWORKS) if self.offers_examples and not len(network) else ()
        drawing = graph_part(
            network, self.workspace.positions, offered, self.workspace.document.draft_rows
        )
        drawing = drawing if self.shows_numbers else {**drawing, "bare": True}
        if self.offers_data and not len(network):
            drawing |= {"takes_data": True}
        if self._drawing is None or drawing != self._drawing:
            self._drawing = drawing  # An edit to a table alone is not encoded or sent again.
        return self._drawing

    def _beliefs(self) -> Part:
        workspace = self.workspace
        beliefs = workspace.beliefs
        compared = workspace.n_findings and beliefs.values is not None
        priors = workspace.priors.values if compared else None
        part = beliefs_part(workspace, priors) | sampling_part(beliefs, workspace.sampled)
        nodes, legend = self._resting()
        if nodes:
            part["resting"] = {"nodes": nodes, "legend": legend}
        if changes := self._changes.since_last(workspace, nodes):
            part["changes"] = changes
        return part | outlook_part(workspace) | step_part(workspace)

    def _resting(self) -> tuple[Sequence[str], str]:
        workspace, sampled = self.workspace, self.workspace.sampled
        if workspace.beliefs.values is None and not (sampled and sampled.estimates):
            return (), ""
        return workspace.situation.resting

    def offline(self) -> Offline:
        return Offline(canvas=True)

    @intent
    def press(self, node: str, state: str, rule_out: bool = False) -> None:
        """A click on a state: set or clear its finding, and select its node."""
        (toggle_ruled_out if rule_out else toggle_observed)(self.workspace, node, state)
        self.workspace.point_at(node)

    @intent
    def enter(self, node: str, text: str) -> None:
        """Observe the state that the number typed picks."""
        asked = self.workspace.network[node]
        set_finding(self.workspace, node, asked.states[state_of(asked, typed_number(text))])

    @intent
    def weigh(self, node: str, weights: Sequence[object]) -> None:
        """Enter a likelihood for each state. Equal likelihoods say nothing, so they clear it."""
        network = self.workspace.network
        states = network[node].states
        if len(weights) != len(states):
            raise NetworkError(f"{node!r} needs {len(states)} likelihoods, one for each state.")
        likelihoods = dict(zip(states, weights, strict=True))
        (checked,) = read_findings(network, {node: likelihoods}).values()
        set_likelihoods(self.workspace, node, checked)

    @intent
    def choose(self, node: str | None = None) -> None:
        """Hand a clicked card to the panel that asked for one; None ends the asking."""
        if asking := picker(self.workspace):
            asking.pick(None if node is None else self.workspace.network[node].name)

    @intent
    def example(self, title: str) -> None:
        open_example(self.workspace, title)

    @intent
    def add(
        self, name: str, at: Position, gesture: str | None = None, kind: str = "chance"
    ) -> None:
        network = self.workspace.drawn
        if name in network:
            raise NetworkError(f"There is already a node called {name!r}; choose another name.")
        node = kinds.new_node(kind, name, at)
        rows = len(node.states) + (kind == "decision")
        spot = layout.free_spot(network, self.workspace.positions, node.position or at, rows)
        self.workspace.update(
            network=network.with_node(node.replace(position=spot)),
            selection=name,
            notice=f"Added {name}.",
            gesture=gesture,
        )

    @intent
    def set_kind(self, node: str, kind: str) -> None:
        self.workspace.apply(kinds.set_kind(self.workspace.drawn, node, kind))

    @intent
    def rename(self, node: str, name: str, gesture: str | None = None) -> None:
        """With the `gesture` that added the node, adding and naming are one undo step."""
        name = name.strip()
        if name == node:
            return
        added = f"Added {name}. {_HINTS[self.workspace.network[node].kind]}"
        self.workspace.update(
            network=self.workspace.drawn.renamed(node, name),
            notice=added if gesture else f"Renamed {node} to {name}.",
            gesture=gesture,
        )

    @intent
    def label(self, node: str, text: str) -> None:
        self._replace(node, f"Changed the label of {node}.", label=text.strip())

    @intent
    def note(self, node: str, text: str) -> None:
        self._replace(node, f"Changed the note on {node}.", note=text.strip())

    def _replace(self, node: str, notice: str, **changes: str) -> None:
        network = self.workspace.drawn
        self.workspace.apply(Edit(network.replacing([network[node].replace(**changes)]), notice))

    @intent
    def move(
        self,
        places: Sequence[tuple[str, Position]],
        texts: Sequence[tuple[TextRef, Position]] = (),
        gesture: str | None = None,
    ) -> None:
        moved = self._with_texts_at(self._moved(dict(places)), texts)
        self.workspace.update(network=moved, gesture=gesture)

    @intent
    def tidy(self, view: Position = layout.VIEW) -> None:
        """Lay the cards out afresh, for a view of this width and height."""
        if len(self.workspace.network):
            places = layout.layered(self.workspace.network, checked_pair("The view's size", view))
            self.workspace.apply(Edit(texts_below(self._moved(places)), "Tidied the layout."))

    def _moved(self, places: Mapping[str, Position]) -> Network:
        network = self.workspace.drawn
        return network.replacing(network[name].replace(position=at) for name, at in places.items())

    @intent
    def delete(self, nodes: Sequence[str], texts: Sequence[TextRef] = ()) -> None:
        network, gone = self.workspace.drawn, set(map(self._place, texts))
        edit = editing.remove_nodes(network, nodes) if nodes else Edit(network, "")
        if gone:
            kept = [box for at, box in enumerate(self._texts()) if at not in gone]
            summary = f"{edit.summary} Deleted {text_boxes(len(gone))}.".strip()
            edit = Edit(edit.model.described(texts=kept), summary, edit.caveat)
        if nodes or gone:
            self.workspace.apply(edit)

    @intent
    def add_arc(self, parent: str, child: str, lag: int = 0) -> None:
        """An arc from a node to itself comes from the step before."""
        parent = lagged(parent, lag or int(parent == child))
        self.workspace.apply(editing.add_arc(self.workspace.drawn, parent, child), child)

    @intent
    def remove_arc(self, parent: str, child: str, lag: int = 0) -> None:
        self.workspace.apply(editing.remove_arc(self.workspace.drawn, lagged(parent, lag), child))

    @intent
    def set_lag(self, parent: str, child: str, lag: int, steps: int) -> None:
        """Have the arc that has this `lag` come from so many `steps` before."""
        self.workspace.apply(lags.set_lag(self.workspace.drawn, lagged(parent, lag), child, steps))

    @intent
    def set_static(self, nodes: Sequence[str], static: bool) -> None:
        self.workspace.apply(lags.set_static(self.workspace.drawn, nodes, bool(static)))

    @intent
    def unroll(self, on: bool) -> None:
        self._steps = range(0) if on else None

    @intent
    def reverse_arc(self, parent: str, child: str) -> None:
        self.workspace.apply(editing.reverse_arc(self.workspace.drawn, parent, child))

    @intent
    def copy(self, nodes: Sequence[str], texts: Sequence[TextRef] = ()) -> None:
        boxes = self._texts()
        copied = CLIPBOARD.copy(self.workspace.drawn, nodes, [boxes[self._place(t)] for t in texts])
        self.workspace.update(notice=copied.message, warning=bool(copied.caveat))

    @intent
    def paste(self, at: Position | None = None) -> None:
        network = self.workspace.drawn
        pasted = CLIPBOARD.paste(network, at)
        self.workspace.apply(pasted, pasted.model.nodes[len(network) :])
