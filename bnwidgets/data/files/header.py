"""Where a table starts: under any titles, with or without a row of names."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from bnwidgets.data import numerals
from bnwidgets.data.files.grid import Rows
from bnwidgets.data.files.margins import is_units
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import LeftOut, ReadingError, Remark
from bnwidgets.data.spelling import NO_VALUE, tidy
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import listing

_MOST_TITLES = 30
_MOST_COLUMNS = 40
"""Enough to judge a row by."""
_TITLE = re.compile(r"(?:19|20)\d\d|:|\b[vV]\d|\w \w+ \w")
_SENTENCE = re.compile(r"\?$|^\{")
"""Survey programs put the questions, and more, under the names."""
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Start:
    row: int
    """Of the names, or without those, of the first case."""
    above: tuple[LeftOut, ...]
    remarks: tuple[Remark, ...]


def find_start(name: str, rows: Rows, options: Options, lines: list[int]) -> Start:
    """Where the table starts among a file's top rows, which stand on these lines, from 0."""
    top = _Top(rows)
    if not top.used:
        if options.skip:
            raise ReadingError(Remark(f"{name} has nothing under line {options.skip}.", "skip"))
        raise DataError(f"{name} is empty.")
    if options.skip is not None:
        at = top.used[0]
    elif options.header is False:
        at = next(i for i in top.used if top.is_wide(i) or top.is_case(i))
    else:
        at = top.names_row()
    if options.header is None and top.lacks_names(at):
        cells = listing((repr(cell) for cell in top.rows[at] if cell), most=3)
        raise ReadingError(
            Remark(
                f"Line {lines[at] + 1} of {name} looks like data, not column names: {cells}. Say "
                "whether the file has a header.",
                "header",
                advice="Use bn.read_data(..., header=False) if it has none, or header=True.",
            )
        )
    above = [i for i in top.used if i < at]
    remarks = [] if options.skip is not None else _doubts(name, top, at, options, lines)
    titles = tuple(LeftOut(tuple(filter(None, top.rows[i])), "a title") for i in above)
    return Start(at, titles, tuple(remarks))


def _doubts(name: str, top: "_Top", at: int, options: Options, lines: list[int]) -> list[Remark]:
    """Remarks where another row could well have been the header."""
    if options.header is False:
        return []
    took, place = f"Took line {lines[at] + 1} of {name} as the column names", top.used.index(at)
    if options.header is None and top.recurs(at) and all(map(str.isdecimal, top.rows[at])):
        advice = "If it is a case, use bn.read_data(..., header=False)."
        return [Remark(f"{took}, though it holds numbers.", "header", advice=advice)]
    rivals = [
        (i, "a title")
        for i in top.used[:place][-1:]
        if top.sizes[i] >= max(2, top.sizes[at] - 1) and (i == at - 1 or not top.is_title(i))
    ]
    rivals += [(i, "a case") for i in top.used[place + 1 :][:1] if top.is_odd_case(i, at)]
    return [
        Remark(
            f"{took}, and line {lines[i] + 1} as {what}.",
            "skip",
            advice=f"If that holds the names, use bn.read_data(..., skip={lines[i]}).",
        )
        for i, what in rivals[:1]
    ]


