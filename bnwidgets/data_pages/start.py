"""What the tables knew before they met a table of data, so that no row is counted twice."""

from dataclasses import dataclass

import numpy as np

from bnwidgets.data import Cases
from bnwidgets.data_pages.counted import versions
from bnwidgets.data_pages.recognising import recognised
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.learning.prior import Prior
from bnwidgets.model.choices import Choices
from bnwidgets.model.fields import Counted
from bnwidgets.model.node import Node
from bnwidgets.model.taught import with_taught, without_rows
from bnwidgets.network import Network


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
    """The nodes that hold these rows, and cannot give them back. They stay as they are."""
    mixed: frozenset[str]
    """The nodes that owe something to these rows already."""
    taught: bool
    """Whether any table on the canvas has learned from these rows."""
    replaced: bool
    """Whether these rows take the place of others from the same file."""
    namesake: bool
    """Whether some of `counted` hold other rows, from the same file."""

    @property
    def fixed(self) -> list[str]:
        return [*self.locked, *self.counted]

    @property
    def prior(self) -> Prior:
        return Prior.of(self.network, self.worth, self.fixed)

    @property
    def weighing(self) -> tuple[frozenset[float], int]:
        """What a fit depends on, apart from the tables and the locks."""
        return frozenset(self.worth.values()), len({*self.experienced} - {*self.worth})


def start_for(network: Network, cases: Cases, choices: Choices, data: Counted) -> Start:
    """Each table gives back what it holds of this file. One that cannot is kept."""
    known = versions(network, data)
    same = {data.rows, *(record.rows for record in known)}
    # An old copy under another name must not take the place of the file as it has grown since.
    longer = {record.rows for record in known if record.n_rows > data.n_rows}
    longer -= {record.rows for record in known if record.source == data.source}
    fitted = (with_taught(n.replace(experience=0), [data.rows]) for n in recognised(network, cases))
    restored = {node.name: node for node in fitted}
    held = {n.name: rows for n in network.members if (rows := _held(n, data.rows, same))}
    taught, mixed = bool(restored or held), []
    locked = [name for name in network.nodes if name in choices.locked]
    for name in (name for name in held if name not in locked):
        before = None if held[name] in longer else without_rows(network[name], held[name])
        if before is None or _held(before, data.rows, same):
            mixed.append(name)
        if before and not (choices.own_cases and name in mixed):
            restored[name] = before
    counted = mixed if choices.own_cases else []
    start = network.replacing(node for name, node in restored.items() if name not in locked)
    knowing = [node for node in start.members if _knows(node) and node.name not in locked]
    experienced = [node.name for node in knowing if node.experience is not None]
    own = {*experienced, *counted} if choices.own_cases else ()
    others = {name for name, rows in held.items() if rows != data.rows}
    return Start(
        start,
        {node.name: choices.worth for node in knowing if node.name not in own},
        experienced,
        locked,
        counted,
        frozenset(mixed),
        taught,
        replaced=not others.isdisjoint(restored),
        namesake=any(held[name] not in longer for name in others.intersection(counted)),
    )


def _knows(node: Node) -> bool:
    """Whether it has numbers that are not said to be worth nothing."""
    filled = node.gate or filled_rows(node).any()
    return bool(filled and (node.experience is None or np.any(node.experience)))


def _held(node: Node, rows: str, same: set[str]) -> str:
    """These rows if its table holds them, or else the latest of the `same` file's, if any."""
    held = [each for each in node._taught.rows if each in same]
    return "" if not (held and _knows(node)) else rows if rows in held else held[-1]
