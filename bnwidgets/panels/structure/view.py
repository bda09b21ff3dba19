"""Learning the arcs from data, within what the user knows about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bnwidgets.data import Cases, ReadingError, Remark
from bnwidgets.data_pages.dataset import remark_of
from bnwidgets.data_pages.job import Report
from bnwidgets.data_pages.page import FittingPanel
from bnwidgets.drawing import layout
from bnwidgets.inference.sampling import generator
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.structure import check_arcs, with_learned_arcs
from bnwidgets.learning.support import RESAMPLES, arc_support
from bnwidgets.learning.tally import Tally, tally_codes
from bnwidgets.model.arrays import Codes
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.network import Network
from bnwidgets.panels.structure.support import Support
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 20
_LEAST_TIERS = 4


class StructureView(FittingPanel, PagedPanel):
    """Learns arcs among the nodes on the canvas or, if there are none, among the columns."""

    name = "structure"
    title = "Learn arcs"
    question = "Which arcs do my data support?"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ends = ["", ""]
        self._used: dict[str, bool] = {}
        """The nodes and columns that were ticked or unticked."""
        self._support: Support | None = None

    def follow(self, following: Following) -> None:
        self._used = {following.name_or_old(name): used for name, used in self._used.items()}
        self._ends = [following.name_or_old(name) for name in self._ends]
        self._support = self._support and self._support.followed(following)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self._support]

    def context(self) -> Mapping[str, Any]:
        context, network, choices = self.common(), self.workspace.network, self.shared.choices
        if self.dataset is None:
            return context
        try:
            offered, cases = self._offered()
            start = self.shared.start(self.shared.cases()) if len(network) else None
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | {"problem": remark_of(error)}
        names = [name for name in offered if self._is_used(name)]
        typed = [*start.worth, *start.experienced, *start.locked] if start else []
        support = self._current_support()
        arcs = support.rows(network, choices) if support else []
        return context | {
            "offered": list(offered),
            "used": names,
            "nodes": network if tuple(names) == network.nodes else names,
            "ends": self._shown_ends(names) if names else None,
            "notices": [remark.text for remark in cases.remarks],
            "choices": choices,
            "constraints": Constraints.chosen(choices, names),
            "n_tiers": max(_LEAST_TIERS, max(choices.tiers.values(), default=0) + 1),
            "column_paging": Paging(self.turned["columns"], PAGE, len(offered)),
            "typed": list(dict.fromkeys(typed)),
            "pseudocount": self.shared.pseudocount,
            "resamples": RESAMPLES,
            "arcs": arcs,
            "arc_paging": Paging(self.turned["arcs"], PAGE, len(arcs)),
        }

    def marks(self) -> Marks | None:
        network, choices, support = (
            self.workspace.network,
            self.shared.choices,
            self._current_support(),
        )
        tiers = {n: Mark("shaded", f"tier {at}") for n, at in choices.tiers.items() if n in network}
        return Marks(tiers) | (support.marks(network, choices) if support else Marks())

    def _current_support(self) -> Support | None:
        support = self._support
        return support if support and support.edition == self.shared.edition else None

    def _shown_ends(self, names: Sequence[str]) -> tuple[str, str]:
        """The parent is the selected node, where there is one."""
        parent = next(
            n for n in (self.workspace.interest or "", self._ends[0], *names) if n in names
        )
        others = (name for name in (self._ends[1], *names) if name in names and name != parent)
        return parent, next(others, parent)

    def _offered(self) -> tuple[dict[str, tuple[Node, Codes]], Cases]:
        """The nodes on the canvas and then the other columns, each with its rows."""
        network, shared = self.workspace.network, self.shared
        if not len(network):
            nodes, cases = shared.discovered()
            if not nodes:
                raise ReadingError(Remark("No column is used as a category or a number.", "use"))
            return _by_name(nodes, cases), cases
        cases = shared.cases()
        if hidden := cases.unseen(network.nodes):
            text = f"Arcs are learned only among nodes with values, not for {listing(hidden, 4)}."
            raise ReadingError(Remark(text, "column", tuple(hidden)))
        taken = {*network.nodes, *(link.column for link in shared.resolved().values())}
        try:
            columns = (
                {} if taken >= {*shared.loaded.table.names} else _by_name(*shared.discovered())
            )
        except DataError:  # Of a column that no node needs. The Read page says what is wrong.
            columns = {}
        spare = {name: column for name, column in columns.items() if name not in taken}
        return _by_name(network.members, cases) | spare, cases

    def _is_used(self, name: str) -> bool:
        network = self.workspace.network
        return self._used.get(name, name in network or not len(network))

    def _constrain(self, choices: Choices) -> None:
        with self.errors_at("rules"):
            offered = self._offered()[0]
            check_arcs([node for node, _ in offered.values()], Constraints.chosen(choices, offered))
        self._support = None
        self.shared.choose(choices)

    def _add_rules(self, rules: Mapping[tuple[str, str], bool]) -> None:
        choices = self.shared.choices
        self._constrain(replace(choices, rules={**choices.rules, **rules}))

    @intent
    def choose(self, end: int, value: str) -> None:
        self._ends[bool(end)] = str(value)
        if not end and value in self.workspace.network:
            self.workspace.selection = (value,)

    @intent
    def rule(self, parent: str, child: str, required: bool) -> None:
        if parent == child:
            raise NetworkError("An arc joins two different nodes; choose another.")
        self._add_rules({(parent, child): bool(required)})

    @intent
    def keep(self) -> None:
        """Require every arc that is drawn."""
        self._add_rules(dict.fromkeys(self.workspace.network.edges, True))

    @intent
    def drop(self, parent: str, child: str) -> None:
        choices, self._support = self.shared.choices, None
        rules = {arc: rule for arc, rule in choices.rules.items() if arc != (parent, child)}
        self.shared.choose(replace(choices, rules=rules))

    @intent
    def limit(self, value: str) -> None:
        """The most parents that a node may have; anything but a number lifts the limit."""
        most = int(value) if str(value).isdecimal() else None
        self._constrain(replace(self.shared.choices, max_parents=most))

    @intent
    def tier(self, node: str, value: str) -> None:
        """Put a node in a tier; anything but a number frees it."""
        tiers = {name: at for name, at in self.shared.choices.tiers.items() if name != node}
        if str(value).isdecimal():
            tiers[node] = min(int(value), len(self._offered()[0]) + _LEAST_TIERS)
        self._constrain(replace(self.shared.choices, tiers=tiers))

    @intent
    def use(self, nodes: Sequence[str] | None, value: bool) -> None:
        """Take these nodes or columns into the search, or leave them out. None is all of them."""
        self._used |= dict.fromkeys(self._offered()[0] if nodes is None else nodes, bool(value))

    @intent
    def learn(self) -> None:
        with self.errors_at("fit"):
            offered, cases = self._offered()
            used = {name: pair for name, pair in offered.items() if self._is_used(name)}
            if not used:
                raise NetworkError("Tick the columns to use.")
            nodes, rows = zip(*used.values(), strict=True)
            codes, constraints = np.stack(rows), Constraints.chosen(self.shared.choices, used)

            def search(report: Report) -> tuple[Network, Tally]:
                def stepped(steps: int) -> None:
                    report(f"Searching for arcs: step {steps:,}")

                found = Network(
                    with_learned_arcs(nodes, codes, constraints, stepped, cases.weights)
                )
                places = layout.layered(found)
                found = found.replacing(n.replace(position=places[n.name]) for n in found.members)
                return found, tally_codes(found, codes, cases.weights)

            self._support = None
            self.fit(search)

    @intent
    def resample(self) -> None:
        """Find how often each arc on the canvas returns."""
        with self.errors_at("fit"):
            network, shared = self.workspace.network, self.shared
            cases, edition, choices = self._offered()[1], shared.edition, shared.choices
            rules = Constraints.chosen(choices, network.nodes)

            def adopt(support: Support) -> None:
                following, names = Following(network, now := self.workspace.network), now.nodes
                if Constraints.chosen(shared.choices, names) != Constraints.chosen(
                    following.choices(choices), names
                ):
                    raise NetworkError("The rules changed meanwhile, so the result was not used.")
                self._support, self.turned["arcs"] = support.followed(following), 0

            def work(report: Report) -> Callable[[], None]:
                rows = cases.codes, cases.weights
                found = arc_support(network, *rows, rules, generator(0), report=report)
                return lambda: adopt(Support(tuple(found), edition))

            self.run("Resampling", work)


def _by_name(nodes: Sequence[Node], cases: Cases) -> dict[str, tuple[Node, Codes]]:
    return {node.name: (node, codes) for node, codes in zip(nodes, cases.codes, strict=True)}
