"""One self-contained HTML page: the live canvas and grid, a small runner, and compiled data."""

import json
from functools import cache
from pathlib import Path

from markupsafe import Markup

from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.names import listing
from bnwidgets.network import Network
from bnwidgets.publish.compiling import Data, plan_data
from bnwidgets.publish.contents import Contents, findings_data
from bnwidgets.render.html import render
from bnwidgets.workspace.canvas.parts import graph_part
from bnwidgets.workspace.workspace import Workspace

MOST_CELLS = 200_000
MOST_NODES = 1000


def page_html(contents: Contents) -> str:
    workspace = contents.workspace or Workspace()
    with workspace.lock:
        data = json.dumps(_data(contents, workspace), separators=(",", ":"), allow_nan=False)
    return render(
        "page",
        title=title_of(contents),
        # With no "<" left, no name can end the script element or open a comment in it.
        data=Markup(data.replace("<", "\\u003c")),
        script=_static("page.js"),
        style=_static("widget.css"),
    )


def title_of(contents: Contents) -> str:
    if contents.workspace is None:
        return "Quiz" if contents.tabs[0]["kind"] == "html" else "Worked derivation"
    return f"Bayesian network: {listing(contents.workspace.world.nodes, 3) or 'empty'}"


def _data(contents: Contents, workspace: Workspace) -> Data:
    network = workspace.network
    _check_size(network)
    plan = plan_data(network.dag)
    shown = workspace.selection or [name for name in network.nodes if network[name].parents][:1]
    return {
        "graph": graph_part(network, workspace.positions),
        "canvas": contents.canvas,
        "tables": [table.ravel().tolist() for table in network.tables],
        "unfilled": [
            [] if node.unfilled is None else node.unfilled.ravel().nonzero()[0].tolist()
            for node in network.members
        ],
        "plan": plan,
        "evidence": findings_data(network, workspace.evidence),
        "forced": findings_data(network, workspace.interventions),
        "selection": shown if any(tab["kind"] == "table" for tab in contents.tabs) else (),
        "tabs": contents.tabs,
        "tab": contents.tab,
    }


def _check_size(network: Network) -> None:
    cells = sum(table.size for table in network.tables)
    if cells > MOST_CELLS or len(network) > MOST_NODES:
        raise TooLargeError(
            f"This network has {len(network):,} nodes and {cells:,} table cells, and a page holds "
            f"up to {MOST_NODES:,} and {MOST_CELLS:,}. Export a smaller one, or a picture (.svg)."
        )


@cache
def _static(name: str) -> Markup:
    return Markup((Path(__file__).parents[1] / "static" / name).read_text(encoding="utf-8"))
