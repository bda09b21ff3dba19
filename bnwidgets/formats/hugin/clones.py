"""Hugin's temporal clones, which stand for earlier steps and describe those before the first.

Step 0 already uses the later steps' tables, with the clones for its earlier parents.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.formats.parsing.assembly import notes_on
from bnwidgets.formats.parsing.leftovers import Leftover
from bnwidgets.formats.registry import INSTEAD
from bnwidgets.model.arrays import Floats
from bnwidgets.model.earlier import Earlier, base, earlier, lag
from bnwidgets.model.errors import FormatError
from bnwidgets.model.model import Model, with_members
from bnwidgets.model.names import unused_name
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.model.steps import start_of, with_starts, without_starts

_STATIC = (
    "Hugin's clones describe the step before the first. Since {} cannot be summed into one "
    "node's initial table, each is a static node on which only the start depends."
)
_TOLERANCE = 1e-12


def over_time(
    model: Model, clones: Mapping[str, Earlier], leftovers: list[Leftover]
) -> tuple[Model, tuple[str, ...]]:
    """From a model in which the clones are ordinary nodes, one over time; and a notice.

    Summing clones out is exact where nothing else depends on them or on their ancestors.
    """
    dag, names = model.dag, {parent: clone for clone, parent in clones.items()}
    own = [node for node in model.members if node.name not in clones]
    starts = {
        (node.name, step): start_of(node).replace(
            parents=[_at_step(clones[p], step, names) if p in clones else p for p in node.parents]
        )
        for node in own
        for step in range(max([0, *(clones[p].lag for p in node.parents if p in clones)]))
    }
    behind = {
        key: dag.ancestors(dag.index[parent] for parent in start.parents if parent in clones)
        for key, start in starts.items()
    }
    users = defaultdict(list)
    for key, ancestors in behind.items():
        for clone in ancestors:
            users[clone].append(key)
    kept: set[int] = set()
    for key, ancestors in behind.items():
        if any(len(users[clone]) > 1 for clone in ancestors):
            kept |= ancestors
        else:
            unfilled = any(model.members[clone].unfilled is not None for clone in ancestors)
            starts[key] = _summed(starts[key], model, clones, unfilled)
    leftovers += [("the unused table", clone) for clone in clones if dag.index[clone] not in users]
    nodes = [model.members[clone].replace(static=True) for clone in sorted(kept)]
    for node in own:
        parents = [clones.get(parent, parent) for parent in node.parents]
        first = [starts[node.name, step] for step in range(max([0, *map(lag, parents)]))]
        nodes.append(with_starts(_renamed(node, parents), first))
    return with_members(model, nodes), notes_on({_STATIC: [dag.names[at] for at in sorted(kept)]})


def _renamed(node: Node, parents: Sequence[str]) -> Node:
    """The node with other names for its parents, and every number in its place."""
    return node.replace(parents=parents, cpt=node.cpt, unfilled=node.unfilled)


def _at_step(parent: Earlier, step: int, clones: Mapping[Earlier, str]) -> str:
    """The parent, or the clone that it is while it lies before step 0."""
    return parent if parent.lag <= step else clones[earlier(parent.name, parent.lag - step)]


def _summed(start: Node, model: Model, clones: Mapping[str, Earlier], unfilled: bool) -> Node:
    axes = [at for at, parent in enumerate(start.parents) if parent in clones]
    prior = inference.joint(model, [model.dag.index[start.parents[at]] for at in axes], {})
    table = np.tensordot(prior, start.cpt, (list(range(len(axes))), axes))
    marks = placeholder_rows(start).any(axis=tuple(axes)) | unfilled
    parents = [parent for parent in start.parents if parent not in clones]
    return Node(start.name, start.states, parents, table, unfilled=marks)


def with_clones(model: Model) -> tuple[Model, dict[str, str]]:
    """An ordinary model that Hugin follows to the same answers, and the master of each clone.

    A start that is its node's own table over static nodes has those for its clones. Any other
    needs clones to itself, with chances that lead to its initial table.
    """
    clones: dict[str, str] = {}
    added: list[Node] = []
    for node in (node for node in model.members if node.starts):
        lagged = [base(parent) for parent in node.parents if lag(parent)]
        if len(node.starts) > 1 or max([0, *map(lag, node.parents)]) != 1:
            raise _inexact(f"{node.name!r} does not look back exactly one step")
        if (found := _static_clones(node, model)) is None:
            taken = {*model.nodes, *clones.values()}
            found = {name: unused_name(f"T_{name}", taken) for name in lagged}
            added += _leading_to_start(node, found, model)
        for name, clone in found.items():
            if clones.setdefault(name, clone) != clone or list(clones.values()).count(clone) > 1:
                raise _inexact(f"several initial tables would need the clone of {name!r}")
    masters = {clone: name for name, clone in clones.items()}
    nodes = []
    for node in model.members:
        if node.static and node.name not in masters:
            masters[node.name] = _master(node, model, masters)
        if not node.static and (static := [p for p in node.parents if model[p].static]):
            raise _inexact(f"it has no static nodes, such as {static[0]!r}")
        parents = [clones[base(parent)] if lag(parent) else parent for parent in node.parents]
        plain = _renamed(without_starts(node), parents) if node.starts else node
        nodes.append(plain.replace(static=False) if node.static else plain)
    return with_members(model, [*nodes, *added]), masters


def _inexact(cause: str) -> FormatError:
    return FormatError(f"Hugin cannot hold this network over time, since {cause}. {INSTEAD}")


def _static_clones(node: Node, model: Model) -> dict[str, str] | None:
    start = node.starts[0]
    if not np.array_equal(start.cpt, node.cpt):
        return None
    pairs = [pair for pair in zip(node.parents, start.parents, strict=True) if pair[0] != pair[1]]
    if all(lag(p) and model[c].static and model[c].states == model[p].states for p, c in pairs):
        return {base(parent): clone for parent, clone in pairs}
    return None


def _master(node: Node, model: Model, masters: Mapping[str, str]) -> str:
    """For a static node that is only an ancestor of clones, a node that it can be the clone of."""
    dag = model.dag
    free = [
        other.name
        for other in model.members
        if not other.static and other.states == node.states and other.name not in masters.values()
    ]
    below = {dag.names[at] for at in dag.descendants([dag.index[node.name]])}
    if not (free and below & masters.keys()):
        raise _inexact(f"it has no static nodes, such as {node.name!r}")
    return next((name for name in free if node.name.endswith(name)), free[0])


def _leading_to_start(node: Node, clones: Mapping[str, str], model: Model) -> list[Node]:
    """Clones whose joint, through the node's own table, gives its initial one."""
    start, axes = node.starts[0], [at for at, parent in enumerate(node.parents) if lag(parent)]
    same_step = [parent for parent in node.parents if not lag(parent)]
    sizes = [node.cpt.shape[at] for at in axes]
    rows = np.moveaxis(node.cpt, axes, range(len(axes))).reshape(np.prod(sizes), -1)
    joint = None
    if set(start.parents) == set(same_step):
        joint = _mixture(rows, start.replace(parents=same_step).cpt.ravel())
    if joint is None:
        raise _inexact(
            f"no step before the first was found to lead to the initial table of {node.name!r}"
        )
    nodes, names = [], list(clones.values())
    for at, (master, clone) in enumerate(clones.items()):
        cells = joint.reshape(sizes).sum(axis=tuple(range(at + 1, len(sizes))))
        cells = np.where(cells.any(axis=-1, keepdims=True), cells, 1)
        table = cells / cells.sum(axis=-1, keepdims=True)
        place = model[master].position
        place = place and (place[0] - 60, place[1] - 60)
        nodes.append(Node(clone, model[master].states, names[:at], table, position=place))
    return nodes


def _mixture(rows: Floats, wanted: Floats) -> Floats | None:
    """Weights, none negative, under which the rows average to `wanted`."""
    used = np.ones(len(rows), bool)
    while used.any():
        weights = np.linalg.lstsq(rows.T * used, wanted, rcond=None)[0].round(14) * used + 0.0
        if weights.min() >= 0:
            break
        used &= weights >= 0
    return weights if np.abs(weights @ rows - wanted).max() < _TOLERANCE else None
