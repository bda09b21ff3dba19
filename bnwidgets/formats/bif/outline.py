"""A file of variable and probability blocks, as BIF and DSC both are, and the network in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from bnwidgets.formats.bif.tables import Probability, TableReader
from bnwidgets.formats.parsing.assembly import Declared, TableError, assembled, left_out
from bnwidgets.formats.parsing.properties import Property, description, network_description
from bnwidgets.formats.parsing.tokens import STRING, Scanner, items, located, words
from bnwidgets.formats.parsing.unfinished import unfilled_notice, with_gaps
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.names import listing, suggestion
from bnwidgets.model.table import Family

_CHILD_AND_PARENTS = re.compile(rf'((?:[^|"]++|{STRING})*+)\|?(.*)', re.DOTALL)
Tables = list[tuple[Family, Probability]]


@dataclass(slots=True)
class Variable:
    """A variable's block, which starts at the offset `at`."""

    name: str
    at: int
    states: tuple[str, ...] = ()
    properties: list[Property] = field(default_factory=list)


@dataclass(slots=True)
class Outline:
    """The blocks of a file. Tables are only located here; their numbers are read later."""

    scanner: Scanner
    name: str = ""
    properties: list[Property] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    probabilities: list[Probability] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A phrase for each thing that is not read."""
    enclosed: bool = False
    """Whether the blocks stand inside the network's braces, which shows that none was cut off."""


def document_of(outline: Outline, dsc: bool = False) -> Document:
    """The network and its findings. In DSC, rows go by the positions of the parents' states."""
    scanner, variables = outline.scanner, _by_name(outline)
    tables: dict[str, Tables] = {}
    for block in outline.probabilities:
        try:
            family = _family(block.heading, variables)
        except NetworkError as error:
            raise located(error, scanner.where(block.at)) from None
        tables.setdefault(family.name, []).append((family, block))
    doubts = () if outline.enclosed else _check_the_end(list(variables), list(tables), scanner)
    reader, declared, evidence = TableReader(numbered_rows=dsc), [], {}
    for name, variable in variables.items():
        about, own = description(name, variable.states, variable.properties), tables.get(name)
        parents, at = (own[0][0].parents, own[0][1].at) if own else ((), variable.at)
        table = partial(_table, reader, own, about.unfilled) if own else None
        parts = name, variable.at, variable.states, parents, at, table
        declared.append(Declared(*parts, details=about.details, unfinished=True))
        if about.observed:
            evidence[name] = about.observed
    described = network_description(outline.name, outline.properties)
    model = assembled(declared, scanner, default_labels=dsc, **described)
    notes = *unfilled_notice(model), *doubts, *left_out(unread(outline))
    return Document(model, evidence, notes=notes)


def unread(outline: Outline) -> list[str]:
    """Phrases for what a file holds and its network does not."""
    keys = (each.key for block in outline.probabilities for each in block.properties)
    return [*outline.skipped, *(f"the tables' property {key[:30]!r}" for key in keys)]


def never_written(outline: Outline, text: str) -> list[str]:
    """The same, and the comments in the file's `text`."""
    return unread(outline) + (["comments"] if outline.scanner.text != text else [])


def _by_name(outline: Outline) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    for each in outline.variables:
        if variables.setdefault(each.name, each) is not each:
            raise outline.scanner.error(f"The variable {each.name!r} is declared twice.", each.at)
    if not variables and not outline.probabilities:
        filename = outline.scanner.filename
        raise FormatError(f"{filename} declares no variables, so there is no network in it.")
    return variables


def _check_the_end(declared: list[str], tabled: list[str], scanner: Scanner) -> tuple[str, ...]:
    """Tell an unfinished model from a file that was cut between two blocks.

    Where tables follow the order of the variables, a gap before the last one is no cut. One table
    missing from the end is most often that of a new variable. More than one is taken as a cut.
    """
    place = {name: at for at, name in enumerate(declared)}
    order = [place.pop(name) for name in tabled]
    last = order[-1] if order and order == sorted(order) else -1
    missing = [repr(name) for name, at in place.items() if at > last]
    if len(missing) > 1:
        raise scanner.error(
            f"The file ends with no table for {listing(missing, 4)}, so it seems to be cut short. "
            "If it is whole, give each an empty block, as in: probability ( NAME ) { }",
            len(scanner.text),
        )
    return tuple(f"The file may be cut short: it ends before a table for {n}." for n in missing)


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


def _table(
    reader: TableReader, tables: Tables, placeholders: Sequence[int], family: Family
) -> Floats:
    """Some files repeat a block, which is harmless if the two agree."""
    cpt = reader.table(*tables[0])
    for other, block in tables[1:]:
        if other != family or not np.array_equal(reader.table(family, block), cpt, equal_nan=True):
            cause = f"{family.name!r} has two probability blocks that disagree. Keep one."
            raise TableError(cause, block.at)
    return with_gaps(cpt, family, placeholders)
