"""Where a table starts: under any titles, with or without a row of names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bnwidgets.data import numerals
from bnwidgets.data.files.grid import Rows
from bnwidgets.data.files.likeness import Row
from bnwidgets.data.files.margins import is_units
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import LeftOut, ReadingError, Remark
from bnwidgets.data.spelling import NO_VALUE, tidy
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import listing

_MOST_TITLES = 30
_TITLE = re.compile(r"(?:19|20)\d\d|:|\b[vV]\d|\w \w+ \w")
"""A year, a colon, a version or a longer phrase."""
_QUESTION = re.compile(r"\?$|^\{")
"""Survey programs put the questions, and their own identifiers, under the names."""
_UNUSUAL, _RARE, _UNHEARD_OF = 0.2, 0.01, 0.0001
"""Chances that a case has none of the other cases' values."""


@dataclass(frozen=True)
class Start:
    row: int
    """Of the names, or without those, of the first case."""
    above: tuple[LeftOut, ...]
    remarks: tuple[Remark, ...]


def find_start(name: str, top: Rows, options: Options, lines: Sequence[int]) -> Start:
    """Where the table starts among a file's top rows, which stand on these lines, from 0."""
    texts = [list(map(tidy, row)) for row in top]
    rows = [Row(texts, at) for at, row in enumerate(texts) if any(row)]
    if not rows and options.skip:
        raise ReadingError(Remark(f"{name} has nothing under line {options.skip}.", "skip"))
    if not rows:
        raise DataError(f"{name} is empty.")
    width = sorted(row.size for row in rows)[len(rows) * 9 // 10]
    width = min(width, max(len(row.texts) for row in rows[len(rows) // 3 :]))
    if options.skip is not None:
        first = rows[0]
    elif options.header is False:
        first = next(row for row in rows if 2 * row.size > width or row.is_case)
    else:
        first = _names(rows, width)
    if options.header is None and _is_data(first):
        cells = listing(map(repr, filter(None, first.texts)), most=3)
        text = f"Line {lines[first.at] + 1} of {name} looks like data, not column names: {cells}."
        advice = "Use bn.read_data(..., header=False) if it has none, or header=True."
        raise ReadingError(
            Remark(f"{text} Say whether the file has a header.", "header", (), advice)
        )
    chosen = options.skip is not None or options.header is False
    remarks = () if chosen else tuple(_doubts(name, rows, first, options, lines))
    titles = [
        LeftOut(tuple(filter(None, row.texts)), "a title") for row in rows[: rows.index(first)]
    ]
    return Start(first.at, tuple(titles), remarks)


def _names(rows: list[Row], width: int) -> Row:
    """The first wide row, unless a later one above the cases is more surely the names."""
    wide = [row for row in rows if 2 * row.size > width][:_MOST_TITLES]
    names = wide[0]
    for row in rows[: rows.index(names)][-1:]:
        if width == 2 and row.at == names.at - 1 and not row.texts[0]:
            return row  # One name, beside an index that has none.
    for row, following in pairwise(wide):
        if row.is_case and following.is_case:
            break
        full = row.size >= max(min(names.size, width), width - 1)
        if row.texts != names.texts and full and _could_be_names(row) and _is_title_of(names, row):
            names = row
    return names


def _could_be_names(row: Row) -> bool:
    distinct = len({cell.text for cell in row.cells}) == len(row.cells)
    return distinct and row.is_new


def _is_title_of(above: Row, row: Row) -> bool:
    """The more `above` looks like a title, the less proof it takes that `row` is no case."""
    chance, dated = row.chance_of_being_new, any(map(_TITLE.search, above.texts))
    phrase, sparse = dated or " " in above.texts[0], above.size < row.size
    gap = not any(row.rows[row.at - 1]) and any(row.rows[row.at + 1])  # Above it only.
    if is_units(row.texts):  # Under a clear title, Score and Count are names, not units.
        named = row.texts[0] not in NO_VALUE and not is_units(row.texts[:1])
        return phrase if gap else dated and named
    if gap:
        return phrase or row.has_other_capitals or chance <= 0.5
    too_short = (
        len(above.texts) < len(row.texts) - 1 and row.texts[-1]
    )  # R's header lacks one cell.
    if too_short or above.size > len(row.texts) == len(row.rows[row.at + 1]):
        return True
    if row.size == 1 or any(map(_QUESTION.search, row.texts)):
        return False
    if row.has_other_capitals:
        return chance < (_UNUSUAL if phrase or sparse else _RARE)
    if dated:
        return chance < _RARE
    return chance < _UNHEARD_OF and (phrase or (sparse and not above.texts[-1]))


def _is_data(row: Row) -> bool:
    """Whether a row has numbers wherever its columns do, or else mostly their values."""
    labels = [texts[0] for texts in row.rows[row.at + 1 :] if any(texts)]
    if not row.texts[0] and all(labels) and len(set(labels)) == len(labels):
        return False  # The corner above an index.
    over_numbers = [cell for cell in row.cells if cell.is_over_numbers]
    numbers = [cell.text for cell in over_numbers if numerals.is_numeral(cell.text)]
    if len(numbers) < len(over_numbers) or _are_positions(numbers, row):
        return False
    return row.is_case or any(cell.belongs for cell in over_numbers)


def _are_positions(numbers: list[str], row: Row) -> bool:
    """Whether these are columns named 0, 1, 2, or 1, 2, 3."""
    if not all(text.isdecimal() and len(text) < 5 for text in numbers):
        return False
    counting = all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
    if numbers[:1] == ["0"]:
        return counting and (len(numbers) > 2 or len(numbers) == len(row.cells))
    return counting and len(numbers) > 2 and not row.recurs


def _doubts(
    name: str, rows: list[Row], names: Row, options: Options, lines: Sequence[int]
) -> Iterator[Remark]:
    """Remarks where the names might be a case, or a row next to them might be the names."""
    took = f"Took line {lines[names.at] + 1} of {name} as the column names"

    def rival(row: Row, what: str) -> Remark:
        advice = f"If that holds the names, use bn.read_data(..., skip={lines[row.at]})."
        return Remark(f"{took}, and line {lines[row.at] + 1} as {what}.", "skip", advice=advice)

    numbered = options.header is None and all(map(str.isdecimal, names.texts))
    if numbered and (names.recurs or (names.is_case and names.texts[0] != "0")):
        advice = "If it is a case, use bn.read_data(..., header=False)."
        yield Remark(f"{took}, though it holds numbers.", "header", advice=advice)
    place = rows.index(names)
    for row in rows[:place][-1:]:
        set_apart = row.at < names.at - 1 and any(map(_TITLE.search, row.texts))
        if row.size >= max(2, names.size - 1) and not set_apart:
            yield rival(row, "a title")
    for row in rows[place + 1 : place + 2]:
        odd = row.size > 1 and row.is_new and row.chance_of_being_new < _RARE
        over_numbers = any(cell.is_over_numbers for cell in row.cells)
        wordy = any(map(str.isalpha, "".join(row.texts))) and not is_units(row.texts)
        if odd and wordy and (over_numbers or row.has_other_capitals or " " in names.texts[0]):
            yield rival(row, "a case")
