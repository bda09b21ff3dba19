"""The choices that reading a file involves."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import NoReturn

from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.model.names import as_names, as_text

Missing = str | float | Iterable[str | float] | Mapping[str, str | float | Iterable[str | float]]


@dataclass(frozen=True)
class Options:
    """How to read a file. None leaves a choice to what the file shows."""

    sheet: str | int | None = None
    """A sheet's name, or its position from 0."""
    skip: int | None = None
    """How many lines, or rows of the sheet, stand above the table."""
    header: bool | None = None
    """Whether the table's first row holds the column names."""
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    """More marks for a missing value, in every column."""
    missing_in: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a column and such marks for it alone."""
    keep: bool | tuple[str, ...] = ()
    """Columns to take as written. True stands for every column that is not numbers."""

    def __post_init__(self) -> None:
        if self.skip is not None and not (isinstance(self.skip, Integral) and self.skip >= 0):
            _refuse("skip", f"The lines to skip must be a number, 0 or more, not {self.skip!r}.")
        if self.header is not None and not isinstance(self.header, bool):
            _refuse("header", f"header must be True, False or a row's number, not {self.header!r}.")
        if self.decimal not in (None, ".", ","):
            _refuse("decimal", f'The decimal mark must be "." or ",", not {self.decimal!r}.')
        if (mark := self.separator) is not None and not (
            isinstance(mark, str) and len(mark.encode()) == 1 and mark not in '"\r\n'
        ):
            _refuse("separator", f"The separator must be one character, such as ';', not {mark!r}.")
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, TypeError):
                _refuse("encoding", f"There is no encoding {self.encoding!r}. Try utf-8 or cp1252.")


def missing_marks(
    missing: Missing | None,
) -> tuple[tuple[str, ...], tuple[tuple[str, tuple[str, ...]], ...]]:
    """`missing` and `missing_in`, from one mark, several, or a dict of them by column."""
    if isinstance(missing, Mapping):
        return (), tuple((as_text(name), as_names(marks)) for name, marks in missing.items())
    return () if missing is None else as_names(missing), ()


def _refuse(option: str, text: str) -> NoReturn:
    raise ReadingError(Remark(text, option)) from None
