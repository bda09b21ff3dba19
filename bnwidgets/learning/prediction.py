"""The distribution of one node for each of many rows."""

import difflib
from collections.abc import Collection, Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.data import Table
from bnwidgets.data.cases import MISSING, UNKNOWN_VALUE
from bnwidgets.data.matching import positions_for
from bnwidgets.learning.counting import family_numbers
from bnwidgets.learning.progress import Report
from bnwidgets.learning.rows import as_weights, distinct_rows, region_of
from bnwidgets.model.arguments import Names
from bnwidgets.model.arrays import Bools, Codes, Floats, Ints, cell_numbers
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import DataError, warn
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, listing, suggestion
from bnwidgets.model.node import Node

_BLOCK = 2**15


def withheld(model: Model, targets: Collection[int], unobserved: Names | None) -> list[int]:
    """The other nodes that a prediction may not see. By default, those with the role of target."""
    roles = [node.name for node in model.members if node.role == "target"]
    names = roles if unobserved is None else as_names(unobserved)
    return sorted(set(map(model.dag.find, names)) - set(targets))


def check_columns(table: Table, nodes: Sequence[Node], targets: Collection[str] = ()) -> None:
    """Refuse a misspelt column, which would otherwise leave its node unobserved."""
    names = [node.name for node in nodes]
    found = dict(zip(names, positions_for(table, nodes, {}), strict=True))
    absent = [name for name in names if found[name] is None and name not in targets]
    used = set(found.values()) - {None}
    spare = [
        name for at, name in enumerate(table.names) if at not in used and name != table.weights
    ]
    if not absent or not spare:
        return
    folded = [name.casefold() for name in absent]
    for column in spare:
        if not used or difflib.get_close_matches(column.casefold(), folded, 1, cutoff=0.8):
            raise DataError(
                f"Column {column!r} is not a node; rename or drop it. {suggestion(column, absent)}"
            )
    warn(f"Left out the columns that are not nodes: {listing(map(repr, spare))}.")


def predicted_in_blocks(model: Model, target: int, codes: Codes, report: Report) -> Floats:
    """As `predicted`, whatever the target's own codes. A row with an unknown value gets NaN too."""
    answer = np.empty((n_rows := codes.shape[1], model.dag.sizes[target]))
    for start in range(0, n_rows, _BLOCK):
        report(f"Predicting {model.nodes[target]}: row {start + 1:,} of {n_rows:,}")
        rows = slice(start, start + _BLOCK)
        block = np.maximum(codes[:, rows], MISSING)
        block[target] = MISSING
        answer[rows] = predicted(model, target, block)
    answer[codes.min(axis=0, initial=0) == UNKNOWN_VALUE] = np.nan
    return answer


def predicted(model: Model, target: int, codes: Codes) -> Floats:
    """P(target | row), of shape `(rows, states)`. The target's own codes must all be -1.

    An impossible row gets NaN.
    """
    if model.gates:  # Their helper nodes are blank in every row.
        model = model.compiled
        codes = np.pad(codes, ((0, len(model) - len(codes)), (0, 0)), constant_values=-1)
    answer = np.empty((codes.shape[1], model.dag.sizes[target]))
    blanket = {target, *model.dag.children[target]}
    blanket |= {parent for node in blanket for parent in model.dag.parents[node]}
    # Where zeros could make a row impossible, blanks near them need the engine to find that out.
    risky = [node for node, table in enumerate(model.tables) if not table.all()]
    near_zeros = {member for node in risky for member in family_numbers(model.dag, node)}
    easy = codes[sorted((blanket | near_zeros) - {target})].min(axis=0, initial=0) >= 0
    if easy.any():
        answer[easy] = from_blanket(model.dag, model.tables, target, codes, np.flatnonzero(easy))
    if not easy.all():
        hard = _irrelevant_filled(model.dag, codes.compress(~easy, axis=1), near_zeros | {target})
        answer[~easy] = _by_inference(model, target, hard)
    for node in risky:
        answer[_selects_zero(model, node, codes)] = np.nan
    return answer


def from_blanket(
    dag: Dag, tables: Sequence[Floats], target: int, codes: Codes, rows: Ints
) -> Floats:
    """With its Markov blanket observed, a node depends on its own table and its children's only."""
    logs = np.zeros((dag.sizes[target], len(rows)))
    with np.errstate(divide="ignore", invalid="ignore"):
        for node in (target, *dag.children[target]):
            family = family_numbers(dag, node)
            table = np.moveaxis(np.log(tables[node]), family.index(target), 0)
            others = [codes[member].take(rows) for member in family if member != target]
            cells = cell_numbers(others, table.shape[1:]) if others else [0]
            logs += table.reshape(len(table), -1).take(cells, axis=1)
        scores = np.exp(logs - logs.max(axis=0))
        answer: Floats = (scores / scores.sum(axis=0)).T
    return answer


def _irrelevant_filled(dag: Dag, codes: Codes, nodes: set[int]) -> Codes:
    """The codes with a state in each blank that no chain of blanks joins to one of `nodes`.

    Observed nodes cut those blanks off, so any state will do, and the engine is spared them.
    """
    blank, joined = codes < 0, np.zeros(codes.shape, bool)
    joined[list(nodes)] = blank[list(nodes)]
    while nodes:
        children = nodes.union(*(dag.children[node] for node in nodes))
        nodes = set()
        for child in sorted(children):
            family = np.array(family_numbers(dag, child))
            new = joined[family].any(axis=0) & blank[family] & ~joined[family]
            joined[family] |= new
            nodes.update(family[new.any(axis=1)].tolist())
    return np.where(blank & ~joined, 0, codes)


def _by_inference(model: Model, target: int, codes: Codes) -> Floats:
    inner, boundary, part = region_of(model, codes)
    distinct, which = distinct_rows(codes[inner + boundary])
    blocks = [
        inference.posteriors(part, inner.index(target), weights, rows.stop - rows.start)
        for rows, weights in as_weights(distinct, part.dag.sizes)
    ]
    return np.concatenate(blocks)[which]


def _selects_zero(model: Model, node: int, codes: Codes) -> Bools:
    """The rows that show the node's whole family, in a cell of probability 0."""
    family, table = codes[list(family_numbers(model.dag, node))], model.tables[node]
    zero: Bools = (table == 0).take(cell_numbers(list(family), table.shape), mode="clip")
    zero &= family.min(axis=0) >= 0
    return zero
