"""Reading the Bayesian Interchange Format, as bnlearn, JavaBayes, aGrUM and pgmpy write it."""

import math
import re
from collections.abc import Mapping

from bnwidgets.formats.bif.syntax import Probability, Variable, blocks
from bnwidgets.formats.bif.tables import TableReader
from bnwidgets.formats.parsing.assembly import check_total_size, checked_model
from bnwidgets.formats.parsing.properties import Description, description
from bnwidgets.formats.parsing.tokens import C_COMMENTS, STRING, Scanner, items, located, words
from bnwidgets.formats.storage import decoded
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import Model
from bnwidgets.model.names import suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family

_CHILD_AND_PARENTS = re.compile(rf'((?:[^|"]++|{STRING})*+)\|?(.*)', re.DOTALL)


def parse(data: bytes, filename: str) -> Document:
    """The network in a BIF file, with any findings that JavaBayes saved in it."""
    scanner = Scanner(decoded(data, filename), filename, C_COMMENTS)
    if scanner.text[:200].lstrip().startswith("<"):
        raise FormatError(f"{filename} holds XML (XMLBIF or a web page), not plain-text BIF.")
    variables: dict[str, Variable] = {}
    probabilities = []
    for block in blocks(scanner):
        if isinstance(block, Probability):
            probabilities.append(block)
        elif variables.setdefault(block.name, block) is not block:
            raise scanner.error(f"The variable {block.name!r} is declared twice.", block.at)
    if not variables and not probabilities:
        raise FormatError(f"{filename} declares no variables, so there is no network in it.")
    tables = _families(scanner, variables, probabilities)
    described = {name: description(each.properties) for name, each in variables.items()}
    evidence: dict[str, Finding] = {
        name: about.observed
        for name, about in described.items()
        if about.observed in variables[name].states
    }
    return Document(_model(scanner, variables, described, tables), evidence)


def _families(
    scanner: Scanner, variables: Mapping[str, Variable], probabilities: list[Probability]
) -> list[tuple[Family, Probability]]:
    """Whose table each block is, with every size checked before any table is made."""
    tables = []
    cells = 0
    for block in probabilities:
        try:
            family = _family(block.heading, variables)
            shape = family.shape
            check_table_size(family.name, shape)
        except NetworkError as error:
            raise located(error, scanner.where(block.at)) from None
        tables.append((family, block))
        cells += math.prod(shape)
    check_total_size(cells, scanner.filename)
    return tables


def _family(heading: str, variables: Mapping[str, Variable]) -> Family:
    """The child and its parents. Both the bar and the commas between them are optional."""
    parts = _CHILD_AND_PARENTS.fullmatch(heading)
    child, parents = parts.groups() if parts else (heading, "")
    first, rest = words(child), words(parents)
    if not all(name in variables for name in (*first, *rest)) or (rest and len(first) > 1):
        spaced = items(child), items(parents)
        if any(name in variables and name not in first + rest for name in spaced[0] + spaced[1]):
            first, rest = spaced
    if not first or (rest and len(first) > 1):
        raise FormatError(f"Expected one variable before the bar in ({heading.strip()[:60]}).")
    names = first + rest
    try:
        states = [variables[name].states for name in names]
    except KeyError as error:
        name = error.args[0]
        raise FormatError(f"{name!r} is not a variable. {suggestion(name, variables)}") from None
    return Family(names[0], states[0], tuple(names[1:]), tuple(states[1:]))


def _model(
    scanner: Scanner,
    variables: Mapping[str, Variable],
    described: Mapping[str, Description],
    tables: list[tuple[Family, Probability]],
) -> Model:
    reader = TableReader(scanner)
    cpts = [reader.table(family, block) for family, block in tables]
    nodes: dict[str, Node] = {}
    for (family, block), cpt in zip(tables, cpts, strict=True):
        name = family.name
        try:
            about = described[name]
            node = Node(
                name,
                family.states,
                family.parents,
                cpt,
                position=about.position,
                label=about.label,
                note=about.note,
            )
        except NetworkError as error:
            raise located(error, scanner.where(block.at)) from None
        if (first := nodes.setdefault(name, node)) is not node and first != node:
            cause = f"{name!r} has two probability blocks that disagree. Keep one."
            raise scanner.error(cause, block.at)
    for name, variable in variables.items():
        if name not in nodes:
            cause = f"{name!r} has no probability block. Add one; the file may be cut short."
            raise scanner.error(cause, variable.at)
    places = {family.name: (family, block.at) for family, block in tables}
    return checked_model([nodes[name] for name in variables], places.values(), scanner)
