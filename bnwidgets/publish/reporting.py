"""`bn.report`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from bnwidgets.data import Source
from bnwidgets.data_pages.shared import shared
from bnwidgets.model.arguments import FilePath, Names
from bnwidgets.model.diagram import variables
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import as_names, listing
from bnwidgets.model.paths import as_path
from bnwidgets.network import Network
from bnwidgets.network.adopting import same_tables
from bnwidgets.network.validated import Validation
from bnwidgets.network.validation import validate
from bnwidgets.publish.output import check_output, write_html
from bnwidgets.reports.document import SIGNATURE, report_html
from bnwidgets.reports.targets import usual_targets
from bnwidgets.workspace.opening import Thing, workspace_for
from bnwidgets.workspace.workspace import Workspace


def report(
    thing: Thing,
    path: FilePath,
    *,
    target: Names | None = None,
    data: Source | None = None,
    validation: Validation | None = None,
    quote_cases: bool = False,
    overwrite: bool = False,
) -> None:
    """Write one HTML file, with no scripts, that describes a model and prints well.

    - `target` is one node or several, for scenarios and sensitivity. By default it is the one that
      was validated and those chosen on the Scenarios page; with neither, those that the page
      suggests.
    - `data` is cases on which the first target is cross-validated, with tables fitted from nothing.
    - `validation` is a result of `bn.validate`, for any other method. With neither this nor `data`,
      a workspace's latest is used.
    - `quote_cases` lists the worst-predicted cases. Nothing else puts rows of the data in the file.
    - `overwrite=True` replaces any file. Without it, only an earlier report is replaced.

    >>> asia = bn.examples.asia()
    >>> bn.report(asia, "asia.html", target="bronc", data=asia.sample(500, seed=0))
    """
    file, workspace = as_path(path), workspace_for(thing)
    check_output(file, "a report", SIGNATURE, overwrite, "overwrite=True")
    write_report(workspace, file, target, data, validation, quote_cases)


def write_report(
    workspace: Workspace,
    file: Path,
    target: Names | None,
    data: Source | None,
    validation: Validation | None,
    quote_cases: bool,
    **validating: Any,
) -> None:
    """`report` to a file that may be replaced, with further options for `validate`."""
    network, source = workspace.network, ""
    targets = list(dict.fromkeys(variables(network, () if target is None else as_names(target))))
    if data is not None:
        if validation is not None:
            raise NetworkError("Give either data to validate on, or a finished validation.")
        if not targets:
            raise NetworkError("Name the target that the data should check the predictions of.")
        validation = validate(network, data, targets[0], **validating)
        source = as_path(data).name if isinstance(data, str | os.PathLike) else ""
    elif validation is None:
        validation, checked = shared(workspace).validation, shared(workspace).checked
        source = checked.source if checked else ""
    elif not isinstance(validation, Validation):
        raise NetworkError("validation is the result of bn.validate. A table goes in data=.")
    elif difference := _difference(validation, network):
        raise NetworkError(f"The validation is of another network: {difference}. Validate anew.")
    targets = targets or usual_targets(workspace, validation)
    write_html(file, report_html(workspace, targets, validation, source, quote_cases))


def _difference(validation: Validation, network: Network) -> str:
    """What the validation took as given and the network does not have."""
    tested = Network(validation._nodes)
    if names := sorted({*tested} ^ {*network}):
        return f"only one of them has {listing(names, 4)}"
    pairs = [(node, network[node.name]) for node in tested.members]
    if names := [a.name for a, b in pairs if {*a.states} != {*b.states}]:
        return f"the states of {listing(names, 4)} differ"
    if "of the arcs" not in validation.method and {*tested.edges} != {*network.edges}:
        return "their arcs differ"
    if "cross-validation" not in validation.method:
        aligned = Network(b.replace(states=a.states, parents=a.parents) for a, b in pairs)
        return "" if same_tables(aligned, tested) else "their tables differ"
    return ""
