"""Turning a CPT, however it was written, into a checked array of shape `(*parents, states)`."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, SupportsInt

import numpy as np

from bnwidgets.model.arrays import Bools, Floats, frozen
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.names import (
    as_text,
    first_repeat,
    listing,
    state_position,
    state_text,
    suggestion,
)

ROW_TOLERANCE = 1e-3
"""Rows this near to summing to 1 are rescaled."""
_MOST_ROUNDING = 0.02
"""The widest gap from a sum of 1 that is put down to rounding and not to a typing error."""
_FLOAT_NOISE = 1e-13
"""Rows this near are left alone, so that typed and saved numbers stay exactly as they are."""
_FEW_CELLS = 24
"""Up to this size, a good table is recognised sooner without NumPy."""


class Family(NamedTuple):
    """The labels of one CPT: a node and its parents, each with its states."""

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    parent_states: tuple[tuple[str, ...], ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return (*map(len, self.parent_states), len(self.states))

    @property
    def n_rows(self) -> int:
        return math.prod(map(len, self.parent_states))

    def row_positions(self, row: int) -> tuple[int, ...]:
        """Where each parent's state in a row stands among its own; the last changes fastest."""
        positions = []
        for states in reversed(self.parent_states):
            row, position = divmod(row, len(states))
            positions.append(position)
        return tuple(reversed(positions))

    def row_states(self, row: int) -> tuple[str, ...]:
        """The parents' states in a row."""
        return tuple(map(operator.getitem, self.parent_states, self.row_positions(row)))

    def row_number(self, labels: Sequence[object]) -> int:
        """The row in which the parents have these states."""
        if len(labels) != len(self.parents):
            raise NetworkError(
                f"The row {tuple(labels)!r} of {self.name!r} must name one state "
                f"for each parent: {listing(self.parents)}."
            )
        row = 0
        for parent, states, label in zip(self.parents, self.parent_states, labels, strict=True):
            try:
                row = row * len(states) + state_position(parent, states, label)
            except NetworkError as error:
                raise NetworkError(f"In the table of {self.name!r}: {error}") from None
        return row

    def row_text(self, row: SupportsInt) -> str:
        """A row as messages name it: "the row of 'Wet' for Rain = yes"."""
        pairs = zip(self.parents, self.row_states(int(row)), strict=True)
        where = ", ".join(state_text(*pair) for pair in pairs)
        return f"the row of {self.name!r}" + (f" for {where}" if where else "")


def arranged(family: Family, cpt: Any) -> Floats | None:
    """The numbers as they were written, in a read-only array; None if none were."""
    check_table_size(family.name, family.shape)
    if cpt is None:
        return None
    if isinstance(cpt, np.ndarray):
        table = _from_array(family, cpt)
    elif callable(cpt):
        table = _from_function(family, cpt)
    elif hasattr(cpt, "columns"):
        table = _from_frame(family, cpt)
    elif hasattr(cpt, "items"):
        table = _from_mapping(family, cpt)
    else:
        table = _from_rows(family, cpt)
    return frozen(table)


def has_labels(rows: Sequence[Any]) -> bool:
    """Whether nested lists hold a dict or Series, whose labels NumPy would throw away."""
    return any(
        has_labels(row) if isinstance(row, list | tuple) else hasattr(row, "items")
        for row in rows
        if type(row) is not float
    )


def _numbers(values: Any, where: str) -> Floats:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise NetworkError(f"Expected only numbers in {where} ({error}).") from None


def _from_array(family: Family, cpt: Any) -> Floats:
    shape = family.shape
    table = _numbers(cpt, f"the table of {family.name!r}")
    if table.shape == shape:
        return table
    if table.shape == (family.n_rows, shape[-1]):
        return table.reshape(shape)
    raise NetworkError(
        f"The table of {family.name!r} has shape {table.shape}, but needs {shape}: "
        f"{family.n_rows:,} row(s), one per combination of its parents' states, "
        f"of {shape[-1]} numbers, one per state."
    )


