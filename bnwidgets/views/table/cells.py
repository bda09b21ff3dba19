"""Finding cells by their labels, as the browser names them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bnwidgets.model.document import Cell
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import listing, state_position
from bnwidgets.model.table import Family

CellName = Mapping[str, str]
"""A state of the node and of each parent."""
Corners = Sequence[CellName]
Entries = Mapping[int, Mapping[int, Cell]]
"""New contents, by row and then by column."""


@dataclass(frozen=True)
class Block:
    """A rectangle of cells."""

    rows: range
    columns: range


def locate(family: Family, cell: CellName) -> tuple[int, int]:
    """The row and column of a cell."""
    if set(cell) != {family.name, *family.parents}:
        raise NetworkError(
            f"The table is now over {listing([*family.parents, family.name])}, "
            "so that cell is gone. Make the change again."
        )
    row = family.row_number([cell[parent] for parent in family.parents])
    return row, state_position(family.name, family.states, cell[family.name])


def block_of(family: Family, corners: Corners) -> Block:
    rows, columns = zip(*(locate(family, cell) for cell in corners), strict=True)
    return Block(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))


def covered(entries: Entries) -> list[list[int]]:
    """The first and last cell of the rectangle round some entries."""
    columns = {column for cells in entries.values() for column in cells}
    return [[min(entries), min(columns)], [max(entries), max(columns)]]
