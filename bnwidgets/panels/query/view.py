"""Pinned conditional queries, each kept live, and the answer for the node of interest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bnwidgets.model.document import Evidence, Query
from bnwidgets.model.errors import NetworkError
from bnwidgets.views.answers import Answer, answer_to
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.offline import Data, Offline, query_tabs
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.typed import picked_state
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.workspace import Workspace


class QueryView(Panel):
    name = "query"
    title = "Queries"
    question = "How likely is X, given what I know?"
    with_decisions = AT_BEST
    at_step = "A query's own conditions replace that step's findings alone."
    edits = True

    _added: int | None = None
    _interest_at_edit: str | None = None
    """Until another node is selected, the panel does not scroll away from what was edited."""

    def context(self) -> Mapping[str, Any]:
        workspace, offered = self.workspace, self._offered()
        return {
            "selection": workspace.selection,
            "offered": offered and (offered, self._answer("offered", offered)),
            "pinned": [
                (query, self._own(query), self._answer(at, query))
                for at, query in enumerate(workspace.queries)
            ],
            "added": self._added,
            "newly_offered": offered and workspace.interest != self._interest_at_edit,
        }

    def _offered(self) -> Query | None:
        """The query on the node of interest, unless it is pinned or others stand in for it."""
        workspace, name = self.workspace, node_of_interest(self.workspace)
        if name is None or (workspace.queries and workspace.interest is None):
            return None
        return None if Query((name,)) in workspace.queries else Query((name,))

    def _own(self, query: Query) -> Query:
        """The query with all that it now assumes as conditions of its own."""
        if query.given is not None:
            return query
        return Query(query.targets, self.workspace.evidence, self.workspace.interventions)

    def _answer(self, key: object, query: Query) -> Answer:
        network, own = self.workspace.network, self._own(query)
        inputs = (
            network.dag,
            network.tables,
            query.targets,
            own.given,
            own.do,
            self.workspace.chosen_step,
        )
        return self.memo(
            key, inputs, lambda: answer_to(self.workspace, own.targets, own.given or {}, own.do)
        )

    def offline(self) -> Offline:
        return query_tabs(self.workspace.network, self.workspace.queries)

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        return query_tabs(workspace.network, workspace.queries).tabs

    @intent
    def add(self, value: str | list[str]) -> None:
        self._added, self._interest_at_edit = len(self.workspace.queries), self.workspace.interest
        self.workspace.pin(value)

    @intent
    def remove(self, at: int, title: str) -> None:
        """The title tells which was meant, if an earlier removal has moved it since the click."""
        queries = enumerate(self.workspace.queries[: at + 1])
        places = [place for place, query in queries if self._answer(place, query).title == title]
        self._put(max(places, default=-1), None)

    @intent
    def toggle_target(self, at: int, value: str) -> None:
        query = self._query(at)
        targets = tuple(name for name in query.targets if name != value)
        targets += () if value in query.targets else (value,)
        self._put(at, replace(query, targets=targets) if targets else None)

    @intent
    def follow_evidence(self, at: int, value: bool) -> None:
        """Follow the workspace's evidence and interventions, or keep a copy of them."""
        query = self._query(at)
        self._put(at, Query(query.targets) if value else self._own(query))

    @intent
    def add_condition(self, at: int, value: str, do: bool = False) -> None:
        self.set_condition(at, value, self.workspace.network[value].states[0], do)

    @intent
    def set_condition(self, at: int, node: str, value: str | None = None, do: bool = False) -> None:
        """Have a query see a state of `node`, or `do` it; with no state, drop that condition."""
        query = self._own(self._query(at))
        value = value and picked_state(self.workspace.network[node], value)

        def changed(old: Evidence, gains: bool) -> Evidence:
            return Evidence(old | {node: value}) if gains and value else old.without(node)

        given = changed(query.given or Evidence(), not do)
        self._put(at, Query(query.targets, given, changed(query.do, do)))

    def _query(self, at: int) -> Query:
        if not 0 <= at < len(self.workspace.queries):
            raise NetworkError("That query is no longer there.")
        return self.workspace.queries[at]

    def _put(self, at: int, query: Query | None) -> None:
        self._query(at)
        self._added, self._interest_at_edit = None, self.workspace.interest
        queries = self.workspace.queries
        self.workspace.queries = [*queries[:at], *filter(None, [query]), *queries[at + 1 :]]
