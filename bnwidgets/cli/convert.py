"""Convert a model file to the format that another extension names, or draw it as .svg or .png.

Whatever the new format made it rename or leave out is reported on standard error.
"""

import argparse
from dataclasses import replace

from bnwidgets import formats
from bnwidgets.cli.notes import say
from bnwidgets.formats.storage import write_bytes
from bnwidgets.model.errors import FormatError
from bnwidgets.model.paths import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=as_path, help="the model file to read")
    parser.add_argument("target", metavar="OUT", type=as_path, help="the file to write")
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def run(options: argparse.Namespace) -> None:
    source, target = options.source, options.target
    if not (drawn := target.suffix.lower() in (".svg", ".png")):
        formats.check_writable(target.name)
    if target.exists() and not options.force:
        what = "is the input" if source.exists() and target.samefile(source) else "already exists"
        raise FormatError(f"{target} {what}. Choose another name, or add --force to replace it.")
    if drawn:
        from bnwidgets.views.pictures import picture_file
        from bnwidgets.workspace.opening import workspace_for

        workspace = workspace_for(source)
        write_bytes(target, picture_file(workspace, png=target.suffix.lower() == ".png"))
        say(workspace.notice.text, workspace.beliefs.problem)
        return
    document = formats.read(source)
    if formats.is_native(target) and not formats.is_native(source):
        from bnwidgets.drawing.layout import spread

        # Native files open as they are, so their positions must already have room for cards.
        document = replace(document, model=spread(document.model))
    written = formats.encoded(document, target.name)
    write_bytes(target, written.data)
    say(*document.notes, *written.notes)
