"""What the free-text properties of BIF, XMLBIF and DSC say about a node or the network."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from bnwidgets.formats.parsing.tokens import STRING, point, unquoted, words
from bnwidgets.model.details import checked_detail
from bnwidgets.model.fields import TextBox
from bnwidgets.model.intervals import Bins

_PROPERTY = re.compile(
    rf'(?P<key>{STRING}|[^="\n]{{1,60}}+(?==)|[^\s=]*+)\s*+=?\s*+(?P<value>.*)', re.DOTALL
)
_STRING = re.compile(STRING)
_UNTITLED = re.compile(
    r"(network|unknown|untitled|unnamed(bn)?|no_name|bndefault|fastprototype)[ _-]?\d*|sub\d+", re.I
)
_FAST = re.compile(r".*?(?:(?P<open>\+?)\[(?P<ticks>[^\[\]]*+)\]|\{(?P<values>[^{}]*+)\})")
_END = r"(-?(?:[0-9.]++(?:e[-+]?[0-9]++)?|inf))"
_INTERVAL = re.compile(rf"[\\']*+([\[(]){_END}[-_;]{_END}([\[\])])[\\']*+", re.IGNORECASE)


class Property(NamedTuple):
    key: str
    value: str
    own: bool = False
    """Whether it is one of the author's own fields, whatever its key."""


def property_in(text: str) -> Property:
    """A property as it is written.

    >>> property_in('"position = (10, 20)"')[:2], property_in("author Ann Lee")[:2]
    (('position', '(10, 20)'), ('author', 'Ann Lee'))
    """
    text = text.strip()
    match = _PROPERTY.match(unquoted(text).strip() if _STRING.fullmatch(text) else text)
    key, value = match.groups() if match else ("", "")
    key, value = unquoted(key.strip()), unquoted(value)
    if key == "own" and value.count("|") == 1:  # A field whose key or text needed escapes.
        key, value = _listed(value)
        return Property(key, value, own=True)
    return Property(key, value)


def _listed(text: str) -> list[str]:
    return [unquote(item.strip(), errors="surrogatepass") for item in text.split("|")]


def _position(text: str) -> tuple[float, ...]:
    if (at := point(text)) is None:
        raise ValueError(text)
    return at


def _text_box(text: str) -> TextBox:
    said, position, size, group = _listed(text)
    pairs: Any = point(position), point(size)
    return TextBox(said, pairs[0], pairs[1], group)


DETAILS: dict[str, Callable[[str], object]] = {
    "position": _position,
    "label": str,
    "note": str,
    "bins": _listed,
    "values": _listed,
    "state_labels": _listed,
    "experience": lambda text: list(map(float, _listed(text))),
    "role": str,
    "faults": _listed,
    "cost": float,
    "ranked": lambda text: bool(("false", "true").index(text.lower())),
    "colour": str,
    "group": lambda text: "|".join(_listed(text)),
    "tags": _listed,
}
"""How each detail of a node is read from the property of its name."""
_NOTES = ("note", "description", "short", "detailed")  # The last two are AIspace's.
_OTHER_KEYS = ("observed", "fast", "unfilled", "weight", "title", "text_box", "own")
MEANINGFUL = {*DETAILS, *_NOTES, *_OTHER_KEYS}
"""The keys under which an author's own field cannot be written."""


class Description(NamedTuple):
    details: dict[str, Any]
    """Arguments of `Node`."""
    observed: str
    """The state that JavaBayes saved as a finding."""
    unfilled: list[int]
    """The rows that were saved as placeholders."""


