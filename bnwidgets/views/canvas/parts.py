"""The canvas's three parts as plain data: the graph, the beliefs and the marks."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bnwidgets.drawing import arcs, cards
from bnwidgets.drawing.groups import group_frames
from bnwidgets.drawing.lags import lagged_arcs
from bnwidgets.drawing.lettering import card_titles, unbroken_parts
from bnwidgets.drawing.numbers import shortened
from bnwidgets.drawing.texts import text_blocks, text_obstacles
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.document import DraftRows
from bnwidgets.model.evidence import Finding, read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node, Position
from bnwidgets.model.numeric import is_numeric
from bnwidgets.model.steps import key_parts
from bnwidgets.model.titles import Titles
from bnwidgets.views.marks import Marks
from bnwidgets.views.numeric import numeric_part
from bnwidgets.workspace.beliefs import Beliefs, Sampled
from bnwidgets.workspace.workspace import Workspace

Part = dict[str, object]

DETAILS = {
    "colour": "colour",
    "group": "group",
    "tags": "tags",
    "role": "role",
    "faults": "fault states",
    "cost": "cost",
    "state_labels": "state titles",
    "properties": "properties",
}
"""The fields of a node that its Details form holds, and what the user calls them."""


def graph_part(
    model: Model,
    positions: Mapping[str, Position],
    examples: Sequence[str] = (),
    draft_rows: DraftRows | None = None,
) -> Part:
    """Structure and geometry. Parents go by their place in `nodes`."""
    boxes = [(*positions[node.name], cards.card_height(node)) for node in model.members]
    drafts, earlier = Counter[str](), dict[str, list[object]]()
    for key, rows in (draft_rows or {}).items():
        drafts[key_parts(key)[0]] += len(rows)
    for arc in lagged_arcs(model.dag, boxes):
        earlier.setdefault(model.nodes[arc.child], []).append((arc.parent, arc.lag, arc.bow))
    return {
        "nodes": [
            {
                "name": node.name,
                "label": node.label,
                "note": node.note,
                "states": node.states,
                "numeric": numeric_part(node),
                "parents": parents,
                "at": positions[node.name],
                "unfilled": any(each.unfilled is not None for each in (node, *node.starts)),
                "drafts": drafts[node.name],
                **({"earlier": earlier[node.name]} if node.name in earlier else {}),
                **_heading(node, title),
                **_details(node),
            }
            for node, title, parents in zip(
                model.members, card_titles(model.members), model.dag.parents, strict=True
            )
        ],
        "detours": detours(model.dag, [*boxes, *text_obstacles(model, positions)]),
        "card": {
            "width": cards.CARD_WIDTH,
            "header": cards.HEADER_HEIGHT,
            "row": cards.ROW_HEIGHT,
            "foot": cards.FOOT_HEIGHT,
            "moments": cards.MOMENTS_HEIGHT,
        },
        "examples": list(examples),
        **({"timed": True} if model.dag.is_temporal else {}),
        **_notes(model, positions),
    }


def _heading(node: Node, title: str) -> Part:
    """The title's words and the header's height, unless they are its name on one line."""
    words, header = unbroken_parts(title), cards.header_height(node.title)
    part: Part = {} if words == (node.name,) else {"words": words}
    return part if header == cards.HEADER_HEIGHT else part | {"header": header}


def _details(node: Node) -> Part:
    """Only those that the author gave, so that a plain network's part stays small."""
    details = {field: value for field in DETAILS if (value := getattr(node, field)) or value == 0}
    if node.kind != "chance":
        details["kind"] = node.kind
    if node.static:
        details["static"] = True
    return details | {"properties": list(node.properties.items())} if node.properties else details


def _notes(model: Model, positions: Mapping[str, Position]) -> Part:
    """The text boxes, the frames of groups and the description, where there are any."""
    part: Part = {}
    if model.texts:
        part["texts"] = [
            {"text": t.text, "at": b.centre, "size": b.size, "type": b.type_size, "lines": b.lines}
            for t, b in zip(model.texts, text_blocks(model, positions), strict=True)
        ]
    if any(node.group for node in model.members):
        part["frames"] = [
            {"group": f.group, "title": f.title, "members": f.members, "margin": f.margin}
            for f in group_frames(model, cards.card_edges(model, positions))
        ]
    if model.title or model.note or model.properties:
        properties = list(model.properties.items())
        part["about"] = {"title": model.title, "note": model.note, "properties": properties}
    return part


def detours(dag: Dag, boxes: Sequence[arcs.Card]) -> dict[str, list[Position]]:
    """The points of each arc that bends, by "parent,child"."""
    if not arcs.are_routed(len(dag), sum(map(len, dag.parents))):
        return {}
    return {
        f"{parent},{child}": arc.points
        for (parent, child), arc in arcs.arcs_of(dag, boxes).items()
        if arc.bends
    }


def beliefs_part(workspace: Workspace, priors: Floats | None) -> Part:
    """Every state's probability in one flat list, and the findings behind them."""
    model, beliefs = workspace.network, workspace.beliefs
    return {
        "values": None if beliefs.values is None else _sent(model, beliefs.values),
        # A prior is only a mark on a bar, so three places are finer than a pixel.
        "priors": None if priors is None else priors.round(3).tolist(),
        "findings": findings_part(model, workspace.evidence, workspace.interventions),
        "problem": beliefs.problem,
        "conflict": beliefs.conflict,
    }


def findings_part(
    model: Model, evidence: Mapping[str, Finding], forced: Mapping[str, str]
) -> list[Part]:
    known = {**evidence, **forced}
    weights = read_findings(model, known)
    texts = dict(Titles(model.dag).conditions(evidence, forced))
    return [
        {
            "node": name,
            "kind": _kind(finding),
            "weights": weights[model.dag.index[name]].tolist(),
            "text": texts[name],
            "forced": name in forced,
        }
        for name, finding in known.items()
    ]


def step_part(workspace: Workspace) -> Part:
    """What the beliefs part gains over time."""
    if not (caption := workspace.situation.caption):
        return {}
    chosen = {"step": workspace.step, "steps": workspace.steps, "smoothed": workspace.smoothed}
    return {"time": chosen | {"text": caption, "impossible": workspace.beliefs.impossible_step}}


def sampling_part(beliefs: Beliefs, sampled: Sampled | None) -> Part:
    """What the beliefs part gains past the exact limit. Estimates never go in its `values`."""
    if sampled is None:
        return {"offer": True} if beliefs.too_large else {}
    found = sampled.estimates
    values = None if found is None else found.values.tolist()
    return {"sampled": {"values": values, "text": sampled.text, "more": sampled.more}}


def marks_part(selection: Sequence[str], marks: Marks, prompt: str) -> Part:
    """The selection, and what the panels point out or ask for."""
    return {
        "selection": selection,
        "prompt": prompt,
        "nodes": [(name, mark.tone, mark.tag) for name, mark in marks.nodes.items()],
        "arcs": [(*arc, tone) for arc, tone in marks.arcs.items()],
        "states": list(marks.states.items()),
        "strengths": [(*arc, float(strength)) for arc, strength in marks.strengths.items()],
        "labels": [(*arc, text) for arc, text in marks.labels.items()],
        "dim": marks.dim,
    }


def _kind(finding: Finding) -> str:
    if isinstance(finding, str):
        return "observed"
    return "likelihood" if isinstance(finding, dict) else "one-of"


def _sent(model: Model, values: Floats) -> object:
    """A mean is worked out from these, and so needs every digit."""
    return (values if any(map(is_numeric, model.members)) else shortened(values)).tolist()
