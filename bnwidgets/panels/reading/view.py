"""The page that shows how a table was read, and takes other choices."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bnwidgets.data import Column, Link, Options, Use
from bnwidgets.data_pages.dataset import remark_of
from bnwidgets.data_pages.first_rows import first_rows
from bnwidgets.data_pages.links import linked, resolved, use_of
from bnwidgets.data_pages.page import FittingPanel
from bnwidgets.learning.estimate import estimate
from bnwidgets.model.cutting import Cutting
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.names import listing, state_position
from bnwidgets.model.node import Node
from bnwidgets.model.steps import all_parents, each_version, parents_from
from bnwidgets.panels.reading import menus
from bnwidgets.panels.reading.column_list import Entry
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.typed import cuts_in, cuts_text
from bnwidgets.views.view import intent

PAGE = 20
SHORT_PAGE = 10
"""Of values, and of nodes without a column."""
MOST_STATES = 1000
_USES: dict[str, Use] = {
    use.kind: use for use in (Use("category"), Use("number"), Use("weight"), Use("left out"))
}


class ReadingView(FittingPanel, PagedPanel):
    name = "reading"
    title = "Read"
    question = "How do I load cases from a spreadsheet or CSV file?"
    without_time = ""

    _opened: str | None = None
    """The column whose values are listed."""
    _reveal = 0
    """Counts the requests to scroll to that column; 0 while there is none."""
    _sought: str | None = None
    """The column that was last asked for by name, which takes the focus."""
    _seen: tuple[object, object] = None, None
    """The source and the selection that `_opened` has taken account of."""

    def context(self) -> Mapping[str, Any]:
        dataset = self.dataset
        context = self.common() | {"first": None, "entries": None, "marks_text": menus.marks_text}
        if dataset is None:
            return context
        context["menus"] = menus.menus(dataset)
        try:
            context["first"] = first_rows(dataset.table, 5)
            return context | self._columns()
        except NetworkError as error:
            return context | {"problem": remark_of(error)}

    def _entries(self) -> dict[str, Entry]:
        dataset, network, links = self.shared.loaded, self.workspace.network, self.shared.resolved()
        nodes = {link.column: (network[name], link) for name, link in links.items()}
        return {
            name: Entry(dataset, column, *nodes.get(name, (None, None)))
            for name, column in dataset.columns.items()
        }

    def _columns(self) -> dict[str, object]:
        dataset, entries, links = self.shared.loaded, self._entries(), self.shared.resolved()
        self._open_on_selection(dataset.source, links)
        paging, table = Paging(self.page, PAGE, len(entries)), dataset.table
        free = [name for name, link in links.items() if link.column is None]
        on_file = [r for r in table.cell_remarks if r.option == "missing" or not r.columns]
        return {
            "first": first_rows(table, 5, paging.start),
            "remarks": [*table.remarks, *on_file],
            "entries": paging.of(list(entries.values())),
            "paging": paging,
            "troubled": [name for name, entry in entries.items() if entry.problem],
            "unmatched": _unmatched(entries),
            "opened": self._opened,
            "reveal": self._reveal,
            "sought": self._sought,
            "value_paging": lambda total: Paging(self.turned["values"], SHORT_PAGE, total),
            "alike": [e.name for e in _alike(entries, self._opened)],
            "free": free,
            "free_paging": Paging(self.turned["free"], SHORT_PAGE, len(free)),
            "hidden": self.shared.choices.hidden,
            "absent": self.shared.absent(),
            "cuts_text": cuts_text,
            "own_marks": lambda name: [*dict(dataset.options.missing_in).get(name, ())],
        }

    def _open_on_selection(self, source: object, links: Mapping[str, Link]) -> None:
        selection, interest = self.workspace.selection, self.workspace.interest
        if source is not self._seen[0]:
            self._opened, self.turned[""] = None, 0
        if selection is not self._seen[1] and interest and (at := links[interest].column):
            self._go_to(at, reveal=at != self._opened)
        self._seen = source, selection

    def _go_to(self, column: str, *, reveal: bool) -> None:
        self.turned[""] = self.shared.loaded.table.names.index(column) // PAGE
        self._opened, self._sought, self.turned["values"] = column, None, 0
        self._reveal = self._reveal + 1 if reveal else 0
        self._seen = self.shared.loaded.source, self.workspace.selection

    def _entry(self, column: str) -> Entry:
        return self._entries()[self.shared.loaded.column(column).name]

    def _read_with(self, options: Options) -> None:
        self.shared.change(self.shared.loaded.read_with(options))

    def loaded(self) -> None:
        self._seen = None, self.workspace.selection  # The first rows come first.

    @intent
    def choose(self, option: str, value: str) -> None:
        """Set one of the options of reading; "" leaves it to the file."""
        self._read_with(menus.with_choice(self.shared.loaded.options, option, str(value)))

    @intent
    def mark(self, column: str, value: str) -> None:
        """Set the marks for a missing value in one column."""
        options = self.shared.loaded.options
        marks = dict(options.missing_in) | {column: menus.marks_in(str(value))}
        self._read_with(replace(options, missing_in=tuple(m for m in marks.items() if m[1])))

    @intent
    def keep(self, column: str, value: bool) -> None:
        """Take a column as it is written, or no longer."""
        options = self.shared.loaded.options
        others = [] if isinstance(options.keep, bool) else [n for n in options.keep if n != column]
        self._read_with(replace(options, keep=(*others, column) if value else tuple(others)))

    @intent
    def find(self, value: str) -> None:
        self._go_to(self.shared.loaded.column(value).name, reveal=True)
        self._sought = self._opened

    @intent
    def unfold(self, column: str) -> None:
        """List a column's values and select its node, or fold them away."""
        entry = self._entry(column)
        if entry.name == self._opened:
            self._opened = None
            return
        self._go_to(entry.name, reveal=True)
        if entry.node:
            self.workspace.selection = (entry.node.name,)

    @intent
    def turn(self, page: int, of: str = "") -> None:
        super().turn(page, of)
        if not of:
            self._reveal, self._sought = 0, None

    @intent
    def restate(self, column: str) -> None:
        """Give the column's node the states that the column suggests."""
        use = self.shared.loaded.column(column).use
        use = use if use.kind == "number" else _USES["category"]
        with self.errors_at(f"column {column}"):
            self._use(column, use, anew=True)

    @intent
    def use(self, column: str, value: str) -> None:
        if value not in _USES:
            raise NetworkError(f"A column is used as {listing(_USES)}, not as {value!r}.")
        use, network = _USES[value], self.workspace.network
        for name, link in resolved(network, self.shared.choices, self.shared.loaded.table).items():
            if link.column == column and use_of(network[name]).kind == value:
                use = use_of(network[name])  # The column returns to its node as that is.
        with self.errors_at(f"column {column}"):
            self._use(column, use)

    @intent
    def leave_out(self) -> None:
        """Leave out every column that has no node."""
        dataset, names = self.shared.loaded, _unmatched(self._entries())
        chosen = {**dataset.chosen, **dict.fromkeys(names, _USES["left out"])}
        self.shared.change(replace(dataset, chosen=chosen))
        self.workspace.update(notice=f"Left out {listing(names, 4) or 'nothing'}.")

    @intent
    def cut(self, column: str, value: str) -> None:
        """Set a number's cut points; without any, they are chosen."""
        decimal = self.shared.loaded.table.resolved.decimal
        with self.errors_at(f"column {column}"):
            cuts, node = cuts_in(str(value), decimal), self._entry(column).node
            if cuts and node and node.bins is not None:  # Its ends and closed side stay.
                cuts = Cutting.of(node.bins)._replace(cuts=cuts).bins(like=node.bins)
            self._use(column, Use("number", cuts))

    def _use(self, name: str, use: Use, *, anew: bool = False) -> None:
        dataset = self.shared.loaded.using(name, use)
        column = dataset.column(name)
        if column.problem:
            raise DataError(column.problem.text)
        if use.kind != column.use.kind:
            raise DataError(f"Column {name!r} has only one value, so it cannot be cut.")
        if use.kind in ("category", "number"):
            _check_states(column)
        self.shared.change(dataset)
        node = self._entry(name).node
        if node and (anew or column.bins != node.bins):
            self._remake(node, column)

    def _remake(self, old: Node, column: Column) -> None:
        """Give a node the column's states. Every table that had the old ones is cleared."""
        network, made, name = self.workspace.drawn, column.node, old.name
        shares = None if all_parents(old) else estimate(column.counts, 0)

        def restated(each: Node) -> Node:
            return each.replace(states=made.states, bins=made.bins, cpt=shares)

        def cleared_below(each: Node) -> Node:
            return each.replace(cpt=None) if parents_from(each, [name]) else each

        node = each_version(network[name], restated)
        below = (network[child] for child in network.children(name) if child != name)
        children = [each_version(child, cleared_below) for child in below]
        notice = f"{old.title} now has the states {listing(made.states, 5)}."
        if cleared := [each.title for each in ([node, *children] if shares is None else children)]:
            notice += f" Learn the tables again to fill in {listing(cleared, 4)}, or undo."
        remade = network.replacing([node, *children])
        self.workspace.update(network=remade, notice=notice, warning=bool(cleared))

    @intent
    def link(self, column: str, value: str) -> None:
        """Give a column to a node, or with "" to none."""
        entry, choices, dataset = self._entry(column), self.shared.choices, self.shared.loaded
        links = {entry.node.name: Link(None)} if entry.node else {}
        if value:
            node = self.workspace.network[value]
            links[node.name] = Link(entry.name)
            choices = replace(choices, hidden=choices.hidden - {node.name})
            if entry.use.kind == "weight" or dataset.uses.get(entry.name) == _USES["left out"]:
                self.shared.change(dataset.using(entry.name, use_of(node)))
        self.shared.choose(linked(choices, links))

    @intent
    def give(self, node: str, value: str) -> None:
        """Give a node a column."""
        self.link(value, node)

    @intent
    def add(self, column: str) -> None:
        """Make a node of a column."""
        with self.errors_at(f"column {column}"):
            network, found = self.workspace.drawn, self.shared.loaded.column(column)
            if found.problem:
                raise DataError(found.problem.text)
            if (name := found.name) in network:
                raise NetworkError(f"There is a node {name} already. Choose it, or rename it.")
            _check_states(found)
            notice = f"Added {name}. Draw its arcs, then learn the tables."
            self.workspace.update(network=network.replacing([found.node]), notice=notice)

    @intent
    def mean(self, column: str, value: str, text: str | None = None) -> None:
        """Say which state a text stands for, or else all that have none. "" is missing."""
        entry = self._entry(column)
        if entry.node is None:
            raise NetworkError(f"Column {column!r} has no node.")
        node = entry.node
        state = node.states[state_position(node.name, node.states, value)] if value else None
        said = dict.fromkeys(entry.unknown if text is None else [str(text)], state)
        if entry.name != self._opened:
            self._go_to(entry.name, reveal=False)
        link = Link(entry.name, {**entry.said, **said})
        self.shared.choose(linked(self.shared.choices, {node.name: link}))

    @intent
    def repeat(self, column: str) -> None:
        """Say of other columns' unknown values what has been said of this one's."""
        entries, links = self._entries(), {}
        for entry in _alike(entries, column):
            assert entry.node is not None
            said = {value: entries[column].said[value] for value in entry.unknown}
            links[entry.node.name] = Link(entry.name, {**entry.said, **said})
        self.shared.choose(linked(self.shared.choices, links))


def _unmatched(entries: Mapping[str, Entry]) -> list[str]:
    return [n for n, e in entries.items() if not e.node and e.use.kind in ("category", "number")]


def _alike(entries: Mapping[str, Entry], column: str | None) -> list[Entry]:
    """The columns that would be settled by what was said of this one's values."""
    said = entries[column].said if column and column in entries else {}
    return [
        entry
        for entry in entries.values()
        if said and entry.node and entry.problem and entry.unknown
        if all(v in said and said[v] in (None, *entry.node.states) for v in entry.unknown)
    ]


def _check_states(column: Column) -> None:
    if (count := len(column.use.cuts) or len(column.levels)) > MOST_STATES:
        raise DataError(
            f"Column {column.name!r} would have {count:,} states, and this page makes at most "
            f"{MOST_STATES:,}."
        )
