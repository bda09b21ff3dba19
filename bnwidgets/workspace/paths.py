"""Which files a path typed in the browser may name."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from bnwidgets.model.errors import NetworkError

_FIRST_FOLDER = Path.cwd()


def paths_allowed() -> bool:
    """False in a Voilà or marimo app: viewers may be strangers, so they upload and download."""
    marimo = sys.modules.get("marimo")
    if marimo and marimo.app_meta().mode == "run":
        return False
    return not any(name in os.environ for name in ("VOILA_REQUEST_URL", "VOILA_PREHEAT"))


def notebook_folder() -> Path:
    """The folder that the kernel started in, wherever it has moved to since."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return Path(getattr(shell, "starting_dir", _FIRST_FOLDER)).resolve()


def files_in_folder(wanted: Callable[[Path], bool]) -> list[str]:
    """The names of some files in the notebook's folder, the latest first."""
    found = [path for path in notebook_folder().glob("*") if wanted(path) and path.is_file()]
    return [path.name for path in sorted(found, key=lambda path: -path.stat().st_mtime)]


def inside_notebook_folder(text: str) -> Path:
    """The file that `text` names, with links followed. One outside the folder is refused."""
    if not paths_allowed():
        raise NetworkError("This page cannot open the server's files. Upload the file instead.")
    name, folder = str(text).strip().strip('"'), notebook_folder()
    if not name:
        raise NetworkError("Type the name of a file in the notebook's folder.")
    try:
        path = (folder / name).resolve()
    except (OSError, RuntimeError, ValueError):
        raise NetworkError(f"{name!r} is not a usable file name.") from None
    if not path.is_relative_to(folder):
        raise NetworkError(
            f"{name!r} is outside the notebook's folder. Move it there, or upload it."
        )
    return path
