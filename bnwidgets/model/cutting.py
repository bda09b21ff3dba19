"""Intervals as people edit them: outer ends, cut points and a closed side; and their names."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, Self

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.intervals import Bins, Interval, spelt_interval
from bnwidgets.model.numeric import number_text

Side = Literal["left", "right"]
_RANGE = re.compile(r"(\S+?)(\s*(?:to|[-–])\s*)(\S+)")


class Cutting(NamedTuple):
    """A number from `low` to `high`, cut at rising points. Equal neighbours make a point."""

    cuts: Sequence[float]
    low: float = -math.inf
    high: float = math.inf
    closed: Side = "right"

    @classmethod
    def of(cls, bins: Bins) -> Self:
        intervals = bins.rising
        wide = [(a, b) for a, b in pairwise(intervals) if a.low < a.high and b.low < b.high]
        left = wide[0][1].has_low if wide else not intervals[0].has_high or intervals[0].has_low
        side: Side = "left" if left else "right"
        return cls(tuple(bins), intervals[0].low, intervals[-1].high, side)

    def bins(self, like: Bins | None = None) -> Bins:
        """The intervals. Their order, and whether outer ends are inside, are those of `like`.

        >>> Cutting([4], 0, 8, "left").bins()
        ['[0, 4)', '[4, 8]']
        """
        edges = [self.low, *self.cuts, self.high]
        for below, above in pairwise(edges):
            if below > above:
                raise NetworkError(
                    "The lower end, the cut points and the upper end must rise, "
                    f"but {number_text(above)} follows {number_text(below)}."
                )
        new = list(Bins.from_edges(edges, self.closed).intervals)
        if like is None:
            return Bins(new)
        old = like.rising
        if self.closed == self.of(like).closed:
            if math.isfinite(old[0].low) and not old[0].has_low and new[0].low < new[0].high:
                new[0] = Interval.of(*new[0][:2], False, new[0].has_high)
            if math.isfinite(old[-1].high) and not old[-1].has_high and new[-1].low < new[-1].high:
                new[-1] = Interval.of(*new[-1][:2], new[-1].has_low, False)
        if len(new) == len(old):
            return Bins(map(dict(zip(old, new, strict=True)).__getitem__, like.intervals))
        return Bins(new[::-1] if like.intervals[0] != old[0] else new)


def interval_name(interval: Interval) -> str:
    """What a state is called that has no name but its interval.

    >>> [interval_name(interval) for interval in Bins.from_cuts([20, 32.5]).intervals]
    ['≤ 20', '(20, 32.5]', '> 32.5']
    """
    low, high, _ = interval
    if math.isinf(low) == math.isinf(high):
        return str(interval)
    if math.isinf(low):
        return f"{'<≤'[interval.has_high]} {number_text(high)}"
    return f"{'>≥'[interval.has_low]} {number_text(low)}"


def name_following(name: str, old: Interval, new: Interval) -> str:
    """A state's name once its interval has changed. Only one that spelt the interval follows.

    >>> old, new = Interval(0, 4), Interval(0, 5)
    >>> [name_following(name, old, new) for name in ("(0, 4]", "0 to 4", "low")]
    ['(0, 5]', '0 to 5', 'low']
    """
    if new == old or not (spelt_interval(name) or _spells(name, old)):
        return name
    if (found := _RANGE.fullmatch(name)) and _ends(name) and 0 < new.high - new.low < math.inf:
        return f"{number_text(new.low)}{found[2]}{number_text(new.high)}"
    return interval_name(new)


def may_mislead(name: str, interval: Interval) -> bool:
    """Whether a name has a number in it that is no end of its interval, as `over 30` may."""
    numbers = re.findall(r"(?<![\w.])\d+(?:\.\d+)?", name)
    strays = set(map(float, numbers)) - {abs(interval.low), abs(interval.high)}
    return bool(strays) and not _spells(name, interval)


def _spells(name: str, interval: Interval) -> bool:
    """A comparison leaves one end unsaid, and a range does not say which ends are inside."""
    low, high, has_low, has_high = *interval[:2], interval.has_low, interval.has_high
    up_to = Interval.of(-math.inf, high, False, has_high)
    onwards = Interval.of(low, math.inf, has_low, False)
    ranged = sorted(_ends(name) or ()) == [low, high]
    return ranged or spelt_interval(name) in (interval, up_to, onwards)


def _ends(name: str) -> tuple[float, float] | None:
    """The ends in a name such as `0 to 4`, `0-4` or, for a point, `4`."""
    found = _RANGE.fullmatch(name)
    try:
        return (float(found[1]), float(found[3])) if found else (float(name), float(name))
    except ValueError:
        return None


def interval_named(name: str, old_name: str, old: Interval) -> Interval:
    """A state's interval once it is renamed: the one that the new name spells, or else the old."""
    if (ends := _ends(name)) and ends[0] != ends[1] and _ends(old_name) and _spells(old_name, old):
        return Interval.of(min(ends), max(ends), old.has_low, old.has_high)
    return old if _spells(name, old) else spelt_interval(name) or old


def with_neighbours_following(bins: Bins, wanted: Sequence[Interval]) -> Bins:
    """These intervals. One that has not changed still meets a neighbour that has.

    >>> with_neighbours_following(bins := Bins.from_cuts([4]), [Interval(0, 5), bins.intervals[1]])
    ['(0, 5]', '(5, inf)']
    """
    if set(wanted) == set(bins.intervals):
        return Bins(wanted)
    moved = dict(zip(bins.intervals, wanted, strict=True))
    new = dict(moved)
    for below, above in pairwise(bins.rising):
        under, over = new[below], new[above]
        if below.high != above.low or (under.high, under.has_high) == (over.low, not over.has_low):
            continue
        if moved[above] == above and moved[below] != below:
            new[above] = Interval.of(under.high, over.high, not under.has_high, over.has_high)
        elif moved[below] == below and moved[above] != above:
            new[below] = Interval.of(under.low, over.low, under.has_low, not over.has_low)
    return Bins(new.values())
