"""A live naive Bayes worksheet, for the network on the canvas or for a table of data."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakMethod

from bnwidgets.data import Source, Use
from bnwidgets.data_pages.page import DataPanel
from bnwidgets.drawing.html import titled
from bnwidgets.explain.formula import Step
from bnwidgets.learning.estimate import checked_pseudocount
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import canonical
from bnwidgets.model.names import as_names, as_text
from bnwidgets.model.node import Node
from bnwidgets.naive_bayes.worksheet import Worksheet, class_node, worksheet, worksheet_steps
from bnwidgets.network import Network
from bnwidgets.network.adopting import in_place_of, same_fit
from bnwidgets.network.placeholders import placeholder_remark
from bnwidgets.panels.naive_bayes.sheet import sheet_context
from bnwidgets.panels.naive_bayes.study import MOST_CLASSES, Study, usual_class
from bnwidgets.views.offline import Data, Offline
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.typed import picked_state
from bnwidgets.views.view import intent
from bnwidgets.views.working import WorkingPanel
from bnwidgets.workspace.workspace import Workspace

PAGE = 25


class NaiveBayesView(DataPanel, PagedPanel, WorkingPanel):
    """The feature values are the workspace's evidence whenever the canvas has the same nodes.

    With `owner`, the workspace was made for this view, and its network follows the controls
    until somebody edits it.
    """

    name = "naive_bayes"
    title = "Naive Bayes"
    question = "How does naive Bayes classify a case?"

    def __init__(
        self,
        workspace: Workspace,
        data: Source | None = None,
        target: object = None,
        features: object = None,
        pseudocount: float = 1,
        owner: bool = False,
    ) -> None:
        self._pseudocount = checked_pseudocount(pseudocount)
        super().__init__(workspace, data)
        self._wants_data = data is not None or target is not None
        self._target: str | None = None
        self._followed: str | None = None
        self._left_out: frozenset[str] = frozenset()
        self._values: dict[str, object] = {}
        self._row: tuple[object, int] | None = None
        self._placed = workspace.network if owner else None
        if target is not None:
            self._target = self._column(target)
            column = self.shared.loaded.column(self._target)
            if column.use.cuts and column.levels.is_whole and len(column.levels) <= MOST_CLASSES:
                self.shared.change(self.shared.loaded.using(column.name, Use("category")))
            self._study()
        if features is not None:
            chosen = set(map(self._column, as_names(features)))
            self._left_out = frozenset(self.shared.loaded.table.names) - chosen
        if owner:
            self.shared.on_change = WeakMethod(self._data_changed)
            self._data_changed()

    def _data_changed(self) -> None:
        self._wants_data = self.dataset is not None
        with suppress(NetworkError):  # The panel says why there is no classifier.
            self._update_canvas()

    def _column(self, name: object) -> str:
        table = self.shared.loaded.table
        return table.names[table.require([as_text(name)])[0]]

    def _on_data(self) -> bool:
        naive = class_node(self.workspace.network) is not None
        return self.dataset is not None and (self._wants_data or not naive)

    def _class_column(self) -> str:
        """The column chosen, or else that of the class on the canvas or the node last selected."""
        dataset, links = self.shared.loaded, self.shared.resolved()
        drawn = class_node(self.workspace.network)
        node = drawn.name if drawn else self.workspace.interest
        self._followed = (node and links[node].column) or self._followed
        wanted = self._target, self._followed
        usable = {*dataset.table.names} - {dataset.table.weights}
        return next((name for name in wanted if name and name in usable), usual_class(dataset))

    def _study(self) -> Study:
        dataset, target, network = self.shared.loaded, self._class_column(), self.workspace.network
        mapped = [
            (network[name], link)
            for name, link in self.shared.resolved().items()
            if link.states and network[name].bins is None
        ]
        inputs = dataset, target, repr([(node.states, link) for node, link in mapped])
        return self.memo("study", inputs, lambda: Study(dataset, target, mapped))

    def _network(self) -> Network:
        if not self._on_data():
            return self.workspace.network
        study, settings = self._study(), (self._pseudocount, self._left_out)

        def classifier() -> Network:
            nodes, drawn = study.tally.nodes(*settings), self._drawn_nodes()
            return Network(_labelled_like(node, drawn.get(node.name)) for node in nodes)

        return self.memo("network", [study, *settings, self.shared.resolved()], classifier)

    def _drawn_nodes(self) -> dict[str, Node]:
        """By column, the node on the canvas that takes its values from it."""
        network, links = self.workspace.network, self.shared.resolved()
        return {link.column: network[name] for name, link in links.items() if link.column}

    def _shares_evidence(self) -> bool:
        drawn = self.workspace.network
        return all(
            n.name in drawn and drawn[n.name].states == n.states for n in self._network().members
        )

    def _given(self) -> Mapping[str, Any]:
        if self._shares_evidence():  # A feature that is set from outside says nothing of the class.
            return self.workspace.evidence.without(*self.workspace.interventions)
        network = self._network()
        return {n: v for n, v in self._values.items() if n in network and v in network[n].states}

    def _set_values(self, changes: Mapping[str, Any]) -> None:
        """Set some features' values; None clears one."""
        values = {n: v for n, v in {**self._given(), **changes}.items() if v is not None}
        if self._shares_evidence():
            forced = self.workspace.interventions.without(*values)
            self.workspace.update(evidence=values, interventions=forced)
        else:
            self._values = dict(canonical(self._network(), values))

    def _sheet(self) -> Worksheet:
        network = self._network()
        target = network.members[0] if self._on_data() else class_node(network)
        if target is None:
            raise NetworkError("The network is not naive Bayes. Load a table to learn one.")
        return worksheet(network, target, self._given())

    def context(self) -> Mapping[str, Any]:
        naive, on_data = class_node(self.workspace.network) is not None, self._on_data()
        context: dict[str, Any] = self.common() | {
            "on_data": on_data,
            "both": naive and self.dataset is not None and not (on_data and self._is_drawn()),
            "empty": not len(self.workspace.network),
            "sheet": None,
            "held": None,
            "rows": 0,
            "truth": None,
            "names": [],
        }
        if on_data:
            try:
                table = self.shared.loaded.table
                names = [name for name in table.names if name != table.weights]
                labelled = {c: node for c, node in self._drawn_nodes().items() if node.label}
                shown = {c: self.titles(labelled[c].name) if c in labelled else c for c in names}
                context.update(names=shown, target=self._class_column())
                context.update(self._data_context())
            except NetworkError as error:  # The menu of classes must stay, as the way out.
                return context | self.hindered(error)
        return {**context, **self._sheet_context()} if naive or on_data else context

    def _data_context(self) -> dict[str, object]:
        study, settings = self._study(), (self._pseudocount, self._left_out)
        row = self._row[1] if self._row and self._row[0] is self.dataset else None
        truth = None
        if row is not None:
            given, values = self._given(), study.values(row - 1)
            if all(given.get(name) == values[name] for name in self._network().nodes[1:]):
                truth = study.label(row - 1)
            else:
                row = None
        return {
            "tally": study.tally,
            "method": study.method,
            "left_out": self._left_out,
            "pseudocount": self._pseudocount,
            "held": self.memo("held", [study, *settings], lambda: study.held_out(*settings)),
            "drawn": self._is_drawn(),
            "rows": len(study.features.frame),
            "row": row,
            "truth": truth,
        }

    def _sheet_context(self) -> dict[str, object]:
        sheet = self._sheet()
        features = [node for node in self._network().members if node is not sheet.target]
        paging = Paging(self.page, PAGE, len(features))
        shown, remark = paging.of(features), ""
        if sheet.possible:
            remark = placeholder_remark(self._network(), sheet.target.name, sheet.findings)
        return {
            **titled(self._network().dag),
            **sheet_context(sheet),
            "remark": remark,
            "values": self._given(),
            "forced": [n for n in self.workspace.interventions if n == sheet.target.name],
            "features": shown,
            "elsewhere": len(sheet.findings.keys() - {node.name for node in shown}),
            "paging": paging,
        }

    def _for_canvas(self) -> Network:
        return in_place_of(self.workspace.network, self._network().members)

    def _is_drawn(self) -> bool:
        drawn = self.workspace.network
        if len(drawn) != len(self._network()) or not self._shares_evidence():
            return False
        new = self._for_canvas()
        return new == drawn and same_fit(Network(new[name] for name in drawn), drawn)

    def _update_canvas(self, gesture: str | None = None) -> None:
        placed, drawn = self._placed, self.workspace.network
        untouched = placed is not None and placed.tables is drawn.tables and placed.dag is drawn.dag
        if untouched and self._on_data():
            self._place("", gesture)

    def _place(self, notice: str, gesture: str | None = None) -> None:
        network = self._for_canvas()
        values = self._given()
        given = {name: values[name] for name in network.nodes[1:] if name in values}
        self.workspace.update(
            network=network,
            evidence=given,
            selection=network.nodes[0],
            notice=notice,
            gesture=gesture,
        )
        self.shared.reclaim(network.nodes)
        if self._placed is not None:
            self._placed = self.workspace.network

    def _freeze_choices(self) -> None:
        """Copy the class and the values, since after the next change the canvas may differ."""
        self._wants_data, self._target = True, self._class_column()
        if self._shares_evidence():
            hidden = {n: v for n, v in self._values.items() if n not in self._network()}
            self._values = {**hidden, **self.workspace.evidence}

    def loaded(self) -> None:
        super().loaded()
        self._wants_data = True

    def applies(self) -> bool:
        network = self.workspace.network
        naive = self.memo("naive", [network.dag], lambda: class_node(network) is not None)
        return naive or self.dataset is not None or not len(network)

    def working(self) -> Sequence[Step]:
        return worksheet_steps(self._sheet())

    def offline(self) -> Offline:
        return Offline(_prediction(self.workspace.network))

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        return _prediction(workspace.network) if len(workspace.network) > 2 else ()

    @intent
    def use(self, source: str) -> None:
        """Work from the "data" or from the "canvas"."""
        self._wants_data = source == "data"
        self._update_canvas()

    @intent
    def classify(self, value: str) -> None:
        self._target = self._column(value)
        self._wants_data = True
        self._update_canvas()

    @intent
    def include(self, node: str, value: bool) -> None:
        self._freeze_choices()
        name = self._column(node)
        self._left_out = self._left_out - {name} if value else self._left_out | {name}
        self._update_canvas()

    @intent
    def smooth(self, value: float, gesture: str | None = None) -> None:
        self._pseudocount = checked_pseudocount(value)
        self._update_canvas(gesture)

    @intent
    def observe(self, node: str, value: str) -> None:
        name = self._network()[node].name
        self._target = self._class_column() if self._on_data() else self._target
        with self.errors_at(f"value {name}"):
            self._set_values({name: picked_state(self._network()[name], value) if value else None})

    @intent
    def clear(self) -> None:
        self._set_values(dict.fromkeys(self._sheet().findings))

    @intent
    def take_row(self, value: str) -> None:
        """Take the values of a data row, counting from 1."""
        if text := str(value).strip():
            with self.errors_at("row"):
                self._take_row(text)

    def _take_row(self, text: str) -> None:
        study = self._study()
        n_rows = len(study.features.frame)
        if not text.isdecimal() or len(text) > 12 or not 1 <= int(text) <= n_rows:
            raise NetworkError(f"Choose a row from 1 to {n_rows:,}, not {text}.")
        network, values = self._network(), study.values(int(text) - 1)
        self._set_values({name: state for name, state in values.items() if name in network})
        self._values = {name: state for name, state in values.items() if state is not None}
        self._row, self._target = (self.dataset, int(text)), self._class_column()

    @intent
    def apply(self) -> None:
        """Put the classifier on the canvas, as one undo step."""
        self._freeze_choices()
        if self._is_drawn():
            return
        replaced = " Undo brings the earlier network back." if len(self.workspace.network) else ""
        self._place(f"The classifier of {self._class_column()} is on the canvas.{replaced}")


def _labelled_like(node: Node, drawn: Node | None) -> Node:
    """A column's node, with the labels of the node that stands for that column on the canvas."""
    if drawn is None or not (drawn.label or drawn.state_labels):
        return node
    labels = dict(zip(drawn.states, drawn.state_labels or (), strict=False))
    return node.replace(label=drawn.label, state_labels=[labels.get(s, "") for s in node.states])


def _prediction(network: Network) -> list[Data]:
    if (target := class_node(network)) is None:
        return []
    return [{"kind": "prediction", "title": "Prediction", "target": network.dag.find(target.name)}]
