"""The grid in a snapshot: the rows that it showed, as a plain table."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bnwidgets.drawing.numbers import probability_text
from bnwidgets.model.numeric import number_text

_MOST_CELLS = 1200
_TITLES = {"decision": "The policy of", "utility": "The utility", "sum": "The weights of"}


@dataclass(frozen=True)
class TableRow:
    given: list[str]
    cells: list[str]
    remark: str


@dataclass(frozen=True)
class TableSnapshot:
    title: str
    parents: list[str]
    states: list[str]
    rows: list[TableRow]
    caption: str


def table_snapshot(table: Mapping[str, Any]) -> TableSnapshot:
    """From the `table` of a grid's part, which holds only the cells near those in view."""
    table = {**table, **(table.get("shown") or {})}
    parents, values = dict(table["parents"]), table["values"]
    shape = [len(states) for states in parents.values()]
    top, left, width = table["top"], table["left"], len(values[0])
    count = min(len(values), _MOST_CELLS // (width + len(parents)))
    skipped = (len(values) - count) // 2 if top else 0  # Once scrolled, the middle is in view.
    remarks = dict.fromkeys(map(str, table["unfilled"]), "placeholder")
    remarks |= dict.fromkeys(table["drafts"], "draft, not in use")

    kind = table.get("kind")
    written: Callable[[float], str] = number_text if kind else probability_text
    title = f"P({table['node']}{' | ' if parents else ''}{', '.join(parents)})"
    title += "".join(f", {v['title'].lower()}" for v in table.get("versions", ()) if v["shown"])

    def row(at: int) -> TableRow:
        places = zip(parents.values(), np.unravel_index(at, shape), strict=True)
        cells = [c if isinstance(c, str) else written(c) for c in values[at - top]]
        return TableRow([states[i] for states, i in places], cells, remarks.get(str(at), ""))

    rows = range(top + skipped, top + skipped + count)
    spans = {
        "Rows": (rows, math.prod(shape)),
        "Columns": (range(left, left + width), len(table["states"])),
    }
    return TableSnapshot(
        f"{_TITLES[kind]} {table['node']}" if kind else title,
        list(parents),
        table["states"][left : left + width],
        [row(at) for at in rows],
        " ".join(
            f"{what} {span.start + 1:,} to {span.stop:,} of {total:,}."
            for what, (span, total) in spans.items()
            if len(span) < total
        ),
    )
