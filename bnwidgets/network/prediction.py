"""Predicting for many rows."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal

import pandas as pd

from bnwidgets.data import Source, Table, read_table
from bnwidgets.data.remarks import pass_on
from bnwidgets.data.writing import extended, file_bytes
from bnwidgets.formats.storage import write_bytes
from bnwidgets.learning.prediction import check_columns, withheld
from bnwidgets.learning.progress import progress_line
from bnwidgets.model.arguments import FilePath, Name, Names
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import target_names
from bnwidgets.model.paths import as_path
from bnwidgets.network.posteriors import Predictions, predictions


class Predicting(Model):
    def predict_proba(
        self,
        data: Source | list[dict[str, Name | None]],
        target: Name,
        errors: Literal["raise", "coerce"] = "raise",
    ) -> pd.DataFrame:
        """P(target | row) for every row: one column per state, on the index of the data.

        Blanks and nodes without a column are unobserved. The target's own column is ignored. With
        `errors="coerce"`, a row that is impossible or has an unknown value gets NaN.

        >>> import pandas as pd
        >>> calls = pd.DataFrame({"JohnCalls": ["yes", "yes"], "MaryCalls": ["yes", None]})
        >>> bn.examples.burglary().predict_proba(calls, "Burglary").round(3)
        Burglary    yes     no
        0         0.284  0.716
        1         0.016  0.984
        """
        if errors not in ("raise", "coerce"):
            raise NetworkError(f"`errors` is 'raise' or 'coerce', not {errors!r}.")
        return _told(self, data, [target], errors == "coerce", ())[1].probabilities[0]

    def scored(
        self,
        data: Source,
        targets: Names,
        path: FilePath | None = None,
        *,
        unobserved: Names | None = None,
    ) -> pd.DataFrame:
        """The cases with each target's posterior and likeliest state added as columns.

        No target's own column is used. A row that is impossible or has an unknown value gets a
        `Problem` instead. With a `path`, the cases are also written there, as .csv or .xlsx.

        The columns of the `unobserved` nodes are not used either. By default they are those with
        the role of target; `()` uses them.

        >>> import pandas as pd
        >>> bn.examples.burglary().scored(pd.DataFrame({"Alarm": ["yes"]}), "Burglary").round(2)
          Alarm  P(Burglary = yes)  P(Burglary = no) Predicted Burglary
        0   yes               0.37              0.63                 no
        """
        table, found = _told(self, data, target_names(targets), True, unobserved)
        added = found.columns()
        if path is not None:
            file = as_path(path)
            if (
                isinstance(data, str | os.PathLike)
                and file.exists()
                and file.samefile(as_path(data))
            ):
                raise DataError(f"{file.name} is the file that is scored. Write to another name.")
            with progress_line(shown=True) as report:
                write_bytes(file, file_bytes(table, added, file.name, report))
        return extended(table.frame, added)


def _told(
    model: Model,
    data: Source | list[dict[str, Name | None]],
    targets: Iterable[Name],
    coerce: bool,
    unobserved: Names | None,
) -> tuple[Table, Predictions]:
    """The table and its predictions, with their remarks issued as warnings."""
    nodes = list(dict.fromkeys(map(model.dag.find, targets)))
    if not nodes:
        raise NetworkError("Name at least one node to predict.")
    table = read_table(pd.DataFrame(data) if isinstance(data, list) else data, blank_rows=True)
    unseen = withheld(model, nodes, unobserved)
    check_columns(table, model.members, [model.nodes[at] for at in (*nodes, *unseen)])
    found = predictions(model, table, nodes, unobserved=unseen, coerce=coerce)
    pass_on(found.remarks)
    return table, found
