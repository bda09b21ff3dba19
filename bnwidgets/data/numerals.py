"""Numbers as people write them: with a decimal point or comma, in thousands, with a unit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bnwidgets.data.spelling import NARROW
from bnwidgets.model.arrays import Floats

CURRENCIES = "$€£¥₹"
UNITS = frozenset(
    re.split(
        r"\s+",
        """% ‰ ° °c °f ℃ kg g mg µg μg t lb lbs oz km m cm mm µm μm nm mi ft in ml cl dl l cc m2 m²
        m3 m³ ha s ms sec min h hr hrs km/h mph m/s rpm bpm hz khz mhz ghz v mv kv w kw kwh hp bhp
        pa kpa hpa bar psi mmhg kcal kj db ppm mg/dl mg/l g/l mmol/l kg/m2 kg/m² kb mb gb tb
        usd eur gbp chf""",
    )
) | set(CURRENCIES)
"""In lower case."""

_GAPS = " \u00a0\u202f\u2009"
_OTHER = {".": ",", ",": "."}


def _pattern(mark: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{_OTHER[mark]}{_GAPS}'’][0-9]{{3}})+|[0-9]+"
    whole += r"|[1-9][0-9]?(?:,[0-9][0-9])+,[0-9]{3}" if mark == "." else ""  # Lakhs and crores.
    digits = rf"(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    return re.compile(
        rf"(?P<sign>[-+−]?)(?:(?P<before>[{CURRENCIES}])[{_GAPS}]?(?P<late>[-−]?))?"
        rf"(?P<digits>{digits}|(?i:inf(?:inity)?))(?P<after>[{_GAPS}]?[^\s0-9.,+\-]\S*)?"
    )


_NUMERAL = {mark: _pattern(mark) for mark in _OTHER}
_TO_PLAIN = {mark: str.maketrans(mark, ".", f"{_OTHER[mark]}{_GAPS}'’") for mark in _OTHER}
_EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}(?:[^\d.,eE]\D*)?")
_PLAIN = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_CODE = re.compile(r"0\d+|-?\d{16,}")
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?(?:[-/.]\d\d?|$)|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?:\d\d"
    r"|(?:[^\W\d]{2,9}\.?,? )?(?:\d\d?(?:st|nd|rd|th|\.)?[-/ ](?:de )?[^\W\d]{3,10}\.?,?[-/ ]"
    r"(?:de )?\d\d|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?[-/ ]\d)"
    r"|\d\d?[-/ ](?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)|\d{4}[年년]"
)


class Amount(NamedTuple):
    number: float
    unit: str


def amount(text: str, mark: str) -> Amount | None:
    """The number in a text, and its unit. A word is a unit only after a space, or if well known.

    >>> amount("41.923,5 kg", ","), amount("−$2", "."), amount("5more", ".")
    (Amount(number=41923.5, unit='kg'), Amount(number=-2.0, unit='$'), None)
    """
    if not text.isascii():  # Not NFKC, which would turn 10² into 102.
        text = unicodedata.normalize("NFC", text.translate(NARROW))
    if not (found := _NUMERAL[mark].fullmatch(text)):
        return None
    sign, before, late, digits, after = found.groups("")
    # One letter straight after digits is more often a code: 2G, 20s, 3L.
    known = after.lower() in UNITS and not (len(after) == 1 and after.isalpha())
    if after and (before or not (known or after[0] in _GAPS)):
        return None
    number = float(digits.translate(_TO_PLAIN[mark]))
    negative = (sign + late) in ("-", "−")
    return Amount(-number if negative else number, before or after.strip())


def any_amount(text: str) -> Amount | None:
    """As `amount`, under whichever decimal mark fits."""
    return amount(text, ".") or amount(text, ",")


def is_numeral(text: str) -> bool:
    """Whether this is a number under either decimal mark, bare or with a well-known unit."""
    if _PLAIN.fullmatch(text):
        return True
    found = any_amount(text)
    return found is not None and (not found.unit or found.unit.lower() in UNITS)


def is_code(text: str) -> bool:
    """Digits that would not survive as a number, such as the postcode 01234."""
    return bool(_CODE.fullmatch(text))


def is_date(text: str) -> bool:
    """Whether this starts as a date or a time of day does."""
    return bool(_DATE.match(text))


def reads_two_ways(text: str) -> bool:
    """Whether a numeral is like 1,234: just over one, or over a thousand. $1,234 is not."""
    return bool(_EITHER_WAY.fullmatch(text)) and not ("," in text and text.lstrip("-")[0] in "$£¥₹")


def mark_shown(texts: Iterable[str]) -> str | None:
    """The decimal mark that some of the texts cannot be read without, if there is just one."""
    marked = (text for text in texts if "," in text or "." in text)
    readings = {(amount(text, ".") is None, amount(text, ",") is None) for text in marked}
    point, comma = (False, True) in readings, (True, False) in readings
    return None if point == comma else ".,"[comma]


def parse(texts: Sequence[str], mark: str, unit: str | None = None) -> Floats:
    """Each text as a number, or NaN if it is none or has another unit than the one given.

    >>> parse(["41.923,5", "−2", "many"], ",").tolist()
    [41923.5, -2.0, nan]
    """
    amounts = (amount(text, mark) for text in texts)
    return np.array([a.number if a and unit in (None, a.unit) else np.nan for a in amounts], float)
