"""What each column is used as, and the nodes that follow from that."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, Literal

import numpy as np

from bnwidgets.data import judging
from bnwidgets.data.binning import bin_count, cut_points
from bnwidgets.data.cases import MISSING, Cases
from bnwidgets.data.levels import Levels, levels_of
from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.data.table import Table
from bnwidgets.data.values import for_each, values_of
from bnwidgets.data.weights import Weights, looks_like_counts, weights_column, weights_of
from bnwidgets.model import intervals
from bnwidgets.model.arrays import Codes, Floats, code_type
from bnwidgets.model.cutting import interval_name
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_names, as_text
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import why_no_state

BinsLike = int | Mapping[str, int | Sequence[float]] | None
"""The most intervals for any column; or by column, that number or the cut points."""


@dataclass(frozen=True)
class Use:
    """What a column is to a network."""

    kind: Literal["category", "number", "weight", "left out"]
    cuts: tuple[float, ...] = ()
    """Of a number: where its intervals meet, or a node's `bins`. Without any, they are chosen."""
    bins: int | None = None
    """Of a number without cuts: the most intervals to choose."""
    reason: str = ""
    """Why it is left out, as the end of a sentence."""


@dataclass(frozen=True, eq=False)
class Column:
    """A column, its use, and how its cells are spread."""

    name: str
    use: Use
    levels: Levels = field(repr=False)
    """Its distinct values in order, with their counts."""
    problem: Remark | None = None
    """What must be settled before it can be used so."""

    @property
    def bins(self) -> intervals.Bins | None:
        cuts = self.use.cuts
        return intervals.checked_bins(self.name, cuts, len(cuts) + 1) if cuts else None

    @property
    def states(self) -> tuple[str, ...]:
        bins = self.bins
        return tuple(map(interval_name, bins.intervals)) if bins else self.levels.labels

    @property
    def counts(self) -> Floats:
        """The cases in each state."""
        if not self.use.cuts:
            return self.levels.counts
        counts = np.bincount(self._intervals() + 1, self.levels.counts, len(self.use.cuts) + 2)
        return counts[1:].astype(float)

    @property
    def node(self) -> Node:
        return Node(self.name, self.states, bins=self.bins)

    def codes(self) -> Codes:
        """The state of each row."""
        states = self.levels.of_value
        if self.use.cuts:
            states = np.append(self._intervals(), MISSING)[states]
        narrow = code_type([int(states.max(initial=0))])
        return self.levels.values.spread(states.astype(narrow), MISSING)

    def _intervals(self) -> Codes:
        assert self.bins and self.levels.numbers is not None
        return self.bins.find_all(self.levels.numbers)


def uses_named(bins: BinsLike = None, categorical: Iterable[object] = ()) -> dict[str, Use]:
    """The uses that the options `bins`, if it is a dict, and `categorical` ask for."""
    uses = {}
    wishes: Mapping[str, Any] = bins if isinstance(bins, Mapping) else {}
    for name, wish in wishes.items():
        listed = isinstance(wish, Iterable) and not isinstance(wish, str)
        cuts = tuple(wish) if listed and not isinstance(wish, tuple) else wish
        uses[as_text(name)] = Use("number", cuts) if listed else Use("number", bins=wish)
    return uses | dict.fromkeys(as_names(categorical), Use("category"))


def describe(
    table: Table,
    uses: Mapping[str, Use] | None = None,
    *,
    bins: int | None = None,
    required: Collection[str] = (),
    weights: Weights = None,
) -> Iterator[Column]:
    """Each column with its use: the one in `uses`, or else the one that its values suggest.

    `bins` is the most intervals for any number. The `required` columns are never left out.
    """
    chosen = dict(zip(table.require(uses or ()), (uses or {}).values(), strict=True))
    weights = _weights_asked(table, uses, weights)
    if (at := weights_column(table, weights)) is not None:
        chosen[at] = Use("weight")
    needed, per_row = set(table.require(required)), weights_of(table, weights)
    if at in needed:
        raise DataError(f"Column {table.names[at]!r} holds the weights, so it can have no arcs.")
    as_text_in = {at for at, use in chosen.items() if use.kind == "category"}
    positions = table.require(table.names)
    cells = [
        table.unparsed(at) if at in as_text_in else table.frame.iloc[:, at] for at in positions
    ]
    for at, values in zip(positions, for_each(values_of, cells), strict=True):
        levels, use = levels_of(values, per_row), chosen.get(at)
        problem = None
        if use is None or use.kind == "number":
            problem = table.problems.get(values.name) or judging.stray_text(table, levels)
        if use is None:
            use = _suggested(table, levels, needed=at in needed or bool(problem))
        yield _settled(Column(values.name, use, levels, problem), bins)


