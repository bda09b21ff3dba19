"""Turning to other work: an empty network, an example, or a file in the notebook's folder."""

from pathlib import Path

from bnwidgets import examples
from bnwidgets.formats import registry
from bnwidgets.model.document import Document
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.network import Network, loading
from bnwidgets.network.loading import File
from bnwidgets.workspace.paths import files_in_folder
from bnwidgets.workspace.workspace import Workspace


def start(workspace: Workspace, document: Document, file: File, notice: str) -> None:
    way_back = " Undo goes back to your unsaved work." if workspace.version.unsaved else ""
    workspace.open(document, file, notice + way_back)


def start_empty(workspace: Workspace) -> None:
    start(workspace, Document(Network()), File(), "Started a new network.")


def open_example(workspace: Workspace, title: str) -> None:
    if title not in examples.NETWORKS:
        raise NetworkError(f"There is no example {title!r}. {suggestion(title, examples.NETWORKS)}")
    notice = f"Opened {title}. Click a state to observe it."
    start(workspace, Document(examples.NETWORKS[title]()), File(), notice)


def open_file(workspace: Workspace, path: Path) -> None:
    start(workspace, *loading.opened(path), f"Opened {path.name}.")
    workspace.drafts.bookmark(path)


def model_files() -> list[str]:
    return files_in_folder(_is_model)


def _is_model(path: Path) -> bool:
    """Most JSON files are not, so a native one must have ".bn" in its name."""
    found = registry.find_format(path.name)
    return bool(found) and (found is not registry.NATIVE or ".bn" in path.name)
