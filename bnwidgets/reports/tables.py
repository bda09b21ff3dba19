"""A network's tables, cut down to what is worth printing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets.drawing.numbers import cases_text, probability_text, utility_text
from bnwidgets.model.experience import row_experience
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.model.steps import steps_text, versions
from bnwidgets.model.structure import family_of
from bnwidgets.model.titles import Titles

MOST_ROWS = 64
MOST_STATES = 24
MOST_CELLS = 50_000
"""In all the tables together, unless one row of each has more."""


@dataclass(frozen=True)
class Row:
    labels: Sequence[str]
    cells: Sequence[str]
    cases: str = ""
    placeholder: bool = False


@dataclass(frozen=True)
class Printed:
    """A table as text. `given` heads each row's labels, and `columns` its cells."""

    caption: str
    given: Sequence[str]
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""


def rows_to_print(model: Model) -> int:
    """The most rows for any one table."""
    tables = [each for node in model.members if node.has_rows for each in (node, *node.starts)]
    shapes = [_shape(model, each) for each in tables]
    rows = MOST_ROWS
    while rows > 1 and sum(min(n, rows) * min(k, MOST_STATES) for n, k in shapes) > MOST_CELLS:
        rows //= 2
    return rows


def _shape(model: Model, node: Node) -> tuple[int, int]:
    n_rows = len(node.gate.rows) if node.gate else family_of(node, model.dag).n_rows
    return n_rows, len(node.states)


def tables_of(model: Model, node: Node, most: int) -> Iterator[Printed]:
    """A node's table, after those of its first steps. A decision has none."""
    if node.kind == "sum":
        parts = Titles(model.dag).each(node.parents)
        rows = [Row([part], [_amount(node.cpt[at])]) for at, part in enumerate(parts)]
        yield Printed("The sum of these utilities", ["Utility"], ["Weight"], rows)
    elif node.has_rows:
        for start, each in versions(node).items():
            when = f", {steps_text(node, start).lower()}" if node.starts else ""
            yield _table(model, each, most, when)


def _table(model: Model, node: Node, most: int, when: str) -> Printed:
    family, note = Titles(model.dag).table(node), ""
    n_rows, columns = _shape(model, node)[0], family.states[:MOST_STATES]
    if gate := node.gate:  # Its full table may be past any limit.
        numbers = gate.rows
        kept = [*np.flatnonzero(~gate.inert[:-1]).tolist(), n_rows - 1]
        shown, n_rows = [*kept[: min(most, len(kept)) - 1], kept[-1]], len(kept)
        caption = f"A {gate.title}: what each cause does alone"
        note = "A cause's other states have no effect. The leak acts when no cause does. "
    else:
        shown = [*range(min(most, n_rows))]
        numbers = node.cpt.reshape(n_rows, -1)
        given = f" | {', '.join(family.parents)}" if node.parents else ""
        caption = f"P({family.name}{given})" if node.kind == "chance" else "Utilities"
    written = probability_text if node.kind == "chance" else _amount
    marked = placeholder_rows(node).ravel() if not gate else np.zeros(len(numbers), bool)
    cases = row_experience(node)
    rows = [
        Row(
            family.row_states(row),
            [written(cell) for cell in numbers[row, :MOST_STATES].tolist()],
            "" if cases is None else cases_text(cases.flat[row]),
            bool(marked[row]),
        )
        for row in shown
    ]
    if placeholders := int(marked.sum()):
        note += f"? marks a placeholder, which nobody filled in: {counted(placeholders, 'row')}. "
    note += cut_note([(len(rows), n_rows, "rows"), (len(columns), len(node.states), "states")])
    return Printed(caption + when, family.parents, columns, rows, note.strip())


def _amount(utility: float) -> str:
    return f"{utility + 0.0:.10g}" if np.isfinite(utility) else utility_text(utility)


def cut_note(counts: Iterable[tuple[int, int, str]]) -> str:
    """What is said where fewer things are shown than there are."""
    cuts = [f"{shown:,} of {whole:,} {things}" for shown, whole, things in counts if shown < whole]
    return f"Only {' and '.join(cuts)} are printed." if cuts else ""
