"""The table and the experience in a potential."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from bnwidgets.formats.hugin.nodes import entries
from bnwidgets.formats.parsing.assembly import no_table
from bnwidgets.formats.parsing.blocks import Block, flattened
from bnwidgets.formats.parsing.leftovers import POLICY
from bnwidgets.formats.parsing.numeric import numbers
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import ROW_TOLERANCE, Family

_OF_EXPRESSIONS = ("model_data", "model_nodes", "samples_per_interval")


def _has(potential: Block, field: str) -> bool:
    return field in potential.fields and bool(potential.value(field).strip("(), \t\n"))


def table_of(
    name: str, kind: str, potential: Block, by_hugin: bool, weighted: list[str]
) -> Callable[[Family], Floats] | None:
    """How to read the rows, if there are any. The name joins `weighted` once any is rescaled."""
    if kind == "decision":
        return None
    if _has(potential, "data"):
        if kind == "utility":
            return partial(_utilities, potential)
        return partial(_table, potential, by_hugin, weighted)
    if _has(potential, "model_data"):
        raise FormatError(no_table(name, "an expression"))
    return None


def _cells(potential: Block, family: Family) -> Floats:
    text, count = flattened(potential.value("data"), family), family.n_rows * len(family.states)
    return numbers(text, count, f"the table of {family.name!r}")


def _utilities(potential: Block, family: Family) -> Floats:
    """Zeros are what Hugin holds until it compiles."""
    cells = _cells(potential, family)
    if _has(potential, "model_data") and not cells.any():
        raise FormatError(no_table(family.name, "an expression"))
    return cells


def _table(potential: Block, by_hugin: bool, weighted: list[str], family: Family) -> Floats:
    cells = _cells(potential, family)
    rows = cells.reshape(-1, len(family.states))
    sums = np.einsum("ij->i", rows)
    if not ROW_TOLERANCE < abs(sums - 1).max() < 1e300 or cells.min() < 0:
        return rows
    # Hugin rescales every row, and its editor saves weights as they were typed. In a file from
    # elsewhere, counts and percentages are meant so, but 0.5 0.9 is a slip.
    weights = (abs(sums - 1) > ROW_TOLERANCE) & (sums > 0)
    if not by_hugin:
        weights &= (rows.max(axis=1) > 1) | (rows == rows.round()).all(axis=1)
    if weights.any():
        # Ones are what Hugin holds until it compiles.
        if _has(potential, "model_data") and (cells == 1).all():
            raise FormatError(no_table(family.name, "an expression"))
        weighted.append(family.name)
        rows[weights] /= sums[weights, None]
    return rows


def experience_of(name: str, potential: Block) -> Floats | None:
    """The cases behind each row. Hugin marks a row that is not to adapt with 0 or less."""
    if not _has(potential, "experience"):
        return None
    text = potential.value("experience").replace("(", " ").replace(")", " ").replace(",", " ")
    return numbers(text, len(text.split()), f"the experience of {name!r}").clip(min=0)


def unread_in(potential: Block, kind: str) -> Iterator[str]:
    """Equal numbers are what Hugin holds for a decision that has no policy yet."""
    if kind == "decision" and len(set(entries(potential, "data"))) > 1:
        yield POLICY
    if _has(potential, "model_data"):
        yield "the expression behind the table"
    for key, field in potential.fields.items():
        if key not in ("data", "experience", *_OF_EXPRESSIONS) and _has(potential, key):
            yield "the fading factors" if key == "fading" else f"the field {field['name'][:30]!r}"
