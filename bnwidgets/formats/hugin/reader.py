"""Reading Hugin's NET language, as Hugin, SamIam, GeNIe, bnlearn and aGrUM write it."""

import re
from collections.abc import Sequence
from functools import partial

from bnwidgets.formats.parsing import assembly
from bnwidgets.formats.parsing.assembly import Declared, assembled, first_complete, no_table
from bnwidgets.formats.parsing.blocks import Block, flattened, outline, plain
from bnwidgets.formats.parsing.tokens import LONG_STRING, Scanner, numbers, point, words
from bnwidgets.formats.storage import decoded
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError
from bnwidgets.model.names import suggestion
from bnwidgets.model.table import ROW_TOLERANCE, Family

COMMENTS = {"%": r"%[^\n]*+"}
_FIELDS = {"states", "subtype", "state_values", "data", "model_data"}
_FIELDS |= {"label", "position", "hr_desc"}
_NODE = re.compile(
    r"((?:(?:discrete|continuous|temporal)\s++){0,2})"
    r"(node|decision|utility|function|instance|temporal)\s++([^\s:]++)(?:\s*+:.*)?",
    re.IGNORECASE | re.DOTALL,
)
_POTENTIAL = re.compile(r"potential\s*+\(([^|()]*+)\|?([^|()]*+)\)", re.IGNORECASE)
_ENTRY = re.compile(rf'{LONG_STRING}|[^\s,()"]++')
# Old aGrUM's comments on the first two rows, in which the first parent changes and not the second.
_FIRST_PARENT_FASTEST = re.compile(
    r"potential \( (\w++) \|[\w ]*+\) \{\s*+data =[-+.\de\s()]*+% \w++=(\S++) ++(\w++=\S++).*+"
    r"[-+.\de\s()]*+% \w++=(?!\2 )\S++ ++\3\s"
)


def parse(data: bytes, filename: str) -> Document:
    """The network in a NET file.

    >>> text = b'node A { states = ("on" "off"); } potential (A) { data = (0.2 0.8); }'
    >>> parse(text, "switch.net").model["A"].cpt
    array([0.2, 0.8])
    """
    text = decoded(data, filename)
    scanner = Scanner(text, filename, COMMENTS, LONG_STRING)
    nodes, potentials = _sorted_blocks(scanner)
    tables = _tables(scanner, {name for name, _ in nodes}, potentials)
    weighted: list[str] = []
    declared = []
    for name, node in nodes:
        parents, potential = tables.get(name, ((), node))
        if name not in tables or not potential.value("data").strip("() \t\n"):
            cause = no_table(name, "an expression" if _has_formula(potential) else "")
            raise scanner.error(cause, potential.at)
        at = point(node.value("position"))
        position = (at[0], 0 - at[1]) if at else None  # In Hugin, y grows upwards.
        drawn = position, node.text("label"), node.text("hr_desc")
        table, table_at = partial(_table, potential, weighted), potential.start("data")
        declared.append(Declared(name, node.at, _states(node), parents, table_at, table, *drawn))
    model = assembled(declared, scanner)
    formulas = [name for name, (_, potential) in tables.items() if _has_formula(potential)]
    swapped = _FIRST_PARENT_FASTEST.findall(text) if '"aGrUM ' in text[:500] else []
    notes = {
        "Rows of counts in {} were rescaled to sum to 1, as Hugin does.": weighted,
        "The saved tables of {} were read, not their expressions.": formulas,
        "In {}, the comments list the rows in another order than NET's, which was followed. "
        "Check those tables, or save from aGrUM as XMLBIF.": [match[0] for match in swapped],
    }
    return Document(model, notes=assembly.notes_on(notes))


def _sorted_blocks(scanner: Scanner) -> tuple[list[tuple[str, Block]], list[Block]]:
    """The nodes by name and the potentials, whether or not a `class` is wrapped around them."""
    top = outline(scanner, _FIELDS).blocks
    classes = [block for block in top if block.heading.lower().split()[:1] == ["class"]]
    wrappers = {block.at for block in classes}
    nodes, potentials, others = [], [], []
    for block in [b for each in top for b in (each.blocks if each.at in wrappers else [each])]:
        if block.blocks:
            cause = f"{block.heading[:60]!r} is not closed before the next block. Add a }}."
            raise scanner.error(cause, block.blocks[0].at)
        if match := _NODE.fullmatch(block.heading):
            kind = [
                w for w in words(f"{match[1]} {match[2]}".lower()) if w not in ("discrete", "node")
            ]
            if kind:
                others.append((" ".join(kind), match[3], block.at))
            nodes.append((match[3], block))
        elif block.heading.lower().startswith("potential"):
            potentials.append(block)
        elif block.heading.lower().split()[:1] != ["net"]:
            cause = f"Expected a node or a potential, but found {block.heading[:60]!r}."
            raise scanner.error(cause, block.at)
    assembly.refuse_other_kinds(others, scanner)
    if len(classes) > 1:
        cause = "The file holds several classes. Save the one you want in a file of its own."
        raise scanner.error(cause, classes[1].at)
    return nodes, potentials


def _tables(
    scanner: Scanner, names: set[str], potentials: Sequence[Block]
) -> dict[str, tuple[tuple[str, ...], Block]]:
    """Each node's parents and potential."""
    tables = {}
    for block in potentials:
        match = _POTENTIAL.fullmatch(block.heading)
        if not match or len(children := words(match[1])) != 1:
            cause = f"Expected 'potential (node | parents)', but found {block.heading[:60]!r}."
            raise scanner.error(cause, block.at)
        name = children[0]
        if name not in names:
            cause = f"{name!r} is not a node. {suggestion(name, sorted(names))}"
            raise scanner.error(cause, block.at)
        if name in tables:
            raise scanner.error(f"{name!r} has two potentials. Keep one.", block.at)
        tables[name] = tuple(words(match[2])), block
    return tables


def _entries(node: Block, name: str) -> list[str]:
    return [plain(entry) for entry in _ENTRY.findall(node.value(name))]


def _states(node: Block) -> tuple[str, ...]:
    """Numbered, interval and boolean nodes usually leave the labels of their states empty."""
    labels, subtype = _entries(node, "states"), node.text("subtype").lower()
    values = _entries(node, "state_values")
    if subtype == "interval":
        values = assembly.interval_names(values)
    elif subtype == "boolean":
        values = ["false", "true"]
    return first_complete(len(labels or values), labels, values)


def _has_formula(potential: Block) -> bool:
    return bool(potential.value("model_data").strip("(), \t\n"))


def _table(potential: Block, weighted: list[str], family: Family) -> Floats:
    """The rows of a potential. The node's name is added to `weighted` if any were counts."""
    text, width = flattened(potential.value("data"), family), len(family.states)
    cells = numbers(text, family.n_rows * width, f"the table of {family.name!r}")
    rows = cells.reshape(-1, width)
    if not (cells.max() >= 1 and cells.max() < 1e300 and cells.min() >= 0):
        return rows
    # Hugin rescales every row. Counts and percentages are meant so; 0.5 0.9 is a slip.
    sums = rows.sum(axis=1)
    counts = sums > 1 + ROW_TOLERANCE
    if counts.any():
        counts &= (rows.max(axis=1) > 1) | (rows == rows.round()).all(axis=1)
    if counts.any():
        if _has_formula(potential) and (cells == 1).all():  # What Hugin holds until it compiles.
            raise FormatError(no_table(family.name, "an expression"))
        weighted.append(family.name)
        rows[counts] /= sums[counts, None]
    return rows
