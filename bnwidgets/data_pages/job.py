"""A long fit or search, run beside the kernel so that it can show its progress and be stopped."""

import threading
import time
from collections.abc import Callable

from bnwidgets.data_pages.dataset import remark_of
from bnwidgets.model.errors import NetworkError
from bnwidgets.views.faults import report_fault
from bnwidgets.views.threads import start_thread
from bnwidgets.workspace.workspace import Workspace

_PAUSE = 0.3
"""Seconds between two reports. What is done by then shows none."""

Report = Callable[[str], None]
Work = Callable[[Report], Callable[[], None]]
"""Runs on a thread, on frozen values. It returns a function that applies its result."""


class _StoppedError(Exception):
    pass


class Job:
    def __init__(
        self,
        workspace: Workspace,
        owner: str,
        progress: str,
        stopped: Callable[[], None] | None = None,
    ) -> None:
        self._workspace = workspace
        self.owner = owner
        """The name of the page that started it."""
        self.progress = progress
        """Empty once it has ended."""
        self.stopped = stopped
        """What the page does if the user stops it."""
        self.failure = ""
        self._started = self._reported = time.monotonic()
        self._computed = threading.Event()
        self._finish: Callable[[], None] = self.stop

    def start(self, work: Work) -> None:
        """Return when the work is done, or else after a moment."""
        if not start_thread(lambda: self._run(work)):
            self._run(work)
        if self._computed.wait(_PAUSE):
            self._conclude()

    def stop(self) -> None:
        self.progress = ""

    def _report(self, text: str) -> None:
        if not self.progress:
            raise _StoppedError
        if (now := time.monotonic()) - self._reported > _PAUSE:
            with self._workspace.lock:
                if self.progress:
                    self.progress = f"{text} ({now - self._started:.0f} s)"
                    self._workspace.touch()
            self._reported = time.monotonic()

    def _run(self, work: Work) -> None:
        try:
            self._finish = work(self._report)
        except _StoppedError:
            pass
        except NetworkError as error:
            self.failure = remark_of(error).text
        except Exception as error:
            self.failure = report_fault(error)
        self._computed.set()
        self._conclude()

    def _conclude(self) -> None:
        with self._workspace.lock:
            finish, self._finish = self._finish, self.stop
            if self.progress:
                self.progress = ""
                try:
                    finish()
                except NetworkError as error:
                    self.failure = str(error)
                self._workspace.touch()
