"""Reading the Bayesian Interchange Format, as bnlearn, JavaBayes, aGrUM and pgmpy write it."""

import re
from collections.abc import Mapping
from functools import partial

import numpy as np

from bnwidgets.formats.bif.syntax import Probability, Variable, blocks
from bnwidgets.formats.bif.tables import TableReader
from bnwidgets.formats.parsing.assembly import Declared, TableError, assembled
from bnwidgets.formats.parsing.properties import description
from bnwidgets.formats.parsing.tokens import C_COMMENTS, STRING, Scanner, items, located, words
from bnwidgets.formats.storage import decoded
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.names import suggestion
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
    tables: dict[str, list[tuple[Family, Probability]]] = {name: [] for name in variables}
    for block in probabilities:
        try:
            family = _family(block.heading, variables)
        except NetworkError as error:
            raise located(error, scanner.where(block.at)) from None
        tables[family.name].append((family, block))
    reader, declared, evidence = TableReader(), [], {}
    for name, variable in variables.items():
        own, about = tables[name], description(variable.properties)
        parents, at = (own[0][0].parents, own[0][1].at) if own else ((), variable.at)
        table, drawn = partial(_table, reader, own), (about.position, about.label, about.note)
        declared.append(Declared(name, variable.at, variable.states, parents, at, table, *drawn))
        if about.observed in variable.states:
            evidence[name] = about.observed
    return Document(assembled(declared, scanner, default_labels=False), evidence)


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


def _table(reader: TableReader, tables: list[tuple[Family, Probability]], family: Family) -> Floats:
    """Some files repeat a block, which is harmless if the two agree."""
    if not tables:
        cause = f"{family.name!r} has no probability block. Add one; the file may be cut short."
        raise FormatError(cause)
    cpt = reader.table(*tables[0])
    for other, block in tables[1:]:
        if other != family or not np.array_equal(reader.table(family, block), cpt):
            cause = f"{family.name!r} has two probability blocks that disagree. Keep one."
            raise TableError(cause, block.at)
    return cpt
