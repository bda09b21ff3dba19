"""A workspace as a still picture, for wherever scripts do not run."""

import base64
from dataclasses import dataclass, replace

from bnwidgets.drawing.highlight import highlight_of
from bnwidgets.drawing.png import png_of
from bnwidgets.drawing.scene import Look
from bnwidgets.drawing.svg import MAX_ARCS, MAX_NODES, network_svg
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.views.deciding import outlook_text, shown_outlook
from bnwidgets.workspace.workspace import Workspace

_MOST_ALT = 1500


@dataclass(frozen=True)
class Image:
    """One picture of a snapshot."""

    uri: str
    alt: str
    width: int

    @classmethod
    def of(cls, svg: str, words: str, width: float) -> "Image":
        alt = words if len(words) <= _MOST_ALT else words[:_MOST_ALT] + "…"
        return cls(svg_uri(svg), alt, round(width))


def shown_network(workspace: Workspace) -> Network:
    """The network as interventions leave it, saying so on their cards."""
    world, forced = workspace.world, workspace.interventions
    return world.replacing(world[n].replace(label=f"do({world[n].title})") for n in forced)


def picture(workspace: Workspace, titled: bool = True, highlight: object = None) -> str:
    """SVG with the beliefs under the evidence, where there are any."""
    network, values = shown_network(workspace), workspace.beliefs.values
    look = Look({}, workspace.evidence, workspace.positions, highlight_of(network, highlight))
    if values is not None:
        look = with_beliefs(look, workspace, values)
    return network_svg(network if titled else network.described(title="", note=""), look)


def picture_file(workspace: Workspace, png: bool) -> bytes:
    """That picture as a PNG or SVG file."""
    require_drawable(workspace.network)
    return png_of(picture(workspace)) if png else picture(workspace).encode()


def require_drawable(network: Network) -> None:
    if len(network) > MAX_NODES or len(network.edges) > MAX_ARCS:
        raise TooLargeError(
            f"This network has {len(network):,} nodes and {len(network.edges):,} arcs, and a "
            f"picture holds up to {MAX_NODES:,} and {MAX_ARCS:,}. Export a smaller one."
        )


def with_beliefs(look: Look, workspace: Workspace, values: Floats) -> Look:
    """A look that shows these marginals, with a legend of all that they assume."""
    dag, (resting, legend) = workspace.network.dag, workspace.situation.resting
    if outlook := shown_outlook(workspace):
        legend = f"{outlook_text(outlook)} {legend}".strip()
    if given := Titles(dag).assumed(workspace.evidence, workspace.interventions):
        legend = f"Given {given}. {legend}".strip()
    if caption := workspace.situation.caption:
        legend = f"{caption}. {legend}".strip()
    beliefs = {
        name: values[dag.offsets[i] : dag.offsets[i + 1]] for i, name in enumerate(dag.names)
    }
    return replace(look, beliefs=beliefs, resting=set(resting), legend=legend, outlook=outlook)


def svg_uri(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
