"""A parent in an earlier step of a network over time."""

from __future__ import annotations

import re
from numbers import Integral
from typing import Self

from bnwidgets.model.arguments import Name
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import as_text

MAX_LAG = 100


class Earlier(str):
    """It is text, like any parent, so it labels the rows of a table as it stands."""

    name: str
    """The node."""
    lag: int
    """How many steps before."""

    def __new__(cls, name: str, lag: int) -> Self:
        parent = super().__new__(cls, f"{name} (t-{lag})")
        parent.name, parent.lag = name, lag
        return parent

    def __str__(self) -> str:
        return self  # Making a name text must not make it a plain one.

    def __reduce__(self) -> tuple[type[Self], tuple[str, int]]:
        return type(self), (self.name, self.lag)


def earlier(name: Name, lag: int = 1) -> Earlier:
    """A node as it was `lag` steps before, to list among a node's parents.

    >>> bn.earlier("Rain"), bn.earlier("Rain", 2).lag
    ('Rain (t-1)', 2)
    """
    steps: object = lag
    if isinstance(steps, bool) or not isinstance(steps, Integral) or not 0 < lag <= MAX_LAG:
        raise NetworkError(f"A lag is a whole number of steps from 1 to {MAX_LAG}, not {lag!r}.")
    if isinstance(name, Earlier):
        return earlier(name.name, name.lag + lag)
    return Earlier(as_text(name), int(lag))


def base(parent: str) -> str:
    """The name of the node that a parent is, in whichever step."""
    return parent.name if isinstance(parent, Earlier) else parent


def lag(parent: str) -> int:
    return parent.lag if isinstance(parent, Earlier) else 0


def lagged(name: str, steps: int) -> str:
    """The parent that is this node so many steps before, which may be none."""
    return earlier(name, steps) if steps else name


def read_parent(text: str) -> str:
    """The parent that a text such as "Rain (t-1)" stands for, where it is no node's name."""
    match = re.fullmatch(r"(.+) \(t-([1-9][0-9]{0,2})\)", text, re.DOTALL)
    return earlier(match[1], int(match[2])) if match else text
