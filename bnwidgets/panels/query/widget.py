"""`bn.QueryPanel`."""

from collections.abc import Iterable

from bnwidgets.model.document import checked_queries
from bnwidgets.panels.query.view import QueryView
from bnwidgets.views.widget import Layout, ViewWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class QueryPanel(ViewWidget):
    """Conditional queries that stay live. Each of `queries` is pinned on the workspace.

    >>> panel = bn.QueryPanel(bn.examples.asia(), ["lung", ["tub", "bronc"]])
    >>> panel.workspace.pin("lung", given={"smoke": "yes"})
    """

    def __init__(
        self,
        thing: Thing = None,
        queries: Iterable[object] = (),
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        workspace = workspace_for(thing)
        wanted = checked_queries(workspace.network, queries)
        workspace.queries = [*workspace.queries, *(q for q in wanted if q not in workspace.queries)]
        super().__init__(QueryView(workspace), height, layout)
