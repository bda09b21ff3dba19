"""Excel and OpenDocument workbooks."""

import io
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data.cells import Notation
from bnwidgets.data.files.grid import PREVIEW_ROWS, TOP_ROWS, Grid, Preview, decimal_shown
from bnwidgets.data.files.header import find_start
from bnwidgets.data.files.opening import Upload
from bnwidgets.data.files.xlsx import made_safe, unreadable
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import listing, suggestion

_LONGEST_GAP = 100


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(file: Upload, options: Options) -> Grid:
    """The grid on one sheet: by default the first visible one that is not far the smallest."""
    book = _Book.of(file, options)
    rows, has_fractions = book.rows(options.decimal or ".")
    filled = [at for at in range(options.skip or 0, len(rows)) if any(rows[at])]
    lines = range(filled[0], filled[:TOP_ROWS][-1] + 1) if filled else range(0)
    lines = lines[: 10 * TOP_ROWS]
    start = find_start(file.name, [rows[at] for at in lines], options, lines)
    skip, header = lines[start.row], options.header is not False
    # A long run of empty rows only leads to a stray cell.
    gaps = pairwise([skip + header - 1, *(at for at in filled if at >= skip + header)])
    places = [row for last, at in gaps for row in range(max(last + 1, at - _LONGEST_GAP), at + 1)]
    below = [rows[at] for at in places]
    cells = pd.DataFrame(below, columns=range(len(rows[skip])), dtype=object)
    cells = cells.mask(cells.to_numpy() == "", np.nan)
    decimal = options.decimal or ("." if has_fractions else decimal_shown(below[:TOP_ROWS]))
    remarks = start.remarks
    if book.passed_over:
        text = (
            f"Read the sheet {book.sheet.name!r} of {file.name}, which also has "
            f"{listing(map(repr, book.passed_over))}."
        )
        advice = f"To choose, use bn.read_data(..., sheet={book.passed_over[0]!r})."
        remarks = (Remark(text, "sheet", advice=advice), *remarks)
    resolved = replace(options, sheet=book.sheet.name, skip=skip, header=header, decimal=decimal)
    names = rows[skip] if header else None
    grid = Grid(file.name, names, cells, lambda: cells, resolved, start.above, remarks, book.titles)
    return replace(grid, notation=Notation(decimal), lines=lambda: np.array(places) + 1)


def preview(file: Upload, options: Options) -> Preview:
    try:
        book = _Book.of(file, options)
    except ReadingError:  # The sheets must stay on offer.
        return Preview(sheets=_Book.of(file, Options()).titles)
    rows, _ = book.rows(".", PREVIEW_ROWS)
    return Preview(tuple("\t".join(row).rstrip("\t") for row in rows), book.titles)


@dataclass(frozen=True)
class _Book:
    sheet: Any
    titles: tuple[str, ...]
    passed_over: tuple[str, ...]
    merged: list[tuple[tuple[int, int], tuple[int, int]]]

    @classmethod
    def of(cls, file: Upload, options: Options) -> "_Book":
        import python_calamine as calamine

        try:
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(made_safe(file)))
            kind, shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
            about = [about for about in book.sheets_metadata if about.typ == kind]
            titles = tuple(sheet.name for sheet in about)
            if options.sheet is None:
                wanted = [sheet.name for sheet in about if sheet.visible == shown]
            else:
                wanted = [_title(file.name, titles, options.sheet)]
            merges = not _is_open_document(file)
            sheets = [book.get_sheet_by_name(title, load_merged_cells=merges) for title in wanted]
        except calamine.CalamineError as error:
            raise unreadable(file.name, error) from None
        if not (sheets := [sheet for sheet in sheets if sheet.height]):
            if options.sheet is None:
                raise DataError(f"{file.name} is empty.")
            raise ReadingError(Remark(f"The sheet {wanted[0]!r} of {file.name} is empty.", "sheet"))
        sizes = list(map(_filled_cells, sheets)) if len(sheets) > 1 else [1]
        chosen = next(s for s, size in zip(sheets, sizes, strict=True) if 3 * size >= max(sizes))
        others = tuple(sheet.name for sheet in sheets if sheet is not chosen)
        return cls(chosen, titles, others, chosen.merged_cell_ranges if merges else [])

    def rows(self, decimal: str, most: int | None = None) -> tuple[list[list[str]], bool]:
        """The cells as text, from row 1, and whether a number has decimals.

        A cell merged down a column holds its value in each of those rows.
        """
        beside, blank = self.sheet.start[1], [""] * self.sheet.width
        rows, fractions = [], False
        for cells in islice(self.sheet.iter_rows(preserve_errors=True), most):
            filled = cells != blank
            rows.append([_shown(cell, decimal) for cell in cells] if filled else blank)
            if filled and not fractions:
                fractions = any(type(cell) is float and cell % 1 > 0 for cell in cells)
        for (top, left), (bottom, right) in self.merged:
            if left == right and 0 <= (at := left - beside) < len(blank):
                for row in range(top + 1, min(bottom + 1, len(rows))):
                    rows[row] = [*rows[row][:at], rows[top][at], *rows[row][at + 1 :]]
        return rows, fractions


def _is_open_document(file: Upload) -> bool:
    """calamine cannot list the merged cells of those."""
    return b"META-INF/manifest.xml" in file.data


def _title(name: str, titles: tuple[str, ...], sheet: str | int) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(titles):
        return titles[sheet]
    if str(sheet) not in titles:
        text = f"{name} has no sheet {sheet!r}. {suggestion(str(sheet), titles)}"
        raise ReadingError(Remark(text, "sheet"))
    return str(sheet)


def _filled_cells(sheet: Any) -> float:
    """An estimate from the top rows."""
    rows = sheet.to_python(nrows=TOP_ROWS)
    return float(sum(len(row) - row.count("") for row in rows) * sheet.height / len(rows))


def _shown(cell: Any, decimal: str) -> str:
    if type(cell) is str:
        return cell if cell.strip() else ""
    if type(cell) is not float:
        return str(getattr(cell, "value", cell))  # An error's value is its text.
    if cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    # Spreadsheets show 15 digits, which hides the noise in 0.1 + 0.2.
    short = f"{cell:.15g}"
    return (short if len(short) < 11 else repr(cell)).replace(".", decimal)
