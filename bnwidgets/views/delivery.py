"""Making sure that the browser shows what Python holds.

Jupyter drops messages in a flood, the last one too, and Ctrl-C can stop a change before it is
drawn. So once changes pause, a thread sends checksums until the browser says that they match.
Clicks wait for none of this.
"""

import math
import time
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Protocol

from bnwidgets.views.faults import report_fault
from bnwidgets.views.threads import start_thread
from bnwidgets.workspace.workspace import Workspace

_TICK = 0.25
_REST = 3
"""Ticks before the first check. JupyterLab is slow just after one, so a run of clicks gets none."""
_LONGEST_WAIT = 30.0


class Shown(Protocol):
    """Some ipywidgets that are kept equal to a workspace."""

    drawn: int
    """The last revision of the workspace that was drawn to the end."""

    def synced(self) -> Mapping[Any, Sequence[str]]:
        """Each widget, with the traits that the browser must have."""

    def resend(self, wrong: Collection[str]) -> None:
        """Put right those of the widgets that have these ids."""


class Delivery:
    """Checks on one widget, from `follow` for as long as it is `on_page`."""

    def __init__(
        self,
        workspace: Workspace,
        send: Callable[[object], None],
        on_page: Callable[[], bool],
        behind: Callable[[], None],
    ) -> None:
        self.shown: list[Shown] = []
        self._workspace, self._send = workspace, send
        self._on_page, self._behind = on_page, behind
        self._following = False
        self._revision = self._redrawn = -1
        self._round = self._ticks = 0
        self._due = 0
        """The tick of the next check, counted from the last change; -1 once all is well."""

    def follow(self) -> None:
        """Check afresh, since a copy has entered the page."""
        with self._workspace.lock:
            self._revision = -1
            if not self._following:
                self._following = True
                start_thread(self._run)  # JupyterLite has none, and no server to drop.

    def heard(self, check: object, wrong: Collection[str]) -> bool:
        """Take the browser's verdict, and say whether the widget is at rest and up to date.

        A verdict counts only if nothing has been sent since that check.
        """
        with self._workspace.lock:
            if check != self._round or self._revision != self._workspace.revision:
                return False
            if wrong:
                self._round, self._due = self._round + 1, max(self._due, self._ticks)
                for shown in self.shown:
                    shown.resend(wrong)
            else:
                self._due = -1
            return not wrong

    def _tick(self) -> None:
        workspace = self._workspace
        if workspace.revision != self._revision:
            self._revision, self._round = workspace.revision, self._round + 1
            self._ticks, self._due = 0, _REST
        elif self._revision != self._redrawn and any(s.drawn != self._revision for s in self.shown):
            self._redrawn = self._revision + 1  # Once only, should drawing fail every time.
            self._behind()
            workspace.touch()
        elif self._due >= 0:
            if self._ticks >= self._due:
                self._due = self._ticks + 1 + min(self._ticks // 8, int(_LONGEST_WAIT / _TICK))
                self._send({"check": self._round, "models": self._checksums()})
            self._ticks += 1

    def _run(self) -> None:
        while True:
            time.sleep(_TICK)
            with self._workspace.lock:
                if not self._on_page():
                    self._following = False
                    return
                try:
                    self._tick()
                except Exception as error:  # Such as from somebody's observer.
                    report_fault(error)

    def _checksums(self) -> list[object]:
        return [
            (widget.model_id, names, checksum([getattr(widget, name) for name in names]))
            for shown in self.shown
            for widget, names in shown.synced().items()
        ]


def checksum(value: object) -> int:
    """The CRC-32 of a trait's text, numbers and widgets, as frontend/src/delivery.ts has it."""
    return zlib.crc32(",".join(_leaves(value)).encode("utf-16-le", "surrogatepass"))


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, int | float):
        yield str(math.floor(value * 8) & 0xFFFF)  # The two languages spell floats differently.
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    elif value is not None:
        yield value.model_id
