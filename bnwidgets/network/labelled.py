"""The engine's arrays as pandas results.

Building an index costs more than most inference, so its labels are cached. Each result gets an
index of its own, so that renaming one leaves the others alone.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.model.arrays import Codes, Floats, code_type
from bnwidgets.model.dag import Dag
from bnwidgets.model.table import Family

_States = tuple[tuple[str, ...], ...]


def marginals(dag: Dag, values: Floats) -> pd.Series:
    """Every node's probabilities, indexed by (node, state)."""
    return _series(values, _multi_index(*_node_state_levels(dag.names, dag.states)))


def some_states(dag: Dag, rows: Sequence[tuple[int, int, float]]) -> pd.Series:
    """Rows of a node, a state and its probability, indexed by (node, state)."""
    levels, codes = _node_state_levels(dag.names, dag.states)
    places = [dag.offsets[node] + state for node, state, _ in rows]
    index = _multi_index(levels, [each[places] for each in codes])
    return _series(np.array([row[2] for row in rows]), index)


def joint(dag: Dag, targets: Sequence[int], table: Floats) -> pd.Series:
    """A table whose cells run through the targets' states, indexed by those states."""
    if len(targets) == 1:
        return _series(table, _state_indexes(dag)(targets[0]).view())
    levels = list(map(_state_indexes(dag), targets))
    shape = list(map(len, levels))
    codes = np.indices(shape, code_type(shape)).reshape(len(targets), -1)
    names = [dag.names[target] for target in targets]
    return _series(table.reshape(-1), _multi_index(levels, list(codes), names))


def cpt(family: Family, cells: Floats) -> pd.DataFrame:
    """One row per parent combination and one column per state."""
    rows = pd.Index([""])
    if family.parents:
        rows = pd.MultiIndex.from_product(family.parent_states, names=family.parents)
        rows = rows if rows.nlevels > 1 else rows.get_level_values(0)
    columns = pd.Index(family.states, name=family.name)
    return pd.DataFrame(cells.reshape(len(rows), -1), rows, columns, copy=True)


def cases(dag: Dag, codes: Codes) -> pd.DataFrame:
    """State numbers of shape `(nodes, rows)`, as one categorical column per node."""
    columns = {
        name: pd.Categorical.from_codes(own, pd.Index(states), validate=False)
        for name, states, own in zip(dag.names, dag.states, codes, strict=True)
    }
    return pd.DataFrame(columns, pd.RangeIndex(codes.shape[1]), copy=False)


def _series(values: Floats, index: pd.Index) -> pd.Series:
    return pd.Series(values, index, name="probability", copy=False)


def _multi_index(levels: Any, codes: Any, names: Any = ("node", "state")) -> pd.Index:
    return pd.MultiIndex(levels, codes, names=names, verify_integrity=False)


@lru_cache(maxsize=8)
def _node_state_levels(
    names: tuple[str, ...], states: _States
) -> tuple[list[pd.Index], list[Codes]]:
    distinct = {state: at for at, state in enumerate(dict.fromkeys(chain(*states)))}
    nodes = [node for node, own in enumerate(states) for _ in own]
    codes = [nodes, [distinct[state] for state in chain(*states)]]
    index = pd.MultiIndex([names, list(distinct)], codes, verify_integrity=False)
    return list(index.levels), list(index.codes)


@lru_cache(maxsize=8)
def _state_indexes(dag: Dag) -> Callable[[int], pd.Index]:
    """Gives a node's states under its name. Cutting up one index beats building one for each."""
    every = pd.Index(list(chain.from_iterable(dag.states)))

    @cache
    def of(node: int) -> pd.Index:
        index: pd.Index = every[dag.offsets[node] : dag.offsets[node + 1]]
        index.name = dag.names[node]
        return index

    return of
