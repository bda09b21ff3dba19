"""Names of nodes and states: converting values to text, listing them, and suggesting them."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np

from bnwidgets.model.errors import NetworkError

_FEW_STATES = 32
ABSENT_WORDS = {"no", "n", "false", "f", "absent", "none", "off", "0", "normal", "ok", "low"}
"""Usual names for the state in which nothing is happening."""


class _ManyStates(tuple[str, ...]):
    """A tuple that finds a state without going through them all."""

    @cached_property
    def _places(self) -> dict[object, int]:
        return {state: at for at, state in enumerate(self)}

    def __contains__(self, state: object) -> bool:
        return isinstance(state, str) and state in self._places

    def index(self, state: Any, *span: Any) -> int:
        return self._places[state] if state in self and not span else super().index(state, *span)


def state_text(name: str, state: str) -> str:
    """A node in a state. One that is a comparison needs no other sign.

    >>> state_text("Wet", "yes"), state_text("Age", "> 50"), state_text("Tag", "<b>")
    ('Wet = yes', 'Age > 50', 'Tag = <b>')
    """
    return f"{name} {state}" if re.match("[≤≥<>]=? ?-?[0-9]", state) else f"{name} = {state}"


def searchable(states: tuple[str, ...]) -> tuple[str, ...]:
    """The same distinct states, such that `in` and `index` are quick however many there are."""
    return states if len(states) <= _FEW_STATES else _ManyStates(states)


def as_text(value: object) -> str:
    """The text that a value stands for as a name or state.

    >>> [as_text(value) for value in (1, 1.0, "1", True, 2.5)]
    ['1', '1', '1', 'True', '2.5']
    """
    if type(value) is str:
        return value
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    if type(value) is tuple:  # As (0, 1), whether it holds Python's numbers or NumPy's.
        return str(tuple(item.item() if isinstance(item, np.generic) else item for item in value))
    return str(value)


def as_names(value: object) -> tuple[str, ...]:
    """One name or several, as a tuple. Sets are sorted, so results do not vary between runs.

    >>> as_names("Rain"), as_names({"b", "a"})
    (('Rain',), ('a', 'b'))
    """
    if type(value) is tuple or type(value) is list:
        return tuple(map(as_text, value))
    if isinstance(value, np.ndarray):
        value = np.atleast_1d(value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return (as_text(value),)
    names = map(as_text, value)
    return tuple(sorted(names) if isinstance(value, set | frozenset) else names)


def target_names(targets: object) -> tuple[str, ...]:
    """The names of a query's targets. A dict is refused, as it is misplaced evidence."""
    if isinstance(targets, Mapping):
        raise NetworkError(
            "Name the nodes to ask about, as one name or a list, not a dict. "
            "Evidence goes in `given`."
        )
    return as_names(targets)


def listing(items: Iterable[str], most: int = 8) -> str:
    """Items joined for a sentence.

    >>> listing(["a", "b", "c"]), listing("abcde", most=2)
    ('a, b and c', 'a, b and 3 more')
    """
    shown = list(items)
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    """A count and its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'s' if count != 1 else ''}"


def nearest(wrong: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    """The name that was most likely meant, if any is near.

    >>> nearest("Presnet", ["present", "absent"])
    'present'
    """
    folded = {name.casefold(): name for name in known}
    found = difflib.get_close_matches(wrong.casefold(), folded, 1, likeness)
    return folded[found[0]] if found else None


def suggestion(wrong: str, known: Collection[str]) -> str:
    """A sentence that offers the nearest of `known`, or else lists them."""
    for name in known:
        if name != wrong and normalize("NFKC", name) == normalize("NFKC", wrong):
            return f"{name!a} looks the same, but its characters are not those of {wrong!a}."
    if (meant := nearest(wrong, known)) is not None:
        return f"Did you mean {meant!r}?"
    return f"The choices are {listing(map(repr, known))}." if known else "There are none yet."


def first_repeat(names: Sequence[str]) -> str | None:
    """The first name that occurs twice, if any."""
    seen: set[str] = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return None


def state_position(node: str, states: Sequence[str], state: object) -> int:
    """The index of `state` among the states of `node`."""
    text = as_text(state)
    try:
        return states.index(text)
    except ValueError:
        raise NetworkError(f"{node!r} has no state {text!r}. {suggestion(text, states)}") from None


def distinct_titles(names: Sequence[str], titles: Sequence[str]) -> tuple[str, ...]:
    """No two alike: those that share a title add their names.

    >>> distinct_titles("ABC", ["Pain", "Pain", "Age"])
    ('Pain (A)', 'Pain (B)', 'Age')
    """
    uses = Counter(titles)
    titles = [
        f"{title} ({name})" if uses[title] > 1 and title != name else title
        for name, title in zip(names, titles, strict=True)
    ]
    while len(uses := Counter(titles)) < len(titles):
        titles = [f"{t} #{place}" if uses[t] > 1 else t for place, t in enumerate(titles, 1)]
    return tuple(titles)


def unused_name(stem: str, taken: Collection[str]) -> str:
    """`stem`, or `stem` with the first number that makes it new."""
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem} {number}"
    return name