def _from_rows(family: Family, cpt: Any) -> Floats:
    if not isinstance(cpt, list | tuple):
        return _from_array(family, cpt)
    if has_labels(cpt):
        cpt = _unnested(cpt, family.shape[:-1])
        if len(cpt) != family.n_rows:
            raise NetworkError(
                f"The table of {family.name!r} needs {family.n_rows:,} row(s), one per "
                f"combination of its parents' states, but has {len(cpt):,}."
            )
    elif len(cpt) != family.n_rows or not family.parents:
        return _from_array(family, cpt)
    return np.reshape([_row(family, number, row) for number, row in enumerate(cpt)], family.shape)


def _unnested(rows: Sequence[Any], sizes: Sequence[int]) -> Sequence[Any]:
    """One list of rows, from one level of lists for each parent."""
    for size in sizes[1:]:
        if not all(isinstance(group, list | tuple) and len(group) == size for group in rows):
            break
        rows = [row for group in rows for row in group]
    return rows


def _row(family: Family, number: int, row: Any) -> Floats:
    """One row, given in the order of the states or labelled by them."""
    if hasattr(row, "items"):
        labels, cells = zip(*row.items(), strict=True) if len(row) else ((), ())
        try:
            row = [cells[column] for column in _columns(family, labels)]
        except NetworkError as error:
            where = f"In {family.row_text(number)}: " if family.parents else ""
            raise NetworkError(f"{where}{error}") from None
    values = _numbers(row, family.row_text(number))
    if values.shape != (len(family.states),):
        raise NetworkError(
            f"Expected {len(family.states)} numbers, one per state, "
            f"in {family.row_text(number)}, but found {row!r}."
        )
    return values


def _columns(family: Family, labels: Iterable[object]) -> list[int]:
    """For each state, where it stands among `labels`."""
    texts = [as_text(label) for label in labels]
    if (twice := first_repeat(texts)) is not None:
        raise NetworkError(f"The table of {family.name!r} gives the state {twice!r} twice.")
    found = {state_position(family.name, family.states, text): at for at, text in enumerate(texts)}
    missing = [repr(state) for at, state in enumerate(family.states) if at not in found]
    if missing:
        raise NetworkError(f"The table of {family.name!r} lacks the state {listing(missing)}.")
    return [found[at] for at in range(len(family.states))]


def row_numbers(family: Family, keys: Iterable[Sequence[object]]) -> list[int]:
    """The rows that `keys` label, each of which must occur exactly once."""
    numbers = [family.row_number(key) for key in keys]
    counts = np.bincount(np.array(numbers, dtype=np.intp), minlength=family.n_rows)
    if counts.max() > 1:
        raise NetworkError(f"The table gives {family.row_text(counts.argmax())} twice. Keep one.")
    if counts.min() == 0:
        raise NetworkError(f"The table lacks {family.row_text(counts.argmin())}. Add it.")
    return numbers


def _from_mapping(family: Family, cpt: Mapping[Any, Any]) -> Floats:
    if not family.parents:
        return _row(family, 0, cpt[()] if list(cpt.keys()) == [()] else cpt)
    keys = _row_keys(family, cpt.keys())
    rows = np.empty((family.n_rows, len(family.states)))
    for number, (_, row) in zip(row_numbers(family, keys), cpt.items(), strict=True):
        rows[number] = _row(family, number, row)
    return rows.reshape(family.shape)


def _from_function(family: Family, function: Callable[..., Any]) -> Floats:
    """It is given the parents' states, and returns a row or the state that is certain."""
    rows = np.zeros((family.n_rows, len(family.states)))
    for number, given in enumerate(product(*family.parent_states)):
        try:
            row = function(*given)
        except Exception as error:
            raise NetworkError(
                f"The function failed in {family.row_text(number)}, with "
                f"{type(error).__name__}: {error}. It is given each parent's state, as text."
            ) from error
        if np.iterable(row) and not isinstance(row, str):
            rows[number] = _row(family, number, row if hasattr(row, "items") else list(row))
        elif (state := as_text(row)) in family.states:
            rows[number, family.states.index(state)] = 1
        else:
            raise NetworkError(
                f"The function returned {row!r:.60} in {family.row_text(number)}, which is neither "
                f"a state nor a probability for each. {suggestion(state, family.states)}"
            )
    return rows.reshape(family.shape)


