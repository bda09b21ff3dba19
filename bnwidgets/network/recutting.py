"""Giving a node other intervals, with a sentence on what became of its states and numbers."""

from bnwidgets.model import recutting
from bnwidgets.model.cutting import interval_name, may_mislead
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.intervals import Bins
from bnwidgets.model.model import M, Model
from bnwidgets.model.names import counted, listing
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import is_blank
from bnwidgets.model.transformations import tabulated
from bnwidgets.network.editing import Averaging, Edit, lost_gates


def set_intervals(model: M, name: str, bins: Bins) -> Edit[M]:
    """Move a node's cut points, split or merge its states, or give it its first intervals."""
    old = model[name]
    if bins == old.bins:
        return Edit(model, "")
    summary = f"{name} is now cut into {listing(map(interval_name, bins.intervals), 5)}."
    if len(bins.intervals) == len(old.states):
        new = recutting.with_moved_intervals(old, bins)
        return Edit(model.replacing([new]), f"{summary} No probability changed.", _doubts(old, new))
    if any(model[each].starts for each in (name, *model.children(name))):
        raise NetworkError(
            f"{name} is tied to another step, so its cut points can move, but stay as many. "
            "Add or remove a state instead."
        )
    if old.bins is None:
        return Edit(_cut_anew(model, old, bins), summary)
    shares, weights = recutting.shares_between(old.bins, bins), Averaging(model)
    new = recutting.with_shared_states(tabulated(model, [name])[name], bins, shares)
    children = []
    for child in _children_with_rows(model, name):
        axis = child.parents.index(name)
        if child.gate:
            children.append(
                recutting.with_shared_effects(child, new, shares, weights.prior(child, axis))
            )
        else:
            children.append(
                recutting.with_shared_rows(child, axis, shares, weights.of(child, [axis]))
            )
    if is_blank(old):
        new = new.replace(cpt=None)
    else:
        summary += " Each old interval's probability was shared among its parts."
    edited = model.replacing([new, *children])
    caveats = _doubts(old, new), weights.caveat, lost_gates(model, edited)
    return Edit(edited, summary, " ".join(filter(None, caveats)))


def _children_with_rows(model: Model, name: str) -> list[Node]:
    return [model[child] for child in model.children(name) if model[child].has_rows]


def _cut_anew(model: M, node: Node, bins: Bins) -> M:
    """States that had no intervals can give way only while no table says anything of them."""
    children = _children_with_rows(model, node.name)
    if not all(map(is_blank, [node, *children])):
        raise NetworkError(
            f"{node.name} has {counted(len(node.states), 'state')}, so give it "
            f"{counted(len(node.states) - 1, 'cut point')} first. You can then add or remove some."
        )
    cut = node.replace(states=list(map(interval_name, bins.intervals)), cpt=None, bins=bins)
    return model.replacing([cut, *(child.replace(cpt=None) for child in children)])


def _doubts(old: Node, new: Node) -> str:
    """A sentence on what the new intervals may have made wrong."""
    assert new.bins is not None
    before = dict(zip(old.states, old.bins.intervals, strict=True)) if old.bins is not None else {}
    states = zip(new.states, new.state_titles, new.bins.intervals, strict=True)
    stale = [
        f"{title!r} now stands for {interval_name(interval)}"
        for state, title, interval in states
        if before.get(state) != interval and may_mislead(title, interval)
    ]
    names = f"Check the names: {listing(stale, 3)}." if stale else ""
    if old.values is None or new.values is not None:
        return names
    return f"{names} The states of {new.name} no longer have values.".strip()
