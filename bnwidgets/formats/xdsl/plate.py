"""Reading GeNIe's temporal plate: `<nodes>` holds step 0, and `<dynamic>` the later steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from bnwidgets.formats.parsing.assembly import Declared
from bnwidgets.formats.parsing.markup import Markup, attribute
from bnwidgets.formats.xdsl.nodes import parents_in
from bnwidgets.formats.xdsl.tables import KINDS, table_of
from bnwidgets.model.by_step import MOST_STEPS
from bnwidgets.model.earlier import MAX_LAG, base, earlier, lag
from bnwidgets.model.errors import FormatError
from bnwidgets.model.names import listing, unused_name
from bnwidgets.model.unrolling import MOST_NODES

_USUAL_SLICES = 10
_PLACES = {"": "", "normal": "", "contemporal": "", "plate": "plate"}
_PLACES |= {"anchor": "anchor", "init": "anchor", "terminal": "terminal", "term": "terminal"}
_NO_LAGS = "The plate has no arcs between steps, so every step is this ordinary network."


def slices_in(markup: Markup) -> int:
    """How many steps the plate has."""
    plate = markup.root.find("dynamic")
    if plate is None or not attribute(plate, "numslices"):
        return _USUAL_SLICES
    return _whole_number(markup, plate, "numslices", MOST_STEPS)


def with_plate(
    declared: list[Declared[Element]], markup: Markup
) -> tuple[list[Declared[Element]], tuple[str, ...]]:
    """The nodes as those of a network over time, or unrolled where they must be; and a notice."""
    places = {each.name: _place(each, markup) for each in declared}
    later = _later_tables(markup, places)
    if "plate" not in places.values():
        return declared, ()
    nodes = [
        _repeating(each, later.get(each.name, {}), places, markup)
        if places[each.name] == "plate"
        else each
        for each in declared
    ]
    choices = [repr(each.name) for each in declared if each.kind != "chance"]
    last = [
        repr(each.name)
        for each in declared
        if places[each.name] != "plate" and "plate" in map(places.get, each.parents)
    ]
    if choices or last:
        steps = slices_in(markup)
        cause = "decisions or utilities" if choices else "nodes that depend on the last step"
        return list(_unrolled(nodes, places, steps, markup)), (
            f"The plate was unrolled into its {steps:,} steps, since a network over time holds no "
            f"{cause} ({listing(choices or last, 3)}).",
        )
    for each in nodes:
        each.details["static"] = places[each.name] != "plate"
    return nodes, () if later or set(places.values()) != {"plate"} else (_NO_LAGS,)


def _place(node: Declared[Element], markup: Markup) -> str:
    if (word := attribute(node.at, "dynamic").lower()) not in _PLACES:
        cause = f"{node.name!r} has dynamic={word[:30]!r}. Use plate, anchor or terminal."
        raise markup.error(cause, node.at)
    return _PLACES[word]


def _whole_number(markup: Markup, element: Element, name: str, most: int) -> int:
    text = attribute(element, name)[:30]
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise markup.error(f"{name} is a whole number from 1 to {most:,}, not {text!r}.", element)
    return int(text)


def _later_tables(markup: Markup, places: Mapping[str, str]) -> dict[str, dict[int, Element]]:
    """By node, and by the first step that each serves."""
    later: dict[str, dict[int, Element]] = {}
    for entry in markup.root.iterfind("dynamic/*"):
        name, order = attribute(entry, "id"), _whole_number(markup, entry, "order", MAX_LAG)
        for each in name, *parents_in(entry):
            if places.get(each) != "plate":
                cause = f"{each!r} stands in <dynamic>, but is no node on the plate."
                raise markup.error(cause, entry)
        if later.setdefault(name, {}).setdefault(order, entry) is not entry:
            raise markup.error(f"{name!r} has two tables of order {order}. Keep one.", entry)
    return later


def _repeating(
    node: Declared[Element], later: Mapping[int, Element], places: Mapping[str, str], markup: Markup
) -> Declared[Element]:
    """Each order adds its parents after those of the last, and anchors bear on step 0 alone."""
    parents = tuple(parent for parent in node.parents if places.get(parent) != "anchor")
    if parents != node.parents and 1 not in later and node.kind != "decision":
        cause = (
            f"{node.name!r} has a parent among the initial conditions, but no table for step 1. "
            "In GeNIe, give it an arc of order 1, or move that parent out of them."
        )
        raise markup.error(cause, node.at)
    details = dict(node.details)
    versions = [replace(node, details={"experience": details.pop("experience", None)})]
    for order in range(1, max([int(parents != node.parents), *later]) + 1):
        version = replace(versions[-1], parents=parents, details={})
        if (entry := later.get(order)) is not None:
            if KINDS.get(entry.tag) != node.kind:
                cause = f"{node.name!r} is a <{node.at.tag}>, but here a <{entry.tag[:30]}>."
                raise markup.error(cause, entry)
            parents += tuple(earlier(parent, order) for parent in parents_in(entry))
            try:
                at, table = table_of(entry, markup)
            except FormatError as error:
                raise markup.error(str(error), entry) from None
            gate = entry.tag == "noisymax" and table is not None
            version = replace(
                version, at=entry, parents=parents, table_at=at, table=table, gate=gate
            )
        versions.append(version)
    return replace(versions[-1], details=versions[-1].details | details, starts=versions[:-1])


def _unrolled(
    nodes: Sequence[Declared[Element]], places: Mapping[str, str], steps: int, markup: Markup
) -> Iterator[Declared[Element]]:
    """The steps stand side by side, each as the plate was drawn, and the terminals after them."""
    repeating = [each for each in nodes if places[each.name] == "plate"]
    if len(repeating) * steps > MOST_NODES:
        cause = f"Unrolling {steps:,} steps would make over {MOST_NODES:,} nodes. Use fewer."
        raise markup.error(cause, markup.root)
    taken = {name for name, place in places.items() if place != "plate"}
    across = [at[0] for each in repeating if (at := each.details.get("position"))] or [0]
    width = max(across) - min(across) + 200

    def name_at(parent: str, step: int) -> str:
        if places.get(base(parent)) != "plate":
            return parent
        return unused_name(f"{base(parent)}_{step - lag(parent)}", taken)

    def copy(node: Declared[Element], step: int) -> Declared[Element]:
        own, details = [*node.starts, node][min(step, len(node.starts))], dict(node.details)
        if places[node.name] == "plate" and (label := details.pop("label", "")) not in (
            "",
            node.name,
        ):
            details["label"] = f"{label} {step}"
        if places[node.name] in ("plate", "terminal") and (at := details.get("position")):
            details["position"] = at[0] + step * width, at[1]
        parents = tuple(name_at(parent, step) for parent in own.parents)
        name = name_at(node.name, step)
        return replace(own, name=name, parents=parents, details=details, starts=())

    yield from (copy(each, steps - 1) for each in nodes if places[each.name] in ("", "anchor"))
    yield from (copy(each, step) for step in range(steps) for each in repeating)
    yield from (copy(each, steps - 1) for each in nodes if places[each.name] == "terminal")
