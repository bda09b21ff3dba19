"""A page of one node's count matrix, and of its table with each ratio written out."""

from dataclasses import dataclass

import numpy as np

from bnwidgets.data_pages.start import Start
from bnwidgets.drawing.numbers import cases_text
from bnwidgets.learning.em import Fit
from bnwidgets.learning.estimate import imagined
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.experience import row_experience, wilson_intervals
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family
from bnwidgets.model.titles import Titles
from bnwidgets.network import Network
from bnwidgets.views.paging import Paging

THIN = 20
"""A row that rests on fewer cases stands out."""
_MOST_ROWS = 16
_MOST_CELLS = 400


@dataclass(frozen=True)
class Cell:
    count: str
    numerator: str
    probability: float
    low: float
    high: float
    """The ends of its 95% interval."""


@dataclass(frozen=True)
class CountRow:
    number: int
    """j, from 1."""
    labels: tuple[str, ...]
    cells: list[Cell]
    total: str
    denominator: str
    unobserved: bool
    kept: bool
    """Unobserved, and left as somebody filled it in."""
    cases: float | None
    """How many it rests on. None in a locked table that does not say."""
    thin: bool


@dataclass(frozen=True)
class CountSheet:
    number: int
    """i, from 1."""
    family: Family
    rows: list[CountRow]
    paging: Paging
    combined: bool
    """Whether the counts are added to a table that is worth some cases."""


def thin_rows(node: Node) -> Bools:
    cases = row_experience(node)
    return np.asarray(cases is not None and cases < THIN)


def count_sheet(
    fit: Fit[Network], start: Start, name: str, counts: Floats, pseudocount: float, page: int
) -> CountSheet:
    fitted, at = fit.model, fit.model.dag.find(name)
    node, family, worth = fitted[name], fitted.family(name), start.prior.cases[at]
    shown = Titles(fitted.dag).family(family)
    q, r = family.n_rows, len(family.states)
    size = max(1, min(_MOST_ROWS, _MOST_CELLS // r))
    paging, rests, rows = Paging(page, size, q), row_experience(node), []
    matrix, table = counts.reshape(q, r), node.cpt.reshape(q, r)
    before = imagined(start.network.members[at], worth, pseudocount).reshape(q, r)
    for j in paging.rows:
        cases = None if rests is None else float(rests.flat[j])
        ends = wilson_intervals(table[j], np.asarray(cases or 0.0))
        parts = np.column_stack([matrix[j], before[j], table[j], *ends]).tolist()
        cells = [Cell(cases_text(m), _plus(m, extra), *rest) for m, extra, *rest in parts]
        total, locked = float(matrix[j].sum()), name in start.fixed
        unobserved = not total if locked else bool(fit.unreached[at].flat[j])
        kept = locked or (unobserved and (node.unfilled is None or not node.unfilled.flat[j]))
        sums = cases_text(total), _plus(total, float(before[j].sum()))
        thin = cases is not None and cases < THIN
        rows.append(
            CountRow(j + 1, shown.row_states(j), cells, *sums, unobserved, kept, cases, thin)
        )
    return CountSheet(at + 1, family, rows, paging, bool(worth.any()))


def _plus(count: float, extra: float) -> str:
    return f"{cases_text(count)} + {cases_text(extra)}" if extra else cases_text(count)
