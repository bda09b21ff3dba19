"""One node's table while it is being edited: the model's rows, with draft rows laid over them."""

from collections.abc import Mapping

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import DraftRows, Row
from bnwidgets.model.experience import experience_after
from bnwidgets.model.gates.edits import with_rows
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.names import counted
from bnwidgets.model.node import Node
from bnwidgets.model.steps import TableKey, table_key, versions, with_version
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family
from bnwidgets.model.titles import Titles
from bnwidgets.model.transformations import regated
from bnwidgets.network import Network
from bnwidgets.views.table import clipboard
from bnwidgets.views.table.cells import Block, Entries
from bnwidgets.views.table.orientation import either_way, spoken_in
from bnwidgets.views.table.rows import Typing, balanced, entered, problem
from bnwidgets.views.typed import read_cell
from bnwidgets.workspace.workspace import Workspace


class Sheet:
    """Enters cells into one node's table. It is `current` until that table changes elsewhere.

    The table of a noisy gate is that of its parameters. `start` picks an early step's table.
    """

    read = staticmethod(read_cell)

    def __init__(self, workspace: Workspace, name: str, start: int | None = None) -> None:
        self.workspace = workspace
        self.name, self.start = name, start
        self.table = self.node.parameters
        self.last_typed: int | None = None
        self._typing: dict[int, Typing] = {}

    @property
    def current(self) -> bool:
        network = self.workspace.network
        node = versions(network[self.name]).get(self.start) if self.name in network else None
        return node is not None and node.parameters is self.table

    @property
    def node(self) -> Node:
        """The version of the node that has this table."""
        return versions(self.workspace.network[self.name])[self.start]

    @property
    def key(self) -> TableKey:
        return table_key(self.name, self.start)

    def network_with(self, table: Node) -> Network:
        """The network, with this in place of `node`."""
        network = self.workspace.network
        return network.replacing([with_version(network[self.name], self.start, table)])

    @property
    def draft_rows(self) -> Mapping[int, Row]:
        """The rows that the model cannot take yet."""
        return self.workspace.document.draft_rows.get(self.key, {})

    @property
    def gate(self) -> Gate | None:
        return self.node.gate

    @property
    def family(self) -> Family:
        return (
            self.gate.parameters if self.gate else family_of(self.node, self.workspace.network.dag)
        )

    @property
    def numbers(self) -> Floats:
        """The model's table, one row per parent combination."""
        return self.table.reshape(-1, self.table.shape[-1])

    @property
    def shown(self) -> Family:
        """The same labels, with titles for names."""
        titles = Titles(self.workspace.network.dag)
        return titles.table(self.node) if self.gate else titles.family(self.family)

    def row(self, row: int) -> Row:
        """A row as it is shown."""
        return self.draft_rows[row] if row in self.draft_rows else tuple(self.numbers[row].tolist())

    def problem(self, cells: Row) -> str:
        """Why the model would not take this row; empty if it would."""
        return problem(cells, self.family.states)

    def facts(self) -> dict[str, object]:
        """What the grid must know of a table that holds no probabilities."""
        return {}

    def pasted(self, text: str, selected: Block) -> tuple[Entries, bool]:
        """Where each number goes, and whether the block was transposed for that."""
        family = spoken_in(text, self.family, self.shown)
        return either_way(family, text, lambda t: self._placed(family, t, selected), self.problem)

    def _placed(self, family: Family, text: str, selected: Block) -> Entries:
        return clipboard.pasted(family, text, selected)

    def moved(self, start: Row, column: int, value: float) -> Row | None:
        """A row with one cell dragged. The others keep their proportions."""
        cells = (*start[:column], min(max(value, 0.0), 1.0), *start[column + 1 :])
        return balanced(cells, set(range(len(cells))) - {column})

    def clear(self, block: Block) -> None:
        """Set cells to 0. Whole rows go back to being uniform and not filled in.

        In a gate they go back to having no effect.
        """
        width = self.table.shape[-1]
        cleared = f"Cleared {counted(len(block.rows), 'row')} of {self.shown.name}"
        if len(block.columns) < width:
            self.enter(dict.fromkeys(block.rows, dict.fromkeys(block.columns, 0.0)))
        elif self.gate:
            self.write(block.rows, self.gate.no_effect, f"{cleared}: no effect.")
        else:
            self.write(block.rows, 1 / width, f"{cleared}: uniform until filled in.", unfilled=True)

    def enter(self, entries: Entries, notice: str = "") -> None:
        """Take typed or pasted cells; the other cells of their rows make up the difference."""
        width = self.table.shape[-1]
        rows, typings = {}, {}
        for row, cells in entries.items():
            # Of two cells, each is the other's complement: only the very last entry holds.
            remembered = width > 2 or row == self.last_typed or row in self.draft_rows
            before = self._typing.get(row, Typing()) if remembered else Typing()
            typings[row] = before.then(cells, mending=row in self.draft_rows)
            rows[row] = entered(self.row(row), cells, typings[row])
        self.put(rows, notice)
        for row, typing in typings.items():
            if row in self.draft_rows or len(typing.fresh) < width:
                self._typing[row] = typing
        self.last_typed = next(iter(entries), None)

    def put(self, rows: Mapping[int, Row], notice: str = "", gesture: str | None = None) -> None:
        """Give the valid rows to the model and keep the others as drafts, as one undo step."""
        drafts = {row: cells for row, cells in rows.items() if self.problem(cells)}
        if good := [row for row in rows if row not in drafts]:
            numbers = np.array([rows[row] for row in good], dtype=np.float64)
            notice = f"{notice} {self.remark(numbers)}".strip()
            self.write(good, numbers, notice, gesture, drafts=drafts)
        elif drafts:
            self.workspace.update(draft_rows=self._draft_rows_after([], drafts), gesture=gesture)

    def remark(self, numbers: Floats) -> str:
        """What to say as the model takes these rows."""
        rounded = np.abs(numbers.sum(axis=1) - 1).max() > 1e-9
        return "Rescaled rounded numbers so that they sum to 1." if rounded else ""

    def write(
        self,
        rows: list[int] | range,
        numbers: Floats | float,
        notice: str = "",
        gesture: str | None = None,
        unfilled: bool = False,
        drafts: Mapping[int, Row] | None = None,
    ) -> None:
        """Replace rows of the model's table and any drafts of them, and add other `drafts`."""
        node, table = self.node, self.numbers.copy()
        flags = np.zeros(len(table), bool) if node.unfilled is None else node.unfilled.flatten()
        index = slice(rows.start, rows.stop) if isinstance(rows, range) else rows
        table[index], flags[index] = numbers, unfilled
        if node.gate:
            node = regated(node, with_rows(node.gate, table))
        else:
            cases = experience_after(node, rows, 0) if unfilled else node.experience
            node = node.replace(cpt=table, unfilled=flags, experience=cases)
        network = self.network_with(node)
        draft_rows = self._draft_rows_after(rows, drafts or {})
        # Before observers look, or this sheet seems stale.
        self.table = versions(network[self.name])[self.start].parameters
        self.workspace.update(
            network=network, draft_rows=draft_rows, notice=notice, gesture=gesture
        )
        if np.array_equal(kept := self.node.parameters, self.table):
            self.table = kept

    def discard(self, rows: list[int] | range) -> None:
        """Go back to the model's numbers in these rows."""
        self.workspace.update(draft_rows=self._draft_rows_after(rows, {}))

    def _draft_rows_after(self, settled: list[int] | range, added: Mapping[int, Row]) -> DraftRows:
        gone = settled if isinstance(settled, range) else set(settled)
        self._typing = {row: typing for row, typing in self._typing.items() if row not in gone}
        left = {row: cells for row, cells in self.draft_rows.items() if row not in gone}
        return {**self.workspace.document.draft_rows, self.key: {**left, **added}}
