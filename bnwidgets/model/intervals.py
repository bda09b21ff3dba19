"""The intervals of a number that a node's states stand for."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.errors import NetworkError

Closed = Literal["left", "right", "both", "neither"]
_CLOSED: dict[tuple[bool, bool], Closed] = {
    (True, False): "left",
    (False, True): "right",
    (True, True): "both",
    (False, False): "neither",
}
_NUMBER = r"\s*([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?))\s*"
_BRACKETS = re.compile(rf"([\[(]){_NUMBER},{_NUMBER}([\])])", re.IGNORECASE)
_COMPARISON = re.compile(rf"(<=?|>=?|≤|≥){_NUMBER}", re.IGNORECASE)


class Interval(NamedTuple):
    """The numbers from `low` to `high`. `closed` names the ends that belong to it, as in pandas."""

    low: float
    """The lower end, which may be infinite."""
    high: float
    """The upper end, which may be infinite."""
    closed: Closed = "right"
    """One of "left", "right", "both" and "neither"."""

    @classmethod
    def of(cls, low: float, high: float, has_low: bool, has_high: bool) -> Interval:
        """The interval in its one spelling: an infinite end is open."""
        ends = has_low and math.isfinite(low), has_high and math.isfinite(high)
        return cls(float(low), float(high), _CLOSED[ends])

    @property
    def has_low(self) -> bool:
        return self.closed in ("left", "both")

    @property
    def has_high(self) -> bool:
        return self.closed in ("right", "both")

    @property
    def least(self) -> float:
        """The smallest float inside. Infinity counts as inside an unbounded interval."""
        inside = self.has_low or math.isinf(self.low)
        return self.low if inside else math.nextafter(self.low, math.inf)

    @property
    def most(self) -> float:
        inside = self.has_high or math.isinf(self.high)
        return self.high if inside else math.nextafter(self.high, -math.inf)

    def __str__(self) -> str:
        low, high = (repr(end).removesuffix(".0") for end in self[:2])
        return f"{'(['[self.has_low]}{low}, {high}{')]'[self.has_high]}"


class Bins(tuple[float, ...]):
    """The cut points between a node's states, rising. `intervals` has each state's own.

    >>> bins = Bins.from_edges([60, 18, 0], closed="left")
    >>> tuple(bins), list(map(str, bins.intervals)), bins.find(18)
    ((18.0,), ['[18, 60]', '[0, 18)'], 0)
    """

    intervals: tuple[Interval, ...]
    """The interval of each state."""

    def __new__(cls, intervals: Iterable[Interval]) -> Self:
        listed = tuple(Interval.of(i.low, i.high, i.has_low, i.has_high) for i in intervals)
        for interval in listed:
            if not interval.least <= interval.most:
                raise NetworkError(f"The interval {interval} holds no number.")
        rising = sorted(listed, key=lambda interval: interval.least)
        for below, above in pairwise(rising):
            if below.most >= above.least:
                raise NetworkError(f"The intervals {below} and {above} overlap.")
        bins = super().__new__(cls, [interval.high for interval in rising[:-1]])
        bins.intervals = listed
        return bins

    @classmethod
    def from_cuts(cls, cuts: Iterable[float], closed: Closed = "right") -> Self:
        """Intervals that cover every number."""
        return cls.from_edges([-math.inf, *cuts, math.inf], closed)

    @classmethod
    def from_edges(cls, edges: Sequence[float], closed: Closed = "right") -> Self:
        """An interval between each two edges, which rise or fall. Equal neighbours make a point.

        `closed` is the side of an interval that holds an inner edge. Both outer ends are inside.
        """
        falling = edges[0] > edges[-1]
        pairs = list(pairwise(edges[::-1] if falling else edges))
        if not all(low <= high for low, high in pairs):
            raise NetworkError("The edges of intervals must all rise or all fall.")
        points, last = {low for low, high in pairs if low == high}, len(pairs) - 1
        intervals = [
            Interval.of(
                low,
                high,
                low == high or (low not in points and (closed == "left" or at == 0)),
                low == high or (high not in points and (closed == "right" or at == last)),
            )
            for at, (low, high) in enumerate(pairs)
        ]
        return cls(intervals[::-1] if falling else intervals)

    @classmethod
    def from_names(cls, names: Sequence[str]) -> Self | None:
        """The intervals that names such as `(2, 8]` or `≤ 18` spell, if all do and none overlap."""
        intervals = []
        for name in names:
            if (interval := spelt_interval(name)) is None:
                return None
            intervals.append(interval)
        if all(name[0] + name[-1] == "()" for name in names):  # Pairs, such as a grid's cells.
            return None
        try:
            return cls(intervals)
        except NetworkError:
            return None

    def find(self, number: float) -> int:
        """The state whose interval holds the number, or -1."""
        return int(self.find_all(np.array([number], dtype=np.float64))[0])

    def find_all(self, numbers: Floats) -> Ints:
        least, most = np.array([(each.least, each.most) for each in self.intervals]).T
        rising = least.argsort()
        found = rising[np.searchsorted(least[rising], numbers, side="right") - 1]
        return np.where((least[found] <= numbers) & (numbers <= most[found]), found, -1)

    @property
    def rising(self) -> list[Interval]:
        """The intervals, from the lowest to the highest."""
        return sorted(self.intervals, key=lambda interval: interval.least)

    @property
    def only_cuts(self) -> bool:
        """Whether the cut points say it all: rising, closed on the right, and with no outer end."""
        ends = pairwise([-math.inf, *self, math.inf])
        return self.intervals == tuple(Interval.of(*pair, False, True) for pair in ends)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Bins):
            return self.intervals == other.intervals
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Interval, ...]]]:
        return type(self), (self.intervals,)

    def __repr__(self) -> str:
        return super().__repr__() if self.only_cuts else repr(list(map(str, self.intervals)))


def spelt_interval(text: str) -> Interval | None:
    """The interval that a text spells, if any.

    >>> str(spelt_interval("[0.5,2]")), str(spelt_interval("> 25")), spelt_interval("high")
    ('[0.5, 2]', '(25, inf)', None)
    """
    if match := _BRACKETS.fullmatch(text):
        return Interval.of(float(match[2]), float(match[3]), match[1] == "[", match[4] == "]")
    if match := _COMPARISON.fullmatch(text):
        end, inside = float(match[2]), match[1] not in ("<", ">")
        below = match[1][0] in "<≤"
        return Interval.of(*((-math.inf, end) if below else (end, math.inf)), inside, inside)
    return None


def checked_bins(name: str, bins: Any, n_states: int) -> Bins:
    """From cut points, edges, or an interval for each state: ours, pandas' or spelt out."""
    cause = ""
    try:
        checked = bins if isinstance(bins, Bins) else _bins(list(bins), n_states)
        if checked is not None and len(checked.intervals) == n_states:
            return checked
    except (TypeError, ValueError, OverflowError) as error:
        cause = f" {error}" if isinstance(error, NetworkError) else ""
    raise NetworkError(
        f"The bins of {name!r} must be {n_states - 1} increasing numbers, one between each two "
        f"states, or {n_states + 1} edges, or an interval for each state, not {bins!r:.80}.{cause}"
    )


def _bins(items: list[Any], n_states: int) -> Bins | None:
    if len(items) == n_states:
        intervals = [spelt_interval(str(item)) for item in items]
        return Bins(filter(None, intervals)) if all(intervals) else None
    numbers = list(map(float, items))
    if len(numbers) == n_states + 1:
        return Bins.from_edges(numbers)
    rising = all(a < b for a, b in pairwise([-math.inf, *numbers, math.inf]))
    return Bins.from_cuts(numbers) if rising else None
