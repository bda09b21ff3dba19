"""Reading Netica's text format, DNET-1."""

from collections.abc import Iterator
from dataclasses import replace

from bnwidgets.formats.netica.delays import delayed_parents, mark_static, notes_on_delays
from bnwidgets.formats.netica.sets import Membership, memberships
from bnwidgets.formats.netica.states import States, finding, states_of
from bnwidgets.formats.netica.strings import entries, text, text_of
from bnwidgets.formats.netica.structure import Part, Structure, inner, structure
from bnwidgets.formats.netica.tables import experience_of, has_gaps, table_field, table_of
from bnwidgets.formats.netica.unread import unread
from bnwidgets.formats.parsing import assembly
from bnwidgets.formats.parsing.assembly import Declared, assembled
from bnwidgets.formats.parsing.blocks import Block
from bnwidgets.formats.parsing.leftovers import Leftover, gathered
from bnwidgets.formats.parsing.tokens import Scanner, located
from bnwidgets.formats.parsing.unfinished import unfilled_notice
from bnwidgets.model.document import Document
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.fields import TextBox
from bnwidgets.model.kinds import ONE_COLUMN

_NET_FIELDS = {"title", "comment", "user", "nodeset"}
_NODE_FIELDS = {
    *("kind", "discrete", "states", "statetitles", "numstates", "levels", "parents", "delays"),
    *("probs", "functable", "numcases", "title", "comment", "user", "evidence", "value"),
    *("equation", "units", "author", "statecomments", "inputs", "likelihood", "persist"),
}
_KINDS = {"decision": "decision", "utility": "utility"}
_KINDS |= dict.fromkeys(["nature", "constant", "disconnected"], "chance")
_TEXT_FIELDS = {"kind", "discrete", "title", "comment", "evidence", "value"}
_PROPERTIES = ("equation", "units", "author")
"""Fields that are kept as text, beside the user's own."""


def parse(data: bytes, filename: str) -> Document:
    """The network in a DNE file, with the findings saved in it.

    >>> text = b"bnet N { node A { states = (on, off); probs = (0.2, 0.8); }; };"
    >>> parse(text, "switch.dne").model["A"].cpt
    array([0.2, 0.8])
    """
    document, losses = read(structure(data, filename))
    notes = *notes_on_delays(document.model), *unfilled_notice(document.model, starts=False)
    return replace(document, notes=(*notes, *assembly.left_out(gathered(losses))))


def read(file: Structure) -> tuple[Document, list[Leftover]]:
    scanner, net, parts = file.scanner, file.net, file.parts
    losses: list[Leftover] = [("the comments", "")] if file.has_remarks else []
    sets = memberships(net, [part.name for part in parts], losses)
    # A constant that a table depends on is a node like any other, with its value as a finding.
    parents = {name for part in parts if part.kind != "constant" for name in part.parents}
    colours = {"", *(sets[part.name].colour for part in parts if part.kind != "constant")}
    declared: list[Declared[int]] = []
    evidence: dict[str, Finding] = {}
    texts, others = [], []
    for part in parts:
        if part.kind == "constant" and part.name not in parents:
            texts.append(_text_box(part, sets[part.name], losses))
            if sets[part.name].colour not in colours:
                losses.append(("the colour", part.name))
        elif part.kind not in _KINDS:
            others.append((part.kind, part.name, part.block.at))
        elif part.kind == "utility":
            levels = None if part.is_continuous else states_of(part, scanner, losses)
            declared.append(_node(part, levels or States(()), sets[part.name], scanner, losses))
        elif (states := states_of(part, scanner, losses)) is None:
            others.append(("continuous", part.name, part.block.at))
        else:
            declared.append(_node(part, states, sets[part.name], scanner, losses))
            if found := finding(part, states, losses):
                evidence[part.name] = found
    assembly.refuse_other_kinds(others, scanner)
    _refuse_bare_equations(parts, scanner)
    _note_link_names(parts, losses)
    mark_static(declared, parts, scanner, losses)
    model = assembled(
        declared,
        scanner,
        title=text_of(net, "title"),
        note=text_of(net, "comment"),
        texts=texts,
        properties=_properties(net),
    )
    for thing in unread(net, {*_NET_FIELDS, *_PROPERTIES}, ["nodeset"]):
        losses.append((f"{thing} of the network", ""))
    return Document(model, evidence), losses


