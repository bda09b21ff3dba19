"""`bn.report`."""

from __future__ import annotations

import os

from bnwidgets.data import Source
from bnwidgets.data_pages.shared import shared
from bnwidgets.decisions.ordinary import variables
from bnwidgets.formats.storage import write_bytes
from bnwidgets.model.arguments import FilePath, Names
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.names import as_names
from bnwidgets.model.paths import as_path
from bnwidgets.network.validated import Validation
from bnwidgets.network.validation import validate
from bnwidgets.reports.document import report_html
from bnwidgets.reports.targets import usual_targets
from bnwidgets.workspace.opening import Thing, workspace_for


def report(
    thing: Thing,
    path: FilePath,
    *,
    target: Names | None = None,
    data: Source | None = None,
    validation: Validation | None = None,
    quote_cases: bool = False,
) -> None:
    """Write one HTML file, with no scripts, that describes a model and prints well.

    - `target` is one node or several, for scenarios and sensitivity. By default it is the one that
      was validated and those chosen on the Scenarios page; with neither, those that the page
      suggests.
    - `data` is cases on which the first target is cross-validated, with tables fitted from nothing.
    - `validation` is a result of `bn.validate`, for any other method. With neither this nor `data`,
      a workspace's latest is used.
    - `quote_cases` lists the worst-predicted cases. Nothing else puts rows of the data in the file.

    >>> asia = bn.examples.asia()
    >>> bn.report(asia, "asia.html", target="bronc", data=asia.sample(500, seed=0))
    """
    file, workspace = as_path(path), workspace_for(thing)
    if file.suffix.lower() not in (".html", ".htm"):
        raise FormatError(f"Cannot write a report to {file.name}. Use a name that ends in .html.")
    network, source = workspace.network, ""
    targets = list(dict.fromkeys(variables(network, () if target is None else as_names(target))))
    if data is not None:
        if validation is not None:
            raise NetworkError("Give either data to validate on, or a finished validation.")
        if not targets:
            raise NetworkError("Name the target that the data should check the predictions of.")
        validation = validate(network, data, targets[0])
        source = as_path(data).name if isinstance(data, str | os.PathLike) else ""
    elif validation is None:
        validation, checked = shared(workspace).validation, shared(workspace).checked
        source = checked.source if checked else ""
    elif not isinstance(validation, Validation):
        raise NetworkError("validation is the result of bn.validate. A table goes in data=.")
    elif validation.target not in network:
        raise NetworkError(f"The validation is of {validation.target!r}, which is no node here.")
    targets = targets or usual_targets(workspace, validation)
    text = report_html(workspace, targets, validation, source, quote_cases)
    write_bytes(file, text.encode("utf-8", "xmlcharrefreplace"))
