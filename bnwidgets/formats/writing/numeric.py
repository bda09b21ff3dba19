"""Numbers as text; and intervals and state values, as XDSL and NET hold them."""

from collections.abc import Iterable, Iterator

import numpy as np
import orjson

from bnwidgets.formats.parsing import reserved
from bnwidgets.formats.writing.losses import some
from bnwidgets.model.arrays import Floats
from bnwidgets.model.intervals import Bins
from bnwidgets.model.node import Node


def table_text(table: Floats, separator: str = " ", between_rows: str = " ") -> str:
    """The shortest decimals that give back the same floats; the last parent changes fastest.

    >>> table_text(np.array([[0.1, 0.9], [1, -np.inf]]), ", ", "; ")
    '0.1, 0.9; 1.0, -inf'
    """
    rows = np.ascontiguousarray(table.reshape(-1, table.shape[-1]))
    text = orjson.dumps(rows, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].decode()
    # A forbidden choice is the only number in a table that JSON cannot hold.
    return (
        text.replace(",", separator).replace(f"]{separator}[", between_rows).replace("null", "-inf")
    )


def numbers_text(numbers: Iterable[float], infinity: str = "inf") -> str:
    """The shortest decimals that give back the same floats.

    >>> numbers_text([0.0, 2.5, float("inf")], "INF")
    '0 2.5 INF'
    """
    return " ".join(repr(float(each)).removesuffix(".0") for each in numbers).replace(
        "inf", infinity
    )


def exact_intervals(node: Node) -> dict[str, str]:
    """A property that spells out the node's intervals, if their edges alone would change them."""
    edges = reserved.edges_of(node.bins)
    if node.bins is None or (edges and Bins.from_edges(edges, "left") == node.bins):
        return {}
    return {reserved.INTERVALS: " ".join(map(str, node.bins.intervals))}


def notes_on_intervals(nodes: Iterable[Node], program: str) -> Iterator[str]:
    """Where the format's own program will take a number to another state than bnwidgets does."""
    inexact = [node for node in nodes if exact_intervals(node)]
    if names := [node.name for node in inexact if reserved.edges_of(node.bins)]:
        yield (
            f"{program} closes intervals on the left, so it will put a number that is on an edge "
            f"of {some(names)} in another state. bnwidgets reads them back as they are."
        )
    if names := [node.name for node in inexact if not reserved.edges_of(node.bins)]:
        yield (
            f"{program} will not see the intervals of {some(names)}, which do not rise or leave "
            "gaps. bnwidgets reads them back as they are."
        )
