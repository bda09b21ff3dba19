"""The last rows of a table: notes, and totals that add up."""

import re
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.files.grid import Grid
from bnwidgets.data.spelling import NO_VALUE, folded, tidy
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.names import as_text

_MOST_AT_FOOT = 30
_SAMPLE = 200
_FEW_ROWS = 10
_LABEL = re.compile(
    r"(?P<total>(?:grand |sub|overall )?(?:totals?|totale|totaal|totalt|sum|summe|suma|somme|gesamt"
    r"|insgesamt|итого|合计|合計|总计)\b.{0,20})|(?P<overall>all|overall)"
    r"|(?:overall )?"
    r"(?:(?P<mean>(?:mean|average)(?: .{1,20})?|avg|mittelwert|moyenne|media|promedio)"
    r"|(?P<median>median)|(?P<min>min|minimum)|(?P<max>max|maximum)|(?P<count>count|n)"
    r"|(?P<sd>sd|std|stdev|std\.? dev|standard deviation))(?:[.:]| \(.*\))?"
)
_TOTAL = re.compile("(?i)(grand )?total")
_NOTE = re.compile(r"[#*†©(]+\s?\w|```|-{3}|[^\W\d][\w\s]{1,24}:(?:\s|$)")


class Foot:
    """The last rows of a table, judged against the rows above them."""

    def __init__(self, grid: Grid, rows: Ints) -> None:
        self._grid, self._rows = grid, rows
        self._filled = cache(grid.filled)
        names = grid.names or ["any"] * grid.cells.shape[1]
        self._named = {at for at, name in enumerate(names) if tidy(name)}

    def no_cases(self) -> dict[int, str]:
        """The longest run of last rows that are all notes or summaries of the rows above."""
        rows, suspects = self._rows, []
        for row in rows[:0:-1][:_MOST_AT_FOOT]:
            suspects.append(cells := self._filled(row))
            if not (_label(cells) or self._is_sparse(cells) or _NOTE.match(_first(cells))):
                break
        for count in range(len(suspects), 0, -1):
            body, reasons = rows[:-count], []
            for row, cells in zip(rows[-count:], suspects[count - 1 :: -1], strict=True):
                short = row in self._grid.ragged
                prose = self._is_prose(cells, body, continued="a note" in reasons, short=short)
                if prose and self._are_new(cells, body):
                    reasons.append("a note")
                elif self._is_summary(cells, body):
                    reasons.append("totals or averages")
                else:
                    break
            else:
                return dict(zip(rows[-count:].tolist(), reasons, strict=True))
        return {}

    def unproven_total(self) -> str:
        """The label of a last case that is called a total, as no other row is."""
        rows = self._rows
        cells = self._filled(rows[-1]) if len(rows) > 2 else {}
        words = {at: text for at, text in cells.items() if _TOTAL.match(text)}
        return _first(words) if words and self._are_new(words, rows[:-1]) else ""

    def _cells(self, at: int, rows: Ints) -> "pd.Series[Any]":
        """Sliced first, as Arrow copies all of a column to pick from it."""
        return self._grid.cells.iloc[:, at].iloc[rows[0] : rows[-1] + 1].take(rows - rows[0])

    def _is_sparse(self, cells: dict[int, str]) -> bool:
        return len(self._named.intersection(cells)) < len(self._named)

    def _are_new(self, cells: dict[int, str], body: Ints) -> bool:
        columns = self._grid.cells
        same = ((columns.iloc[:, at] == text).to_numpy(bool) for at, text in cells.items())
        return not any(flags[body].any() for flags in same)

    def _is_prose(self, cells: dict[int, str], body: Ints, *, continued: bool, short: bool) -> bool:
        """Whether a row reads as a note, and the rows above do not."""
        if not cells or len(self._named) < 2:
            return False
        at, text = min(cells), _first(cells)
        marked = bool(_NOTE.match(text))
        if not (marked or 2 * len(cells) <= len(self._named) + 1) or numerals.is_numeral(text):
            return False
        above = self._cells(at, body[-_SAMPLE:]).dropna()
        texts = {tidy(as_text(cell)) for cell in above} - NO_VALUE
        if not texts:  # A stray cell beside the table.
            return at not in self._named
        if marked:
            figures = any(map(numerals.is_numeral, cells.values()))
            return (self._is_sparse(cells) or not figures) and not any(map(_NOTE.match, texts))
        if all(numerals.is_numeral(other) or numerals.is_date(other) for other in texts):
            return not numerals.is_date(text) and (continued or " " in text)
        words = max(len(other.split()) for other in texts)
        return continued or len(text.split()) > 2 * words + (not short)

    def _is_summary(self, cells: dict[int, str], body: Ints) -> bool:
        """Whether a row's numbers are what its label says, or are sums beside no case's values."""
        figures = {at: text for at, text in cells.items() if numerals.is_numeral(text)}
        words = {at: t for at, t in cells.items() if at not in figures and t not in NO_VALUE}
        label, agreeing, proven = _label(cells), 0, False
        # In a full row under few others, or under names, Max or Average may well be one more.
        named = not self._is_sparse(cells) and (len(body) < _FEW_ROWS or label == "max")
        if named and label not in ("", "total", "overall"):
            return False
        for at, text in figures.items():
            nearest = self._cells(at, body[-20:])
            parsed = nearest.dtype.kind in "iuf"
            mark = "." if parsed else numerals.mark_shown([text]) or self._grid.notation.decimal
            stated = numerals.parse([text], mark or ".")[0]
            if not label and not self._tops(nearest, stated):
                return False
            numbers = self._grid.numbers(self._cells(at, body))
            places = len(re.sub(r"\D", "", text.partition(mark or ".")[2]))
            close = 0.51 * 10.0**-places + 1e-9 * abs(stated)
            kinds = {
                kind
                for kind, fitting in _summaries(numbers, len(body)).items()
                if any(abs(stated - figure) <= close for figure in fitting)
            }
            # Beside what its label says, a row may hold other figures: a mean among totals.
            proven |= label in kinds
            agreeing += bool(kinds) if label else label in kinds
        enough = 2 * agreeing >= len(figures) if label else agreeing == len(figures)
        return proven and enough and self._are_new(words, body)

    def _tops(self, above: "pd.Series[Any]", stated: float) -> bool:
        """A quick test that most cases fail: a sum exceeds each of its terms."""
        numbers = self._grid.numbers(above)
        return numbers is not None and bool(stated > numbers.max())


def _summaries(numbers: Floats | None, rows: int) -> dict[str, list[float]]:
    """The figures that a column allows under each kind of label, and under none."""
    if numbers is None:
        return {kind: [rows] for kind in ("total", "overall", "count")}
    total, mean, counts = numbers.sum(), numbers.mean(), [rows, len(numbers)]
    return {
        "": [total] if np.count_nonzero(numbers) >= 5 else [],  # Among fewer, a sum can be chance.
        "total": [total, *counts],
        "overall": [total, mean, *counts],
        "count": [*counts],
        "mean": [mean],
        "median": [float(np.median(numbers))],
        "min": [numbers.min()],
        "max": [numbers.max()],
        "sd": [numbers.std(), numbers.std(ddof=1)] if len(numbers) > 1 else [],
    }


def _first(cells: dict[int, str]) -> str:
    return next(iter(cells.values()), "")


def _label(cells: dict[int, str]) -> str:
    """The kind of summary that the row's first word names, if any."""
    words = (text for text in cells.values() if not numerals.is_numeral(text))
    found = _LABEL.fullmatch(folded(next(words, "")))
    return (found and found.lastgroup) or ""
