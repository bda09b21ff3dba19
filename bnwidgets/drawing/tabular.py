"""Tables of probabilities and utilities in LaTeX, for the booktabs and graphicx packages."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.maths import DIGITS
from bnwidgets.drawing.numbers import probability_text
from bnwidgets.model.earlier import lag, lagged
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.model.steps import steps_text, versions

MOST_CELLS = 50_000
_PAGE_ROWS = 40
_PAGE_STATES = 8
_SHRINK_TO_FIT = r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def tables_latex(model: Model, names: Sequence[str]) -> str:
    """A `tabular` for each node, or several if one would not fit on a page."""
    nodes = [model[name] for name in names]
    if (
        cells := sum(each.cpt.size for node in nodes for each in (node, *node.starts))
    ) > MOST_CELLS:
        raise TooLargeError(
            f"These tables have {cells:,} cells, and LaTeX gets up to {MOST_CELLS:,}. "
            "Name fewer nodes in tables=, or write net.cpt(name) to a spreadsheet."
        )
    return "\n\n\\bigskip\n".join(
        part
        for node in nodes
        for start, table in versions(node).items()
        for part in _parts(model, table, steps_text(node, start) if node.starts else "")
    )


def _parts(model: Model, node: Node, steps: str) -> Iterator[str]:
    if node.kind == "decision":
        yield _decision(model, node)
        return
    heading, given, cases, columns = _labels(model, node)
    heading += steps and f", {steps.lower()}"
    table = node.cpt.reshape(len(cases), len(columns))
    unfilled = placeholder_rows(node).ravel().tolist() if node.has_rows else [False] * len(cases)
    written = _number if node.kind == "chance" else _amount
    for top, left in product(
        range(0, len(cases), _PAGE_ROWS), range(0, len(columns), _PAGE_STATES)
    ):
        down, across = slice(top, top + _PAGE_ROWS), slice(left, left + _PAGE_STATES)
        states = columns[across]
        marks = [("?" if flag else "") for flag in unfilled[down]]
        rows = zip(cases[down], table[down, across].tolist(), marks, strict=True)
        count = len(given) + len(states)
        lines = [
            rf"{_SHRINK_TO_FIT}{{\begin{{tabular}}{{{'l' * count}}}",
            rf"\multicolumn{{{count}}}{{c}}{{{heading}}} \\",
            r"\toprule",
            _row([*given, *states]),
            r"\midrule",
            *(_row([*case, *(written(p) + mark for p in ps)]) for case, ps, mark in rows),
            r"\bottomrule",
        ]
        if any(marks):
            lines.append(rf"\multicolumn{{{count}}}{{l}}{{\footnotesize ? A placeholder row.}} \\")
        yield "\n  ".join(lines) + "\n\\end{tabular}}"


def _labels(model: Model, node: Node) -> tuple[str, list[str], list[tuple[str, ...]], list[str]]:
    """The heading, the titles of the labels, each row's labels, and the titles of the numbers."""
    title, parents = escape(model[node.name].title), [model[name] for name in node.parents]
    given = [escape(lagged(model[parent].title, lag(parent))) for parent in node.parents]
    if node.kind == "sum":
        return title, ["utility"], [(each,) for each in given], ["weight"]
    cases = list(product(*(map(escape, parent.state_titles) for parent in parents)))
    if node.kind == "utility":
        return title, given, cases, ["utility"]
    heading = f"$P(${title}" + (rf" $\mid$ {', '.join(given)}" if given else "") + "$)$"
    return heading, given, cases, list(map(escape, model[node.name].state_titles))


def _decision(model: Model, node: Node) -> str:
    known = ", ".join(escape(model[name].title) for name in node.parents)
    options = ", ".join(map(escape, node.state_titles))
    return rf"\noindent Decision {escape(node.title)}{known and f', knowing {known}'}: {options}."


def _row(cells: Sequence[str]) -> str:
    # The braces keep a state such as "(0, 10]" from being read as an option of the rule above.
    return ("{}" if cells[0].startswith("(") else "") + " & ".join(cells) + r" \\"


def _amount(utility: float) -> str:
    if utility == -math.inf:
        return r"$-\infty$"
    mantissa, _, exponent = f"{utility + 0.0:.10g}".partition("e")
    return rf"${mantissa} \cdot 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"


def _number(p: float) -> str:
    mantissa, _, exponent = probability_text(p, DIGITS).partition("e")
    return rf"${mantissa} \cdot 10^{{{exponent}}}$" if exponent else mantissa
