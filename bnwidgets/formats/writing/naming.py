"""Fitting names to what a format can hold, changing as few as possible and keeping them apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

_SIGNS = {"<=": "le", "≤": "le", ">=": "ge", "≥": "ge", "<": "lt", ">": "gt", "+": "plus"}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_MINUS = re.compile(r"(?<![\w.])-(?=\.?\d)")


@dataclass(frozen=True)
class Rule:
    """What one kind of name may look like in a format."""

    allowed: re.Pattern[str]
    repaired: Callable[[str], str]
    """A name without the characters that are not allowed. It may be empty."""
    key: Callable[[str], str] = str
    """Names with one key count as the same name."""


def fitted(names: Sequence[str], rule: Rule, kind: str) -> tuple[str, ...]:
    """Distinct names that obey the rule. Those that already obey it are kept.

    >>> rule = Rule(re.compile("[a-z_0-9]+"), identifier)
    >>> fitted(["very high", "very_high", "天"], rule, "state")
    ('very_high_2', 'very_high', 'state3')
    """
    owners = {rule.key(name): name for name in reversed(names) if rule.allowed.fullmatch(name)}
    tries: Counter[str] = Counter()
    result = []
    for number, name in enumerate(names, 1):
        new = name
        if owners.get(rule.key(name)) != name:
            new = stem = _stem(rule.repaired(name) or f"{kind}{number}", rule)
            while rule.key(new) in owners:
                tries[stem] += 1
                new = f"{stem.rstrip('_')}_{tries[stem] + 1}"
            owners[rule.key(new)] = name
        result.append(new)
    return tuple(result)


def _stem(text: str, rule: Rule) -> str:
    """A keyword gains an underscore, and a name that starts badly gains a letter."""
    return next(name for name in (text, f"{text}_", f"x{text}") if rule.allowed.fullmatch(name))


def with_decimals(name: str) -> str:
    """The name transliterated to ASCII letters, digits, underscores and decimal points.

    >>> with_decimals("Größe ≥ 1.5"), with_decimals("(-2, 10]")
    ('Grosse_ge_1.5', 'minus_2_10')
    """
    letters = unicodedata.normalize("NFKD", in_words(name).replace("ß", "ss"))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(re.findall(r"(?:[A-Za-z0-9]|\.(?=[0-9]))+", unaccented))


def identifier(name: str) -> str:
    """The same, with an underscore for each point."""
    return with_decimals(name).replace(".", "_")


def in_words(name: str) -> str:
    """The name with <, >, + and − spelt out, so that ranges stay distinct without them."""
    return _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", _MINUS.sub(" minus ", name))
