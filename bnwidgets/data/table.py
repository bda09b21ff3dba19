"""A table as read: its rows, how it was read, and what was left out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from bnwidgets.data.cells import Notation, as_states
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import LeftOut, Remark
from bnwidgets.data.spelling import by_folded, folded
from bnwidgets.model.arrays import Ints
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_text, suggestion


@dataclass(frozen=True, eq=False)
class Table:
    """Whatever uses `frame` takes it as it is: all interpretation has happened by now."""

    frame: pd.DataFrame
    name: str = ""
    """The file's; empty for a DataFrame."""
    given: Options = field(default_factory=Options)
    resolved: Options = field(default_factory=Options)
    """The same with what the file showed. None remains where a choice does not arise."""
    sheets: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    remarks: tuple[Remark, ...] = ()
    """On the file, and on its rows."""
    cell_remarks: tuple[Remark, ...] = ()
    """On how `frame` differs from what was written. A network's own states can overrule that."""
    problems: Mapping[str, Remark] = field(default_factory=dict)
    """By column, why its numbers are still text."""
    weights: str | None = None
    """The column that the file's format says holds the weights."""
    notation: Notation = field(default_factory=Notation)
    read_lines: Callable[[], Ints] | None = field(default=None, repr=False)
    """Gives where each row stands in its file or sheet, from 1, if the format has such places."""
    read_written: Callable[[], pd.DataFrame] | None = field(default=None, repr=False)
    """Gives `written`, which can take a second pass. None where cells came with their types."""

    @cached_property
    def written(self) -> pd.DataFrame:
        """The cells of `frame` as the file has them."""
        return self.frame if self.read_written is None else self.read_written()

    @cached_property
    def names(self) -> list[str]:
        return list(map(as_text, self.frame.columns.tolist()))

    def unparsed(self, position: int) -> "pd.Series[Any]":
        """A column as states: where it was read as numbers, the text that they were read from."""
        cells = self.frame.iloc[:, position]
        if self.read_written is None or cells.dtype.kind not in "iuf":
            return cells
        return as_states(self.written.iloc[:, position], self.notation).cells

    def columns(self, positions: list[int]) -> Self:
        """The table of some columns."""
        written = None if self.read_written is None else lambda: self.written.iloc[:, positions]
        return replace(self, frame=self.frame.iloc[:, positions], read_written=written)

    def without(self, position: int) -> Self:
        """The table less one column."""
        others = self.columns([at for at in range(len(self.names)) if at != position])
        return replace(others, weights=None) if self.weights == self.names[position] else others

    def rows(self, chosen: Any) -> Self:
        """The table of some rows, given as positions or as a flag for each."""
        written = None if self.read_written is None else lambda: self.written.iloc[chosen]
        read = self.read_lines
        lines = None if read is None else lambda: read()[chosen]
        return replace(self, frame=self.frame.iloc[chosen], read_lines=lines, read_written=written)

    def find(self, names: Sequence[str]) -> list[int | None]:
        """Where each name heads a column; padding and case are ignored if that leaves no doubt."""
        found = []
        # A loose match is for a name that is not there as it stands, and that has no rival.
        wanted = {} if self._places.keys() >= set(names) else by_folded(dict.fromkeys(names))
        alike = by_folded(self.names) if wanted else {}
        for name in names:
            group = self._places.get(name, [])
            if not group and len(wanted[folded(name)]) == 1:
                group = [self._places[header][0] for header in alike.get(folded(name), [])]
            if len(group) > 1:
                raise DataError(f"{len(group)} columns are named {name!r}. Rename or remove one.")
            found.append(group[0] if group else None)
        return found

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            places.setdefault(name, []).append(at)
        return places

    def require(self, names: Collection[str]) -> list[int]:
        """As `find`, but every name must be there."""
        found = self.find(names := list(names))
        if None in found:
            raise DataError(self.lacks(names[found.index(None)], found))
        return [position for position in found if position is not None]

    def lacks(self, name: str, used: Collection[int | None]) -> str:
        """The sentences for a column that is not there."""
        spare = [header for at, header in enumerate(self.names) if at not in used]
        hint = suggestion(name, spare) if spare else "Add it, with blanks where it is unknown."
        return f"{self.name or 'The data'} has no column {name!r}. {hint}"

    def place(self, row: int, column: str, first_row: int = 0) -> str:
        """A cell's row, for a message. `first_row` counts the rows in earlier chunks."""
        label = self.frame.index[row]
        if not self.name:
            return f"row {first_row + row + 1} (index {label})"
        if self.frame.index.dtype.kind != "i" or self.frame.index.min() > 0:
            return f"the row labelled {label} in {self.name}"
        # Titles and empty rows are not counted, so the first cell helps to find it in a sheet.
        first = self.frame.iat[row, 0]
        start = "" if pd.isna(first) else f" (which starts {as_text(first)[:30]!r})"
        return f"row {label + 1} of the data in {self.name}" + start * (self.names[0] != column)
