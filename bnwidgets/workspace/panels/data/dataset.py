"""The data table that a workspace's Data pages share. It is no part of undo, and is never saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import pandas as pd

from bnwidgets.data import Source, Table, Upload, read_table
from bnwidgets.workspace.paths import inside_notebook_folder, paths_allowed
from bnwidgets.workspace.view import Panel, intent
from bnwidgets.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    table: Table

    @property
    def frame(self) -> pd.DataFrame:
        return self.table.frame


_datasets: WeakKeyDictionary[Workspace, Dataset] = WeakKeyDictionary()


def dataset(workspace: Workspace) -> Dataset | None:
    """The table last loaded, if any."""
    return _datasets.get(workspace)


def load_dataset(workspace: Workspace, source: Source) -> Dataset:
    """Read a table for every Data page of the workspace. On an error the old one stays."""
    table = read_table(source.copy() if isinstance(source, pd.DataFrame) else source)
    loaded = Dataset(table.name or "DataFrame", table)
    with workspace.lock:
        _datasets[workspace] = loaded
        workspace.touch()
    return loaded


class DataPanel(Panel):
    """A panel on the shared table. Its template starts with the `loader` macro."""

    def __init__(self, workspace: Workspace, data: Source | None = None) -> None:
        super().__init__(workspace)
        if data is not None:
            load_dataset(workspace, data)

    @property
    def dataset(self) -> Dataset | None:
        return dataset(self.workspace)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self.dataset]

    def loader(self) -> dict[str, object]:
        """The argument of the `loader` macro in `dataset.html`."""
        return {"view": self.name, "dataset": self.dataset, "paths": paths_allowed()}

    @intent
    def upload(self, filename: str, data: bytes = b"") -> None:
        load_dataset(self.workspace, Upload(str(filename), bytes(data)))

    @intent
    def open(self, path: str) -> None:
        load_dataset(self.workspace, inside_notebook_folder(path))
