"""Write one HTML file that describes a model and prints well.

It has the picture, description, scenarios, sensitivity and tables, and with --data a validation.
"""

import argparse
import warnings

from bnwidgets.cli.notes import say
from bnwidgets.learning.folds import FOLDS
from bnwidgets.model.errors import NetworkError, NetworkWarning
from bnwidgets.model.paths import as_path
from bnwidgets.publish.output import check_output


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
    from bnwidgets.publish.reporting import write_report
    from bnwidgets.reports.document import SIGNATURE
    from bnwidgets.workspace.opening import workspace_for

    fitting = {name: getattr(options, name) for name in ("pseudocount", "experience", "weights")}
    _check(options)
    workspace = workspace_for(options.model)
    file = options.output or options.model.with_name(f"{workspace.version.work.file.stem}.html")
    check_output(file, "a report", SIGNATURE, options.force)
    asked = FOLDS if options.folds is None else options.folds
    fitting["folds"] = None if options.as_it_stands else asked
    with warnings.catch_warnings(record=True, action="always", category=NetworkWarning) as said:
        target, data = options.target, options.data
        write_report(workspace, file, target, data, None, options.quote_cases, **fitting)
    say(workspace.notice.text, *(each.message for each in said or ()))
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
