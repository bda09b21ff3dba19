"""Observations over time as users give them: a table, a file, or a dict for each step."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from bnwidgets.data import Source, Table, encode
from bnwidgets.data.matching import positions_for
from bnwidgets.data.remarks import pass_on
from bnwidgets.inference.circuit import require_memory
from bnwidgets.learning.chunks import is_whole
from bnwidgets.learning.prediction import check_columns
from bnwidgets.learning.sequences import read_steps
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.interventions import checked_interventions
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.temporal.observations import Observations, keep_static_once
from bnwidgets.temporal.solving import ImpossibleStepError

StepsLike: TypeAlias = Source | Iterable[Mapping[str, Any] | None] | Mapping[str, Any] | None
"""A row for each step: a DataFrame, the path of a data file, or a list of dicts."""

_COLLECTIONS = list, tuple, set, frozenset, Mapping, np.ndarray, pd.Series
_Soft: TypeAlias = dict[int, list[Floats]]


def read_observations(model: Model, given: StepsLike, steps: object, do: StepsLike) -> Observations:
    """The observations and interventions, with blanks up to `steps` in all."""
    lasting = isinstance(do, Mapping) and not any(isinstance(v, list) for v in do.values())
    (seen, soft), (done, unsure) = _read(model, given), _read(model, None if lasting else do)
    rows = max(seen.shape[1], done.shape[1])
    count = rows if steps is None else whole_number("The number of steps", steps, least=1)
    if not count:
        raise NetworkError("There is no step. Give some observations, or a number of `steps`.")
    if count < rows:
        raise NetworkError(
            f"There are {rows:,} rows, but `steps` is {count:,}. It counts all the steps, so to "
            f"predict {count:,} more, pass steps={rows + count}."
        )
    if unsure:
        name = model.nodes[min(unsure)]
        raise NetworkError(f"An intervention on {name!r} must set it to one state.")
    require_memory(count * (8 * len(model) + 8))
    codes, times = _padded(seen, count), np.arange(count)
    keep_static_once(model.dag, codes, times)
    observations = Observations(codes, times, {n: np.array(each) for n, each in soft.items()})
    return (
        observations if do is None else with_do(model, observations, do if lasting else None, done)
    )


def with_do(
    model: Model, seen: Observations, lasting: object, done: Codes | None = None
) -> Observations:
    """With the interventions that hold in every step, and the codes of those `done` in some."""
    done = _padded(seen.codes[:, :0] if done is None else done, len(seen))
    for name, state in checked_interventions(model, lasting).items():
        done[model.dag.index[name]] = model[name].states.index(state)
    keep_static_once(model.dag, done, seen.times)
    return _with_interventions(model, seen, done)


def _padded(codes: Codes, steps: int) -> Codes:
    padded = np.full((len(codes), steps), -1, np.int32)
    padded[:, : codes.shape[1]] = codes
    return padded


def _with_interventions(model: Model, seen: Observations, done: Codes) -> Observations:
    """A finding on a node that is set says nothing more, unless it rules that state out."""
    codes, forced = seen.codes.copy(), {}
    for node in np.flatnonzero(done.max(axis=1) >= 0).tolist():
        name, states = model.nodes[node], model.dag.states[node]
        static = node in model.dag.static
        setting = np.full(len(seen), done[node].max()) if static else done[node]
        steps = np.flatnonzero(setting >= 0)
        allowed = seen.weights(node, len(states), steps)[np.arange(len(steps)), setting[steps]]
        if not allowed.all():
            step = int(steps[allowed.argmin()])
            raise ImpossibleStepError(
                f"At step {step:,}, `do` sets {name} = {states[setting[step]]}, which the "
                "observation rules out. Clear one of them.",
                (name,),
                step,
            )
        forced[node] = seen.times == 0 if static else setting >= 0
        codes[node, steps] = np.where(forced[node], setting, -1)[steps]
    return Observations(codes, seen.times, seen.soft, forced)


def _read(model: Model, given: Any) -> tuple[Codes, _Soft]:
    if isinstance(given, Mapping) and all(isinstance(v, list) for v in given.values()):
        given = pd.DataFrame({name: pd.Series(v, dtype=object) for name, v in given.items()})
    if is_whole(given):
        return _of_table(model, read_steps(model, given))
    if given is None or (isinstance(given, Iterable) and not hasattr(given, "items")):
        return _of_dicts(model, [] if given is None else list(given))
    raise DataError(
        "Give a row for each step: a DataFrame, the path of a data file, or a list of dicts such "
        f"as [{{'Umbrella': 'yes'}}, {{}}], not a {type(given).__name__}."
    )


def _of_table(model: Model, table: Table) -> tuple[Codes, _Soft]:
    check_columns(table, model.members)
    places = enumerate(positions_for(table, model.members, {}))
    cells = {node: table.frame.iloc[:, at] for node, at in places if at is not None}
    rich = [node for node, column in cells.items() if _has_collections(column)]
    plain = [node for node in cells if node not in rich]
    cases = encode(table, [model.members[node] for node in plain])
    pass_on(cases.remarks)
    names = [model.nodes[node] for node in rich]
    rows = zip(*[cells[node] for node in rich], strict=True)
    codes, soft = _of_dicts(model, [dict(zip(names, row, strict=True)) for row in rows])
    codes = _padded(codes, len(table.frame))
    codes[plain] = cases.codes
    return codes, soft


def _has_collections(column: "pd.Series[Any]") -> bool:
    if column.dtype != object:
        return False
    return any(issubclass(kind, _COLLECTIONS) for kind in set(map(type, column.to_numpy())))


def _of_dicts(model: Model, rows: list[Any]) -> tuple[Codes, _Soft]:
    """Each cell is read as evidence is. Equal findings get the same code."""
    codes = np.full((len(model), len(rows)), -1, np.int32)
    soft: _Soft = {}
    by_cell: dict[object, tuple[int, int]] = {}
    by_weights: dict[tuple[int, bytes], int] = {}

    def coded(name: object, value: Any) -> tuple[int, int]:
        if not isinstance(value, _COLLECTIONS) and (pd.isna(value) or value == ""):
            return model.dag.find(name), -1
        ((node, weights),) = read_findings(model, {name: value}).items()
        if np.count_nonzero(weights) == 1 == weights.max():
            return node, int(weights.argmax())
        if (key := (node, weights.tobytes())) not in by_weights:
            by_weights[key] = len(weights) + len(soft.setdefault(node, []))
            soft[node].append(weights)
        return node, by_weights[key]

    for step, row in enumerate(rows):
        if row is not None and not hasattr(row, "items"):
            raise DataError(
                f"Step {step:,} is {row!r:.60}; give a dict from node to state, such as "
                "{'Umbrella': 'yes'}, or {} where nothing was seen."
            )
        for name, value in () if row is None else row.items():
            cell = (name, type(value), value) if isinstance(value, str | int | float) else None
            try:
                node, code = by_cell[cell] if cell in by_cell else coded(name, value)
                if code >= 0 <= codes[node, step]:
                    raise NetworkError(f"{model.nodes[node]!r} is named twice; keep one finding.")
            except NetworkError as error:
                error.args = (f"At step {step:,}: {error}",)
                raise
            if cell:
                by_cell[cell] = node, code
            if code >= 0:
                codes[node, step] = code
    return codes, soft
