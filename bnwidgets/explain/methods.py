"""Choosing the method of a derivation."""

from collections.abc import Sequence
from typing import Literal, get_args

from bnwidgets import inference
from bnwidgets.explain.derivation import Derivation
from bnwidgets.explain.elimination import by_elimination, full_order
from bnwidgets.explain.enumeration import by_enumeration
from bnwidgets.explain.factors import Problem
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion

Method = Literal["enumeration", "elimination"]
METHODS = get_args(Method)


def checked_method(method: str) -> str:
    if method not in METHODS:
        raise NetworkError(f"There is no method {method!r}. {suggestion(str(method), METHODS)}")
    return method


def derive(problem: Problem, method: str, order: Sequence[int] = ()) -> Derivation:
    checked_method(method)
    if not problem.targets:
        raise NetworkError("Name at least one node to ask about.")
    if order and method == "enumeration":
        raise NetworkError("Enumeration has no order to choose; pass method='elimination'.")
    # The engine refuses impossible evidence by name, and an intractable query by its size.
    inference.joint(problem.model, problem.targets, problem.findings)
    if method == "enumeration":
        return by_enumeration(problem)
    return by_elimination(problem, full_order(problem, order))
