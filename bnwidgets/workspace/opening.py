"""Getting a workspace from whatever a user hands to a widget."""

import os
from dataclasses import replace
from typing import TypeAlias

from bnwidgets.model.errors import NetworkError
from bnwidgets.naive_bayes.classifier import NaiveBayes, fitted_network
from bnwidgets.network import Network, loading
from bnwidgets.workspace.workspace import Workspace

Thing: TypeAlias = Workspace | Network | NaiveBayes | str | os.PathLike[str] | None
"""What a widget shows: a workspace, a network, a fitted classifier, another widget or a model file.
"""


def workspace_for(thing: Thing) -> Workspace:
    """The workspace itself, another widget's, or a new one on a network, classifier or file."""
    thing = getattr(thing, "workspace", thing)
    if isinstance(thing, Workspace):
        return thing
    if isinstance(thing, NaiveBayes):
        workspace = Workspace(fitted_network(thing))
        workspace.selection = [thing.target_]
        return workspace
    if isinstance(thing, str | os.PathLike):
        workspace = Workspace()
        document, file = loading.opened(thing)
        workspace.begin(replace(document, notes=(*_newer_save(file), *document.notes)), file)
        return workspace
    if thing is None or isinstance(thing, Network):
        return Workspace(thing)
    raise NetworkError(
        "Expected a Network, a Workspace, a fitted NaiveBayes or the path of a model file, "
        f"not {type(thing).__name__}."
    )


def _newer_save(file: loading.File) -> list[str]:
    """A note if the file that Save proposes for this one has been written since."""
    if file.path is None:
        return []
    saved = file.path.with_name(f"{file.stem}.bn.json")
    if not saved.is_file() or saved.stat().st_mtime <= file.path.stat().st_mtime:
        return []
    return [f"This is {file.name}. {saved.name}, beside it, is newer: open that for later edits."]
