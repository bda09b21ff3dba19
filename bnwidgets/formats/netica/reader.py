"""Reading Netica's text format, DNET-1."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from bnwidgets.formats.parsing import assembly, tokens
from bnwidgets.formats.parsing.assembly import Declared, assembled, first_complete, no_table
from bnwidgets.formats.parsing.blocks import Block, flattened, outline, plain
from bnwidgets.formats.parsing.tokens import LONG_STRING, Scanner, number_rows, numbers, words
from bnwidgets.formats.storage import decoded
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.names import suggestion
from bnwidgets.model.node import Position
from bnwidgets.model.table import Family

_FIELDS = {
    *("kind", "discrete", "states", "statetitles", "numstates", "levels", "parents", "delays"),
    *("probs", "functable", "equation", "eqndirty", "title", "comment", "center"),
    *("evidence", "likelihood", "value"),
}
_NODE = re.compile(r"(define\s++)?node\s++([^\s(),]++)\s*+(?:\(([^()]*+)\))?", re.IGNORECASE)
_LOOKS_LIKE_NODE = re.compile(r"(?<!\w)node\s++\S", re.IGNORECASE)
_ENTRY = re.compile(rf'(?:^|,)((?:[^,"]++|{LONG_STRING})*+)')
_MOST_UNNAMED_STATES = 1000


def parse(data: bytes, filename: str) -> Document:
    """The network in a DNE file, with the findings saved in it.

    >>> text = b"bnet N { node A { states = (on, off); probs = (0.2, 0.8); }; };"
    >>> parse(text, "switch.dne").model["A"].cpt
    array([0.2, 0.8])
    """
    scanner = Scanner(decoded(data, filename), filename, tokens.C_COMMENTS, LONG_STRING)
    everything = [(name, node, _kind(node)) for name, node in _nodes(scanner)]
    others = [
        (kind, name, node.at)
        for name, node, kind in everything
        if kind not in ("nature", "constant")
    ]
    assembly.refuse_other_kinds(others, scanner)
    nodes = [(name, node) for name, node, kind in everything if kind == "nature"]
    model = assembled([_declared(scanner, name, node) for name, node in nodes], scanner)
    evidence: dict[str, Finding] = {}
    for name, node in nodes:
        if finding := node.text("evidence"):
            states = model[name].states
            if (at := _positions(states).get(finding)) is not None:
                evidence[name] = states[at]
    left_out = {
        "Titles, notes and constants are not chance nodes, and were left out: {}.": [
            name for name, _, kind in everything if kind == "constant"
        ],
        "The equations of {} changed after their tables were made. The tables were read.": [
            name
            for name, node in nodes
            if node.text("equation") and node.value("eqndirty").upper() == "TRUE"
        ],
        "The findings on {} are not single states, and were left out.": [
            name
            for name, node in nodes
            if name not in evidence and node.fields.keys() & {"evidence", "likelihood", "value"}
        ],
    }
    return Document(model, evidence, notes=assembly.notes_on(left_out))


def _nodes(scanner: Scanner) -> Iterator[tuple[str, Block]]:
    """The nodes by name, each with the fields that it inherits."""
    top = outline(scanner, _FIELDS).blocks
    nets = [block for block in top if block.heading.lower().split()[:1] == ["bnet"]]
    if not nets:
        raise FormatError(
            f"{scanner.filename} has no 'bnet' block, so there is no network in it. "
            "In Netica, save it with the extension .dne."
        )
    if len(nets) > 1:
        raise scanner.error("The file holds several networks. Save each alone.", nets[1].at)
    classes: dict[str, Block] = {}
    for block in [b for each in top for b in (each.blocks if each is nets[0] else [each])]:
        for inner in block.blocks:
            if _NODE.fullmatch(inner.heading) and not block.heading.lower().startswith("visual"):
                cause = f"{block.heading[:60]!r} is not closed before the next node. Add a }}."
                raise scanner.error(cause, inner.at)
        if match := _NODE.fullmatch(block.heading):
            if match[3]:
                _inherit(scanner, block, words(match[3]), classes)
            if match[1]:
                classes[match[2]] = block
            else:
                yield match[2], block
        elif _LOOKS_LIKE_NODE.match(block.heading) or block.fields.keys() & {"probs", "parents"}:
            cause = f"Expected 'node' and a name, but found {block.heading[:60]!r}."
            raise scanner.error(cause, block.at)


def _inherit(
    scanner: Scanner, node: Block, bases: Sequence[str], classes: Mapping[str, Block]
) -> None:
    own = set(node.fields)
    for base in bases:
        if base not in classes:
            cause = f"No 'define node {base}' comes before this. {suggestion(base, classes)}"
            raise scanner.error(cause, node.at)
        for name in classes[base].fields.keys() - own:
            node.fields.setdefault(name, classes[base].fields[name])
            if len(bases) > 1 and node.value(name) != classes[base].value(name):
                cause = f"{node.heading!r} inherits two values of {name!r}. Give it its own."
                raise scanner.error(cause, node.at)


def _kind(node: Block) -> str:
    kind = node.value("kind").lower() or "nature"
    if kind != "nature":
        return "constant" if kind == "assume" else kind[:30]
    if re.search("[1-9a-zA-Z]", node.value("delays")):
        return "temporal"
    # Cut into ranges, a continuous node has states and a table like any other.
    return "continuous" if _is_continuous(node) and not _entries(node, "levels") else kind


def _is_continuous(node: Block) -> bool:
    return node.value("discrete").upper() == "FALSE"


def _entries(node: Block, name: str) -> list[str]:
    """A list, in which entries may be empty."""
    text = node.value(name).removeprefix("(").removesuffix(")")
    if not text.strip():
        return []
    entries = _ENTRY.findall(" " + text) if '"' in text else text.split(",")
    return [plain(entry.strip()) for entry in entries]


def _declared(scanner: Scanner, name: str, node: Block) -> Declared[int]:
    kept = "probs" if node.value("probs").strip("() \t\n") else "functable"
    if node.value(kept).strip("() \t\n") in ("", "@undef"):
        raise scanner.error(no_table(name, "an equation" if node.text("equation") else ""), node.at)
    return Declared(
        name,
        node.at,
        _states(scanner, name, node),
        tuple(filter(None, _entries(node, "parents"))),
        node.start(kept),
        partial(_probabilities if kept == "probs" else _function, node),
        _position(node),
        " ".join(node.text("title").splitlines()),
        node.text("comment"),
    )


def _states(scanner: Scanner, name: str, node: Block) -> tuple[str, ...]:
    names, titles, levels = (_entries(node, each) for each in ("states", "statetitles", "levels"))
    if _is_continuous(node):
        levels = assembly.interval_names(levels)
    count = len(names or levels or titles)
    if declared := node.value("numstates"):
        most = max(count, len(node.value("probs")), _MOST_UNNAMED_STATES)
        number = int(declared) if re.fullmatch("[0-9]{1,9}", declared) else -1
        if not 0 <= number <= most or ((names or levels) and number != count):
            cause = f"{name!r} has numstates = {declared[:30]}, which its other fields do not fit."
            raise scanner.error(cause, node.start("numstates"))
        count = number
    return first_complete(count, names, titles, levels)


def _position(node: Block) -> Position | None:
    for visual in node.blocks:
        if at := tokens.point(visual.value("center")):
            return at[0], at[1]
    return None


def _probabilities(node: Block, family: Family) -> Floats:
    text, width = flattened(node.value("probs"), family), len(family.states)
    if "@" in text or "*" in text:
        raise FormatError(
            f"The table of {family.name!r} has rows that are undefined or marked impossible "
            "(@undef, @imposs). Fill them in and save again."
        )
    # Old files leave out the last number of each row.
    if text.count(",") + 1 == family.n_rows * (width - 1):
        rows = number_rows([text], family.n_rows * (width - 1))
        by_row = node.value("probs").count("(") > family.n_rows
        if rows is not None and np.abs(rows).max() <= 2 and (by_row or not _are_whole(rows, width)):
            rows = rows.reshape(-1, width - 1)
            return np.column_stack([rows, (1 - rows.sum(axis=1)).round(15).clip(min=0)])
    return numbers(text, family.n_rows * width, f"the table of {family.name!r}")


def _are_whole(cells: Floats, width: int) -> bool:
    """Whether these are too few complete rows, as when a parent was added by hand."""
    return cells.size % width == 0 and np.allclose(cells.reshape(-1, width).sum(axis=1), 1)


def _positions(states: Sequence[str]) -> dict[str, int]:
    """A state is given by its name, or by # and its position."""
    return {key: at for at, state in enumerate(states) for key in (f"#{at}", state)}


