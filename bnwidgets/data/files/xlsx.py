"""What calamine does not do for .xlsx: notice formulas without a result, and bound its memory.

It fills the whole rectangle around a sheet's cells, so one stray cell can cost gigabytes.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable

from bnwidgets.data.files.opening import Upload, check_size
from bnwidgets.data.spelling import NOT_COMPUTED
from bnwidgets.model.errors import DataError

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.IGNORECASE)
_ROW = re.compile(rb'(<(?:\w+:)?row\b[^>]*?\br=")(\d+)')
_COLUMN = re.compile(rb' r="([A-Z]+)\d')
_CELL = re.compile(rb' r="([A-Z]+)(\d+)"')
_FORMULA_ALONE = re.compile(
    rb'<c( r="\w+")(?![^>]*t="str"[^>]*><f[^>]*(?:/>|>[^<]*</f>)<v)[^>]*>'
    rb"<f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
"""A formula whose result is the empty text has the type "str", and a value that is empty."""
_WIDEST_GAP = 100
_SMALL = 10**6
_BYTES_A_CELL = 32


def made_safe(file: Upload) -> bytes:
    """The workbook with such formulas marked, and far cells moved closer."""
    if not file.data.startswith(b"PK"):
        return file.data
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as book:
            # The XML of a cell is about four times the size of its text.
            check_size(file.name, sum(part.file_size for part in book.infolist()) // 4)
            changed = {}
            for name in filter(_SHEET.fullmatch, book.namelist()):
                xml = book.read(name)
                if (better := _closed_up(file.name, _with_formulas_marked(xml))) != xml:
                    changed[name] = better
            if not changed:
                return file.data
            with zipfile.ZipFile(result := io.BytesIO(), "w") as copy:
                for name in book.namelist():
                    copy.writestr(name, changed.get(name) or book.read(name))
            return result.getvalue()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise unreadable(file.name, error) from None


def unreadable(name: str, error: Exception) -> DataError:
    return DataError(
        f"{name} is not a readable workbook ({error}). It may be damaged, cut short or "
        "protected by a password; save it again as .xlsx or CSV."
    )


def _with_formulas_marked(xml: bytes) -> bytes:
    marked = rb'<c\1 t="inlineStr"><is><t>%b</t></is></c>' % NOT_COMPUTED.encode()
    return _FORMULA_ALONE.sub(marked, xml) if b"<f" in xml else xml


def _closed_up(name: str, xml: bytes) -> bytes:
    """The sheet with long runs of empty rows and columns shortened, if it is mostly empty."""
    columns = {letters: _column_number(letters) for letters in set(_COLUMN.findall(xml))}
    rows = [int(number) for _, number in _ROW.findall(xml)]
    if max(rows, default=0) * max(columns.values(), default=0) <= max(_SMALL, len(xml)):
        return xml
    new_row, new_column = _renumbered(rows), _renumbered(columns.values())
    area = max(new_row.values()) * max(new_column.values())
    check_size(name, _BYTES_A_CELL * area)
    xml = _ROW.sub(lambda found: b"%b%d" % (found[1], new_row[int(found[2])]), xml)

    def moved(found: re.Match[bytes]) -> bytes:
        row = int(found[2])
        return b' r="%b%d"' % (_letters(new_column[columns[found[1]]]), new_row.get(row, row))

    return _CELL.sub(moved, xml)


def _renumbered(numbers: Iterable[int]) -> dict[int, int]:
    new, old = {0: 0}, 0
    for number in sorted(set(numbers)):
        new[number], old = new[old] + min(number - old, _WIDEST_GAP), number
    return new


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _letters(number: int) -> bytes:
    return _letters((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""
