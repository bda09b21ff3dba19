"""Write one HTML file that describes a model and prints well.

It has the picture, description, scenarios, sensitivity and tables, and with --data a validation.
"""

import argparse
import sys
import warnings

from bnwidgets.cli.pages import check_output
from bnwidgets.formats.storage import write_bytes
from bnwidgets.learning.folds import FOLDS
from bnwidgets.model.errors import NetworkError, NetworkWarning
from bnwidgets.model.paths import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", type=as_path, help="a model file; it is never written to")
    add("-o", "--output", type=as_path, help="the file to write (default: MODEL with .html)")
    add("--target", action="append", default=[], metavar="NODE", help="may be given several times")
    add("--force", action="store_true", help="replace a file that is not a report")
    add = parser.add_argument_group("validation, of the first target").add_argument
    add("--data", type=as_path, metavar="FILE", help="a table of cases")
    add("--folds", type=int, metavar="N", help=f"to cross-validate by (default: {FOLDS})")
    add("--as-it-stands", action="store_true", help="test the tables without learning them anew")
    add("--pseudocount", type=float, metavar="N", help="added to every count in each fold")
    add("--experience", type=float, metavar="N", help="start each fold from tables worth N cases")
    add("--weights", metavar="COLUMN", help="how many cases each row stands for")
    add("--quote-cases", action="store_true", help="list the ten worst-predicted rows")


def run(options: argparse.Namespace) -> None:
    from bnwidgets.decisions.ordinary import variables
    from bnwidgets.network.validation import validate
    from bnwidgets.reports.document import SIGNATURE, report_html
    from bnwidgets.reports.targets import usual_targets
    from bnwidgets.workspace.opening import workspace_for

    fitting = {name: getattr(options, name) for name in ("pseudocount", "experience", "weights")}
    _check(options)
    workspace, validation = workspace_for(options.model), None
    file = options.output or options.model.with_name(f"{workspace.version.work.file.stem}.html")
    check_output(file, "a report", SIGNATURE, options.force)
    targets = list(dict.fromkeys(variables(workspace.network, options.target)))
    with warnings.catch_warnings(record=True, action="always", category=NetworkWarning) as said:
        if options.data:
            asked = FOLDS if options.folds is None else options.folds
            folds = None if options.as_it_stands else asked
            validation = validate(workspace.network, options.data, targets[0], folds, **fitting)
    for note in filter(None, [workspace.notice.text, *(each.message for each in said or ())]):
        print("bnwidgets:", note, file=sys.stderr)
    targets, source = targets or usual_targets(workspace, None), options.data and options.data.name
    text = report_html(workspace, targets, validation, source, options.quote_cases)
    write_bytes(file, text.encode("utf-8", "xmlcharrefreplace"))
    print(f"Wrote {file}")


def _check(options: argparse.Namespace) -> None:
    def given(*names: str) -> list[str]:
        values = {name: getattr(options, name.replace("-", "_")) for name in names}
        return [name for name, value in values.items() if value is not None and value is not False]

    learning = given("folds", "pseudocount", "experience")
    if options.data and not options.target:
        raise NetworkError("--data needs --target: the node whose predictions are checked.")
    if not options.data and (idle := learning + given("as-it-stands", "weights", "quote-cases")):
        raise NetworkError(f"--{idle[0]} is for validation, which needs --data.")
    if options.as_it_stands and learning:
        raise NetworkError(f"--as-it-stands learns nothing, so it takes no --{learning[0]}.")
