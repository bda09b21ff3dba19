"""Pinned conditional queries, each kept live."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bnwidgets import inference
from bnwidgets.model.document import Evidence, Query
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.workspace.view import Panel, intent

MOST_ROWS = 32


@dataclass(frozen=True)
class Answer:
    """A query's distribution, or its likeliest rows where there are too many to show."""

    query: Query
    given: Evidence
    rows: Sequence[tuple[str, float]] = ()
    n_rows: int = 0
    error: NetworkError | None = None


class QueriesView(Panel):
    name = "queries"
    title = "Queries"

    def context(self) -> Mapping[str, Any]:
        workspace = self.workspace
        return {
            "network": workspace.network,
            "forced": workspace.interventions,
            "selection": workspace.selection,
            "answers": [self._remembered(at, query) for at, query in enumerate(workspace.queries)],
        }

    def _remembered(self, at: int, query: Query) -> Answer:
        following = query.given is None
        network = self.workspace.world if following else self.workspace.network
        given = self.workspace.evidence if query.given is None else query.given
        inputs = network.dag, network.tables, query, given
        return self.memo(at, inputs, lambda: self._answer(network, query, given))

    def _answer(self, network: Model, query: Query, given: Evidence) -> Answer:
        targets = [network.dag.find(name) for name in query.targets]
        try:
            table = inference.joint(network, targets, read_findings(network, given))
        except NetworkError as error:
            return Answer(query, given, error=error.with_traceback(None))
        states, values = [network.dag.states[target] for target in targets], table.ravel()
        if values.size <= MOST_ROWS:
            shown, labels = np.arange(values.size), list(itertools.product(*states))
        else:
            shown = np.argpartition(-values, MOST_ROWS)[:MOST_ROWS]
            shown = shown[np.argsort(-values[shown], kind="stable")]
            cells = zip(*np.unravel_index(shown, table.shape), strict=True)
            labels = [tuple(s[i] for s, i in zip(states, cell, strict=True)) for cell in cells]
        rows = list(zip(map(", ".join, labels), values[shown].tolist(), strict=True))
        return Answer(query, given, rows, math.prod(table.shape))

    @intent
    def add(self, value: str | list[str]) -> None:
        self.workspace.pin(value)

    @intent
    def remove(self, at: int) -> None:
        self._put(at, None)

    @intent
    def toggle_target(self, at: int, value: str) -> None:
        query = self._query(at)
        targets = tuple(name for name in query.targets if name != value)
        targets += () if value in query.targets else (value,)
        self._put(at, replace(query, targets=targets) if targets else None)

    @intent
    def follow_evidence(self, at: int, value: bool) -> None:
        """Follow the workspace's evidence, or keep a copy of it as the query's own conditions."""
        self._put(at, replace(self._query(at), given=None if value else self.workspace.evidence))

    @intent
    def add_condition(self, at: int, value: str) -> None:
        self.set_condition(at, value, self.workspace.network[value].states[0])

    @intent
    def set_condition(self, at: int, node: str, value: str | None = None) -> None:
        """Condition a query on a state of `node`, or drop that condition."""
        query = self._query(at)
        given = self.workspace.evidence if query.given is None else query.given
        given = given.without(node) if value is None else Evidence(given | {node: value})
        self._put(at, replace(query, given=given))

    def _query(self, at: int) -> Query:
        if not 0 <= at < len(self.workspace.queries):
            raise NetworkError("That query is no longer there.")
        return self.workspace.queries[at]

    def _put(self, at: int, query: Query | None) -> None:
        self._query(at)
        queries = self.workspace.queries
        self.workspace.queries = [*queries[:at], *filter(None, [query]), *queries[at + 1 :]]
