"""Which column each node learns from and which state each value means, through renames."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from bnwidgets.data import Link, Table, Use, matches
from bnwidgets.data.matching import positions_for
from bnwidgets.data.spelling import folded
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import DataError
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node


def resolved(
    network: Model, choices: Choices, table: Table, unused: Collection[str] = ()
) -> dict[str, Link]:
    """A link for every node. The `unused` columns go to none."""
    nodes, names = network.members, {None, *table.names}
    chosen = {n: Link(c) for n, c in choices.columns.items() if n in network and c in names}
    claimed, links = {link.column for link in chosen.values()}, {}
    for node, at in zip(nodes, positions_for(table, nodes, chosen), strict=True):
        column = None if at is None else table.names[at]
        if column is None or column in unused or (node.name not in chosen and column in claimed):
            links[node.name] = Link(None)
        else:
            links[node.name] = Link(column, _said(choices, node))
    return links


def _said(choices: Choices, node: Node) -> dict[str, str | None]:
    said = choices.meanings.get(node.name, {})
    return {value: s for value, s in said.items() if s is None or s in node.states}


def linked(choices: Choices, links: Mapping[str, Link]) -> Choices:
    """With these links, by node."""
    meanings = {**choices.meanings, **{name: link.states for name, link in links.items()}}
    return replace(
        choices,
        columns={**choices.columns, **{name: link.column for name, link in links.items()}},
        meanings={name: said for name, said in meanings.items() if said},
    )


def unlinked(choices: Choices, nodes: Collection[str], *, values: bool = True) -> Choices:
    """These nodes take the columns of their names. Without `values`, those stay mapped."""
    free = {name for name in nodes if values or choices.columns.get(name, name) != name}
    return replace(
        choices,
        columns={name: each for name, each in choices.columns.items() if name not in free},
        meanings={name: each for name, each in choices.meanings.items() if name not in free},
        hidden=choices.hidden - set(nodes),
    )


def pinned(choices: Choices, old: Model, following: Following, table: Table | None) -> Choices:
    """Before an edit: with the links spelt out that go by names which it changes."""
    links = {
        name: Link(column, _said(choices, old[name]))
        for name, column in choices.columns.items()
        if name in old
    }
    if table is not None:
        with suppress(DataError):  # Two columns of one name.
            links |= {n: k for n, k in resolved(old, choices, table).items() if k.column}
    pins = {}
    for name, link in links.items():
        renamed = {a: b for a, b in following.state_names(name).items() if a != b}
        if link.column and (renamed or following.name(name) != name):
            pins[name] = _spelt_out(link, table, old[name], renamed)
    return linked(choices, pins)


def use_of(node: Node) -> Use:
    return Use("category") if node.bins is None else Use("number", node.bins)


def goes_by_number(table: Table, column: str, node: Node) -> bool:
    """Whether the node's cut points give every cell its state, whatever the states are called."""
    return (
        node.bins is not None and table.frame.iloc[:, table.names.index(column)].dtype.kind in "iuf"
    )


def _spelt_out(link: Link, table: Table | None, old: Node, renamed: Mapping[str, str]) -> Link:
    """The link that names every value whose state is to be renamed."""
    if not renamed:
        return link
    meant: dict[str, str | None] = dict(link.states)
    unknown: set[str] = set()
    if table is not None and link.column and link.column in table.names:
        if goes_by_number(table, link.column, old):
            return link
        try:
            found = matches(table, old, link)
        except DataError:
            found = []
        unknown = {folded(match.value) for match in found if not match.known}
        if old.bins is None:
            meant = {match.value: match.state for match in found if match.state in renamed} | meant
    meant = {state: state for state in renamed} | meant
    # A state that takes the name of a value without one is being fitted to the data.
    fitted = {was for was, now in renamed.items() if folded(now) in unknown}
    return Link(link.column, {value: s for value, s in meant.items() if s not in fitted})
