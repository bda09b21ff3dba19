"""Which texts stand for no value, and which are spellings of one state."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

UNKNOWN = frozenset({"", "?"})
ERRORS = frozenset(
    {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!"}
    | {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#N/D", "#N/B", "#VALEUR!", "#¡VALOR!", "#¡DIV/0!"}
)
"""What a spreadsheet shows where a formula failed."""
NOT_COMPUTED = "#FORMULA!"
"""Stands in for a formula that was saved without its result."""
FAILED = ERRORS | {NOT_COMPUTED}
NOT_AVAILABLE = frozenset(
    {"NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NULL", "null"}
    | {"\\N"}
)
"""Missing among numbers, but in a column of text any of them could be a state."""
NO_NUMBER = UNKNOWN | NOT_AVAILABLE | {".", "..", "...", "-", "--", "–", "—", "*", "??", "???"}
NO_VALUE = NO_NUMBER | FAILED
"""All that is missing among numbers."""
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""From full-width letters and digits to ASCII."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_GENOTYPE = re.compile(r"(?:([a-z])\1[ /]?)+|([a-z])/\2")
_SHORT_WORDS = {"no", "ok", "ja", "si", "sí", "on", "up"}


def tidy(text: str) -> str:
    """The text without the differences that nobody can see."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return text.strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def folded(text: str) -> str:
    return (one_line(text) if text.isascii() else one_line(text).translate(NARROW)).casefold()


def by_folded(texts: Iterable[str]) -> dict[str, list[str]]:
    """The texts, grouped where they differ only in padding or letter case."""
    groups = defaultdict(list)
    for text in texts:
        groups[folded(text)].append(text)
    return dict(groups)


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each tidy text that is another's spelling, the commonest one of that state.

    >>> usual_spellings({"High": 2, "HIGH": 1, "low": 1})
    {'HIGH': 'High'}
    >>> usual_spellings({"AA": 1, "Aa": 2, "aa": 1}), usual_spellings({"CO": 9, "Co": 7, "Ni": 8})
    ({}, {})
    """
    varied = {key: group for key, group in by_folded(counts).items() if len(group) > 1}
    usual: dict[str, str] = {}
    for key, group in varied.items():
        spellings = Counter({text: counts[text] for text in group})
        if not _case_has_meaning(key, spellings, careless=len(varied) > 1):
            best = max(group, key=lambda text: (counts[text], text.isascii(), text.istitle(), text))
            usual |= {text: best for text in group if text != best}
    return usual


def _case_has_meaning(key: str, spellings: Counter[str], *, careless: bool) -> bool:
    """Genotypes (Aa, aa), units (mW, MW) and symbols (CO, Co), unless the column shows slips."""
    if len(key) == 2 and any(text[0].islower() and text[1].isupper() for text in spellings):
        return True
    if len(key) > 2 or key in _SHORT_WORDS or _GENOTYPE.fullmatch(key):
        return bool(_GENOTYPE.fullmatch(key))
    (_, most), (_, next_most) = spellings.most_common(2)
    return not careless and 5 * next_most > most


def natural_order(text: str) -> tuple[list[str | tuple[int, str]], str]:
    """A sort key that puts D2 before D10."""
    parts = re.split(r"([0-9]+)", text.casefold())
    return [(len(part), part) if i % 2 else part for i, part in enumerate(parts)], text
