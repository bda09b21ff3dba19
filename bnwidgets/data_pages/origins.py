"""What the tables knew before they met a table of data, so that no row is counted twice."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bnwidgets.data import Cases
from bnwidgets.data_pages.before import tables_before
from bnwidgets.data_pages.counted import having_counted, knows, records_like
from bnwidgets.learning.counting import family_numbers, node_counts
from bnwidgets.learning.prior import Prior
from bnwidgets.model.arrays import Floats
from bnwidgets.model.choices import Choices
from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Counted
from bnwidgets.model.following import Following
from bnwidgets.model.node import Node
from bnwidgets.model.transformations import ignores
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
    """The nodes that may have counted these rows, past telling apart. They stay as they are."""
    mixed: frozenset[str]
    """The nodes that may owe something to these rows already."""
    taught: bool
    """Whether any table on the canvas has learned from these rows."""
    replaced: frozenset[str]
    """The digests of the rows from the same file whose place these take."""
    namesake: bool
    """Whether some of `counted` had other rows, from a file of this name."""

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
                before = start[name].replace(experience=None) if name in mixed else start[name]
                self._origins[id(node.numbers)] = _Origin(node, before, rows, name in mixed)

    @property
    def rows(self) -> set[str]:
        """The digests of those that were added from here."""
        return {origin.rows for origin in self._origins.values()}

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
                reshaped = new.dag != old.dag
                if reshaped and (before is None or knows(before)):
                    continue  # The network's own record says what can be taken out again.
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

    def start(
        self, network: Network, cases: Cases, choices: Choices, data: Counted, apart: Container[str]
    ) -> Start:
        """The rows `apart` came from other files, whatever their names."""
        origins = {node.name: origin for node in network.members if (origin := self._of(node))}
        like = records_like(network, data)
        having: dict[str, str] = {}
        same = [each for each in like if each.rows == data.rows]
        for record in same + [r for r in like if r.rows != data.rows and r.rows not in apart]:
            saved = tables_before(network, record)
            for name in (*having_counted(network, record, {*saved, *origins}), *saved):
                if having.setdefault(name, record.rows) == record.rows and name in saved:
                    origins.setdefault(name, _Origin(network[name], saved[name], record.rows))
        # By its counts alone, an even table that somebody typed looks like a pseudocount.
        was_typed = any(table.p for each in like for table in each.before)
        origins = _recognised(network, cases, {*origins, *(having if was_typed else ())}) | origins
        locked = [name for name in network.nodes if name in choices.locked]
        free = {name: origin for name, origin in origins.items() if name not in locked}
        counted = [n for n in having if n not in locked and not (n in free and free[n].before)]
        free = {name: origin for name, origin in free.items() if name not in counted}
        start = network.replacing(_restored(network[name], o.before) for name, o in free.items())
        knowing = [node for node in start.members if knows(node) and node.name not in locked]
        experienced = [node.name for node in knowing if node.experience is not None]
        own = {*experienced, *counted} if choices.own_cases else ()
        mixed = [name for name, o in free.items() if o.before is None or o.mixed]
        return Start(
            start,
            {node.name: choices.worth for node in knowing if node.name not in own},
            experienced,
            locked,
            counted if choices.own_cases else [],
            mixed=frozenset([*mixed, *counted]),
            taught=bool(origins or having),
            replaced=frozenset(origin.rows for origin in free.values()) - {"", data.rows},
            namesake=any(having[name] != data.rows for name in counted),
        )


def _restored(node: Node, before: Node | None) -> Node:
    if before is None:
        return node.replace(experience=None)
    if before.numbers is None:
        return node.replace(cpt=None, experience=None)
    return node.replace(cpt=before.cpt, unfilled=before.unfilled, experience=before.experience)


def _beyond(node: Node, rests: Floats, counts: Floats) -> Floats:
    """The cases in each cell beyond the counts, leaving aside arcs and states added since a fit."""
    idle = tuple(axis for axis in range(len(node.parents)) if ignores(node, [axis]))
    held, counts = (node.cpt * rests[..., None]).sum(axis=idle), counts.sum(axis=idle)
    used = (held + counts).reshape(-1, len(node.states)).any(axis=0)
    return np.asarray((held - counts)[counts.any(axis=-1)][:, used | (used.sum() < 2)])


def _recognised(network: Network, cases: Cases, known: Container[str]) -> dict[str, _Origin]:
    """The tables that were fitted to these rows elsewhere, going by their counts."""
    report, found, unclear = network.fit_report, [], []
    pseudocounts = [report.pseudocount] if report and report.n_rows == len(cases.index) else []
    for at, node in enumerate(network.members):
        if node.name in known or (rests := row_experience(node)) is None:
            continue
        counts = node_counts(network.dag, at, cases.codes, cases.weights)
        added = _beyond(node, rests, counts)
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
