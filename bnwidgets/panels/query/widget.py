"""`bn.QueryPanel`."""

from __future__ import annotations

from collections.abc import Iterable

from bnwidgets.model.arguments import QueryLike
from bnwidgets.model.document import checked_queries
from bnwidgets.panels.query.view import QueryView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class QueryPanel(ScreenWidget):
    """Conditional queries that stay live. Each of `queries` is pinned on the workspace.

    >>> panel = bn.QueryPanel(bn.examples.asia(), ["lung", ["tub", "bronc"]])
    >>> panel.workspace.pin("lung", given={"smoke": "yes"})
    """

    def __init__(
        self,
        thing: Thing = None,
        queries: Iterable[QueryLike] = (),
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        workspace = workspace_for(thing)
        wanted = checked_queries(workspace.network, queries)
        workspace.queries = [*workspace.queries, *(q for q in wanted if q not in workspace.queries)]
        super().__init__(QueryView(workspace), height, layout)
