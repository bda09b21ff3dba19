"""What is typed or picked on screen: numbers, cut points, and the state that a number picks."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import position_of
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import is_numeric, number_text, state_of

_DECIMAL = r"((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?)"
_NUMBER = re.compile(rf"=?\s*([-+]?){_DECIMAL}\s*(?:/\s*{_DECIMAL}\s*)?(%?)", re.IGNORECASE)
_LONGEST = 400
_TWO_WAYS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")


def read_cell(text: str) -> float | str:
    """The number that `text` spells, or else the text.

    >>> [read_cell(text) for text in ("0.25", "25%", "1/4", "0,25", "half")]
    [0.25, 0.25, 0.25, 0.25, 'half']
    """
    text = text.strip()
    match = _NUMBER.fullmatch(text.replace("\N{MINUS SIGN}", "-")) if len(text) < _LONGEST else None
    if match is None:
        return text
    sign, above, below, percent = (part.replace(",", ".") for part in match.groups("1"))
    if not Decimal(below):
        return text
    number = float(Decimal(sign + above) / Decimal(below) / (100 if percent else 1))
    return number + 0.0 if math.isfinite(number) else text  # Adding 0 turns -0 into 0.


def typed_number(text: str) -> float:
    """A number as the grid takes it, but for a percentage and a comma that may part thousands.

    >>> typed_number("25,5")
    25.5
    """
    text = text.removeprefix("=").strip()
    number = read_cell(text)
    if isinstance(number, str) or "%" in text:
        raise NetworkError(f"{text[:40]!r} is not a plain number. Write it as 52 or 52.5.")
    require_one_way(text)
    return number


def typed_whole(text: str, what: str) -> int:
    """A whole number, in which a comma can only part thousands.

    >>> typed_whole("1,500", "steps")
    1500
    """
    if not re.fullmatch(r"\s*-?([0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4})\s*", text):
        raise NetworkError(f"Type a whole number of {what}, not {text[:40]!r}.")
    return int(text.replace(",", ""))


def require_one_way(text: str) -> None:
    """Refuse a text in which some number has a comma that may part thousands or decimals."""
    for word in re.split(r",?\s|;", text):
        if reason := two_ways(word):
            raise NetworkError(reason)


def two_ways(text: str) -> str:
    """What to say of a number whose comma may part thousands or decimals; else nothing."""
    if not _TWO_WAYS.fullmatch(text):
        return ""
    ways = text.replace(",", ""), text.replace(",", ".")
    return f"{text} can be read in two ways. Write it as {ways[0]} or {ways[1]}."


def picked_state(node: Node, value: object) -> str:
    """The state that a picker sent. A typed number comes after "=", so it is taken for no name."""
    text = str(value)
    if text in node.states or not is_numeric(node):
        return node.states[position_of(node, text)]
    return node.states[state_of(node, typed_number(text))]


def cuts_in(text: str, decimal: str | None, *, points: bool = False) -> tuple[float, ...]:
    """Cut points. A comma between digits is a decimal mark only where the text or file shows so.

    With `points`, one may be given twice, which makes it an interval of its own.

    >>> cuts_in("18,25.5", None), cuts_in("1,5; 2", None), cuts_in("1,5", ",")
    ((18.0, 25.5), (1.5, 2.0), (1.5,))
    """
    require_one_way(text)
    commas = (decimal == "," or ";" in text) and "." not in text
    cuts: list[float] = []
    for word in filter(None, re.split(r"[;\s]|,(?!\d)" if commas else r"[;\s,]", text)):
        try:
            cut = float(word.replace(",", ".").replace("−", "-"))
        except ValueError:
            cut = math.nan
        if not math.isfinite(cut):
            raise NetworkError(f"{word!r} is not a number. Type cut points such as 18, 40, 65.")
        if cuts and (cut < cuts[-1] or (cut == cuts[-1] and not points)):
            raise NetworkError(
                f"Cut points must rise, but {word} follows {number_text(cuts[-1])}. "
                "Write them without thousands separators."
            )
        cuts.append(cut)
    return tuple(cuts)


def cuts_text(cuts: Sequence[float]) -> str:
    return ", ".join(map(number_text, cuts))
