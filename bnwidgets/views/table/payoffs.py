"""The tables that hold no probabilities: utilities, the weights of a sum, and a policy."""

import math
from collections.abc import Mapping

from bnwidgets.decisions.acting import require_allowed
from bnwidgets.drawing.numbers import FORBIDDEN
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Cell, Row
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import counted, listing, unused_name
from bnwidgets.model.table import Family
from bnwidgets.model.titles import Titles
from bnwidgets.views.table import amounts
from bnwidgets.views.table.cells import Block, Entries
from bnwidgets.views.table.sheet import Sheet
from bnwidgets.workspace.workspace import Workspace


class UtilitySheet(Sheet):
    """One number of any sign in each row. No other cell gives way to it."""

    read = staticmethod(amounts.read_amount)

    def row(self, row: int) -> Row:
        return tuple(FORBIDDEN if cell == -math.inf else cell for cell in super().row(row))

    def problem(self, cells: Row) -> str:
        return amounts.problem(cells[0])

    def _placed(self, family: Family, text: str, selected: Block) -> Entries:
        return amounts.pasted(family, text, selected)

    def enter(self, entries: Entries, notice: str = "") -> None:
        self.put({row: (cells[0],) for row, cells in entries.items()}, notice)

    def moved(self, start: Row, column: int, value: float) -> Row | None:
        return (value,) if math.isfinite(value) else None

    def remark(self, numbers: Floats) -> str:
        return ""

    def clear(self, block: Block) -> None:
        notice = (
            f"Cleared {counted(len(block.rows), 'row')} of {self.shown.name}: 0 until filled in."
        )
        self.write(block.rows, 0.0, notice, unfilled=True)

    def facts(self) -> dict[str, object]:
        finite = self.numbers[self.numbers > -math.inf]
        kind = self.workspace.network[self.name].kind
        return {"kind": kind, "extent": [finite.min(initial=0), finite.max(initial=0)]}


class WeightSheet(UtilitySheet):
    """A row for each utility that the sum adds."""

    @property
    def family(self) -> Family:
        parts = self.workspace.network[self.name].parents
        return Family(self.name, ("weight",), (unused_name("Utility", [self.name]),), (parts,))

    @property
    def shown(self) -> Family:
        titles, family = Titles(self.workspace.network.dag), self.family
        parts = titles.each(family.parent_states[0])
        return family._replace(name=titles(self.name), parent_states=(parts,))

    @property
    def numbers(self) -> Floats:
        return self.table[:, None]

    def put(self, rows: Mapping[int, Row], notice: str = "", gesture: str | None = None) -> None:
        network, weights = self.workspace.network, self.table.copy()
        for row, (cell,) in rows.items():
            weights[row] = _weight(cell)
        network = network.replacing([network[self.name].replace(cpt=weights)])
        self.workspace.update(network=network, notice=notice, gesture=gesture)

    def clear(self, block: Block) -> None:
        self.put(dict.fromkeys(block.rows, (0.0,)))


def _weight(cell: Cell) -> float:
    if isinstance(cell, str) or not math.isfinite(cell):
        raise NetworkError("A weight is a finite number. Write it as 2, -0.5 or 1000.")
    return cell


class PolicySheet(Sheet):
    """A decision's best options under the present evidence, by what matters. It is only read."""

    def __init__(self, workspace: Workspace, name: str, start: int | None = None) -> None:
        super().__init__(workspace, name, start)
        self._situation, dag = workspace.situation, workspace.network.dag
        self._policy, self._trouble = None, "Add a utility, and the best options show here."
        try:
            if dag.utilities:
                require_allowed(self._situation.solved)
                self._policy = self._situation.solved.policies[dag.index[name]]
        except NetworkError as error:
            self._trouble = str(error)

    @property
    def current(self) -> bool:
        return self._situation is self.workspace.situation

    @property
    def family(self) -> Family:
        dag, given = self.workspace.network.dag, self._policy.conditions if self._policy else ()
        names, states = tuple(dag.names[n] for n in given), tuple(dag.states[n] for n in given)
        return Family(self.name, dag.states[dag.index[self.name]], names, states)

    def row(self, row: int) -> Row:
        policy, width = self._policy, len(self.table)
        if policy is None or not policy.possible.flat[row]:
            return ("–",) * width
        made = self.workspace.network.dag.index[self.name] in self._situation.solved.observed
        word = "chosen" if made else "★ best"
        return tuple(word if best else "·" for best in policy.best.reshape(-1, width)[row].tolist())

    def facts(self) -> dict[str, object]:
        network = self.workspace.network
        known = listing(Titles(network.dag).each(network[self.name].parents), 6)
        rule = f"It is made knowing {known}." if known else "An arc into it says what is known."
        if self._policy is None:
            rule += f" {self._trouble}"
        elif not self._policy.possible.all():
            rule += " A dash marks what cannot occur."
        return {"kind": "decision", "rule": f"A decision has no numbers to fill in. {rule}"}


def sheet_of(workspace: Workspace, name: str, start: int | None = None) -> Sheet:
    sheets: dict[str, type[Sheet]] = {
        "chance": Sheet,
        "decision": PolicySheet,
        "utility": UtilitySheet,
        "sum": WeightSheet,
    }
    return sheets[workspace.network[name].kind](workspace, name, start)
