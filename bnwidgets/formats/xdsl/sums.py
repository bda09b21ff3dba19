"""GeNIe's multi-attribute utilities: weights, or a formula that comes to the same."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from bnwidgets.formats.parsing.assembly import Declared, notes_on
from bnwidgets.formats.parsing.markup import Markup, text_of
from bnwidgets.formats.parsing.numeric import numbers
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import FormatError
from bnwidgets.model.kinds import ONE_COLUMN
from bnwidgets.model.names import unused_name
from bnwidgets.model.table import Family

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")


def with_weights(
    declared: list[Declared[Element]], markup: Markup
) -> tuple[list[Declared[Element]], tuple[str, ...]]:
    """The nodes, with each sum's weights and a utility for any constant; and a notice of those."""
    kinds = {each.name: each.kind for each in declared}
    constants = []
    for each in (each for each in declared if each.kind == "sum"):
        try:
            _require_utilities(each, kinds)
            weights = _weights(each.name, each.at, each.parents)
        except FormatError as error:
            raise markup.error(str(error), each.at) from None
        if constant := weights[-1]:
            name = unused_name(f"{each.name}_constant", kinds)
            table = _always(np.array([constant]))
            constants.append(
                Declared(name, each.at, ONE_COLUMN, (), each.at, table, kind="utility")
            )
            each.parents, weights[-1] = (*each.parents, name), 1
        each.table = _always(weights[: len(each.parents)])
    notes = notes_on({"The constant in a formula became {}.": [each.name for each in constants]})
    return declared + constants, notes


def _always(cells: Floats) -> Callable[[Family], Floats]:
    return lambda _: cells


def _require_utilities(node: Declared[Element], kinds: Mapping[str, str]) -> None:
    for parent in node.parents:
        if kinds.get(parent) in ("chance", "decision"):
            raise FormatError(
                f"The weights of {node.name!r} depend on {parent!r}, and a sum here has one weight "
                f"for each utility. In GeNIe, make {parent!r} a parent of those utilities instead."
            )


def _weights(name: str, node: Element, parents: Sequence[str]) -> Floats:
    """The weight of each parent, and then the constant that a formula adds."""
    if formula := "; ".join(filter(None, map(text_of, node.iter("expression")))):
        return _coefficients(name, formula, parents)
    if text := text_of(node.find("weights")) if parents else "":
        return np.append(numbers(text, len(parents), f"the weights of {name!r}"), 0)
    return np.append(np.ones(len(parents)), 0)


def _coefficients(name: str, formula: str, parents: Sequence[str]) -> Floats:
    """The formula is only parsed, never run.

    >>> _coefficients("Total", "2 * (A - B/4) + 1", ["A", "B"]).tolist()
    [2.0, -0.5, 1.0]
    """
    places = {f"_{parent}": at for at, parent in enumerate(parents)}
    try:
        tree = ast.parse(_NAME.sub(r"_\g<0>", " ".join(formula.split())), mode="eval")
        with np.errstate(all="raise"):
            return _linear(tree.body, places)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise FormatError(
            f"The formula of {name!r}, {formula[:60]!r}, is not a weighted sum of its parents, "
            "and utilities here add up. In GeNIe, replace it with one table of utilities."
        ) from None


def _linear(term: ast.expr, places: dict[str, int]) -> Floats:
    found = np.zeros(len(places) + 1)
    match term:
        case ast.Constant(int() | float() as number):
            found[-1] = number
        case ast.Name(name) if name in places:
            found[places[name]] = 1
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            found = _linear(operand, places) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.Call(ast.Name(name), terms, []) if name.lower() == "_sum":
            found = sum((_linear(each, places) for each in terms), found)
        case ast.BinOp(left, operator, right):
            found = _combined(_linear(left, places), operator, _linear(right, places))
        case _:
            raise ValueError
    return found


def _combined(left: Floats, operator: ast.operator, right: Floats) -> Floats:
    match operator:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult() if not left[:-1].any():
            return right * float(left[-1])
        case ast.Mult() if not right[:-1].any():
            return left * float(right[-1])
        case ast.Div() if not right[:-1].any():
            return left / float(right[-1])
    raise ValueError
