"""A network as the Python code that builds it."""

from collections.abc import Iterable, Iterator
from itertools import product
from textwrap import indent

import numpy as np

from bnwidgets.formats.storage import check_labelled_size
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.details import stated
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.gates.noisy import NoisyMax
from bnwidgets.model.kinds import KINDS, WeightedSum
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family

_WIDTH = 88
_INDENT = "    "


def to_python(model: Model) -> str:
    """Code that sets `net` to an equal network.

    >>> print(to_python(bn.Network([bn.Node("Rain", ["yes", "no"], cpt=[0.2, 0.8])])))
    import bnwidgets as bn
    <BLANKLINE>
    net = bn.Network([
        bn.Node("Rain", ["yes", "no"], cpt=[0.2, 0.8]),
    ])
    """
    check_labelled_size(model, "The code for this network")
    calls = "".join(_call(node, model.dag) for node in model.members)
    arguments = ", ".join(filter(None, [calls and f"[\n{calls}]", *_description(model)]))
    return f"import bnwidgets as bn\n\nnet = bn.Network({arguments})\n"


def _call(node: Node, dag: Dag) -> str:
    arguments = list(_arguments(node, dag))
    line = f"{_INDENT}bn.{KINDS[node.kind].__name__}({', '.join(arguments)}),"
    if len(line) <= _WIDTH and "\n" not in line:
        return line + "\n"
    lines = "".join(f"{_INDENT * 2}{argument},\n" for argument in arguments)
    return f"{_INDENT}bn.{KINDS[node.kind].__name__}(\n{lines}{_INDENT}),\n"


def _arguments(node: Node, dag: Dag) -> Iterator[str]:
    family = family_of(node, dag)
    yield _literal(node.name)
    if node.kind in ("chance", "decision"):
        yield f"[{_literals(node.states)}]"
    if isinstance(node, WeightedSum):
        yield repr(node.weights)
    elif node.parents:
        yield f"parents=[{', '.join(map(_parent, node.parents))}]"
    if node.gate:
        yield f"cpt={_gate(node.definition)}"
    elif node.has_rows and not _is_left_out(node):
        yield f"{'cpt' if node.kind == 'chance' else 'table'}={_table(node, family)}"
        if node.unfilled is not None:
            yield f"unfilled={node.unfilled.ravel().tolist()}"
    if node.static:
        yield "static=True"
    if node.starts:
        yield from _starts(node, dag)
    for field, value in stated(node).items():
        yield f"{field}={_code(node.position if field == 'position' else value)}"


def _parent(parent: str) -> str:
    if not lag(parent):
        return _literal(parent)
    return f"bn.earlier({_literal(base(parent))}{f', {lag(parent)}' if lag(parent) > 1 else ''})"


def _starts(node: Node, dag: Dag) -> Iterator[str]:
    """`initial`, wherever that says it all."""
    first, same_step = node.starts[0], tuple(p for p in node.parents if not lag(p))
    if len(node.starts) == 1 and first.parents == same_step and not (first.gate or stated(first)):
        if _is_left_out(first) and same_step != node.parents:
            return
        if first.unfilled is None:
            yield f"initial={_table(first, family_of(first, dag))}"
            return
    calls = "".join(_call(start, dag) for start in node.starts)
    yield f"starts=[\n{indent(calls, _INDENT * 2)}{_INDENT * 2}]"


def _description(model: Model) -> Iterator[str]:
    for field in ("title", "note", "properties"):
        if value := getattr(model, field):
            yield f"{field}={_code(value)}"
    if model.texts:
        boxes = (", ".join(f"{k}={_code(v)}" for k, v in b.stated().items()) for b in model.texts)
        yield "texts=[\n" + "".join(f"{_INDENT}bn.TextBox({box}),\n" for box in boxes) + "]"


def _code(value: object) -> str:
    if isinstance(value, str):
        return _literal(value)
    if isinstance(value, tuple):  # A position or a size.
        return "({}, {})".format(*(repr(x).removesuffix(".0") for x in value))
    return f"[{', '.join(map(_code, value))}]" if isinstance(value, list) else repr(value)


def _is_left_out(node: Node) -> bool:
    """Whether the table is the one that a node gets when it is given none."""
    untouched = node.unfilled is not None and node.unfilled.all()
    return bool(untouched and np.all(node.cpt == (node.kind == "chance") / len(node.states)))


def _gate(gate: NoisyMax) -> str:
    causes = (f"{_INDENT * 3}{_literal(name)}: {each!r},\n" for name, each in gate.causes.items())
    more = "".join(f", {name}={_code(value)}" for name, value in gate._arguments().items())
    return f"bn.{type(gate).__name__}({{\n{''.join(causes)}{_INDENT * 2}}}{more})"


def _table(node: Node, family: Family) -> str:
    if not node.parents:
        return _row(node, node.cpt)
    labels = product(*([_literal(state) for state in states] for states in family.parent_states))
    keys = (label[0] if len(label) == 1 else f"({', '.join(label)})" for label in labels)
    rows = node.cpt.reshape(family.n_rows, -1)
    lines = (
        f"{_INDENT * 3}{key}: {_row(node, row)},\n" for key, row in zip(keys, rows, strict=True)
    )
    return f"{{\n{''.join(lines)}{_INDENT * 2}}}"


def _row(node: Node, row: Floats) -> str:
    if node.kind == "chance":
        return str(row.tolist())
    return 'float("-inf")' if row[0] == -np.inf else _code(row.item())


def _literals(texts: Iterable[str]) -> str:
    return ", ".join(map(_literal, texts))


def _literal(text: str) -> str:
    """`repr`, but in double quotes where they need no escaping."""
    return repr(text) if '"' in text else f'"{repr(text)[1:-1]}"'
