"""Reading a joint distribution from pandas."""

import numpy as np
import pandas as pd

from bnwidgets.explain.joint import Joint
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.names import as_text, first_repeat
from bnwidgets.model.node import Node
from bnwidgets.model.table import ROW_TOLERANCE


def read_joint(joint: object) -> Joint:
    """The variables, and a table with one axis for each. A combination left out counts as 0."""
    series = _as_series(joint)
    if None in series.index.names:
        raise NetworkError("Name each level of the joint's index after its variable.")
    names = [as_text(name) for name in series.index.names]
    if (twice := first_repeat(names)) is not None:
        raise NetworkError(f"The joint has two variables called {twice!r}.")
    variables, codes = [], []
    for level, name in enumerate(names):
        labels = series.index.get_level_values(level)
        if labels.hasnans:
            raise NetworkError(f"A row of the joint has no state for {name!r}.")
        # Objects that are equal, as 1 and True are, can still be different states.
        rows, distinct = (slice(None), labels) if labels.dtype == object else pd.factorize(labels)
        numbers, states = pd.factorize(np.array([as_text(each) for each in distinct], dtype=object))
        variables.append(Node(name, states))
        codes.append(numbers[rows])
    shape = [len(variable.states) for variable in variables]
    check_table_size("the joint", shape)
    cells = np.ravel_multi_index(codes, shape)
    if (repeats := pd.Index(cells).duplicated()).any():
        raise NetworkError(f"The joint gives {series.index[repeats][0]!r} twice.")
    table = np.zeros(shape)
    table.flat[cells] = _probabilities(series)
    return Joint(tuple(variables), table)


def _as_series(joint: object) -> pd.Series:
    if isinstance(joint, pd.DataFrame) and joint.shape[1] == 1:
        return joint.iloc[:, 0]
    if isinstance(joint, pd.DataFrame) and joint.shape[1] > 1 and joint.index.names == [None]:
        return joint.set_index(list(joint.columns[:-1])).iloc[:, 0]
    if not isinstance(joint, pd.Series):
        raise NetworkError(
            "A joint is a Series indexed by the variables' states, as net.query returns it, or a "
            "DataFrame with a column for each variable and the probabilities in the last."
        )
    return joint


def _probabilities(series: pd.Series) -> Floats:
    values = pd.to_numeric(series, errors="coerce").to_numpy(dtype=np.float64, na_value=np.nan)
    if (wrong := ~(values >= 0)).any():
        at = int(wrong.argmax())
        raise NetworkError(
            f"The joint has {series.iloc[at]} for {series.index[at]!r}; "
            "a probability is a number from 0 to 1."
        )
    if abs(values.sum() - 1) > ROW_TOLERANCE:
        raise NetworkError(
            f"The joint sums to {values.sum():.6g}, not 1. Divide any counts by their sum."
        )
    scaled: Floats = values / values.sum()
    return scaled
