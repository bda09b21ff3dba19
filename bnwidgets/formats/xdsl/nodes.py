"""What XDSL says of a node besides its table: states, numbers, role, cost and properties."""

from typing import Any
from xml.etree.ElementTree import Element

from bnwidgets.formats.parsing.assembly import Declared, first_complete, interval_names
from bnwidgets.formats.parsing.leftovers import Leftover
from bnwidgets.formats.parsing.markup import Markup, attribute, text_of
from bnwidgets.formats.parsing.reserved import EXPERIENCE, bins_between, with_reserved
from bnwidgets.formats.xdsl.drawing import Drawing
from bnwidgets.formats.xdsl.serials import GLOBAL_IDS, LABELS, SERIAL, TITLED, as_property
from bnwidgets.formats.xdsl.tables import KINDS, table_of
from bnwidgets.model.kinds import ONE_COLUMN

ROLES = {"target": "target", "observation": "test"}


def declared_node(
    name: str,
    node: Element,
    markup: Markup,
    drawing: Drawing,
    cost: str | None,
    leftovers: list[Leftover],
) -> Declared[Element]:
    listed = node.findall("state")
    edges, values = text_of(node.find("intervals")), text_of(node.find("pointvalues")).split()
    ids = [attribute(state, "id") for state in listed]
    states = first_complete(len(ids), ids, interval_names(edges.split()), values)
    details = drawing.details(name) | _diagnosis(node, states, listed)
    if (kind := KINDS[node.tag]) in ("utility", "sum"):
        states = ONE_COLUMN
    if edges and states:
        details["bins"] = bins_between(name, edges, len(states))
    if values:
        details["values"] = values
    properties = properties_in(node)
    titled = properties.pop(TITLED, "").split()
    labels = [state.get("label", "").strip() for state in listed]
    if any(labels):
        pairs = zip(states, labels, strict=True)
        serials = {s: label for s, label in pairs if SERIAL.fullmatch(label) and s not in titled}
        properties |= as_property(LABELS, serials.items())
        if any(titles := ["" if s in serials else labels[at] for at, s in enumerate(states)]):
            details["state_labels"] = titles
    if global_ids := drawing.global_ids(name):
        properties |= as_property(GLOBAL_IDS, global_ids)
    experience = properties.pop(EXPERIENCE, None)
    details, stale = with_reserved(name, states, details | {"cost": cost}, properties)
    if experience is not None:
        details["experience"] = _experience(node, experience, len(states))
        stale += [f"the outdated property {EXPERIENCE!r}"] if details["experience"] is None else []
    leftovers += [(what, name) for what in stale]
    parents = parents_in(node)
    table_at, table = table_of(node, markup)
    gate = node.tag == "noisymax" and table is not None
    return Declared(
        name, node, states, parents, table_at, table, details=details, gate=gate, kind=kind
    )


def _experience(node: Element, text: str, n_states: int) -> float | list[float] | None:
    """None where another program has since changed the number of rows."""
    try:
        cases = list(map(float, text.split()))
    except ValueError:
        return None
    if cases and len(cases) * n_states == len(text_of(node.find("probabilities")).split()):
        return cases
    return cases[0] if len(cases) == 1 else None


def parents_in(node: Element) -> tuple[str, ...]:
    return tuple([word for each in node.findall("parents") for word in text_of(each).split()])


def _diagnosis(node: Element, states: tuple[str, ...], listed: list[Element]) -> dict[str, Any]:
    pairs = zip(states, listed, strict=True)
    faults = [name for name, state in pairs if state.get("fault") and _is_set(state, "fault")]
    role = ROLES.get(attribute(node, "diagtype").lower())
    return {"role": role, "faults": faults or None, "ranked": not role or _is_set(node, "ranked")}


def _is_set(element: Element, flag: str) -> bool:
    return attribute(element, flag).lower() in ("true", "1")


def properties_in(*holders: Element) -> dict[str, str]:
    """User properties. The texts of a repeated one are joined."""
    found: dict[str, str] = {}
    for holder in holders:
        for each in holder.findall("property"):
            key = attribute(each, "id")
            found[key] = f"{found[key]}\n{text_of(each)}" if key in found else text_of(each)
    return found


def costs_in(root: Element, leftovers: list[Leftover]) -> dict[str, str]:
    """The cost of observing each node, where it is one number."""
    costs = {}
    for node in root.iterfind("observationcost/node"):
        name, numbers = attribute(node, "id"), text_of(node.find("cost")).split()
        if len(set(numbers)) == 1:
            costs[name] = numbers[0]
        elif numbers:
            leftovers.append(("the conditional observation cost", name))
    return costs
