"""Carrying evidence, interventions, queries and draft rows over to an edited network."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any, cast

from bnwidgets.model.choices import Choices
from bnwidgets.model.document import Document, DraftRows, Evidence, Query, Row, Scenario
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.evidence import finding_text
from bnwidgets.model.identity import Named, successors
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted, listing
from bnwidgets.model.node import Node
from bnwidgets.model.steps import TableKey, key_parts, table_key, versions
from bnwidgets.model.structure import family_of


class Following:
    """Maps the names of nodes and states in `old` to those in `new`, noting what is dropped."""

    def __init__(self, old: Model, new: Model) -> None:
        self._old, self._new = old, new
        self._dropped: list[str] = []

    @property
    def notice(self) -> str:
        if not self._dropped:
            return ""
        return f"Dropped {listing(self._dropped, 3)}, which no longer fit the network."

    @cached_property
    def _names(self) -> dict[str, str]:
        return successors(_nodes(self._old), _nodes(self._new))

    @property
    def n_kept(self) -> int:
        """How many of the old nodes are still there."""
        return len(self._old if self._old.dag is self._new.dag else self._names)

    def name(self, name: str) -> str | None:
        """What a node is called now; None if it is gone."""
        if self._old.dag is self._new.dag or name not in self._old:
            return name if name in self._new else None
        return self._names.get(name)

    def name_or_old(self, name: str) -> str:
        """The same, but a node that is gone keeps its name, so that undo can bring it back."""
        return self.name(name) or name

    def names(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.name, names)))

    def state_names(self, name: str) -> dict[str, str]:
        """What each remaining state of an old node is called now."""
        if (successor := self.name(name)) is None:
            return {}
        return successors(_states(self._old[name]), _states(self._new[successor]))

    def states(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """One state for each of some nodes, under their new names, less those that are gone."""
        return dict(self.evidence({n: s for n, s in chosen.items() if n in self._old}))

    def document(self, document: Document, **parts: Any) -> Document:
        """The document on the new network. The given `parts` replace its own."""
        carried = {
            "evidence": self.evidence,
            "interventions": lambda forced: self.evidence(forced, "intervention"),
            "later": lambda later: later.mapped(lambda each: self.evidence(each, "observations")),
            "queries": self._queries,
            "scenarios": self._scenarios,
            "draft_rows": self._draft_rows,
            "choices": self.choices,
        }
        if self._old.dag is self._new.dag:  # A file may hold thousands, and a click must not wait.
            del carried["scenarios"], carried["later"], carried["choices"]
        for name, carry in carried.items():
            if name not in parts and self._new is not self._old:
                parts[name] = carry(getattr(document, name))
        moved = replace(document, model=self._new, **parts)
        return moved.checked(but_scenarios="scenarios" not in parts)

    def choices(self, choices: Choices) -> Choices:
        """The name of a column that is no node stays as it is."""
        return choices.renamed(
            lambda name: self.name(name) if name in self._old else name,
            lambda name: self.state_names(name) if name in self._old else {},
        )

    def evidence(self, evidence: Mapping[str, Any], noun: str = "finding") -> Evidence:
        if self._old.dag is self._new.dag:
            return Evidence(evidence)
        kept = {}
        for name, value in evidence.items():
            successor = self.name(name)
            followed = None if successor is None else self._finding(name, successor, value)
            if successor is None or followed is None:
                self._dropped.append(f"the {noun} {finding_text(name, value)}")
            else:
                kept[successor] = followed
        return Evidence(kept)

    def _finding(self, name: str, successor: str, value: Any) -> object:
        if self._new.dag.index[successor] in self._new.dag.utilities:
            return None
        states = self.state_names(name)
        if isinstance(value, str):
            return states.get(value)
        if isinstance(value, dict):
            weights = {states[state]: value[state] for state in value if state in states}
            # Nothing says how likely the observation is under a state that was added since.
            complete = len(weights) == len(self._new[successor].states) and any(weights.values())
            return Evidence(weights) if complete else None
        return tuple(states[state] for state in value if state in states) or None

    def _queries(self, queries: Iterable[Query]) -> tuple[Query, ...]:
        kept = []
        for query in queries:
            targets = self.names(query.targets)
            self._dropped += [f"the query on {t}" for t in query.targets if not self.name(t)]
            if targets:
                given = query.given and self.evidence(query.given)
                kept.append(Query(targets, given, self.evidence(query.do, "intervention")))
        return tuple(kept)

    def _scenarios(self, scenarios: Mapping[str, Scenario]) -> dict[str, Scenario]:
        return {
            name: replace(
                each,
                evidence=self.evidence(each.evidence, "saved finding"),
                interventions=self.evidence(each.interventions, "saved intervention"),
            )
            for name, each in scenarios.items()
        }

    def _draft_rows(self, drafts: DraftRows) -> dict[TableKey, dict[int, Row]]:
        kept = {}
        for key, rows in drafts.items():
            name, start = key_parts(key)
            placed: set[int] = set()
            old, successor = versions(self._old[name])[start], self.name(name)
            new = versions(self._new[successor]).get(start) if successor else None
            if new and old.kind == new.kind:
                follow = self._gate_rows if old.gate or new.gate else self._rows
                kept[table_key(new.name, start)], placed = follow(old, new, rows)
            if lost := len(rows) - len(placed):
                self._dropped.append(f"{counted(lost, 'draft row')} of {name}")
        return kept

    def _parent(self, parent: str, old: Node, new: Node) -> str | None:
        """What a parent is called now. Its arc may have another lag."""
        if (name := self.name(base(parent))) is None:
            return None
        if (same := lagged(name, lag(parent))) in new.parents or len(old.parents) != len(
            new.parents
        ):
            return same
        in_place = new.parents[old.parents.index(parent)]
        return in_place if base(in_place) == name else same

    def _rows(
        self, was: Node, now: Node, rows: Mapping[int, Row]
    ) -> tuple[dict[int, Row], set[int]]:
        """One node's draft rows in its new table, and the old numbers of those that found a place.

        Like the table's own rows, they follow their labels and are copied for a new parent.
        """
        old, new = family_of(was, self._old.dag), family_of(now, self._new.dag)
        before, after = was.cpt, now.cpt
        if old == new and after is not before:  # A row that was given new numbers is settled.
            same = (before == after).all(axis=-1).ravel()
            rows = {row: cells for row, cells in rows.items() if same[row]}
        axes = [(self._parent(p, was, now), self.state_names(base(p))) for p in old.parents]
        arranged = self._columns(was.name, now.name)
        moved: dict[int, Row] = {}
        placed = set()
        for row, cells in sorted(rows.items()):
            given = {
                parent: [states[state]] if state in states else []
                for (parent, states), state in zip(axes, old.row_states(row), strict=True)
            }
            typed = arranged(cells)
            for labels in product(*map(given.get, new.parents, new.parent_states)):
                if moved.setdefault(new.row_number(labels), typed) == typed:
                    placed.add(row)
        return moved, placed

    def _gate_rows(
        self, was: Node, now: Node, rows: Mapping[int, Row]
    ) -> tuple[dict[int, Row], set[int]]:
        """The same for a gate, whose rows follow their causes."""
        old, new = was.gate, now.gate
        if not (old and new):
            return {}, set()
        arranged, moved, placed = self._columns(was.name, now.name), {}, set()
        for row, cells in rows.items():
            cause = {
                self._parent(n, was, now): self.state_names(base(n)).get(s)
                for n, s in old.causes[row].items()
            }
            settled = old.family == new.family and (old.rows[row] != new.rows[row]).any()
            if cause in new.causes and not settled:
                moved[new.causes.index(cast(dict[str, str], cause))] = arranged(cells)
                placed.add(row)
        return moved, placed

    def _columns(self, name: str, successor: str) -> Callable[[Row], Row]:
        """What puts the cells of a row under the node's new states."""
        old, new = self._old[name].states, self._new[successor].states
        columns = {now: old.index(was) for was, now in self.state_names(name).items()}
        return lambda cells: tuple(cells[columns[s]] if s in columns else 0.0 for s in new)


def _nodes(model: Model) -> list[Named]:
    return [Named(n.name, n._identity.serial, n._identity.first_name) for n in model.members]


def _states(node: Node) -> list[Named]:
    serial, _, firsts, _ = node._identity
    return [Named(s, (serial, first), first) for s, first in zip(node.states, firsts, strict=True)]
