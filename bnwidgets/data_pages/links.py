"""Which column each node learns from and which state each value means, through renames."""

from collections.abc import Collection, Mapping

from bnwidgets.data import Link, Table, Use, matches
from bnwidgets.data.matching import positions_for
from bnwidgets.data.spelling import folded
from bnwidgets.model.errors import DataError
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node


class Links:
    """The user's choices of column and states. They outlive a deleted node, for undo's sake."""

    def __init__(self, network: Model) -> None:
        self.network = network
        self._chosen: dict[str, Link] = {}
        """By node, the links that differ from matching by name."""
        self.hidden: frozenset[str] = frozenset()
        """The nodes that may go without values."""

    def resolved(self, table: Table, unused: Collection[str] = ()) -> dict[str, Link]:
        """A link for every node. The `unused` columns go to none."""
        nodes, names = self.network.members, set(table.names)
        chosen = {
            name: link
            for name, link in self._chosen.items()
            if name in self.network and (link.column is None or link.column in names)
        }
        claimed, links = {link.column for link in chosen.values()}, {}
        for node, at in zip(nodes, positions_for(table, nodes, chosen), strict=True):
            column = None if at is None else table.names[at]
            if (
                column is None
                or column in unused
                or (node.name not in chosen and column in claimed)
            ):
                links[node.name] = Link(None)
                continue
            said = chosen[node.name].states if node.name in chosen else {}
            states = {v: s for v, s in said.items() if s is None or s in node.states}
            links[node.name] = Link(column, states)
        return links

    def choose(self, node: str, link: Link) -> None:
        self._chosen[node] = link

    def forget(self, nodes: Collection[str], *, values: bool = True) -> None:
        """Let these nodes take the columns of their names. Without `values`, those stay mapped."""
        for name in nodes:
            if name in self._chosen and (values or self._chosen[name].column != name):
                del self._chosen[name]
        self.hidden -= set(nodes)

    def follow(self, network: Model, table: Table | None) -> None:
        """Carry everything over to an edited network."""
        old = self.network
        if network.dag is not old.dag:
            following, moved = Following(old, network), {}
            try:
                links = self._chosen if table is None else self.resolved(table) | self._chosen
            except DataError:  # Two columns of one name.
                links = self._chosen
            for name, link in links.items():
                if name in old and (now := following.name(name)):
                    renamed = {a: b for a, b in following.state_names(name).items() if a != b}
                    if name in self._chosen or (link.column and (renamed or now != name)):
                        moved[now] = _renamed(link, table, old[name], renamed)
            gone = {n: k for n, k in self._chosen.items() if n not in old or not following.name(n)}
            self._chosen = gone | moved
            self.hidden = frozenset(following.name_or_old(name) for name in self.hidden)
        self.network = network


def use_of(node: Node) -> Use:
    return Use("category") if node.bins is None else Use("number", node.bins)


def goes_by_number(table: Table, column: str, node: Node) -> bool:
    """Whether the node's cut points give every cell its state, whatever the states are called."""
    return (
        node.bins is not None and table.frame.iloc[:, table.names.index(column)].dtype.kind in "iuf"
    )


def _renamed(link: Link, table: Table | None, old: Node, renamed: Mapping[str, str]) -> Link:
    """The link under which every value still means the state that it meant."""
    if not renamed:
        return link
    meant: dict[str, str | None] = dict(link.states)
    unknown: set[str] = set()
    if table is not None and link.column and link.column in table.names:
        if goes_by_number(table, link.column, old):
            return link
        valid = {v: s for v, s in meant.items() if s is None or s in old.states}
        try:
            found = matches(table, old, Link(link.column, valid))
        except DataError:
            found = []
        unknown = {folded(match.value) for match in found if not match.known}
        if old.bins is None:
            meant = {match.value: match.state for match in found if match.state in renamed} | meant
    meant = {state: state for state in renamed} | meant
    # A state that takes the name of a value without one is being fitted to the data.
    fitted = {was for was, now in renamed.items() if folded(now) in unknown}
    states = {v: s and renamed.get(s, s) for v, s in meant.items() if s not in fitted}
    return Link(link.column, {value: state for value, state in states.items() if value != state})
