"""What the tables knew before they met a table of data, so that no row is counted twice."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bnwidgets.data import Cases
from bnwidgets.data_pages.counted import having_counted, records_like, tables_before
from bnwidgets.learning.counting import family_numbers, node_counts
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.learning.prior import Prior
from bnwidgets.model.choices import Choices
from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Counted
from bnwidgets.model.following import Following
from bnwidgets.model.node import Node
from bnwidgets.network import Network
from bnwidgets.network.adopting import same_experience

_NOISE = 1e-6
_MOST_PSEUDOCOUNT = 10 + _NOISE


@dataclass(frozen=True, eq=False)
class Start:
    """The tables that the rows are added to."""

    network: Network
    worth: dict[str, float]
    """For the nodes that count as the chosen number of cases."""
    experienced: list[str]
    """The nodes with cases of their own."""
    locked: list[str]
    counted: list[str]
    """The nodes whose cases include these rows, past telling apart. They stay as they are."""
    mixed: frozenset[str]
    """The nodes of `worth` that owe something to these rows already."""
    taught: bool
    """Whether any table on the canvas has learned from these rows."""
    corrected: bool
    """Whether these rows take the place of others from the same file."""
    doubtful: list[str]
    """The nodes whose cases may include rows from a file of this name."""
    unsure: list[str]
    """The nodes without cases whose numbers may yet have come from such rows."""

    @property
    def fixed(self) -> list[str]:
        return [*self.locked, *self.counted]

    @property
    def own(self) -> list[str]:
        """The nodes that keep their own cases."""
        return [name for name in self.experienced if name not in self.worth]

    @property
    def prior(self) -> Prior:
        return Prior.of(self.network, self.worth, self.fixed)

    @property
    def weighing(self) -> tuple[frozenset[float], int]:
        """What a fit depends on, apart from the tables and the locks."""
        return frozenset(self.worth.values()), len(self.own)


@dataclass(frozen=True, eq=False)
class _Origin:
    node: Node
    before: Node | None
    """The node that the rows were added to. None if later edits have mixed the two."""
    rows: str = ""
    """Their digest, if they were added here."""
    mixed: bool = False
    """Whether `before` owed something to them already."""


class Origins:
    """For one source of data. Tables are known by identity, so undo and redo need no care."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path: Path | None = None
        self._origins: dict[int, _Origin] = {}

    def is_of(self, name: str, path: Path | None) -> bool:
        """A file of the same name is a corrected copy, unless both are known to lie elsewhere."""
        return name == self.name and (path == self.path or None in (path, self.path))

    def note(
        self,
        start: Network,
        learned: Network,
        rows: str,
        fixed: Container[str],
        mixed: Collection[str],
    ) -> None:
        for node in learned.members:
            if (name := node.name) not in fixed:
                self._origins[id(node.numbers)] = _Origin(node, start[name], rows, name in mixed)

    def follow(self, old: Network, new: Network) -> None:
        """Carry the origins over an edit, which is no undo or redo."""
        following = Following(old, new)
        for was in old.members if self._origins else ():
            if not (origin := self._of(was)) or not (name := following.name(was.name)):
                continue
            node, before = new[name], origin.before
            if node.numbers is None or node.gate or id(node.numbers) in self._origins:
                continue
            if not (np.array_equal(node.cpt, was.cpt) and same_experience(node, was)):
                reshaped = before and not _knows(before) and new.dag != old.dag
                before = node.replace(cpt=None) if reshaped else None
            self._origins[id(node.numbers)] = replace(origin, node=node, before=before)

    def reshape(self, old: Network, new: Network, before: Network, start: Start) -> None:
        """Note that `new` and `before` are `old` and its `start`, with the same arcs changed."""
        for was in old.members:
            node, name = new[was.name], was.name
            taught = start.network[name].numbers is not was.numbers and name not in start.mixed
            if taught and node.numbers is not was.numbers:
                self._origins[id(node.numbers)] = _Origin(node, before[name])

    def _of(self, node: Node) -> _Origin | None:
        origin = self._origins.get(id(node.numbers))
        return origin if origin and same_experience(origin.node, node) else None

    def start(self, network: Network, cases: Cases, choices: Choices, data: Counted) -> Start:
        origins = {node.name: origin for node in network.members if (origin := self._of(node))}
        saved = tables_before(network, data.rows).items()
        origins = {name: _Origin(network[name], before) for name, before in saved} | origins
        having = having_counted(network, data.rows)
        # By its counts alone, an even table that somebody typed looks like a pseudocount.
        was_typed = any(table.p for each in records_like(network, data) for table in each.before)
        origins = _recognised(network, cases, {*origins, *(having if was_typed else ())}) | origins
        locked = [name for name in network.nodes if name in choices.locked]
        free = {name: origin for name, origin in origins.items() if name not in locked}
        counted = [n for n in having if n not in locked and not (n in free and free[n].before)]
        free = {name: origin for name, origin in free.items() if name not in counted}
        start = network.replacing(_restored(network[name], o.before) for name, o in free.items())
        knowing = [node for node in start.members if _knows(node) and node.name not in locked]
        experienced = [node.name for node in knowing if node.experience is not None]
        worth = {n.name: choices.worth for n in knowing if n.experience is None}
        met = any(record.tables for record in records_like(start, data))
        known = {*free, *counted}
        doubtful = [name for name in experienced if met and name not in known]
        unsure = [name for name in worth if met and name not in known]
        if not choices.own_cases:
            worth |= dict.fromkeys(experienced, choices.worth)
            counted, doubtful = [], []
        return Start(
            start,
            worth,
            experienced,
            locked,
            counted,
            mixed=frozenset(name for name, o in free.items() if o.before is None or o.mixed),
            taught=bool(origins or having),
            corrected=any(origin.rows not in ("", data.rows) for origin in free.values()),
            doubtful=doubtful,
            unsure=unsure,
        )


