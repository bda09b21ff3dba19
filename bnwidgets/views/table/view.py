"""The table of one node, and what each gesture on it does.

An intent names its node, and a cell by the states of that node and its parents, so one that
arrives late lands where it was meant to or not at all.
"""

from collections.abc import Mapping, Sequence

from bnwidgets.model.document import Row
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.experience import experience_after
from bnwidgets.model.following import Following
from bnwidgets.model.kinds import require_chance
from bnwidgets.model.names import as_text, counted
from bnwidgets.model.table import Family
from bnwidgets.views.offline import Data, Offline
from bnwidgets.views.table import clipboard
from bnwidgets.views.table.cells import CellName, Corners, block_of, covered, locate
from bnwidgets.views.table.defining import DefiningView
from bnwidgets.views.table.orientation import TRANSPOSED
from bnwidgets.views.table.payoffs import sheet_of
from bnwidgets.views.table.rows import balanced, normalised
from bnwidgets.views.table.sheet import Sheet
from bnwidgets.views.table.window import window
from bnwidgets.views.typed import read_cell, require_one_way
from bnwidgets.views.view import all_marks, intent, quiet_intent
from bnwidgets.workspace.workspace import Workspace


class TableView(DefiningView):
    """The table of the last selected node, or else of the first, or always that of `node`."""

    name = "table"
    title = "Table"
    question = "How does a node depend on its parents (its CPT)?"
    edits = True

    def __init__(self, workspace: Workspace, node: object = None) -> None:
        super().__init__(workspace)
        self.pinned = None if node is None else workspace.network[as_text(node)].name
        self._sheets: dict[str, Sheet] = {}
        self._showing: str | None = None
        self._centre = 0, 0
        self._drag: tuple[tuple[object, ...], Row] = (), ()
        self._opened: tuple[Family, tuple[int, int]] | None = None

    def follow(self, following: Following) -> None:
        # A name that is gone is kept, so that undoing a deletion brings its table back.
        self.pinned = self.pinned and (following.name_or_old(self.pinned))
        self._showing = self._showing and following.name(self._showing)
        for sheet in self._sheets.values():
            sheet.name = following.name_or_old(sheet.name)
        self._sheets = {sheet.name: sheet for sheet in self._sheets.values()}
        super().follow(following)

    def _sheet(self, node: str) -> Sheet:
        self._sheets = {name: sheet for name, sheet in self._sheets.items() if sheet.current}
        start = self._start(node)
        if node not in self._sheets or self._sheets[node].start != start:
            self._sheets[node] = sheet_of(self.workspace, node, start)
        return self._sheets[node]

    def _editable(self, node: str) -> Sheet:
        if self.workspace.network[node].kind == "decision":
            raise NetworkError(f"{node!r} is a decision. Its policy follows from the other tables.")
        return self._sheet(node)

    def _probabilities(self, node: str) -> Sheet:
        require_chance(self.workspace.network[node])
        return self._sheet(node)

    def parts(self) -> Mapping[str, object]:
        network = self.workspace.network
        chosen = self.pinned, *reversed(self.workspace.selection), self._showing
        node = next(filter(None, (*chosen, *network.nodes[:1])), None)
        if node != self._showing:
            self._showing, self._centre = node, (0, 0)
            for sheet in self._sheets.values():
                sheet.last_typed = None
        if self._opened and not (
            node in network and self._sheet(str(node)).family == self._opened[0]
        ):
            self._opened = None
        if node is None or node not in network:
            return {"grid": self.memo("grid", [network.dag, node], self._nothing)}
        if network[node].kind == "sum" and not network[node].parents:
            title = self.titles(node)
            message = f"Draw an arc from each utility that {title} is to add, and weigh it here."
            return {"grid": {"choices": self._choices(), "message": message}}
        sheet, lit = self._sheet(node), all_marks(self.workspace).cells.get(node)
        if lit is None and self._opened:
            lit = self._opened[1]
        if self._form and (sheet.facts() or self._form.family != self._family(node)):
            self._form = None
        inputs = [self.version, sheet, network[node], network.dag, self.workspace.evidence]
        inputs += self.workspace.interventions, self.workspace.document.draft_rows
        inputs += self.workspace.step, self.workspace.observations
        inputs += *self._centre, *(lit or ())
        return {"grid": self.memo("grid", inputs, lambda: self._grid(sheet, lit))}

    def _choices(self) -> list[tuple[str, str]]:
        """Each node's name and title."""
        dag = self.workspace.network.dag
        return [] if self.pinned else list(zip(dag.names, dag.titles, strict=True))

    def _nothing(self) -> dict[str, object]:
        if self.pinned:
            message = f"{self.pinned} is no longer in the network."
        else:
            message = "Add a node, and its table appears here."
        return {"choices": self._choices(), "message": message}

    def _grid(self, sheet: Sheet, lit: tuple[int, int] | None) -> dict[str, object]:
        table = window(sheet, *self._centre) | {"lit": lit and list(map(int, lit))}
        form = self._form and self._form.html(self.titles)
        return {"choices": self._choices(), "table": table, "form": form}

    def offline(self) -> Offline:
        if self.pinned is None or self.pinned not in self.workspace.network:
            return Offline(self.usual_tabs(self.workspace))
        node = self.workspace.network.dag.find(self.pinned)
        title = f"Table of {self.titles(self.pinned)}"
        return Offline([{"kind": "table", "title": title, "node": node}])

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        tab: Data = {"kind": "table", "title": cls.title, "node": None}
        starts = max((len(node.starts) for node in workspace.network.members), default=0)
        return [tab, *(tab | {"title": f"Table at step {t}", "step": t} for t in range(starts))]

    def tables(self) -> Sequence[str]:
        workspace = self.workspace
        return [self.pinned] if self.pinned else workspace.selection[-1:] or workspace.network.nodes

    @quiet_intent
    def scroll(self, node: str, row: int, column: int) -> None:
        """Send the cells around this one."""
        if node == self._showing:
            self._centre = int(row), int(column)

    @intent
    def light(self, node: str, cell: CellName) -> None:
        """Point at a cell, for as long as its table is the one shown."""
        sheet = self._sheet(node)
        self._opened = sheet.family, locate(sheet.family, cell)

    @intent
    def edit(self, node: str, cell: CellName, text: str) -> None:
        sheet = self._editable(node)
        row, column = locate(sheet.family, cell)
        sheet.enter({row: {column: sheet.read(text)}})

    @intent
    def drag(self, node: str, cell: CellName, value: float, gesture: str) -> None:
        """Move one cell. The others keep the proportions that they had when the gesture began."""
        sheet = self._editable(node)
        row, column = locate(sheet.family, cell)
        if self._drag[0] != (gesture, sheet, row):
            self._drag = (gesture, sheet, row), tuple(sheet.numbers[row].tolist())
        if moved := sheet.moved(self._drag[1], column, float(value)):
            sheet.put({row: moved}, gesture=gesture)

    @intent
    def clear(self, node: str, corners: Corners) -> None:
        sheet = self._editable(node)
        sheet.clear(block_of(sheet.family, corners))

    @intent
    def copy(self, node: str, corners: Corners | None = None) -> dict[str, str]:
        """The numbers of a block; without one, the whole table with its labels."""
        sheet = self._sheet(node)
        if corners:
            return {"copy": clipboard.copied(sheet.row, block_of(sheet.family, corners))}
        self.workspace.update(notice=f"Copied the table of {self.titles(node)}, with its labels.")
        return {"copy": clipboard.copied_table(sheet.family, sheet.row)}

    @intent
    def paste(self, node: str, corners: Corners | None, text: str) -> list[list[int]]:
        """Paste, by default at the first cell, and answer with the first and last cell covered."""
        sheet = self._editable(node)
        family = sheet.family
        first = dict(zip(family.parents, family.row_states(0), strict=True))
        first[node] = family.states[0]
        corners = corners or [first, first]
        entries, transposed = sheet.pasted(text, block_of(sheet.family, corners))
        rows, turned = counted(len(entries), "row"), f" {TRANSPOSED}" if transposed else ""
        sheet.enter(entries, f"Filled in {rows} of {self.titles(node)}.{turned}")
        if drafts := len(entries.keys() & sheet.draft_rows.keys()):
            notice = f"{drafts:,} of {rows} cannot be used yet; see the drafts.{turned}"
            self.workspace.update(notice=notice, warning=True)
        return covered(entries)

    @intent
    def discard(self, node: str, corners: Corners | None = None) -> None:
        """Drop the drafts in a block, or all of them."""
        sheet = self._sheet(node)
        sheet.discard(block_of(sheet.family, corners).rows if corners else list(sheet.draft_rows))

    @intent
    def normalise(self, node: str, corners: Corners | None = None) -> None:
        """Divide the drafts in a block by their sums; if it has none, all drafts."""
        sheet = self._probabilities(node)
        selected = block_of(sheet.family, corners).rows if corners else ()
        drafts = [row for row in sheet.draft_rows if row in selected] or list(sheet.draft_rows)
        rows = {row: cells for row in drafts if (cells := normalised(sheet.row(row)))}
        if not drafts:
            self.workspace.update(notice="Every row sums to 1 already.")
        elif not rows:
            raise NetworkError("To be normalised, a row needs numbers from 0 up, and not all 0.")
        sheet.put(rows, f"Normalised {counted(len(rows), 'row')} of {self.titles(node)}.")

    @intent
    def complement(self, node: str, corners: Corners) -> None:
        """Give the selected cells what the rest of each row leaves of 1."""
        sheet = self._probabilities(node)
        block, rows = block_of(sheet.family, corners), {}
        for row in sorted(row for row in sheet.draft_rows if row in block.rows):
            if (cells := balanced(sheet.row(row), block.columns)) is None:
                raise NetworkError(
                    f"The other cells in {sheet.family.row_text(row)} must be probabilities "
                    "that sum to 1 or less. Select the cell that is wrong."
                )
            rows[row] = cells
        if not rows:
            self.workspace.update(notice="The selected cells complete their rows to 1 already.")
        sheet.put(rows, f"Completed {counted(len(rows), 'row')} of {self.titles(node)} to 1.")

    @intent
    def uniform(self, node: str, corners: Corners) -> None:
        sheet = self._probabilities(node)
        rows = block_of(sheet.family, corners).rows
        notice = f"Made {counted(len(rows), 'row')} of {self.titles(node)} uniform."
        sheet.write(rows, 1 / len(sheet.family.states), notice)

    @intent
    def experience(self, node: str, corners: Corners, text: str) -> None:
        """Say how many cases the rows of a block rest on. No text means none."""
        sheet = self._probabilities(node)
        rows = block_of(sheet.family, corners).rows
        if sheet.gate:
            raise NetworkError(f"{node!r} is a gate, whose rows rest on no cases.")
        require_one_way(text)
        cases = read_cell(text.strip() or "0")
        if isinstance(cases, str) or cases < 0 or "%" in text:
            raise NetworkError(f"Write a number of cases as 20, 2.5 or 1500, not {text[:40]!r}.")
        edited = sheet.node.replace(experience=experience_after(sheet.node, rows, cases))
        notice = f"Set the experience of {counted(len(rows), 'row')} of {self.titles(node)}."
        self.workspace.update(network=sheet.network_with(edited), notice=notice)
