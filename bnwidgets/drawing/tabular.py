"""Conditional probability tables in LaTeX, for the booktabs and graphicx packages."""

from collections.abc import Iterator, Sequence
from itertools import product

from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.maths import DIGITS
from bnwidgets.drawing.numbers import probability_text
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import flags

MOST_CELLS = 50_000
_PAGE_ROWS = 40
_PAGE_STATES = 8
_SHRINK_TO_FIT = r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def tables_latex(model: Model, names: Sequence[str]) -> str:
    """A `tabular` for each node, or several if one would not fit on a page."""
    nodes = [model[name] for name in names]
    if (cells := sum(node.cpt.size for node in nodes)) > MOST_CELLS:
        raise TooLargeError(
            f"These tables have {cells:,} cells, and LaTeX gets up to {MOST_CELLS:,}. "
            "Name fewer nodes in tables=, or write net.cpt(name) to a spreadsheet."
        )
    return "\n\n\\bigskip\n".join(part for node in nodes for part in _parts(model, node))


def _parts(model: Model, node: Node) -> Iterator[str]:
    parents = [model[name] for name in node.parents]
    given = [escape(parent.title) for parent in parents]
    heading = (
        f"$P(${escape(node.title)}" + (rf" $\mid$ {', '.join(given)}" if given else "") + "$)$"
    )
    cases = list(product(*([escape(state) for state in parent.states] for parent in parents)))
    table = node.cpt.reshape(len(cases), -1)
    for top, left in product(
        range(0, len(cases), _PAGE_ROWS), range(0, len(node.states), _PAGE_STATES)
    ):
        down, across = slice(top, top + _PAGE_ROWS), slice(left, left + _PAGE_STATES)
        states = [escape(state) for state in node.states[across]]
        marks = ["?" * flag for flag in flags(node).ravel()[down].tolist()]
        rows = zip(cases[down], table[down, across].tolist(), marks, strict=True)
        columns = len(given) + len(states)
        lines = [
            rf"{_SHRINK_TO_FIT}{{\begin{{tabular}}{{{'l' * columns}}}",
            rf"\multicolumn{{{columns}}}{{c}}{{{heading}}} \\",
            r"\toprule",
            _row([*given, *states]),
            r"\midrule",
            *(_row([*case, *(_number(p) + mark for p in ps)]) for case, ps, mark in rows),
            r"\bottomrule",
        ]
        if any(marks):
            lines.append(
                rf"\multicolumn{{{columns}}}{{l}}{{\footnotesize ? A placeholder row.}} \\"
            )
        yield "\n  ".join(lines) + "\n\\end{tabular}}"


def _row(cells: Sequence[str]) -> str:
    # The braces keep a state such as "(0, 10]" from being read as an option of the rule above.
    return "{}" * cells[0].startswith("(") + " & ".join(cells) + r" \\"


def _number(p: float) -> str:
    mantissa, _, exponent = probability_text(p, DIGITS).partition("e")
    return rf"${mantissa} \cdot 10^{{{exponent}}}$" if exponent else mantissa
