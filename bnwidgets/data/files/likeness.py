"""How much one of a file's top rows is like the rows below it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bnwidgets.data import numerals
from bnwidgets.data.spelling import NO_VALUE

_MOST_COLUMNS = 40
"""Enough to judge a row by."""
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Cell:
    """A filled cell, and how often each value occurs under it."""

    text: str
    below: Counter[str]

    @cached_property
    def is_over_numbers(self) -> bool:
        """The last few values tell, as further titles would be the first."""
        values = list(self.below.items())[-12:]
        numeric = sum(count for text, count in values if numerals.is_numeral(text))
        return 4 * numeric > 3 * sum(count for _, count in values)

    @cached_property
    def belongs(self) -> bool:
        """Whether it occurs again, or is a number or a date as the others are."""
        if self.text in self.below:
            return True
        if _YEAR.fullmatch(self.text) and not any(map(_YEAR.fullmatch, self.below)):
            return False
        if numerals.is_numeral(self.text):
            return self.is_over_numbers
        return numerals.is_date(self.text) and any(map(numerals.is_date, self.below))

    @property
    def chance_of_new_word(self) -> float:
        """Good and Turing's estimate: the share of the column's words that occur once."""
        once = 0 if self.is_over_numbers else list(self.below.values()).count(1)
        return (once + 1) / (self.below.total() + 1)

    @property
    def has_other_capitals(self) -> bool:
        styles = {(text[0].isupper(), text.isupper()) for text in self.below}
        return (self.text[0].isupper(), self.text.isupper()) not in styles


@dataclass(frozen=True, eq=False)
class Row:
    """One of the top rows, which are tidy text."""

    rows: Sequence[list[str]]
    at: int

    @property
    def texts(self) -> list[str]:
        return self.rows[self.at]

    @property
    def size(self) -> int:
        return len(self.texts) - self.texts.count("")

    @cached_property
    def cells(self) -> list[Cell]:
        # Files joined end to end have their header again, which makes it no case.
        below = [row for row in self.rows[self.at + 1 :] if row != self.texts]
        filled = [at for at, text in enumerate(self.texts) if text not in NO_VALUE]
        return [Cell(self.texts[at], _values(below, at)) for at in filled[:_MOST_COLUMNS]]

    @property
    def is_case(self) -> bool:
        return 2 * sum(cell.belongs for cell in self.cells) > len(self.cells)

    @property
    def recurs(self) -> bool:
        return all(cell.text in cell.below for cell in self.cells)

    @property
    def is_new(self) -> bool:
        """Whether no cell belongs with those below."""
        return bool(self.cells) and not any(cell.belongs for cell in self.cells)

    @property
    def chance_of_being_new(self) -> float:
        """That a case is as new as this."""
        return math.prod(cell.chance_of_new_word for cell in self.cells)

    @property
    def has_other_capitals(self) -> bool:
        return 2 * sum(cell.has_other_capitals for cell in self.cells) > len(self.cells)


def _values(rows: Sequence[list[str]], column: int) -> Counter[str]:
    counts = Counter([row[column] for row in rows if column < len(row)])
    return Counter({text: count for text, count in counts.items() if text not in NO_VALUE})