def _from_frame(family: Family, frame: Any) -> Floats:
    values = _numbers(frame, f"the table of {family.name!r}")[:, _columns(family, frame.columns)]
    if not family.parents:
        return _from_array(family, values)
    rows = np.empty((family.n_rows, len(family.states)))
    rows[row_numbers(family, _row_keys(family, frame.index))] = values
    return rows.reshape(family.shape)


def _row_keys(family: Family, index: Any) -> list[tuple[object, ...]]:
    """Each row's parent states. Where a pandas index names its levels, they go by those names."""
    levels = [as_text(level) for level in getattr(index, "names", ()) if level is not None]
    if levels and sorted(levels) != sorted(family.parents):
        raise NetworkError(
            f"The rows of this table are labelled by {listing(levels)}, "
            f"but the parents of {family.name!r} are {listing(family.parents)}."
        )
    alone = family.parent_states[0] if len(family.parents) == 1 else ()
    keys = [
        k if isinstance(k, tuple) and not (alone and as_text(k) in alone) else (k,) for k in index
    ]
    if levels:
        order = [levels.index(parent) for parent in family.parents]
        keys = [tuple(key[level] for level in order) for key in keys]
    return keys


def rescaled(family: Family, table: Floats) -> Floats:
    """The table with every row summing to 1. A row that rounding does not explain is an error."""
    rows = table.reshape(-1, table.shape[-1])
    if rows.size <= _FEW_CELLS and all(
        abs(sum(row) - 1) <= _FLOAT_NOISE / 2 and min(row) >= 0 for row in rows.tolist()
    ):
        return table
    if not (rows.min() >= 0 and rows.max() <= 2):  # Also false for NaN.
        row, column = np.argwhere(~((rows >= 0) & (rows <= 2)))[0]
        raise NetworkError(
            f"Found {rows[row, column]:g} in {family.row_text(row)}; "
            "a probability is a number from 0 to 1."
        )
    sums = np.einsum("ij->i", rows)  # `sum` is slow over short rows.
    gaps = np.abs(sums - 1)
    worst = gaps.max()
    if worst <= _FLOAT_NOISE:
        return table
    if worst > ROW_TOLERANCE:
        far = np.flatnonzero(gaps > ROW_TOLERANCE + _FLOAT_NOISE)
        wrong = far[~_only_rounded(rows[far], gaps[far])]
        if wrong.size:
            raise NetworkError(
                f"The numbers in {family.row_text(wrong[0])} sum to "
                f"{sums[wrong[0]]:.6g}; make them sum to 1."
            )
    scaled: Floats = rows / np.where(gaps > _FLOAT_NOISE, sums, 1)[:, None]
    return frozen(scaled.reshape(table.shape))


def _only_rounded(rows: Floats, gaps: Floats) -> Bools:
    """Whether rounding to the digits that each row shows explains its gap from a sum of 1.

    One decimal counts as two, since 0.2, 0.3, 0.4 is a slip far more often than a rounding.
    """
    half_unit = np.zeros(len(rows))
    for digits in (5, 4, 3, 2):
        shows = np.abs(rows - rows.round(digits)).max(axis=1, initial=0) < _FLOAT_NOISE
        half_unit[shows] = 0.5 * 10.0**-digits
    spare = half_unit * np.count_nonzero(rows, axis=1) - gaps
    slight = (spare > _FLOAT_NOISE) & (gaps <= _MOST_ROUNDING + _FLOAT_NOISE)
    even = (spare > -_FLOAT_NOISE) & (np.ptp(rows, axis=1) == 0)
    rounded: Bools = slight | even
    return rounded
