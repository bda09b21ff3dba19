"""Which cell of which notebook is running, so that its drafts can find their way back to it."""

import hashlib
import os
import sys
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Place:
    """Each field is empty where the host does not tell."""

    notebook: str = ""
    cell: str = ""
    code: str = ""
    """A digest of the cell's source."""

    @classmethod
    def running(cls) -> "Place":
        shell, request = _shell(), running_request()
        if not hasattr(shell, "get_parent"):
            return cls()
        code = str(request.get("content", {}).get("code", ""))
        return cls(
            str(shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")),
            str(request.get("metadata", {}).get("cellId", "")),
            hashlib.sha256(ascii(code).encode()).hexdigest()[:16],
        )


def running_request() -> dict[str, Any]:
    """The message that the kernel is answering, if there is a kernel."""
    shell = _shell()
    return (shell.get_parent() or {}) if hasattr(shell, "get_parent") else {}


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None