class _Top:
    """The top rows of a file, and how much each is like the cases below it."""

    def __init__(self, rows: Rows) -> None:
        self.rows = [list(map(tidy, row)) for row in rows]
        self.sizes = [len(row) - row.count("") for row in self.rows]
        self.used = [i for i, size in enumerate(self.sizes) if size]
        sizes = sorted(filter(None, self.sizes))
        self.width = sizes[len(sizes) * 9 // 10] if sizes else 0
        self._below = cache(self._below_anew)

    def is_wide(self, at: int) -> bool:
        return 2 * self.sizes[at] > self.width

    def names_row(self) -> int:
        """The first wide row, unless a later one before the cases is more surely the names."""
        wide = [i for i in self.used if self.is_wide(i)][:_MOST_TITLES]
        best = wide[0]
        if self.width == 2 and best and self.sizes[best - 1] == 1 and not self.rows[best - 1][0]:
            return best - 1  # One name, beside an index that has none.
        for at, following in pairwise(wide):
            if self.is_case(at) and self.is_case(following):
                break
            if at > best and self._outdoes(at, best):
                best = at
        return best

    def is_title(self, at: int) -> bool:
        """Whether a row has a year, a version, a colon or a longer phrase."""
        return any(map(_TITLE.search, self.rows[at]))

    def _could_be_names(self, at: int) -> bool:
        row, cells = self.rows[at], self._cells(at)
        distinct = len(set(cells.values())) == len(cells) > 0
        full = self.sizes[at] >= self.width - 1
        return distinct and full and not any(self._like_data(at)) and not is_units(row)

    def _outdoes(self, at: int, earlier: int) -> bool:
        """Whether a row is the names, so that an earlier candidate is a title."""
        row, above = self.rows[at], self.rows[earlier]
        if row == above or self.sizes[at] < self.sizes[earlier] or not self._could_be_names(at):
            return False
        chance, foreign = self._chance(at), self._is_foreign(at)
        phrase = " " in above[0] or self.is_title(earlier)
        if not self.sizes[at - 1] and any(self.sizes[at + 1 : at + 2]):  # After a gap.
            return phrase or foreign or chance <= 0.5
        if len(above) < len(row) - 1 and row[-1]:  # R's header lacks one cell, and no more.
            return True
        if self.width == 1 or any(map(_SENTENCE.search, row)):
            return False
        sparse = self.sizes[earlier] < self.sizes[at]
        if foreign or self.is_title(earlier):
            return chance < (0.2 if foreign and (phrase or sparse) else 0.01)
        return chance < 1e-4 and (phrase or (sparse and not above[-1]))

    def is_odd_case(self, at: int, header: int) -> bool:
        """Whether the first case has none of the others' values, and might be names."""
        if self.width < 2 or any(self._like_data(at)) or self._chance(at) > 0.01:
            return False
        if is_units(self.rows[at]) or not any(map(str.isalpha, "".join(self.rows[at]))):
            return False
        over_numbers = any(_is_numeric(self._below(at, i)) for i in self._cells(at))
        return over_numbers or self._is_foreign(at) or " " in self.rows[header][0]

    def _chance(self, at: int) -> float:
        """That a case has a new word in each of these columns, by Good and Turing's estimate."""
        columns = [self._below(at, i) for i in self._cells(at)]
        once = [0 if _is_numeric(c) else list(c.values()).count(1) for c in columns]
        return math.prod((n + 1) / (c.total() + 1) for n, c in zip(once, columns, strict=True))

    def _is_foreign(self, at: int) -> bool:
        """Whether most of a row's cells use capitals as none below them do."""
        cells = self._cells(at)
        odd = [_style(cell) not in map(_style, self._below(at, i)) for i, cell in cells.items()]
        return 2 * sum(odd) > len(odd)

    def is_case(self, at: int) -> bool:
        like_data = self._like_data(at)
        return 2 * sum(like_data) > len(like_data)

    def recurs(self, at: int) -> bool:
        """Whether each of a row's values is in its column again."""
        return all(cell in self._below(at, i) for i, cell in self._cells(at).items())

    def lacks_names(self, at: int) -> bool:
        """Whether a row has numbers wherever its columns do, or else mostly their values."""
        labels = [row[0] for row in self.rows[at + 1 :] if any(row)]
        if not self.rows[at][0] and all(labels) and len(set(labels)) == len(labels):
            return False  # The corner above an index.
        cells = self._cells(at)
        over_numbers = {i: cell for i, cell in cells.items() if _is_numeric(self._below(at, i))}
        numbers = [cell for cell in over_numbers.values() if numerals.is_numeral(cell)]
        if len(numbers) < len(over_numbers):
            return False
        if _counts_up(numbers, len(cells)) and (numbers[0] == "0" or not self.recurs(at)):
            return False
        like_data = dict(zip(cells, self._like_data(at), strict=True))
        return self.is_case(at) or any(like_data[i] for i in over_numbers)

    def _cells(self, at: int) -> dict[int, str]:
        filled = [(i, cell) for i, cell in enumerate(self.rows[at]) if cell not in NO_VALUE]
        return dict(filled[:_MOST_COLUMNS])

    def _like_data(self, at: int) -> list[bool]:
        """For each filled cell of a row: is it of a kind with those below it?"""
        return [_belongs(cell, self._below(at, i)) for i, cell in self._cells(at).items()]

    def _below_anew(self, at: int, column: int) -> Counter[str]:
        """The values under a cell. Files joined end to end have their header again."""
        own = self.rows[at]
        cells = [row[column] for row in self.rows[at + 1 :] if column < len(row) and row != own]
        return Counter({text: n for text, n in Counter(cells).items() if text not in NO_VALUE})


def _belongs(cell: str, column: Counter[str]) -> bool:
    if cell in column:
        return True
    if _YEAR.fullmatch(cell) and not any(map(_YEAR.fullmatch, column)):
        return False
    if numerals.is_numeral(cell):
        return _is_numeric(column)
    return numerals.is_date(cell) and any(map(numerals.is_date, column))


def _style(text: str) -> tuple[bool, bool]:
    return text[0].isupper(), text.isupper()


def _is_numeric(column: Counter[str]) -> bool:
    """Whether nearly all cells are numbers. The last few tell, as titles stand at the top."""
    texts = list(column.items())[-12:]
    numeric = sum(count for text, count in texts if numerals.is_numeral(text))
    return 4 * numeric > 3 * sum(count for _, count in texts)


def _counts_up(numbers: list[str], cells: int) -> bool:
    """Whether these are columns named 0, 1, 2 or 1, 2, 3."""
    if not (len(numbers) > 2 or (numbers[:1] == ["0"] and len(numbers) == cells)):
        return False
    whole = all(text.isdecimal() and len(text) < 5 for text in numbers)
    return whole and all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
