"""One self-contained HTML page: the live canvas and grid, a small runner, and compiled data."""

import base64
import gzip
import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bnwidgets.decisions.any_findings import with_room_for_policies
from bnwidgets.drawing.html import render
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.experience import row_experience
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholders
from bnwidgets.model.table import Family
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.publish.contents import Contents
from bnwidgets.publish.over_time import page_tables, time_data
from bnwidgets.views.canvas.parts import DETAILS, graph_part
from bnwidgets.views.offline import Data, diagram_data, findings_data, plan_data
from bnwidgets.views.table.window import gate_data
from bnwidgets.workspace.workspace import Workspace

MOST_CELLS = 200_000
MOST_NODES = 1000


def page_html(contents: Contents) -> str:
    data = json.dumps(page_data(contents), separators=(",", ":"), allow_nan=False)
    return render(
        "page",
        title=title_of(contents),
        # With no "<" left, no name can end the script element or open a comment in it.
        data=Markup(data.replace("<", "\\u003c")),
        script=_packed("page.js"),
        style=_packed("widget.css"),
    )


def title_of(contents: Contents) -> str:
    if contents.workspace is None:
        tab = contents.tabs[0]
        return str(tab["title"]) if tab["kind"] == "html" else "Worked derivation"
    nodes = contents.workspace.network.nodes
    named = [nodes[node] for node in sorted(_named(contents, contents.workspace))]
    return f"Bayesian network: {listing(named, 3) or 'empty'}"


def page_data(contents: Contents) -> Data:
    """All that the page's script is given; see frontend/src/offline/data.ts."""
    workspace = contents.workspace or Workspace()
    with workspace.lock:
        return _data(contents, workspace)


def _data(contents: Contents, workspace: Workspace) -> Data:
    network = workspace.network
    members = page_tables(network)
    if network.dag.is_temporal:
        _check_size(network, [node.cpt for node in members])
        compiled = time_data(workspace)
    else:
        _check_size(network, with_room_for_policies(network).compiled.tables)
        evidence = findings_data(network, workspace.evidence)
        compiled = {"plan": plan_data(network), "evidence": evidence}
    follows = any(tab["kind"] == "table" and tab["node"] is None for tab in contents.tabs)
    shown = workspace.selection or [name for name in network.nodes if network[name].parents][:1]
    return {
        "graph": _graph(contents, workspace),
        "canvas": contents.canvas,
        "tables": list(map(_numbers, members)),
        "gates": {
            at: _gate(gate, Titles(network.dag).table(node))
            for at, node in enumerate(members)
            if (gate := node.gate)
            and (follows or any(tab.get("node") == at for tab in contents.tabs))
        },
        "unfilled": [
            [] if node.unfilled is None else node.unfilled.ravel().nonzero()[0].tolist()
            for node in members
        ],
        "experience": [
            None if cases is None else cases.ravel().tolist()
            for cases in map(row_experience, members)
        ],
        **compiled,
        "diagram": diagram_data(network),
        "forced": findings_data(network, workspace.interventions),
        "selection": shown if follows else (),
        "tabs": contents.tabs,
        "tab": contents.tab,
        "panes": contents.panes,
    }


def _gate(gate: Gate, shown: Family) -> list[object]:
    causes = ([*each.parents, *each.parent_states] for each in (gate.parameters, shown))
    return [gate_data(gate, shown), *causes]


def _numbers(node: Node) -> list[float | None]:
    """JSON has no -inf, so what is forbidden is None."""
    cells = node.parameters.ravel().tolist()
    return [cell if cell > -math.inf else None for cell in cells]


def _graph(contents: Contents, workspace: Workspace) -> Data:
    """The graph, less any text that the page does not show. Only a canvas shows notes."""
    graph: dict[str, Any] = graph_part(workspace.network, contents.positions or workspace.positions)
    if contents.bare:
        graph = {**graph, "bare": True}
    if not contents.canvas:
        named, tiled = _named(contents, workspace), _tiled(contents)
        graph = {
            key: part for key, part in graph.items() if key not in ("texts", "frames", "about")
        }
        for at, node in enumerate(graph["nodes"]):
            for field in {*DETAILS} - {"state_labels"} if at in named else {*DETAILS, "words"}:
                node.pop(field, None)
            node |= {"note": "", "label": node["label"] if at in tiled else ""}
            if at not in named:
                node |= {"name": "", "states": [""] * len(node["states"]), "numeric": None}
    return graph


def _tiled(contents: Contents) -> set[int]:
    tabs: Sequence[Any] = contents.tabs
    return {node for tab in tabs for node in tab.get("nodes", ())}


def _named(contents: Contents, workspace: Workspace) -> set[int]:
    """The nodes whose names a viewer can come to see."""
    network, named = workspace.network, _tiled(contents)
    everything = set(range(len(network)))
    if contents.canvas or network.dag.has_choices or network.dag.is_temporal:
        return everything
    if named:  # Marginals say what they assume, and whose placeholder rows they rest on.
        named.update(map(network.dag.find, workspace.evidence | workspace.interventions))
        for at in placeholders(network):
            named.update([at], network.dag.parents[at])
    for tab in contents.tabs:
        if isinstance(node := tab.get("node"), int):
            named.update([node], network.dag.parents[node])
        elif tab["kind"] != "marginals":
            return everything
    return named


def _check_size(network: Network, tables: Sequence[Floats]) -> None:
    cells = sum(table.size for table in tables)
    if cells > MOST_CELLS or len(network) > MOST_NODES:
        raise TooLargeError(
            f"This network has {len(network):,} nodes and {cells:,} table cells, and a page holds "
            f"up to {MOST_NODES:,} and {MOST_CELLS:,}. Export a smaller one, or a picture (.svg)."
        )


@cache
def _packed(name: str) -> str:
    """A file of the bundle at a third of its size. Each embedded page carries its own copy."""
    text = (Path(__file__).parents[1] / "static" / name).read_bytes()
    return base64.b64encode(gzip.compress(text, mtime=0)).decode()
