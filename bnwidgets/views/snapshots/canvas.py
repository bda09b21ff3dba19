"""The canvas in a snapshot: cards with their beliefs, and in words what a picture leaves out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bnwidgets.drawing.cards import card_edges
from bnwidgets.drawing.highlight import Highlight, Tone
from bnwidgets.drawing.layout import placed
from bnwidgets.drawing.scene import ARC, OBSERVED, TONES, Look
from bnwidgets.drawing.svg import MAX_ARCS, MAX_NODES, network_svg
from bnwidgets.drawing.texts import text_blocks
from bnwidgets.model.earlier import base
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.views.marks import Marks
from bnwidgets.views.pictures import Image, shown_network, with_beliefs
from bnwidgets.workspace.workspace import Workspace

_MOST_STATES = 250
"""A network with more is drawn as a map, with the cards of one place on it."""
_NEAR_STATES = 100
_NEAR_CARDS = 12
_MOST_LISTED = 40
_MAP_SIZE = 900
_TONES: Mapping[str, Tone] = {"open": "open", "blocked": "blocked"}


@dataclass(frozen=True)
class CanvasSnapshot:
    images: list[Image]
    captions: list[str]
    title: str = ""
    note: str = ""


def canvas_snapshot(workspace: Workspace, marks: Marks) -> CanvasSnapshot:
    title, note = workspace.network.title, workspace.network.note
    network, sampled = shown_network(workspace).described(title="", note=""), workspace.sampled
    if not len(network):
        return CanvasSnapshot([], ["The network has no nodes yet."], title, note)
    observed = [*workspace.evidence, *workspace.interventions]
    look = Look({}, observed, workspace.positions, _highlight(marks))
    values = sampled.estimates.values if sampled and sampled.estimates else workspace.beliefs.values
    if values is not None:
        look = with_beliefs(look, workspace, values)
    # As text, the legend keeps its size however far the picture shrinks.
    captions, look = _captions(workspace, marks, look.legend), replace(look, legend="")
    if not is_mapped(network):
        return CanvasSnapshot([_cards(network, look)], captions, title, note)

    centre = (workspace.selection or observed or network.nodes)[-1]
    near = _near(network, centre)
    observed = [name for name in observed if name in near]
    images = [_cards(near, replace(look, observed=observed, positions=placed(near)))]
    captions.append(f"Cards are shown for {len(near)} of {len(network):,} nodes, around {centre}.")
    if len(near) < len(network) <= MAX_NODES and len(network.edges) <= MAX_ARCS:
        images.append(_map(network, look, near))
    captions += [box.text for box in network.texts[:_MOST_LISTED]]
    return CanvasSnapshot(images, captions, title, note)


def is_mapped(network: Network) -> bool:
    """Whether it is too large to be drawn card by card, so that the selection matters."""
    return sum(network.dag.sizes) > _MOST_STATES


def _highlight(marks: Marks) -> Highlight:
    return Highlight(
        {name: _TONES.get(mark.tone, "picked") for name, mark in marks.nodes.items()},
        {arc: _TONES.get(tone, "picked") for arc, tone in marks.arcs.items()},
    )


def _captions(workspace: Workspace, marks: Marks, legend: str) -> list[str]:
    titles = Titles(workspace.network.dag)
    given = titles.assumed(workspace.evidence, workspace.interventions)
    lists = {
        "Outlined": [f"{titles(n)} ({mark.tag})" for n, mark in marks.nodes.items() if mark.tag],
        "Pointed at": [titles.finding(*state) for state in marks.states.items()],
    }
    lines = [f"{what}: {listing(items, _MOST_LISTED)}." for what, items in lists.items() if items]
    caveat = workspace.sampled.text if workspace.sampled else workspace.beliefs.problem
    return list(filter(None, [legend or (given and f"Given {given}."), caveat, *lines]))


def _cards(network: Network, look: Look) -> Image:
    def words(name: str) -> str:
        lines, foot, best = look.face(node := network[name])
        foot += best and f": {best}"
        said = [
            f"{line.title} {line.figure}" + (" (best)" if line.best else "")
            for line in lines
            if line.figure
        ]
        states = ", ".join(
            said + ([("mean " if node.kind == "chance" else "") + foot] if foot else [])
        )
        return f"{node.title}: {states}" if states else node.title

    texts = [block.edges for block in text_blocks(network, look.positions)]
    width = np.ptp(np.vstack([card_edges(network, look.positions), *texts])[:, ::2]) + 24
    alt = "; ".join([*map(words, network.nodes), *(box.text for box in network.texts)])
    return Image.of(network_svg(network, look), alt, float(width))


def _near(network: Network, centre: str) -> Network:
    """A node and those fewest arcs away, with the arcs between them. Its tables mean nothing."""
    dag = network.dag
    found, room = [dag.index[centre]], _NEAR_STATES - len(network[centre].states)
    for node in found:
        for other in (*dag.parents[node], *dag.children[node], *dict(dag.lagged[node])):
            if other not in found and len(found) < _NEAR_CARDS and dag.sizes[other] <= room:
                found.append(other)
                room -= dag.sizes[other]
    names = [dag.names[node] for node in sorted(found)]
    return Network(
        n.replace(
            parents=[p for p in n.parents if base(p) in names], cpt=None, starts=(), position=None
        )
        for n in map(network.__getitem__, names)
    )


def _map(network: Network, look: Look, near: Network) -> Image:
    """The whole graph as dots and lines, in few bytes. Findings and drawn cards stand out."""
    xs, ys = zip(*(look.positions[name] for name in network.nodes), strict=True)
    left, top = min(xs), min(ys)
    scale = _MAP_SIZE / max(max(xs) - left, max(ys) - top, 6 * _MAP_SIZE)
    at = {
        name: f"{(x - left) * scale:.0f} {(y - top) * scale:.0f}"
        for name, x, y in zip(network.nodes, xs, ys, strict=True)
    }
    lines = "".join(f"M{at[base(parent)]} {at[child]}" for parent, child in network.edges)
    dots = [(network.nodes, ARC, 4), (near.nodes, TONES["picked"], 6)]
    paths = [f'<path d="{lines}" stroke="{ARC}" opacity="0.3"/>'] + [
        f'<path d="{"".join(f"M{at[name]}h0" for name in names)}" stroke="{colour}" '
        f'stroke-width="{size}" stroke-linecap="round"/>'
        for names, colour, size in [*dots, (tuple(look.observed), OBSERVED.border, 8)]
    ]
    width, height = (round(span * scale) + 12 for span in (max(xs) - left, max(ys) - top))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="-6 -6 {width} {height}">{"".join(paths)}</svg>'
    )
    return Image.of(svg, "A map of the whole network.", width)
