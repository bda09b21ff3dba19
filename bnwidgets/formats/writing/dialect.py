"""A network under the names that a format allows, and notes on what was changed or left out."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bnwidgets.formats.storage import Encoded, check_file_size
from bnwidgets.formats.writing.losses import losses, some
from bnwidgets.formats.writing.naming import Rule, fitted
from bnwidgets.formats.writing.numeric import table_text
from bnwidgets.model.document import Document
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.errors import FormatError
from bnwidgets.model.intervals import Bins
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family

_MOST_RENAMINGS = 20
_LINES_AT_ONCE = 64


@dataclass(frozen=True)
class Dialect:
    """What a format, and the parsers that people use for it, can hold."""

    title: str
    nodes: Rule
    states: Rule
    text: Callable[[str], str]
    """Turns a label or note into the nearest text that the format can hold."""
    lone_states: bool
    """Whether pyAgrum reads a node that has one state."""
    holds: frozenset[str] = frozenset()
    """What is written besides tables, positions, labels and notes; the rest is named as left out.

    Fields of a node or of the document go by their names, and the network's as "network.title".
    """
    keys: Rule | None = None
    """For the names of properties, where they must be fitted."""

    def properties(self, fields: Mapping[str, str]) -> dict[str, str]:
        """The author's own fields as they will be written."""
        keys = fitted(list(fields), self.keys, "property") if self.keys and fields else fields
        return dict(zip(keys, map(self.text, fields.values()), strict=True))


@dataclass(frozen=True)
class Entry:
    """A node, with its names, label and note as they will be written."""

    node: Node
    family: Family
    label: str
    note: str
    starts: tuple["Entry", ...] = ()

    @property
    def has_lone_state(self) -> bool:
        return len(self.node.states) == 1 and self.node.kind in ("chance", "decision")

    def rows(self, separator: str = " ") -> list[str]:
        return table_text(self.node.cpt, separator, "\n").split("\n")


def entries_of(model: Model, dialect: Dialect) -> list[Entry]:
    """The nodes in declared order, under names that the dialect allows."""
    if not len(model):
        raise FormatError(f"{dialect.title} cannot hold a network with no nodes. Use .bn.json.")
    if model.dag.has_choices and "decisions" not in dialect.holds:
        choices = some(node.name for node in model.members if node.kind != "chance")
        raise FormatError(
            f"{dialect.title} cannot hold decisions or utilities, such as {choices}. "
            "Use .bn.json, .xdsl, .dne, .net or .xml."
        )
    cells = sum(each.size for each in model.numbers)
    for gate in () if "gate" in dialect.holds else model.gates.values():
        gate.require_table()
        cells += math.prod(gate.family.shape) - gate.size
    check_file_size(cells * len("0.0 "), "This network")
    names = fitted(model.nodes, dialect.nodes, "node")
    spelt = {states: fitted(states, dialect.states, "state") for states in set(model.dag.states)}
    states = [spelt[own] for own in model.dag.states]
    index = model.dag.index

    def entry(node: Node) -> Entry:
        at, places = index[node.name], [(index[base(p)], lag(p)) for p in node.parents]
        parents = tuple([lagged(names[place], steps) for place, steps in places])
        family = Family(names[at], states[at], parents, tuple([states[p] for p, _ in places]))
        # A node that had to be renamed is still shown under its own name.
        label = node.label if family.name == node.name else node.title
        starts = tuple(map(entry, node.starts))
        return Entry(node, family, dialect.text(label), dialect.text(node.note), starts)

    return list(map(entry, model.members))


def finished(
    lines: Iterable[str],
    document: Document,
    entries: Sequence[Entry],
    dialect: Dialect,
    left_out: Iterable[str] = (),
    remarks: Iterable[str] = (),
) -> Encoded:
    """The lines as a file, with notes on what was renamed or left out.

    `left_out` has phrases for any part of what the dialect holds that could not be written,
    and `remarks` any further notes.
    """
    data = bytearray()
    remaining = iter(lines)
    while batch := list(islice(remaining, _LINES_AT_ONCE)):
        data += "\n".join([*batch, ""]).encode()
        check_file_size(len(data), "This network")
    title, notes = dialect.title, []
    if renamings := listing(_renamings(entries), _MOST_RENAMINGS):
        notes.append(f"Renamed to suit {title} and the programs that read it: {renamings}.")
    if reworded := some(entry.node.name for entry in entries if _is_reworded(entry)):
        notes.append(f"Changed the label or note of {reworded} slightly, to suit {title}.")
    if dialect.keys and (changed := listing(_changed_texts(document.model, dialect), 4)):
        notes.append(f"Changed {changed} slightly, to suit {title}.")
    spelt = {e.node.name for e in entries if Bins.from_names(e.family.states) == e.node.bins}
    if lost := "; ".join([*losses(document, dialect.holds, spelt), *left_out]):
        notes.append(f"Left out of the {title} file: {lost}. A .bn.json file keeps everything.")
    lone = [entry.node.name for entry in entries if entry.has_lone_state]
    if lone and not dialect.lone_states:
        notes.append(
            f"pyAgrum cannot read a node with one state ({some(lone)}) from {title}. "
            "Save as .bifxml for pyAgrum."
        )
    return Encoded(bytes(data), (*notes, *remarks))


def _renamings(entries: Sequence[Entry]) -> Iterator[str]:
    owners: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        node, family = entry.node, entry.family
        if node.name != family.name:
            yield f"node {node.name!r} → {family.name!r}"
        for old, new in zip(node.states, family.states, strict=True):
            if old != new:
                owners.setdefault((old, new), []).append(node.name)
    for (old, new), names in owners.items():
        yield f"state {old!r} → {new!r} (in {some(names)})"


def _is_reworded(entry: Entry) -> bool:
    label, note = entry.node.label.strip(), entry.node.note.strip()
    return label not in ("", entry.label.strip()) or note != entry.note.strip()


def _changed_texts(model: Model, dialect: Dialect) -> Iterator[str]:
    for what, text in ("title", model.title), ("description", model.note):
        if dialect.text(text) != text:
            yield f"the network's {what}"
    owners = [("the network", model.properties)]
    owners += [(repr(node.name), node.properties) for node in model.members if node.properties]
    for owner, fields in owners:
        for old, new in zip(fields.items(), dialect.properties(fields).items(), strict=True):
            if old != new:
                yield f"the property {old[0]!r} of {owner}"
