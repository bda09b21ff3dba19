"""What a command has to say besides its result."""

import sys


def say(*notes: object) -> None:
    """Write each note, unless it is empty, as a line on standard error."""
    for note in filter(None, notes):
        print("bnwidgets:", *str(note).splitlines(), file=sys.stderr)