def description(name: str, states: tuple[str, ...], properties: Iterable[Property]) -> Description:
    """What a node's properties say. Those that mean nothing here stay as the author's own fields.

    >>> description("A", ("on",), map(property_in, ["cost = 3", "role = lead"])).details
    {'cost': 3.0, 'properties': {'role': 'lead'}}
    """
    details: dict[str, Any] = {}
    observed, unfilled, others = "", [], []
    for each in properties:
        key, value = "" if each.own else each.key.lower(), each.value
        if key == "observed" and value in states:
            observed = value
        elif key == "unfilled" and re.fullmatch(r"[0-9]{1,9}(?: \| [0-9]{1,9})*+", value):
            unfilled = list(map(int, _listed(value)))
        elif key == "fast" and (match := _FAST.fullmatch(value)):
            details = _pyagrum_numbers(match, len(states)) | details
        elif (key, value) in (("description", name), ("weight", "None")):
            continue  # What pyAgrum and pgmpy write where there is nothing to say.
        elif key in _NOTES:
            details["note"] = _joined(details.get("note", ""), value)
        elif key not in details and (detail := _detail(name, states, key, value)):
            details |= detail
        else:
            others.append(each)
    if "bins" not in details and states and (bins := _bins_without_commas(states)) is not None:
        details["bins"] = bins
    return Description(details | _own_fields(others), observed, unfilled)


def _detail(name: str, states: tuple[str, ...], key: str, value: str) -> dict[str, Any]:
    if key in DETAILS and states and all(states):
        with suppress(ValueError):
            return {key: checked_detail(name, states, key, DETAILS[key](value))}
    return {}


def _pyagrum_numbers(match: re.Match[str], n_states: int) -> dict[str, Any]:
    """From `A[0,1.5,3]` (ticks), `A+[0,1.5,3]` (no outer ends), `A[2,5]` (a range) or `A{1|4}`."""
    with suppress(ValueError, OverflowError):
        listed = match["ticks"] or match["values"] or ""
        numbers = list(map(float, words(listed.replace("|", " "))))
        if match["values"]:
            return {"values": numbers} if len(numbers) == n_states else {}
        if len(numbers) == 2 and numbers[1] - numbers[0] == n_states - 1:
            return {"values": range(int(numbers[0]), int(numbers[1]) + 1)}
        if len(numbers) == n_states + 1:
            return {"bins": pyagrum_bins(numbers, bool(match["open"]))}
    return {}


def pyagrum_bins(ticks: list[float], empirical: bool) -> Bins:
    """A tick opens an interval. An empirical variable also takes numbers beyond its ends."""
    return Bins.from_cuts(ticks[1:-1], "left") if empirical else Bins.from_edges(ticks, "left")


def _bins_without_commas(states: tuple[str, ...]) -> Bins | None:
    """Intervals as bnlearn, Weka and pyAgrum spell them: `(2_8]`, `'(2-8]'` and `[2;8[`."""
    spelt = []
    for state in states:
        if not (match := _INTERVAL.fullmatch(state)):
            return None
        spelt.append(f"{match[1]}{match[2]},{match[3]}{match[4].replace('[', ')')}")
    return Bins.from_names(spelt)


def network_description(name: str, properties: Iterable[Property]) -> dict[str, Any]:
    """The title, note, text boxes and own fields of a network.

    >>> network_description("Lawn", [property_in("short = Is it wet?")])
    {'title': 'Lawn', 'note': 'Is it wet?', 'texts': []}
    """
    title, lines, texts, others = title_in(name), [], [], []
    for each in properties:
        key = "" if each.own else each.key.lower()
        if key in _NOTES:
            lines.append(each.value)
        elif key == "title":
            title = each.value
        elif key == "text_box" and each.value.count("|") == 3:
            try:
                texts.append(_text_box(each.value))
            except ValueError:
                others.append(each)
        else:
            others.append(each)
    note = "\n".join(lines).strip("\n")
    return {"title": title, "note": note, "texts": texts} | _own_fields(others)


def title_in(name: str) -> str:
    """A network's name, unless a tool filled it in."""
    return "" if _UNTITLED.fullmatch(name) else name


def _own_fields(properties: Iterable[Property]) -> dict[str, Any]:
    values: dict[str, list[str]] = {}
    for key, value, _ in properties:
        if key or value:
            values.setdefault(key, []).append(value)
    return {"properties": {key: _joined(*each) for key, each in values.items()}} if values else {}


def _joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))
