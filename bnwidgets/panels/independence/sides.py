"""The verdict's heading, and the two sides of the definition of independence side by side."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bnwidgets.drawing.numbers import probability_text
from bnwidgets.explain.comparison import compare, varied
from bnwidgets.independence.verdict import Verdict
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.limits import count_text
from bnwidgets.model.model import Model
from bnwidgets.model.titles import Conditions, Titles
from bnwidgets.network.placeholders import answer_remark
from bnwidgets.views.paging import Paging

PAGE = 16
MOST_CELLS = 2**18


@dataclass(frozen=True)
class Row:
    states: list[str]
    pairs: list[tuple[str, str]]
    """Left and right of each form of the definition; empty text where it is undefined."""
    differs: bool


def heading(verdict: Verdict, do: Conditions, differ: bool = False) -> str:
    """X ⊥ Y only where the graph says so, and "depends" only where the numbers `differ`."""
    asked, dag = verdict.question, verdict.question.dag
    x, y = (", ".join(dag.titles[node] for node in side) for side in (asked.x, asked.y))
    given = [dag.titles[node] for node in asked.observed if dag.names[node] not in do]
    given += [f"finding on {dag.titles[node]}" for node in asked.soft_evidence]
    given += [text for _, text in Titles(dag).conditions(do=do)]
    verb = ("depend" if len(asked.x) > 1 else "depends") if differ else "may depend"
    claim, joint = (f"{x} ⊥ {y}", " | ") if verdict else (f"{x} {verb} on {y}", ", given ")
    return claim + joint + ", ".join(given) if given else claim


def numbers_context(model: Model, verdict: Verdict, given: Conditions, page: int) -> dict[str, Any]:
    asked, dag, findings = verdict.question, model.dag, read_findings(model, given)
    nodes = varied(asked, findings) + asked.y + asked.x
    if (cells := math.prod(dag.sizes[node] for node in nodes)) > MOST_CELLS:
        raise NetworkError(
            f"The comparison would have {count_text(cells)} rows, too many to show. "
            "Pick fewer nodes."
        )
    compared = compare(model, asked, given)
    sides = compared.sides
    forms = [(sides.xy_given_z, sides.product), (sides.x_given_yz, sides.x_given_z)]
    paging = Paging(page, PAGE, cells)
    rows = []
    for row in paging.rows:
        positions = np.unravel_index(row, [dag.sizes[node] for node in nodes])
        differs = bool(sides.differs.flat[row])
        rows.append(
            Row(
                [dag.state_titles[node][at] for node, at in zip(nodes, positions, strict=True)],
                [
                    _distinct_texts(left.flat[row], right.flat[row], differs)
                    for left, right in forms
                ],
                differs,
            )
        )
    return {
        "columns": [dag.titles[node] for node in nodes],
        "rows": rows,
        "n_differing": int(sides.differs.sum()),
        "conditional": bool(asked.observed or asked.soft_evidence),
        "paging": paging,
        "remark": answer_remark(model, asked.x + asked.y, findings, compared.z),
    }


def _distinct_texts(left: float, right: float, differs: bool) -> tuple[str, str]:
    """Both to four digits, or to as many more as show that they differ."""
    for digits in range(4, 14):
        texts = [
            "" if math.isnan(value) else probability_text(float(f"{value:.13g}"), digits)
            for value in (left, right)
        ]
        if not differs:
            return texts[0], texts[0] or texts[1]  # Equal sides must not round apart.
        if texts[0] != texts[1]:
            break
    return texts[0], texts[1]
