"""Phrases for what a document holds and a format has no place for."""

from collections.abc import Collection, Iterable, Iterator

from bnwidgets.model.choices import Choices
from bnwidgets.model.details import DEFAULTS
from bnwidgets.model.document import Document
from bnwidgets.model.names import listing
from bnwidgets.model.steps import key_parts

_OF_NODES = {
    "bins": "the intervals of",
    "values": "the state values of",
    "state_labels": "the state titles of",
    "experience": "the experience of",
    "role": "the diagnostic role of",
    "faults": "the fault states of",
    "cost": "the cost of observing",
    "ranked": "that diagnosis does not rank",
    "colour": "the colour of",
    "group": "the group of",
    "tags": "the tags of",
    "properties": "the properties of",
    "gate": "the noisy gate, but not the full table, of",
    "unfilled": "which rows are not filled in for",
}
_OF_NETWORK = {
    "title": "the network's title",
    "note": "the network's description",
    "texts": "the text boxes",
    "properties": "the network's properties",
}
_BY_NAME = {
    "evidence": "the evidence on",
    "interventions": "the intervention on",
    "draft_rows": "the draft rows of",
    "scenarios": "the scenarios",
}


def losses(document: Document, holds: Collection[str], spelt: Collection[str]) -> Iterator[str]:
    """All but what the format `holds`, and the intervals that are `spelt` by the states."""
    for field, phrase in _OF_NODES.items():
        if field not in holds:
            default = DEFAULTS.get(field)
            having = (
                n.name
                for n in document.model.members
                if any(_differs(getattr(each, field), default) for each in (n, *n.starts))
            )
            if names := [name for name in having if field != "bins" or name not in spelt]:
                yield f"{phrase} {some(names)}"
    fitted = [
        n.name for n in document.model.members if any(s.experience is not None for s in n.starts)
    ]
    if fitted and "experience" in holds:
        yield f"the experience of the initial table of {some(fitted)}"
    for field, phrase in _OF_NETWORK.items():
        if f"network.{field}" not in holds and getattr(document.model, field):
            yield phrase
    for field, phrase in _BY_NAME.items():
        if field not in holds and (named := getattr(document, field)):
            yield f"{phrase} {some(dict(map(key_parts, named)))}"
    if document.later:
        yield "the observations after step 0"
    if document.queries:
        yield "the saved queries"
    if document.joint:
        yield "the typed joint"
    if document.choices.without_sliders != Choices().without_sliders:
        yield "the choices on the Data tab"


def _differs(value: object, default: object) -> bool:
    return value is not None and (default is None or value != default)


def some(names: Iterable[str]) -> str:
    """The first few names in quotes, and how many more there are.

    >>> some("abcde")
    "'a', 'b', 'c' and 2 more"
    """
    return listing(map(repr, names), most=3)
