"""What the page points out on the canvas: a path, or a blanket."""

from bnwidgets.independence.verdict import Path
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.views.marks import Mark, Marks, Tone


def blanket_marks(network: Network, name: str) -> Marks:
    roles = network.markov_blanket(name).roles
    nodes = {member: Mark("shaded", ", ".join(role)) for member, role in roles.items()}
    return Marks(nodes | {name: Mark("first", "blanket of")})


def path_marks(path: Path, titles: Titles) -> Marks:
    nodes = {}
    for junction in path.junctions:
        tone: Tone = "open" if junction.open else "blocked"
        nodes[junction.node] = Mark(tone, f"{junction.kind}, {tone}")
        if junction.decider not in (None, *path.nodes):
            nodes[str(junction.decider)] = Mark("given", f"opens {titles(junction.node)}")
    return Marks(nodes, dict.fromkeys(path.arcs, "open" if path.open else "blocked"), dim=True)
