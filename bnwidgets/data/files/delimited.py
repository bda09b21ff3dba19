"""CSV and its relatives."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data.files.dialect import Dialect, dialect_of, sample_lines
from bnwidgets.data.files.grid import (
    PREVIEW_ROWS,
    TOP_ROWS,
    Grid,
    Preview,
    Rows,
    decimal_shown,
    numeric_columns,
)
from bnwidgets.data.files.header import find_start
from bnwidgets.data.files.opening import Upload, not_a_table
from bnwidgets.data.numerals import is_date, is_numeral
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import ReadingError, Remark, counted
from bnwidgets.data.spelling import NO_NUMBER
from bnwidgets.model.errors import DataError

_DECLARED = re.compile(rb'"?sep=([^\n])"?[,;\t]*\n', re.IGNORECASE)
_OTHER_FORMAT = re.compile(rb'\s*(<[?!]|<html|<table|\{\s*"|\[\s*[\[{]|%PDF)', re.IGNORECASE)
_TOP_CELLS = 20_000
_BLOCK = 2**18


def preview(file: Upload) -> Preview:
    lines = islice(io.BytesIO(file.data), PREVIEW_ROWS)
    return Preview(tuple(line.decode().rstrip("\n")[:1000] for line in lines))


def read(file: Upload, options: Options) -> Grid:
    """The grid in a file of UTF-8."""
    text = _text_of(file, options)
    top = list(text.top())
    lines, rows = [line for line, _ in top], [cells for _, cells in top]
    start = find_start(file.name, rows, options, lines)
    names = None if options.header is False else rows[start.row]
    first = start.row + (names is not None)
    below = [cells for cells in rows[first:] if any(cells)]
    if names and _lacks_index_name(names, below):
        names = ["", *names]
    text = replace(text, skip=lines[first] if first < len(lines) else text.data.count(b"\n") + 1)
    text, missing, remarks = _with_r_missing(text)
    decimal = options.decimal or decimal_shown(below)
    cells, ragged = text.body(names or rows[start.row], below, decimal)
    separator = text.dialect.separator
    if separator == " " and not options.separator and file.name.lower().endswith(".csv"):
        advice = 'If it has one column, use bn.read_data(..., separator=",").'
        remarks += (Remark(f"Split the lines of {file.name} at spaces.", "separator", (), advice),)

    @cache
    def as_text() -> pd.DataFrame:
        return text.with_text(cells, [at for at in cells if cells[at].dtype.kind in "iuf"])

    skip, header = lines[start.row], names is not None
    resolved = replace(options, skip=skip, header=header, separator=separator, decimal=decimal)
    remarks = start.remarks + remarks
    return Grid(
        file.name, names, cells, as_text, resolved, start.above, remarks, (), ragged, missing
    )


def _text_of(file: Upload, options: Options) -> "_Text":
    name, data, skip, separator = file.name, file.data, options.skip or 0, options.separator
    if _OTHER_FORMAT.match(data) or data.count(b"\0", 0, 1000) > 1:
        raise not_a_table(name)
    if (nul := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, nul) + 1
        raise DataError(f"Line {line} of {name} has a NUL character, so it may be damaged.")
    if declared := _DECLARED.match(data):
        separator, skip = separator or declared[1].decode(), max(skip, 1)
    text = _Text(name, data, Dialect(","), skip)
    dialect = dialect_of(data, text.stream().tell(), separator)
    if dialect.separator == " ":
        data = re.sub(rb"(?m)^ +| +$", b"", data)
    return _Text(name, data, dialect, skip)


def _lacks_index_name(names: Sequence[str], below: Rows) -> bool:
    """R writes no header cell above its row names."""
    one_more = all(len(cells) == len(names) + 1 for cells in below)
    distinct = len({cells[0] for cells in below}) == len(below) > 1
    return one_more and distinct and any(cells[-1].strip() for cells in below)


def _with_r_missing(text: "_Text") -> tuple["_Text", frozenset[str], tuple[Remark, ...]]:
    """R quotes all text and leaves its missing NA bare. Where it did, that NA is no state."""
    data, separator = text.data, text.dialect.separator
    sample = "\n".join(sample_lines(data, 0) + sample_lines(data, text.stream().tell()))
    body = "\n".join(sample_lines(data, text.stream().tell()))
    if '"' not in sample or b"NA" not in data:
        return text, frozenset(), ()
    bare = set(re.split(f"[\n{re.escape(separator)}]", re.sub('"[^"]*"', "", body)))
    words = bare - {"", "NA", "NaN", "TRUE", "FALSE"}
    needless = re.search(f'"[^"\n{re.escape(separator)}]+"', body) or sample.startswith('"')
    if not needless or not all(is_numeral(word) or is_date(word) for word in words):
        return text, frozenset(), ()
    if b'"NA"' not in data:
        return text, frozenset({"NA"}), ()
    edge = re.escape(separator).encode()
    cell = rb'("[^"]*")|(?<![^\n%b])NA(?![^\n%b])' % (edge, edge)
    return replace(text, data=re.sub(cell, lambda m: m[1] or b'""', data)), frozenset(), ()


@dataclass(frozen=True)
class _Text:
    """The lines of a file under the first `skip`."""

    name: str
    data: bytes
    dialect: Dialect
    skip: int

    def stream(self) -> io.BytesIO:
        stream = io.BytesIO(self.data)
        for _ in islice(stream, self.skip):
            pass
        return stream

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line, from 0."""
        reader, line = self.dialect.records(self.stream()), self.skip
        try:
            for cells in reader:
                yield line, cells
                line = self.skip + reader.line_num
        except csv.Error:
            raise ReadingError(self._open_quote(line)) from None

    def top(self) -> Iterator[tuple[int, list[str]]]:
        rows = cells = 0
        for record in self.records():
            yield record
            rows, cells = rows + any(record[1]), cells + len(record[1])
            if rows >= TOP_ROWS or (cells > _TOP_CELLS and rows > 40):
                return

    def body(
        self, model: Sequence[str], top: Rows, decimal: str | None
    ) -> tuple[pd.DataFrame, dict[int, Remark]]:
        """The cells, and the errors of the rows that are not as long as `model`."""
        width, ragged = max(map(len, [model, *top])), None
        # pandas parses the columns of plain numbers, which is many times faster than we could.
        marks = dict.fromkeys(numeric_columns(top), NO_NUMBER)
        options = {
            "decimal": decimal or ".",
            "na_values": dict.fromkeys(range(width), ("",)) | marks,
        }
        try:
            cells = self._parsed(width, **options)
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            ragged, width, last = self._ragged(model)
            options["na_values"] = dict.fromkeys(range(width), ("",)) | marks
            try:
                cells = self._parsed(width, **options)
            except pd.errors.ParserError:
                raise ReadingError(self._open_quote(last)) from None
        if ragged is None:  # pandas pads short rows, so only blanks at the end call for a look.
            extra = any(cells[at].notna().any() for at in range(len(model), width))
            short = cells[max(_needed(model) - 1, 0)].hasnans and not self._is_even(cells)
            ragged = self._ragged(model)[0] if extra or short else {}
        return self.with_text(cells, self._misread(cells, marks, decimal)), ragged

    def with_text(self, cells: pd.DataFrame, columns: Sequence[Any]) -> pd.DataFrame:
        """The cells, with these columns read again as text."""
        if not columns:
            return cells
        again = self._parsed(cells.shape[1], usecols=columns, dtype=object, na_values=[""])
        return pd.DataFrame({at: (again if at in again else cells)[at] for at in cells}, copy=False)

    def _misread(self, cells: pd.DataFrame, marked: Any, decimal: str | None) -> list[Any]:
        """The columns where pandas may have lost what was written."""
        start = self.stream().tell()
        has_codes = cache(lambda: _has_leading_zeros(self.data, start, self.dialect))

        def is_faithful(at: Any, column: "pd.Series[Any]") -> bool:
            if column.dtype.kind not in "iuf":
                is_text = pd.api.types.infer_dtype(column) == "string"
                return is_text and not (at in marked and column.hasnans)
            numbers = column.to_numpy()
            if at not in marked and column.isna().all():
                return True
            if numbers.dtype.kind == "f" and not decimal and self.data.find(b".", start) >= 0:
                return False  # It may hold a doubtful 1.200.
            if (numbers[:100] % 1 > 0).any():
                return True
            return not (np.abs(numbers) >= 1e15).any() and not has_codes()

        with np.errstate(invalid="ignore"):
            return [at for at, column in cells.items() if not is_faithful(at, column)]

    def _parsed(self, width: int, **options: Any) -> pd.DataFrame:
        if not (stream := self.stream()).getbuffer()[stream.tell() :]:
            return pd.DataFrame(columns=range(width))
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            try:
                cells: pd.DataFrame = pd.read_csv(
                    stream,
                    sep=self.dialect.separator,
                    quotechar=self.dialect.quote,
                    escapechar=self.dialect.escape,
                    skipinitialspace=self.dialect.padded,
                    header=None,
                    names=range(width),
                    index_col=False,
                    keep_default_na=False,
                    skip_blank_lines=width > 1,
                    **options,
                )
            except pd.errors.ParserError as error:
                raise MemoryError if "out of memory" in str(error) else error from None
        return cells

    def _is_even(self, cells: pd.DataFrame) -> bool:
        """Whether the separators outside quotes add up to every row being of full width."""
        found, quoted = 0, np.False_
        for block in _blocks(self.data, self.stream().tell()):
            separators, quotes = (
                block == ord(self.dialect.separator),
                block == ord(self.dialect.quote),
            )
            if quoted or quotes.any():
                inside = np.logical_xor.accumulate(quotes) ^ quoted
                separators, quoted = separators & ~inside, inside[-1]
            found += int(np.count_nonzero(separators))
        return self.dialect.separator != " " and found == len(cells) * (cells.shape[1] - 1)

    def _ragged(self, model: Sequence[str]) -> tuple[dict[int, Remark], int, int]:
        """The errors of the first and last uneven rows; the greatest length; the last line."""
        found: dict[int, tuple[int, list[str]]] = {}
        width, line, needed = len(model), self.skip, _needed(model)
        records = (r for r in self.records() if len(r[1]) > 1 or self._is_row(r, len(model)))
        for row, (line, cells) in enumerate(records):
            if len(cells) != len(model):
                width = max(width, len(cells))
                if (len(cells) < needed and _needed(cells)) or _needed(cells) > len(model):
                    found[row] = line, cells
                    if len(found) > 100:  # Too many for notes.
                        raise ReadingError(self._uneven(*found[min(found)], needed))
        return {row: self._uneven(*found[row], needed) for row in found}, width, line

    def _is_row(self, record: tuple[int, list[str]], width: int) -> bool:
        """Whether pandas makes a row of a line without a separator."""
        cells = record[1]
        return width == 1 or bool(cells and cells[0].strip(" \t"))

    def _uneven(self, line: int, cells: Sequence[str], needed: int) -> Remark:
        if len(cells) < needed and any("\n" in cell for cell in cells):
            return self._open_quote(line)
        advice = (
            "Complete or remove it; if it is the last line, the file may be cut short."
            if len(cells) < needed
            else f"Put quotes around a value that contains {self.dialect.separator!r}."
        )
        return Remark(
            f"Line {line + 1} of {self.name} has {counted(len(cells), 'cell')}, but the table has "
            f"{counted(needed, 'column')}. {advice}",
            "separator",
        )

    def _open_quote(self, line: int) -> Remark:
        return Remark(
            f"Line {line + 1} of {self.name} opens a quote that is not closed. "
            "Close or remove it; the file may also be cut short."
        )


def _needed(cells: Sequence[str]) -> int:
    """The length of a row without the blanks at its end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def _blocks(data: bytes, start: int, overlap: int = 0) -> Iterator[Any]:
    """Pieces that fit the processor's cache."""
    every = np.frombuffer(data, np.uint8)
    return (every[at : at + _BLOCK + overlap] for at in range(start, len(data), _BLOCK))


def _has_leading_zeros(data: bytes, start: int, dialect: Dialect) -> bool:
    """Whether some cell may be a code such as 007."""
    if re.compile(rb"0\d").match(data, start):
        return True
    for block in _blocks(data, start, overlap=2):
        before, digit = block[:-2], block[2:] - np.uint8(ord("0")) < 10
        edge = (before == ord(dialect.separator)) | (before <= ord("'"))
        if (edge & digit & (block[1:-1] == ord("0"))).any():
            return True
    return False
