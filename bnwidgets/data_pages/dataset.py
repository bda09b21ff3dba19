"""A loaded file or DataFrame, with how it is read and what its columns are used as."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from bnwidgets.data import (
    Column,
    Options,
    ReadingError,
    Remark,
    Source,
    Table,
    Upload,
    Use,
    describe,
    preview,
    read_table,
)
from bnwidgets.data.files.grid import Preview
from bnwidgets.data.files.opening import opened
from bnwidgets.data.identity import rows_digest
from bnwidgets.data.weights import looks_like_counts, weights_of
from bnwidgets.model.errors import DataError
from bnwidgets.model.fields import Counted
from bnwidgets.model.paths import as_path
from bnwidgets.workspace.memo import Memo

UNNAMED = "DataFrame"


@dataclass(frozen=True, eq=False)
class Dataset:
    source: Upload | pd.DataFrame | Table
    options: Options
    outcome: Table | Remark
    """The rows as read, or why there are none yet."""
    path: Path | None = None
    """Where the file is. An upload and a DataFrame have none."""
    chosen: Mapping[str, Use] = field(default_factory=dict)
    """The uses that somebody chose, by column."""
    memo: Memo = field(default_factory=Memo, repr=False)
    """Shared by all readings of one source."""

    @classmethod
    def of(cls, source: Source) -> "Dataset":
        """Raises an error only if no option could make a table of the source."""
        path = as_path(source).resolve() if isinstance(source, str | os.PathLike) else None
        if isinstance(source, pd.DataFrame):
            source = source.copy()
        elif not isinstance(source, Table):
            source = opened(source)
        try:
            return cls(source, Options(), read_table(source), path)
        except ReadingError as error:
            if not error.remark.option:
                raise DataError(error.remark.text) from None
            return cls(source, Options(), error.remark, path)

    def read_with(self, options: Options) -> "Dataset":
        outcome: Table | Remark
        try:
            outcome = read_table(self.source, options)
        except DataError as error:
            outcome = remark_of(error)
        return replace(self, options=options, outcome=outcome)

    def using(self, column: str, use: Use) -> "Dataset":
        """Only one column can hold the weights."""
        others = {n: u for n, u in self.chosen.items() if not u.kind == use.kind == "weight"}
        return replace(self, chosen={**others, column: use})

    @property
    def name(self) -> str:
        return UNNAMED if isinstance(self.source, pd.DataFrame) else self.source.name

    @property
    def record(self) -> Counted:
        """How a network remembers these rows."""
        frame = self.table.frame
        rows = self.memo("digest", [frame], lambda: rows_digest(frame))
        return Counted(self.name, rows, len(frame), path=self.path)

    def extends(self, record: Counted) -> bool:
        """Whether it begins with those rows."""
        return rows_digest(self.table.frame.iloc[: record.n_rows]) == record.rows

    @property
    def is_read(self) -> bool:
        return isinstance(self.outcome, Table)

    @property
    def preview(self) -> Preview:
        source, options = self.source, self.options
        if not isinstance(source, Upload):
            return Preview()
        inputs = options.sheet, options.encoding
        return self.memo("preview", inputs, lambda: preview(source, options))

    @cached_property
    def table(self) -> Table:
        """The rows, with the chosen column as their weights."""
        read = self.outcome
        if isinstance(read, Remark):
            raise ReadingError(read)
        own = None if read.weights in self.chosen else read.weights
        weighty = (name for name, use in self.chosen.items() if use.kind == "weight")
        weights = next((name for name in weighty if name in read.names), own)
        if weights == read.weights:
            return read
        written = read.read_written and (lambda: read.written)
        return self.memo(
            "table", [read, weights], lambda: replace(read, weights=weights, read_written=written)
        )

    @cached_property
    def uses(self) -> dict[str, Use]:
        """The chosen uses of the columns that this reading has, weights aside."""
        names = set(self.table.names)
        return {n: use for n, use in self.chosen.items() if n in names and use.kind != "weight"}

    @cached_property
    def columns(self) -> dict[str, Column]:
        table = self.table
        try:
            weights_of(table, None)
        except ReadingError as error:  # The columns must stay on show, to choose another.
            name = str(table.weights)
            columns = dict(self.using(name, Use("left out")).columns)
            columns[name] = replace(columns[name], use=Use("weight"), problem=error.remark)
            return columns
        # One choice in a wide table must not have every column judged again.
        suggested = self.memo("columns", [table], lambda: list(describe(table)))
        steered = table.columns(table.require([*self.uses, *filter(None, [table.weights])]))
        return {column.name: column for column in (*suggested, *describe(steered, self.uses))}

    @cached_property
    def doubts(self) -> list[Remark]:
        """On a column that may hold the weights, until its use is chosen."""
        table = self.table
        found = self.memo("doubts", [table], lambda: looks_like_counts(table))
        return [] if table.weights else [r for r in found if r.columns[0] not in self.chosen]

    def column(self, name: str) -> Column:
        return self.columns[self.table.names[self.table.require([name])[0]]]


def remark_of(error: Exception) -> Remark:
    """An error without its advice on Python."""
    return error.remark if isinstance(error, ReadingError) else Remark(str(error))
