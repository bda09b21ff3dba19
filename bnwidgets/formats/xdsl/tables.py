"""The ways in which XDSL gives the table of a node."""

from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from bnwidgets.formats.parsing import assembly
from bnwidgets.formats.parsing.markup import Markup, attribute, text_of
from bnwidgets.formats.xdsl import gates
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import FormatError
from bnwidgets.model.gates.noisy import NoisyMax
from bnwidgets.model.table import Family

TABLES = {
    "cpt": "probabilities",
    "deterministic": "resultingstates",
    "noisymax": "parameters",
    "utility": "utilities",
}
"""The element that holds the numbers of each kind of node."""
KINDS = dict.fromkeys(TABLES, "chance")
KINDS |= {"decision": "decision", "utility": "utility", "mau": "sum", "maux": "sum"}
"""The kind of node that each element stands for."""


def table_of(
    node: Element, markup: Markup
) -> tuple[Element, Callable[[Family], Floats | NoisyMax] | None]:
    """Where a node's numbers stand, and how to read them; None for a node that has none yet."""
    if node.tag not in TABLES:
        return node, None
    found = node.findall(tag := TABLES[node.tag])
    if len(found) > 1:
        name = attribute(node, "id")
        raise FormatError(f"The numbers of {name!r} are given twice. Keep one <{tag}>.")
    if not found or not (text := text_of(found[0])):
        return node, None
    return found[0], partial(_table, node, text, markup)


def _table(node: Element, text: str, markup: Markup, family: Family) -> Floats | NoisyMax:
    if node.tag == "noisymax":
        return gates.read(node, text, family)
    if node.tag == "deterministic":
        positions = {state: at for at, state in enumerate(family.states)}
        return assembly.certain_table(family, text.split(), positions)
    return markup.cells(text, family)
