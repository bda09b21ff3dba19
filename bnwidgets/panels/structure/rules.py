"""Which nodes and columns a search takes, and what the user knows about their arcs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bnwidgets.data import Cases, ReadingError, Remark, encode
from bnwidgets.data_pages.page import FittingPanel
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.structure import check_arcs
from bnwidgets.model.arrays import Codes
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.node import Node
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

_LEAST_TIERS = 4


def tiers_on_offer(used: Collection[int]) -> list[int]:
    """The first few, those in use, and the one after each. A file may number them by year."""
    return sorted({*range(1, _LEAST_TIERS + 1), *used, *(tier + 1 for tier in used)})


class RulesPanel(FittingPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ends = ["", ""]
        self._used: dict[str, bool] = {}
        """The nodes and columns that were ticked or unticked."""

    def follow(self, following: Following) -> None:
        self._used = {following.name_or_old(name): used for name, used in self._used.items()}
        self._ends = [following.name_or_old(name) for name in self._ends]

    def _shown_ends(self, names: Sequence[str]) -> tuple[str, str]:
        """The parent is the selected node, where there is one."""
        parent = next(
            n for n in (self.workspace.interest or "", self._ends[0], *names) if n in names
        )
        others = (name for name in (self._ends[1], *names) if name in names and name != parent)
        return parent, next(others, parent)

    def _offered(self) -> tuple[dict[str, tuple[Node, Codes]], Cases]:
        """The nodes that have values and then the other columns, each with its rows."""
        network, shared = self.workspace.network, self.shared
        if not len(network):
            nodes, cases = shared.discovered()
            if not nodes:
                raise ReadingError(Remark("No column is used as a category or a number.", "use"))
            return _by_name(nodes, cases), cases
        cases = self.memo("cases", shared.reading(), self._encoded)
        unseen = set(cases.unseen(network.nodes))
        if len(unseen) == len(network):
            raise ReadingError(
                Remark(f"{shared.loaded.name} has no column for any node.", "column")
            )
        taken = {*network.nodes, *(link.column for link in shared.resolved().values())}
        try:
            columns = (
                {} if taken >= {*shared.loaded.table.names} else _by_name(*shared.discovered())
            )
        except DataError:  # Of a column that no node needs. The Read page says what is wrong.
            columns = {}
        spare = {name: column for name, column in columns.items() if name not in taken}
        seen = {n: pair for n, pair in _by_name(network.members, cases).items() if n not in unseen}
        return seen | spare, cases

    def _encoded(self) -> Cases:
        network, shared = self.workspace.network, self.shared
        cases = encode(
            shared.loaded.table, network.members, shared.steered(), optional=network.nodes
        )
        return replace(cases, remarks=(*shared.loaded.doubts, *cases.remarks))

    def _is_used(self, name: str) -> bool:
        network = self.workspace.network
        return self._used.get(name, name in network or not len(network))

    def _constrain(self, choices: Choices) -> None:
        with self.errors_at("rules"):
            offered = self._offered()[0]
            check_arcs([node for node, _ in offered.values()], Constraints.chosen(choices, offered))
        self._ruled(choices)

    def _ruled(self, choices: Choices) -> None:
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
        choices = self.shared.choices
        rules = {arc: rule for arc, rule in choices.rules.items() if arc != (parent, child)}
        self._ruled(replace(choices, rules=rules))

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
            tiers[node] = int(value)
        self._constrain(replace(self.shared.choices, tiers=tiers))

    @intent
    def use(self, nodes: Sequence[str] | None, value: bool) -> None:
        """Take these nodes or columns into the search, or leave them out. None is all of them."""
        self._used |= dict.fromkeys(self._offered()[0] if nodes is None else nodes, bool(value))


def _by_name(nodes: Sequence[Node], cases: Cases) -> dict[str, tuple[Node, Codes]]:
    return {node.name: (node, codes) for node, codes in zip(nodes, cases.codes, strict=True)}
