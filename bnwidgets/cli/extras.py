"""The optional packages that a command needs."""

import sys
from importlib.util import find_spec

from bnwidgets.model.errors import NetworkError


def require(extra: str, *modules: str) -> None:
    """If a module is missing, refuse with the command that installs it into this very Python."""
    if not all(map(find_spec, modules)):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise NetworkError(
            f"{extra} needs more packages. Install your wheel or git URL again with [{extra}] or, "
            "in a clone of bnwidgets, run: "
            f'{python} -m pip install --editable ".[{extra}]"'
        )