def _refuse_bare_equations(parts: list[Part], scanner: Scanner) -> None:
    for part in parts:
        if (
            part.kind in ("nature", "utility")
            and text_of(part.block, "equation")
            and not table_field(part)
        ):
            raise scanner.error(assembly.no_table(part.name, "an equation"), part.block.at)


def _note_link_names(parts: list[Part], losses: list[Leftover]) -> None:
    """A link that is named after its parent's title, as a disconnected one is, loses nothing."""
    titles = {part.name: text_of(part.block, "title") for part in parts}
    for part in parts:
        pairs = zip(entries(part.block, "inputs"), entries(part.block, "parents"), strict=False)
        if any(link not in ("", parent, titles.get(parent)) for link, parent in pairs):
            losses.append(("the link names", part.name))


def _node(
    part: Part, states: States, member: Membership, scanner: Scanner, losses: list[Leftover]
) -> Declared[int]:
    """A disconnected input stands in for a parent elsewhere, so it has no table of its own."""
    block, name, connected = part.block, part.name, part.kind != "disconnected"
    if not connected and table_field(part):
        losses.append(("the table from before the disconnection", name))
    if text_of(block, "equation"):
        stale = block.value("eqndirty").upper() == "TRUE"
        what = (
            "the equation ("
            + ("newer than the table, and " if stale else "")
            + "kept only as a property)"
        )
        losses.append((what, name))
    kind, table = _KINDS[part.kind], table_of(part, states, losses) if connected else None
    known = _NODE_FIELDS if kind == "chance" else _NODE_FIELDS - {"numcases"}
    if kind == "utility":
        if states.names or block.value("levels"):
            losses.append(("the levels", name))
        states, known = States(ONE_COLUMN), known | {"measure"}
    for thing in unread(block, known, ["center", "size"]):
        losses.append((thing, name))
    try:
        experience = experience_of(part) if connected else None
    except NetworkError as error:
        raise located(error, scanner.where(block.start("numcases"))) from None
    return Declared(
        name,
        block.at,
        states.names,
        delayed_parents(part, scanner) if connected else (),
        block.start(table_field(part)),
        table,
        part.drawn("center"),
        " ".join(text_of(block, "title").splitlines()),
        "\n".join(filter(None, [text_of(block, "comment"), *_state_comments(block, states)])),
        {
            "bins": states.bins,
            "values": states.values,
            "state_labels": states.labels,
            "experience": experience,
            "colour": member.colour,
            "group": member.group,
            "tags": member.sets[1:],
            "properties": _properties(block),
        },
        unfinished=has_gaps(part),
        kind=kind,
    )


def _state_comments(node: Block, states: States) -> Iterator[str]:
    pairs = zip(states.names, entries(node, "statecomments"), strict=False)
    return (f"{state}: {comment}" for state, comment in pairs if comment)


def _text_box(part: Part, member: Membership, losses: list[Leftover]) -> TextBox:
    """A title or a note; or a constant, with its value."""
    block = part.block
    words = text_of(block, "title") if "title" in block.fields else part.name
    if value := block.value("value") or text_of(block, "evidence"):
        named = entries(block, "statetitles") or entries(block, "states")
        by_position = {f"#{at}": state for at, state in enumerate(named) if state}
        words = f"{words or part.name} = {by_position.get(value, value)}"
    for thing in unread(block, _TEXT_FIELDS, ["center", "size"]):
        losses.append((thing, part.name))
    if member.sets[1:]:
        losses.append(("all but the first node set", part.name))
    size = part.drawn("size")
    return TextBox(
        "\n".join(filter(None, [words, text_of(block, "comment")])),
        part.drawn("center"),
        size if size and min(size) > 0 else None,
        member.group,
    )


def _properties(block: Block) -> dict[str, str]:
    found = {name: words for name in _PROPERTIES if (words := text_of(block, name))}
    if own := text_of(block, "user"):
        found["user"] = own
    for user in inner(block, "user"):
        for field in user.statements:
            name = field["name"]
            found[f"{name} {len(found) + 1}" if name in found else name] = text(
                field["value"].strip()
            )
    return found
