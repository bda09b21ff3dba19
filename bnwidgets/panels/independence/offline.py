"""The conditions of d-separation as plain data, for a page with no kernel to read off."""

import secrets
from collections.abc import Sequence

from bnwidgets.independence.separation import Question
from bnwidgets.independence.verdict import VERDICTS, Junction, Kind, Verdict
from bnwidgets.model.dag import Dag
from bnwidgets.model.titles import Titles
from bnwidgets.views.offline import Data


def separation_data(dag: Dag, x: Sequence[int], y: Sequence[int], given: Sequence[int]) -> Data:
    """What decides whether X and Y are d-separated, under any evidence and interventions.

    A place on a path is a node and the way that it was entered: `2 * node`, plus 1 if from a
    parent. A move is open when its junction is, so the verdict is whether open moves join X to Y.
    """
    numbers: dict[tuple[int, Kind], int] = {}

    def junction(node: int, kind: Kind) -> int:
        return -1 if node in x else numbers.setdefault((node, kind), len(numbers))

    moves = []
    for node in range(len(dag)):
        for parent in dag.parents[node]:
            moves.append((2 * node, 2 * parent, junction(node, "chain")))
            moves.append((2 * node + 1, 2 * parent, junction(node, "collider")))
        for child in dag.children[node]:
            moves.append((2 * node, 2 * child + 1, junction(node, "fork")))
            moves.append((2 * node + 1, 2 * child + 1, junction(node, "chain")))
    verdict = Verdict(Question(dag, tuple(x), tuple(y), tuple(given)))
    paths = [
        {
            "text": str(path.renamed(Titles(dag))),
            "arcs": path.arcs,
            "junctions": [junction(dag.index[each.node], each.kind) for each in path.junctions],
        }
        for path in sorted(verdict.paths, key=lambda path: len(path.nodes))
    ]
    return {
        "x": x,
        "y": y,
        "given": given,
        "junctions": [_junction_data(dag, node, kind) for node, kind in numbers],
        "moves": moves,
        "starts": [2 * node for node in x],
        "goals": [2 * node + way for node in y for way in (0, 1)],
        "paths": paths,
        "complete": verdict.all_paths_listed,
        "verdicts": [" ".join(VERDICTS[separated]) for separated in (False, True)],
    }


def _junction_data(dag: Dag, node: int, kind: Kind) -> Data:
    name, collider, blank = dag.titles[node], kind == "collider", secrets.token_hex(8)
    cases = {
        "none": Junction(name, kind, not collider, None),
        "hard": Junction(name, kind, collider, name),
        "soft": Junction(name, kind, True, name, soft=True),
    }
    if collider:
        cases["hardBelow"] = Junction(name, kind, True, blank)
        cases["softBelow"] = Junction(name, kind, True, blank, soft=True)
    sentences = {case: str(junction).split(blank) for case, junction in cases.items()}
    return {"node": node, "kind": kind, "sentences": sentences}
