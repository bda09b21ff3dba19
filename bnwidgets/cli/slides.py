"""Run a notebook, and write it as one HTML file of slides that stay interactive offline."""

import argparse

from bnwidgets.cli.extras import require
from bnwidgets.cli.notes import say
from bnwidgets.model.paths import as_path
from bnwidgets.publish.output import check_output, write_html

_SIGNATURE = '<meta name="generator" content="bnwidgets slides">'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notebook", metavar="NOTEBOOK", type=as_path, help="it is never written to")
    parser.add_argument(
        "-o", "--output", type=as_path, help="the file to write (default: NOTEBOOK with .html)"
    )
    parser.add_argument("--hide-code", action="store_true", help="show outputs without their code")
    parser.add_argument("--force", action="store_true", help="replace a file that is not a deck")


def run(options: argparse.Namespace) -> None:
    require("slides", "ipykernel", "mathjax", "nbconvert", "py_mini_racer")
    from bnwidgets.publish.slides.deck import deck_html

    notebook = options.notebook
    target = options.output or notebook.parent / f"{notebook.stem}.html"
    check_output(target, "a deck", _SIGNATURE, options.force)
    deck = deck_html(notebook, options.hide_code, say)
    check_output(target, "a deck", _SIGNATURE, options.force)  # The notebook may have written it.
    write_html(target, deck)
    print(f"Wrote {target}")
