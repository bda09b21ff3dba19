"""From a file, or a DataFrame, to a `Table`."""

from __future__ import annotations

import io
import os
from dataclasses import replace

import pandas as pd

from bnwidgets.data.files import arff, delimited, netica, workbook
from bnwidgets.data.files.grid import Grid, Preview
from bnwidgets.data.files.opening import Upload, opened, utf8, within_memory
from bnwidgets.data.options import Missing, Options, missing_marks
from bnwidgets.data.remarks import ReadingError, Remark, pass_on
from bnwidgets.data.spelling import tidy
from bnwidgets.data.table import Table
from bnwidgets.data.tidying import table_of_grid, tidied_frame, with_marks_blank
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_names, as_text

Source = pd.DataFrame | str | os.PathLike[str] | Upload | Table
"""A table: a DataFrame, or the path of a data file."""
_AS_SHOWN = Options()


def read_data(
    path: Source,
    *,
    header: bool | int | None = None,
    keep: bool | str | list[str] | tuple[str, ...] = (),
    missing: Missing | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    skip: int | None = None,
) -> pd.DataFrame:
    """A tidy DataFrame from a data file, or from another DataFrame.

    Blanks and `?` are missing, and among numbers so are marks such as `NA` and `-`. Spellings that
    differ in padding or letter case are one state.

    - `header=False` is for a file without names, whose columns become Column 1, Column 2 and so on.
      `True` insists on a first row that looks like data, and a number names their line, from 0.
    - `keep` names columns to take as written: nothing is parsed or merged, and only blanks and
      `missing` are missing. `True` means every text column.
    - `missing` adds marks for a missing value: a list, or a dict of them by column.
    - `sheet` is a name, or a position from 0. By default it is the first visible one with at least
      a third of the cells of the largest.
    - `separator`, `decimal` and `encoding` settle a file that leaves them open.
    - `skip` counts the lines above the table.

    >>> import pandas as pd
    >>> bn.read_data(pd.DataFrame({" Pain ": ["None", "Mild", "?"], "Dose": ["1,5", "NA", "2"]}))
       Pain  Dose
    0  None   1.5
    1  Mild   NaN
    2   NaN   2.0
    """
    if isinstance(header, int) and not isinstance(header, bool):
        header, skip = True, (skip or 0) + header
    kept = keep if isinstance(keep, bool) else as_names(keep)
    marks = missing_marks(missing)
    options = Options(sheet, skip, header, separator, decimal, encoding, *marks, kept)
    if isinstance(path, pd.DataFrame):
        table = tidied_frame(path, options)
    else:
        table = read_table(path, options)
    table.find(table.names)
    if table.problems:
        raise ReadingError(next(iter(table.problems.values())))
    pass_on(table.remarks + table.cell_remarks)
    return table.frame


def read_table(source: Source, options: Options = _AS_SHOWN, *, blank_rows: bool = False) -> Table:
    """The table in a file. A DataFrame is taken as it is.

    Rows of empty cells are left out of a file, unless `blank_rows` asks for them.

    >>> table = read_table(Upload("rain.csv", b"Survey\\n\\nRain;Wet\\nno;yes\\n"))
    >>> table.names, table.resolved.separator, table.left_out
    (['Rain', 'Wet'], ';', (LeftOut(cells=('Survey',), reason='a title'),))
    """
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return with_marks_blank(Table(_named(source), given=options, resolved=options))
    with within_memory(source.name if isinstance(source, Upload) else str(source)):
        found = _contents(opened(source), options)
        if isinstance(found, Grid):
            return table_of_grid(found, options, blank_rows=blank_rows)
        return with_marks_blank(replace(found, given=options))


def preview(source: str | os.PathLike[str] | Upload, options: Options = _AS_SHOWN) -> Preview:
    """The top of a file as it stands, and its sheets. What cannot be shown is empty."""
    try:
        file = opened(source)
        if workbook.is_workbook(file.data):
            return workbook.preview(file, options)
        if _is_parquet(file.data):
            return Preview()
        return delimited.preview(utf8(file, options.encoding, errors="replace")[0])
    except DataError:
        return Preview()


def _contents(file: Upload, options: Options) -> Grid | Table:
    """A `Table` where the format declares the types of its columns, and else a grid of cells."""
    if workbook.is_workbook(file.data):
        return workbook.read(file, options)
    if options.sheet is not None:
        text = f"{file.name} is not a workbook, so it has no sheets."
        raise ReadingError(Remark(text, "sheet", advice="Leave out `sheet`."))
    if _is_parquet(file.data):
        return Table(_named(_read_parquet(file)), file.name, resolved=options)
    text_file, encoding = utf8(file, options.encoding)
    options = replace(options, encoding=encoding)
    if arff.is_arff(text_file.data):
        return arff.read(text_file, options)
    read = netica.read if netica.is_case_file(text_file) else delimited.read
    return read(text_file, options)


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with names that a node can have."""
    names = [tidy(as_text(name)) or f"Column {at}" for at, name in enumerate(frame.columns, 1)]
    return frame if names == list(frame.columns) else frame.set_axis(names, axis=1)


def _is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and b"\0" in data


def _read_parquet(file: Upload) -> pd.DataFrame:
    try:
        return pd.read_parquet(io.BytesIO(file.data))
    except ImportError:
        raise DataError(f"Reading {file.name} needs pyarrow: pip install pyarrow") from None
    except (OSError, ValueError) as error:
        raise DataError(f"{file.name} is a damaged or incomplete Parquet file: {error}") from None
