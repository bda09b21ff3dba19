"""The serial numbers, such as F12, that GeNIe gives to the states of a diagnostic model.

They are no titles, so a node keeps them in a property, as "present: F2, absent: F3".
"""

import re
from collections.abc import Iterable, Iterator

from bnwidgets.formats.parsing.reserved import PREFIX
from bnwidgets.model.node import Node

SERIAL = re.compile("F[0-9]+")
PROPERTIES = LABELS, GLOBAL_IDS = "genie_state_labels", "genie_global_ids"
"""The properties for a state's `label`, and for the `globalid` that its icon gives it."""
TITLED = f"{PREFIX}titled"
"""In a file, the states whose labels are titles although they look like serial numbers."""


def as_property(key: str, serials: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From pairs of a state and its serial number, which may be empty."""
    text = ", ".join([f"{state}: {serial}" for state, serial in serials if serial])
    return {key: text} if text else {}


def _listed(node: Node, key: str) -> dict[str, str]:
    entries = filter(None, node.properties.get(key, "").split(", "))
    return dict(entry.rpartition(": ")[::2] for entry in entries)


def serials_of(node: Node, key: str) -> list[str]:
    """For each state, if the node has the property."""
    listed = _listed(node, key)
    return [listed.get(state, "") for state in node.states] if listed else []


def without_repeats(nodes: Iterable[Node]) -> Iterator[Node]:
    """Those that repeat a global id, as a pasted copy does, with only the ids that are new."""
    taken: set[str] = set()
    for node in nodes:
        listed = _listed(node, GLOBAL_IDS)
        new = {serial: state for state, serial in listed.items() if serial not in taken}
        taken.update(new)
        if len(new) < len(listed):
            others = {key: text for key, text in node.properties.items() if key != GLOBAL_IDS}
            own = as_property(GLOBAL_IDS, zip(new.values(), new, strict=True))
            yield node.replace(properties=others | own)


def unplaced(node: Node, labels: Iterable[str]) -> Iterator[str]:
    """Those that cannot be written, as their states are gone or have these other `labels`."""
    written = {LABELS: set(labels), GLOBAL_IDS: set(serials_of(node, GLOBAL_IDS))}
    for key, kept in written.items():
        yield from (serial for serial in _listed(node, key).values() if serial not in kept)
