"""The `bnwidgets` command.

Each subcommand is a module in `COMMANDS`, with `add_arguments(parser)` and `run(options)`.
Its docstring is its help.
"""

import argparse
from collections.abc import Sequence

from bnwidgets import __version__
from bnwidgets.cli import convert, report, serve, slides
from bnwidgets.cli.notes import say
from bnwidgets.model.errors import NetworkError

COMMANDS = [convert, report, serve, slides]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, and return its exit code.

    >>> main(["serve", "no such file.bif"])
    1
    """
    options = _parser().parse_args(argv)
    try:
        options.run(options)
    except (NetworkError, OSError) as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bnwidgets", description="Discrete Bayesian networks.")
    parser.add_argument("--version", action="version", version=f"bnwidgets {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        name, about = module.__name__.rpartition(".")[2], module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
