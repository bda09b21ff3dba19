"""What the free-text properties of a BIF or XMLBIF variable say about it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bnwidgets.formats.parsing.tokens import point, unquoted
from bnwidgets.model.node import Position

_PROPERTY = re.compile(
    r"(position|observed|label|note|description)\b\s*+=?\s*+(.*)", re.IGNORECASE | re.DOTALL
)


class Description(NamedTuple):
    position: Position | None = None
    label: str = ""
    note: str = ""
    observed: str = ""
    """The state that JavaBayes saved as a finding."""


def description(properties: Iterable[str]) -> Description:
    """The properties that mean something here; others are particular to the tool that saved them.

    >>> description(['"position = (10, 20)"', "label = Wet grass"])
    Description(position=(10.0, 20.0), label='Wet grass', note='', observed='')
    """
    found = {
        match[1].lower(): unquoted(match[2])
        for text in properties
        if (match := _PROPERTY.match(unquoted(text.strip()).strip()))
    }
    if not found:
        return Description()
    at = point(found.get("position", ""))
    return Description(
        (at[0], at[1]) if at else None,
        found.get("label", ""),
        found.get("note") or found.get("description", ""),
        found.get("observed", ""),
    )


def unknown_properties(properties: Iterable[str], of_variable: bool) -> Iterator[str]:
    """A phrase for each property that is not read. Only those of variables ever are."""
    for text in properties:
        if not of_variable or description([text]) == Description():
            word = re.search(r"\w{1,30}", text)
            yield f"the property {word[0]!r}" if word else "properties"
