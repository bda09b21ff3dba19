"""Learning the arcs from data, within what the user knows about them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.data import Cases, Source, discover, encode
from bnwidgets.learning import em
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.structure import check_arcs, with_learned_arcs
from bnwidgets.learning.tally import require_values, tally_codes
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.network import Network
from bnwidgets.workspace.panels.data.dataset import DataPanel
from bnwidgets.workspace.panels.data.learning import adopt
from bnwidgets.workspace.view import intent
from bnwidgets.workspace.workspace import Workspace


class StructureView(DataPanel):
    """It joins the nodes on the canvas or, where there are none, a node for each column."""

    name = "structure"
    title = "Learn arcs"

    def __init__(self, workspace: Workspace, data: Source | None = None) -> None:
        super().__init__(workspace, data)
        self._rules: dict[tuple[str, str], bool] = {}
        """By arc, True if it is required and False if it is forbidden."""
        self._ends = ["", ""]
        self._max_parents: int | None = None

    def follow(self, following: Following) -> None:
        # Names that are gone are kept, so that undoing a deletion brings their rules back.
        self._rules = {
            (following.name(a) or a, following.name(b) or b): required
            for (a, b), required in self._rules.items()
        }

    def context(self) -> Mapping[str, Any]:
        context = {"loader": self.loader(), "problem": "", "network": self.workspace.network}
        if self.dataset is None:
            return context
        try:
            nodes, cases = self._read()
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | {"problem": str(error)}
        names = [node.name for node in nodes]
        usual = (names * 2 or ["", ""])[:2]
        return context | {
            "names": names,
            "ends": [e if e in names else u for e, u in zip(self._ends, usual, strict=True)],
            "notices": [remark.text for remark in cases.remarks],
            "constraints": self._constraints(self._rules, self._max_parents),
        }

    def _read(self) -> tuple[Sequence[Node], Cases]:
        network, loaded = self.workspace.network, self.dataset
        if loaded is None:
            raise DataError("Load a data file first.")
        if not len(network):
            return self.memo("columns", [loaded], lambda: discover(loaded.table))
        inputs = [loaded, network.dag, repr([node.bins for node in network.members])]
        return network.members, self.memo(
            "cases", inputs, lambda: encode(loaded.table, network.members)
        )

    def _constraints(self, rules: Mapping[tuple[str, str], bool], most: int | None) -> Constraints:
        names = {node.name for node in self._read()[0]}
        arcs = [arc for arc in rules if names.issuperset(arc)]
        return Constraints([a for a in arcs if rules[a]], [a for a in arcs if not rules[a]], most)

    def _constrain(self, rules: dict[tuple[str, str], bool], most: int | None) -> None:
        check_arcs(self._read()[0], self._constraints(rules, most))
        self._rules, self._max_parents = rules, most

    @intent
    def choose(self, end: int, value: str) -> None:
        self._ends[bool(end)] = str(value)

    @intent
    def rule(self, parent: str, child: str, required: bool) -> None:
        if parent == child:
            raise NetworkError("An arc joins two different nodes; choose another.")
        self._constrain(self._rules | {(parent, child): bool(required)}, self._max_parents)

    @intent
    def keep(self) -> None:
        """Require every arc that is drawn."""
        drawn = dict.fromkeys(self.workspace.network.edges, True)
        self._constrain(self._rules | drawn, self._max_parents)

    @intent
    def drop(self, parent: str, child: str) -> None:
        self._rules.pop((parent, child), None)

    @intent
    def limit(self, value: str) -> None:
        """The most parents that a node may have; anything but a number lifts the limit."""
        self._constrain(self._rules, int(value) if str(value).isdecimal() else None)

    @intent
    def learn(self) -> None:
        nodes, cases = self._read()
        if len(self.workspace.network):
            nodes = self.workspace.drawn.members
        loose = Model(node.replace(parents=(), cpt=None) for node in nodes)
        require_values(loose.dag, tally_codes(loose.dag, cases.codes), ())
        constraints = self._constraints(self._rules, self._max_parents)
        network = Network(with_learned_arcs(nodes, cases.codes, constraints, False, cases.weights))
        tally = tally_codes(network.dag, cases.codes, cases.weights)
        fit = em.fit_tally(network, tally, em.Settings(progress=False))
        arcs = f"{len(network.edges):,} arc{'s' * (len(network.edges) != 1)}"
        adopt(self.workspace, fit, f"{arcs} and the tables")
