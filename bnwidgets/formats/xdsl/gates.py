"""GeNIe's `<noisymax>`: a row for each state of each parent, strongest first, and the leak's."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from bnwidgets.formats.parsing.markup import text_of
from bnwidgets.formats.parsing.numeric import numbers
from bnwidgets.formats.writing.numeric import table_text
from bnwidgets.model import transformations
from bnwidgets.model.errors import FormatError
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.gates.noisy import NoisyMax
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.table import Family


def read(node: Element, text: str, family: Family) -> NoisyMax:
    """The gate whose `<parameters>` are `text`."""
    sizes, width = family.shape[:-1], len(family.states)
    where = f"the parameters of {family.name!r}"
    rows = iter(numbers(text, (sum(sizes) + 1) * width, where).reshape(-1, width))
    strengths = text_of(node.find("strengths")).split()
    strengths = strengths or [str(at) for size in sizes for at in range(size)]
    causes, start = {}, 0
    for parent, states in zip(family.parents, family.parent_states, strict=True):
        order = strengths[start : (start := start + len(states))]
        if len(strengths) != sum(sizes) or set(order) != set(map(str, range(len(states)))):
            raise FormatError(
                f"The strengths of {family.name!r} must list each state of each parent once: "
                f"for {parent!r}, the numbers 0 to {len(states) - 1}."
            )
        causes[parent] = {states[int(at)]: next(rows) for at in order}
    return NoisyMax(causes, leak=next(rows))


def lines(gate: Gate) -> Iterator[str]:
    """The `<strengths>` and `<parameters>` of a gate of a `fitted` model."""
    # The absent state comes last, and the others by how seldom they have no effect.
    orders = [np.lexsort([gate.rows[span, -1], gate.inert[span]]) for span in gate.spans]
    rows = np.vstack([gate.rows[span][at] for span, at in zip(gate.spans, orders, strict=True)])
    yield f"<strengths>{' '.join(str(at) for order in orders[:-1] for at in order)}</strengths>"
    yield f"<parameters>{table_text(rows)}</parameters>"


def has_absent(gate: Gate) -> bool:
    """Whether every cause has a state with no effect."""
    return all(gate.inert[span].any() for span in gate.spans[:-1])


def fitted(model: Model) -> tuple[Model, tuple[str, ...]]:
    """The model with only such gates as GeNIe has, and notes on what that took."""
    gates, notes = model.gates.values(), []
    if tabled := [gate.family.name for gate in gates if not has_absent(gate)]:
        model = transformations.tabulated(model, tabled)
        notes.append(
            f"Wrote the gate of {listing(map(repr, tabled), 3)} as a full table, since in GeNIe "
            "every cause needs a state with no effect."
        )
    turned = [g for g in model.gates.values() if list(g.order) != sorted(g.order)]
    for gate in turned:
        node, states = model[gate.family.name], [gate.family.states[at] for at in gate.order]
        children = [
            transformations.with_parent_states(model[child], node, states, None)
            for child in model.children(node.name)
        ]
        model = model.replacing([transformations.with_own_states(node, states), *children])
    if turned:
        notes.append(
            f"Reordered the states of {listing((repr(g.family.name) for g in turned), 3)}, since "
            "in GeNIe those of a gate run from strongest to absent."
        )
    return model, tuple(notes)