def discover(
    table: Table,
    uses: Mapping[str, Use] | None = None,
    *,
    bins: int | None = None,
    required: Collection[str] = (),
    weights: Weights = None,
) -> tuple[list[Node], Cases]:
    """A parentless node for each category and number that `describe` finds, and the rows encoded.

    >>> import pandas as pd
    >>> nodes, cases = discover(Table(pd.DataFrame({"Rain": ["yes", "no", None]})))
    >>> nodes, cases.codes.tolist()
    ([Node('Rain', ['no', 'yes'])], [[1, 0, -1]])
    """
    if not len(table.frame):
        raise DataError("The data has no rows to take states from.")
    nodes, rows, remarks = [], [], []
    chosen = table.require(uses or ())
    for at, column in enumerate(
        describe(table, uses, bins=bins, required=required, weights=weights)
    ):
        if column.problem:
            raise ReadingError(column.problem)
        if column.use.kind in ("category", "number"):
            nodes.append(column.node)
            rows.append(column.codes())
            if at not in chosen and column.use.kind == "category":
                remarks += judging.doubts_on_states(table, at, column.levels)
        elif reason := column.use.reason:
            text = f"Left out column {column.name!r}: {reason}."
            advice = judging.advice_on_keeping(table, column.levels)
            remarks.append(Remark(text, "use", (column.name,), advice))
    names = {node.name for node in nodes}
    on_cells = [remark for remark in table.cell_remarks if names.intersection(remark.columns)]
    per_row = weights_of(table, _weights_asked(table, uses, weights))
    if per_row is None:
        remarks += [r for r in looks_like_counts(table) if r.columns[0] not in (uses or ())]
    codes = np.array(rows, code_type(len(node.states) for node in nodes))
    codes = codes.reshape(len(nodes), len(table.frame))
    return nodes, Cases(codes, (*table.remarks, *on_cells, *remarks), table.frame.index, per_row)


def _weights_asked(table: Table, uses: Mapping[str, Use] | None, weights: Weights) -> Weights:
    named = [name for name, use in (uses or {}).items() if use.kind == "weight"]
    if len(named) > 1:
        text = f"Only one column can hold the weights, not both {named[0]!r} and {named[1]!r}."
        raise ReadingError(Remark(text, "use", tuple(named)))
    if weights is None and not named and table.weights in (uses or ()):
        return [1] * len(table.frame)  # The format's own column has been given another use.
    return named[0] if named and weights is None else weights


def _suggested(table: Table, levels: Levels, *, needed: bool) -> Use:
    if not needed and (reason := judging.reason_to_leave_out(levels, in_file=bool(table.name))):
        return Use("left out", reason=reason)
    return Use("number" if judging.is_measured(levels) else "category")


def _settled(column: Column, bins: int | None) -> Column:
    """The column with the cut points of a number chosen, or with what prevents its use."""
    name, use, levels = column.name, column.use, column.levels

    def refused(text: str) -> Column:
        problem = column.problem or Remark(text, "use", (name,))
        return replace(column, use=replace(use, cuts=()), problem=problem)

    if use.kind in ("category", "number") and not len(levels):
        return refused(f"Column {name!r} is empty, so it has no states. Leave it out.")
    if use.kind != "number":
        return column
    if levels.numbers is None:
        return refused(f"Column {name!r} holds text, so it cannot be cut into bins.")
    if given := column.bins:
        if (outside := levels.numbers[given.find_all(levels.numbers) < 0]).size:
            return refused(why_no_state(column.node, outside[0]))
        return replace(column, use=replace(use, cuts=given))
    most: object = bins if use.bins is None else use.bins
    if most is not None and not (isinstance(most, Integral) and int(most) >= 2):
        raise DataError(f"bins must be a whole number from 2 up, not {as_text(most)}.")
    seen = np.isfinite(levels.numbers) & (levels.counts > 0)
    count = int(most) if isinstance(most, Integral) else bin_count(levels.cases)
    cuts = cut_points(levels.numbers[seen], levels.counts[seen], count) if seen.any() else ()
    return replace(column, use=replace(use, cuts=cuts) if cuts else Use("category"))
