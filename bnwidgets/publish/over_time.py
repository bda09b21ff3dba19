"""What a page holds of a network over time: a plan for its unrolled steps, which share tables."""

from contextlib import suppress

from bnwidgets.model.earlier import base, lag
from bnwidgets.model.errors import ImpossibleEvidenceError, TooLargeError, warn
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import unused_name
from bnwidgets.model.node import Node
from bnwidgets.model.steps import all_versions, at_step
from bnwidgets.model.unrolling import Unrolling, unrolled
from bnwidgets.views.offline import MOST_TERMS_A_CLICK, Data, is_quick, plan_data
from bnwidgets.workspace.workspace import Workspace

MOST_STEPS = 100
MOST_COPIES = 1000
"""Of all the nodes together. A page filters by one update for each step."""


def page_tables(model: Model) -> list[Node]:
    """The nodes, and then their starts. Over time, a page has each gate as its full table."""
    if not model.dag.is_temporal:
        return list(model.members)
    return [_plain(each) for each in all_versions(model.members)]


def _plain(node: Node) -> Node:
    return node.replace(cpt=node.cpt) if node.gate else node


def time_data(workspace: Workspace) -> Data:
    """The page's `plan`, `evidence` and `time`; see frontend/src/offline/data.ts."""
    network, steps = workspace.network, workspace.steps
    whole = _short_run(network, steps)
    with suppress(ImpossibleEvidenceError):  # The page says so itself.
        _ = workspace.timeline.coded  # It refuses a static node with two findings.
    if workspace.queries or workspace.scenarios:
        warn("The page of a network over time leaves out pinned queries and scenarios.")
    unrolling, versions = Unrolling(network, steps), all_versions(network.members)
    places = {id(version): at for at, version in enumerate(versions)}
    names = list(network.nodes)
    for node in network.members:
        names += (unused_name(f"{node.name} (t={t})", names) for t in range(len(node.starts)))
    earlier = list(dict.fromkeys(p for each in versions for p in each.parents if lag(p)))
    index = network.dag.index

    def place(parent: str) -> int:
        return len(versions) + earlier.index(parent) if lag(parent) else index[parent]

    tables = [
        {"name": name, "node": index[each.name], "parents": list(map(place, each.parents))}
        for name, each in zip(names, versions, strict=True)
    ]
    time = {
        "step": workspace.step,
        "smoothed": workspace.smoothed,
        "static": network.dag.static,
        "tables": tables + [{"name": p, "node": index[base(p)], "parents": []} for p in earlier],
        "copies": [places[id(at_step(network.members[n], t or 0))] for n, t in unrolling.copies()],
        "numbers": [[unrolling.number(n, t) for n in range(len(network))] for t in range(steps)],
    }
    evidence = [
        (step * len(network) + node, weights.tolist())
        for step, findings in enumerate(workspace.observations)
        for node, weights in read_findings(network, findings).items()
    ]
    return {"plan": plan_data(whole), "evidence": evidence, "time": time}


def _short_run(network: Model, steps: int) -> Model:
    advice = "Use fewer steps, or export a picture (.svg)."
    if steps > (most := min(MOST_STEPS, MOST_COPIES // len(network))):
        raise TooLargeError(
            f"This timeline has {steps:,} steps, and a page can follow this network for "
            f"{most:,}. {advice}"
        )
    whole = unrolled(network, steps)
    whole = whole.replacing(_plain(whole.members[node]) for node in whole.gates)
    if not is_quick(whole, steps):
        raise TooLargeError(
            f"Filtering these {steps:,} steps takes more than the {MOST_TERMS_A_CLICK:,} "
            f"multiplications that a page can do after a click. {advice}"
        )
    return whole
