"""A workspace as a still picture, for wherever scripts do not run."""

import base64
from dataclasses import replace
from typing import Any

from bnwidgets import labelled
from bnwidgets.methods.placeholders import resting_beliefs
from bnwidgets.model.arrays import Floats
from bnwidgets.model.titles import assumed
from bnwidgets.network import Network
from bnwidgets.render.scene import Look
from bnwidgets.render.svg import drawn_svg
from bnwidgets.workspace.workspace import Workspace

_MOST_STATES = 200
_MOST_CELLS = 20_000


def shown_network(workspace: Workspace) -> Network:
    """The network as interventions leave it, saying so on their cards."""
    world, forced = workspace.world, workspace.interventions
    return world.replacing(world[n].replace(label=f"do({world[n].title})") for n in forced)


def picture(workspace: Workspace) -> str:
    """SVG with the beliefs under the evidence, where there are any."""
    network, values = shown_network(workspace), workspace.beliefs.values
    look = Look(None, workspace.evidence, workspace.positions)
    if values is not None:
        look = with_beliefs(look, workspace, values)
    return drawn_svg(network, look)


def with_beliefs(look: Look, workspace: Workspace, values: Floats) -> Look:
    """A look that shows these marginals, with a legend of all that they assume."""
    resting, legend = resting_beliefs(workspace.world, workspace.evidence)
    if given := assumed(workspace.evidence, workspace.interventions):
        legend = f"Given {given}. {legend}".strip()
    beliefs = labelled.marginals(workspace.network.dag, values)
    return replace(look, beliefs=beliefs, resting=resting, legend=legend)


def picture_uri(workspace: Workspace) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(picture(workspace).encode()).decode()


def with_picture(bundle: Any, workspace: Workspace) -> Any:
    """A widget's `(data, metadata)`, with a picture for viewers that cannot run it.

    Jupyter ranks a widget above SVG. Every display pays for it, so a large network gets none.
    """
    network = workspace.network
    cells = sum(table.size for table in network.tables)
    if bundle is None or not 0 < sum(network.dag.sizes) <= _MOST_STATES or cells > _MOST_CELLS:
        return bundle
    data, metadata = bundle
    return data | {"image/svg+xml": picture(workspace)}, metadata
