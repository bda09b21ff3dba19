"""Probabilities as text. Only 0 is ever shown as 0, and only 1 as 1.

Every number is rounded by `fixed`, here and in frontend/src/percent.ts.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bnwidgets.model.arrays import Floats

_ABSENT = "–"
FORBIDDEN = "forbidden"
_NOISE = 1e-6
"""As a share of the last digit shown. A number this close to a tie is that tie."""


def fixed(value: float, places: int) -> str:
    """A tie goes to the even digit, whatever noise it has picked up, so p and 1 - p sum to 1.

    >>> fixed(83.74999999999999, 1), fixed(83.75, 1), fixed(16.250000000000004, 1)
    ('83.8', '83.8', '16.2')
    """
    scaled = abs(value) * 10.0**places
    if abs(scaled % 1 - 0.5) < _NOISE:
        value = math.copysign(2 * round(scaled / 2) / 10.0**places, value)
    return f"{value:.{places}f}"


def significant(value: float, digits: int) -> float:
    """Rounded to so many significant digits, as `fixed` rounds."""
    if not math.isfinite(value):
        return value
    mantissa, exponent = f"{value:.15e}".split("e")
    return float(f"{fixed(float(mantissa), max(digits - 1, 0))}e{exponent}")


def shortened(values: Floats) -> Floats:
    """Fewer digits to send, wherever that cannot change the percentage shown."""
    near_a_tie = abs(values * 1000 % 1 - 0.5) < 0.01
    return np.where((abs(values - 0.5) < 0.489) & ~near_a_tie, values.round(5), values)


def percent(p: float) -> str:
    """A probability as a percentage of at most nine characters.

    Near 0% and 100%, the distance from them keeps two significant digits while they fit.

    >>> [percent(p) for p in (0, 0.284171, 0.00002, 3.1e-14, 0.99998, 1 - 1e-9, 1)]
    ['0%', '28.4%', '0.002%', '3.1e-12%', '99.998%', '>99.9999%', '100%']
    """
    if 0.01 <= p <= 0.99:
        return f"{fixed(100 * p, 1)}%"
    if math.isnan(p):
        return _ABSENT
    if p <= 0 or p >= 1:
        return "0%" if p <= 0 else "100%"
    if p < 1e-6:
        return _scientific(100 * p, 2) + "%"
    if 1 - p < 0.95e-6:
        return ">99.9999%"
    whole, decimals = fixed(100 * p, _places(100 * min(p, 1 - p), 2)).split(".")
    return f"{whole}.{decimals.rstrip('0') or '0'}%"


def percents(values: Sequence[float]) -> list[str]:
    """Percentages to compare, with as many more decimals as show that they differ.

    >>> percents([0.284171, 0.284212, 0.284171]), percents([0.25, 0.5])
    (['28.417%', '28.421%', '28.417%'], ['25.0%', '50.0%'])
    """
    shown = {p: percent(p) for p in values}
    unequal = [(a, b) for a, b in pairwise(sorted(shown)) if not close(a, b)]
    while alike := [(a, b) for a, b in unequal if shown[a] == shown[b]]:
        places = _places(100 * min(b - a for a, b in alike), 1)
        shown = {p: _percent_to(p, places) for p in values}
        unequal = [pair for pair in unequal if pair not in alike]
    return [shown[p] for p in values]


def close(a: float, b: float) -> bool:
    """Whether two probabilities differ by no more than rounding."""
    return abs(a - b) <= 1e-10 * max(a, b)


def _percent_to(p: float, places: int) -> str:
    if not 0 < p < 1:
        return percent(p)
    if p < 1e-6:
        return _scientific(100 * p, min(max(places - _places(100 * p, 1) + 1, 2), 12)) + "%"
    least = _places(100 * min(p, 1 - p), 2)
    return fixed(100 * p, max(min(places, _places(100 * p, 12)), least)) + "%"


def probability_text(p: float, digits: int = 4) -> str:
    """A probability to `digits` significant digits, or as many more as tell it from 1.

    >>> [probability_text(p) for p in (0.25, 0.284171, 0.00062811, 3.1e-14, 0.9999987, 1)]
    ['0.25', '0.2842', '0.0006281', '3.1e-14', '0.999999', '1']
    """
    if not math.isfinite(p):
        return _ABSENT
    if p == 0 or p == 1:
        return str(int(p))
    if abs(p) < 1e-5:
        return _scientific(p, digits)
    places = _places(abs(p), digits)
    while float(text := fixed(p, places)) == 1:
        places += 1
    return text.rstrip("0").rstrip(".") if places else text


def cases_text(cases: float) -> str:
    """A number of cases, which weights can make a fraction."""
    if 0 < cases < 0.1:
        return f"{significant(cases, 2):g}"
    return f"{float(fixed(cases, 2)):,.2f}".rstrip("0").rstrip(".")


def moments_text(mean: float, sd: float) -> str:
    """A standard deviation to three significant digits, after its mean to the same place.

    >>> moments_text(35.2468, 12.126), moments_text(1e-17, 1), moments_text(1.2815515, 0)
    ('35.2 ± 12.1', '0 ± 1', '1.28155 ± 0')
    """
    digits = min(_magnitude(mean) - _magnitude(sd) + 3, 6) if mean else 0
    return f"{_rounded(mean, int(digits)) if digits > 0 else 0} ± {_rounded(sd, 3)}"


def utility_text(value: float) -> str:
    """A utility to four significant digits, or to the unit while seven digits do.

    >>> [utility_text(u) for u in (22.5, -34.146341, 123456.7, 1.23456e9, -math.inf)]
    ['22.5', '-34.15', '123457', '1.235e9', 'forbidden']
    """
    if not math.isfinite(value):
        return FORBIDDEN
    whole = _magnitude(value) + 1
    return _rounded(value + 0.0, int(whole) if 4 < whole <= 7 else 4)


def _magnitude(value: float) -> float:
    return math.floor(math.log10(abs(value)) + 1e-9) if value else -math.inf


def _rounded(value: float, digits: int) -> str:
    short = significant(value, digits)
    return f"{short:.7g}" if not short or 1e-4 <= abs(short) < 1e7 else _scientific(short, 7)


def _places(value: float, digits: int) -> int:
    """The decimal places that show `digits` significant digits of a positive number."""
    return max(0, digits - 1 - math.floor(math.log10(value)))


def _scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{significant(value, digits):.{max(digits - 1, 0)}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