def _knows(node: Node) -> bool:
    """Whether it has numbers that are not said to be worth nothing."""
    filled = node.gate or filled_rows(node).any()
    return bool(filled and (node.experience is None or np.any(node.experience)))


def _restored(node: Node, before: Node | None) -> Node:
    if before is None:
        return node.replace(experience=None)
    if before.numbers is None:
        return node.replace(cpt=None, experience=None)
    return node.replace(cpt=before.cpt, unfilled=before.unfilled, experience=before.experience)


def _recognised(network: Network, cases: Cases, known: Container[str]) -> dict[str, _Origin]:
    """The tables that were fitted to these rows elsewhere, going by their counts."""
    report, found, unclear = network.fit_report, [], []
    pseudocounts = [report.pseudocount] if report and report.n_rows == len(cases.index) else []
    for at, node in enumerate(network.members):
        if node.name in known or (rests := row_experience(node)) is None:
            continue
        counts = node_counts(network.dag, at, cases.codes, cases.weights)
        added = (node.cpt * rests[..., None] - counts)[counts.any(axis=-1)]
        if added.size and np.ptp(added) < _NOISE and -_NOISE < added.max() < _MOST_PSEUDOCOUNT:
            found.append(node)
            pseudocounts.append(added.max())
            continue
        has_blanks = (cases.codes[list(family_numbers(network.dag, at))] < 0).any()
        if has_blanks and (rests > counts.sum(axis=-1) - _NOISE).all():
            unclear.append((node, rests.sum()))
    if pseudocounts:  # EM leaves no exact counts, but no more cases than there are.
        total = len(cases.index) if cases.weights is None else cases.weights.sum()
        found += [
            n for n, own in unclear if own < total + n.cpt.size * (max(pseudocounts) + _NOISE)
        ]
    return {node.name: _Origin(node, node.replace(experience=0)) for node in found}
