"""The rows of a text file, one by one, for what needs their line numbers."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from bnwidgets.data.files.dialect import Dialect
from bnwidgets.data.files.grid import TOP_ROWS, filled_length
from bnwidgets.data.files.opening import Upload
from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.model.arrays import Ints
from bnwidgets.model.names import counted

_TOP_CELLS = 4000
_FEWEST_ROWS = 12
_MOST_NOTES = 100


@dataclass(frozen=True)
class Unevenness:
    errors: dict[int, Remark]
    """By row, for those that are too short or too long."""
    width: int
    """Of the longest row."""
    last_line: int


@dataclass(frozen=True)
class Lines:
    """The lines of a file of UTF-8, under the first `skip`."""

    file: Upload
    dialect: Dialect
    skip: int

    @cached_property
    def start(self) -> int:
        """The first one's offset in bytes."""
        return sum(map(len, islice(io.BytesIO(self.file.data), self.skip)))

    def stream(self) -> io.BytesIO:
        stream = io.BytesIO(self.file.data)
        stream.seek(self.start)
        return stream

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line, from 0."""
        reader, line = self.dialect.records(self.stream()), self.skip
        try:
            for cells in reader:
                yield line, cells
                line = self.skip + reader.line_num
        except csv.Error:
            raise ReadingError(self.open_quote(line)) from None

    def top(self) -> Iterator[tuple[int, list[str]]]:
        rows = cells = 0
        for record in self.records():
            yield record
            rows, cells = rows + any(record[1]), cells + len(record[1])
            if rows >= TOP_ROWS or cells > max(_TOP_CELLS, _FEWEST_ROWS * len(record[1])):
                return

    def _rows(self, width: int) -> Iterator[tuple[int, list[str]]]:
        """The records that pandas takes as rows."""
        is_blank = [not text.strip() for text in io.BytesIO(self.file.data)]
        for line, cells in self.records():
            if not (len(cells) < 2 <= width and is_blank[line]):
                yield line, cells

    def numbers(self, n_rows: int, width: int) -> Ints:
        """The line on which each row starts, from 1."""
        data = self.file.data
        if data.count(b"\n", self.start) + (not data.endswith(b"\n")) == n_rows:
            return np.arange(self.skip + 1, self.skip + 1 + n_rows)
        return np.array([line + 1 for line, _ in self._rows(width)])

    def unevenness(self, model: Sequence[str]) -> Unevenness:
        """How the rows differ in length from `model`. They are numbered as pandas numbers them."""
        errors: dict[int, Remark] = {}
        width, line, needed, row = len(model), self.skip, filled_length(model), -1
        for line, cells in self._rows(len(model)):
            row, width = row + 1, max(width, len(cells))
            short = len(cells) < needed and filled_length(cells)
            if short or (len(cells) > len(model) and filled_length(cells) > len(model)):
                errors[row] = self._uneven(line, cells, needed)
                if len(errors) > _MOST_NOTES:
                    raise ReadingError(errors[min(errors)])
        return Unevenness(errors, width, line)

    def _uneven(self, line: int, cells: Sequence[str], needed: int) -> Remark:
        if len(cells) < needed and any("\n" in cell for cell in cells):
            return self.open_quote(line)
        advice = (
            "Complete or remove it; if it is the last line, the file may be cut short."
            if len(cells) < needed
            else f"Put quotes around a value that contains {self.dialect.separator!r}."
        )
        return Remark(
            f"Line {line + 1} of {self.file.name} has {counted(len(cells), 'cell')}, but the table "
            f"has {counted(needed, 'column')}. {advice}",
            "separator",
        )

    def open_quote(self, line: int) -> Remark:
        return Remark(
            f"Line {line + 1} of {self.file.name} opens a quote that is not closed. "
            "Close or remove it; the file may also be cut short."
        )
