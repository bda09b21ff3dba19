"""Letting go of widgets whose outputs are gone.

ipywidgets keeps every widget for as long as it is connected to the browser, and IPython keeps each
cell's last value. So once no output can show a widget, it is disconnected and taken out of `Out`.
It then lives only while somebody holds it, and connects again when it is next displayed.

Leaving the page is not enough, since an output comes back when its cell is moved or its notebook
reopened. The cell that displayed it must also have run again.
"""

from collections import Counter
from typing import Any, Protocol

import ipywidgets
from IPython.core.getipython import get_ipython
from ipywidgets.comm import get_comm_manager

from bnwidgets.views.snapshots import saved_outputs
from bnwidgets.workspace.paths import paths_allowed
from bnwidgets.workspace.place import Place, running_request
from bnwidgets.workspace.workspace import Workspace

_LOOKALIKES = 3
"""Where cells have no ids, this many later runs of the same code may still be other cells."""


class Connected(Protocol):
    workspace: Workspace
    comm: Any

    def on_page(self) -> bool: ...

    def disconnect(self) -> None:
        """Close the comm, and drop whatever can be drawn again."""


_runs: Counter[str] = Counter()
_requests: dict[str, str | None] = {}
"""The id of the message that began each cell's latest run."""
_displays: dict[Connected, dict[str, int]] = {}
"""For each cell that has displayed a widget, the count of its runs at which that output is gone."""


def displayed(widget: Connected) -> None:
    """Note that the running cell has an output with this widget."""
    shell: Any = get_ipython()
    if in_kernel := hasattr(shell, "get_parent"):
        if not paths_allowed():  # An app runs each cell once.
            return
        shell.events.register("post_run_cell", _after_cell)
    elif type(widget.comm).__module__.partition(".")[0] not in ("comm", "ipykernel"):
        return  # Another host, such as marimo, has its own comms and closes them itself.
    cell, runs_to_go = _count_run()
    _displays.setdefault(widget, {})[cell] = _runs[cell] + runs_to_go
    if not in_kernel:
        release()


def _count_run() -> tuple[str, int]:
    """The running cell, and how many more runs of it will have replaced its outputs."""
    place, request = Place.running(), running_request().get("msg_id")
    cell = place.cell or place.code
    if request is None or request != _requests.get(cell):
        _runs[cell] += 1
        _requests[cell] = request
    return cell, 1 if place.cell else 1 + _LOOKALIKES


def _after_cell(_result: object) -> None:
    _count_run()
    release()


def release() -> None:
    """Disconnect each widget that no output can show any more."""
    for widget, cells in list(_displays.items()):
        if widget.comm is None:
            _displays.pop(widget, None)
        elif _replaced(cells):
            with widget.workspace.lock:  # A cell may be displaying it again, on another thread.
                if widget.comm and _replaced(cells) and not (widget.on_page() or _boxed(widget)):
                    _displays.pop(widget, None)
                    saved_outputs.forget(widget)
                    widget.disconnect()
                    if not widget.workspace.version.unsaved:
                        _forget_result(widget)


def _replaced(cells: dict[str, int]) -> bool:
    return all(_runs[cell] >= gone for cell, gone in list(cells.items()))


def _boxed(widget: Connected) -> bool:
    """Whether another widget holds it, and so could show it again without asking Python."""
    for other in saved_outputs.widgets_of(list(get_comm_manager().comms)):
        if isinstance(other, ipywidgets.Output):
            if widget.comm.comm_id in saved_outputs.model_ids(other):
                return True
        elif isinstance(held := getattr(other, "children", ()), list | tuple) and widget in held:
            return True
    return False


def _forget_result(widget: Connected) -> None:
    shell: Any = get_ipython()
    results = shell.user_ns.get("_oh", {}) if hasattr(shell, "get_parent") else {}
    for number in [number for number, result in list(results.items()) if result is widget]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden):
            if names.get(f"_{number}") is widget:
                del names[f"_{number}"]


def unplug(widget: Any) -> None:
    """Close a widget's comm, so that `widget.open()` gives the browser a new model of it."""
    ipywidgets.Widget.close(widget)
    vars(widget).pop("_repr_mimebundle_", None)
    widget._model_id = None
