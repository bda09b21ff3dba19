"""CSV and its relatives."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import pandas as pd

from bnwidgets.data.cells import Notation
from bnwidgets.data.files.dialect import Dialect, dialect_of, sample_lines
from bnwidgets.data.files.grid import PREVIEW_ROWS, Grid, Preview, Rows, decimal_shown
from bnwidgets.data.files.header import find_start
from bnwidgets.data.files.lines import Lines
from bnwidgets.data.files.opening import Upload, not_a_table, within_memory
from bnwidgets.data.files.parsing import parsed_body, with_text
from bnwidgets.data.numerals import is_date, is_numeral
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import Remark
from bnwidgets.model.errors import DataError

_DECLARED = re.compile(rb'"?sep=([^\n])"?[,;\t]*\r?\n', re.IGNORECASE)
_OTHER_FORMAT = re.compile(rb'\s*(<[?!]|<html|<table|\{\s*"|\[\s*[\[{]|%PDF)', re.IGNORECASE)


def preview(file: Upload) -> Preview:
    lines = islice(io.BytesIO(file.data), PREVIEW_ROWS)
    return Preview(tuple(line[:1000].decode(errors="replace").rstrip("\r\n") for line in lines))


def read(file: Upload, options: Options) -> Grid:
    """The grid in a file of UTF-8."""
    lines = _lines_of(file, options)
    top = list(lines.top())
    numbers, rows = [number for number, _ in top], [cells for _, cells in top]
    start = find_start(file.name, rows, options, numbers)
    names = None if options.header is False else rows[start.row]
    first = start.row + (names is not None)
    below = [cells for cells in rows[first:] if any(cells)]
    if names and _lacks_index_name(names, below):
        names = ["", *names]
    skip = numbers[first] if first < len(rows) else file.data.count(b"\n") + 1
    lines, missing = _with_bare_na_missing(replace(lines, skip=skip))
    decimal = options.decimal or decimal_shown(below)
    cells, ragged = parsed_body(lines, names or rows[start.row], below, decimal)
    separator, remarks = lines.dialect.separator, start.remarks
    guessed = separator == " " and not options.separator
    if guessed and cells.shape[1] == 2 and file.name.lower().endswith(".csv"):
        advice = 'If it has one column, use bn.read_data(..., separator=",").'
        remarks += (Remark(f"Split the lines of {file.name} at spaces.", "separator", (), advice),)

    @cache
    def as_text() -> pd.DataFrame:
        with within_memory(file.name):
            return with_text(lines, cells, {at for at in cells if cells[at].dtype.kind in "iuf"})

    shown = replace(options, skip=numbers[start.row], header=names is not None, decimal=decimal)
    shown = replace(shown, separator=separator)
    notation = Notation(decimal, missing, semicolons=separator == ";")
    grid = Grid(file.name, names, cells, as_text, shown, start.above, remarks, (), ragged, notation)
    return replace(grid, lines=lambda: lines.numbers(*cells.shape))


def _lines_of(file: Upload, options: Options) -> Lines:
    name, data, skip, separator = file.name, file.data, options.skip or 0, options.separator
    if _OTHER_FORMAT.match(data) or data.count(b"\0", 0, 1000) > 1:
        raise not_a_table(name)
    if (nul := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, nul) + 1
        raise DataError(f"Line {line} of {name} has a NUL character, so it may be damaged.")
    if declared := _DECLARED.match(data):
        separator, skip = separator or declared[1].decode(), max(skip, 1)
    dialect = dialect_of(data, Lines(file, Dialect(","), skip).start, separator)
    if dialect.separator == " ":
        file = Upload(name, re.sub(rb"(?m)^ +| +(?=\r?$)", b"", data))
    return Lines(file, dialect, skip)


def _lacks_index_name(names: Sequence[str], below: Rows) -> bool:
    """R writes no header cell above its row names."""
    one_more = all(len(cells) == len(names) + 1 for cells in below)
    distinct = len({cells[0] for cells in below}) == len(below) > 1
    return one_more and distinct and any(cells[-1].strip() for cells in below)


def _with_bare_na_missing(lines: Lines) -> tuple[Lines, frozenset[str]]:
    """R quotes all text and leaves its missing NA bare. Where it did, that NA is no state."""
    data, edges = lines.file.data, rf"\r\n{re.escape(lines.dialect.separator)}"
    body = "\n".join(sample_lines(data, lines.start))
    bare = set(re.split(f"[{edges}]", re.sub('"[^"]*"', "", body)))
    only_text_is_quoted = all(
        is_numeral(cell) or is_date(cell) for cell in bare - {"", "NA", "NaN", "TRUE", "FALSE"}
    )
    without_need = data.startswith(b'"') or re.search(f'(?<![^{edges}])"[^"{edges}]+"(?!")', body)
    if not (only_text_is_quoted and without_need):
        return lines, frozenset()
    if b'"NA"' not in data:
        return lines, frozenset({"NA"})
    cell = f'("[^"]*")|(?<![^{edges}])NA(?![^{edges}])'.encode()
    blanked = Upload(lines.file.name, re.sub(cell, lambda found: found[1] or b'""', data))
    return replace(lines, file=blanked), frozenset()