def _function(node: Block, family: Family) -> Floats:
    outcomes = words(flattened(node.value("functable"), family))
    positions = _positions(family.states)
    values = [outcome for outcome in dict.fromkeys(outcomes) if outcome not in positions]
    if values and (found := number_rows([" ".join(values)], len(values))) is not None:
        at = _level_positions(node, family, found[0])
        positions |= {v: p for v, p in zip(values, at, strict=True) if p < len(family.states)}
    return assembly.certain_table(family, outcomes, positions)


def _level_positions(node: Block, family: Family, values: Floats) -> list[int]:
    """The state that each real value falls in, or -1."""
    written = _entries(node, "levels") or [str(at) for at in range(len(family.states))]
    levels = numbers(" ".join(written), len(written), f"the levels of {family.name!r}")
    if not _is_continuous(node):
        by_level = {level: at for at, level in enumerate(levels.tolist())}
        return [by_level.get(value, -1) for value in values.tolist()]
    # A range holds its lower end, and the highest one both. Levels may also run downwards.
    rising = np.sort(levels)
    last = len(rising) - 2
    at = np.minimum(np.searchsorted(rising, values, side="right") - 1, last)
    first = np.minimum(np.searchsorted(rising, values), last)
    at = np.where((rising[first] == values) & (rising[first + 1] == values), first, at)
    inside = (values >= rising[0]) & (values <= rising[-1])
    positions: list[int] = np.where(
        inside, last - at if levels[0] > levels[-1] else at, -1
    ).tolist()
    return positions
