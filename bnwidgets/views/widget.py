"""The one anywidget behind every panel: parts go out as traits, and intents come in as messages."""

import logging
import weakref
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import anywidget
import ipywidgets
import traitlets

from bnwidgets.model.by_step import ByStep
from bnwidgets.model.document import Evidence, Query, Scenario
from bnwidgets.network import Network
from bnwidgets.views import lifetime
from bnwidgets.views.delivery import Delivery
from bnwidgets.views.faults import fault_text, report_fault
from bnwidgets.views.screen import PARTS, Screen, encode
from bnwidgets.views.snapshots import saved_outputs
from bnwidgets.views.snapshots.screen import Snapshot
from bnwidgets.views.view import View
from bnwidgets.workspace.workspace import Workspace

T = TypeVar("T")
Layout: TypeAlias = ipywidgets.Layout | Mapping[str, str]

_STATIC = Path(__file__).parents[1] / "static"
_log = logging.getLogger(__name__)


def _part() -> "traitlets.Unicode[str, str | bytes]":
    """JSON as text, which is far cheaper to compare and to send than nested lists."""
    return traitlets.Unicode("null").tag(sync=True)


class _Shared(traitlets.TraitType[T, Any], Generic[T]):
    """A widget's trait whose value is its workspace's."""

    def get(self, obj: Any, cls: object = None) -> Any:
        return getattr(obj.workspace, str(self.name))

    def set(self, obj: Any, value: object) -> None:
        setattr(obj.workspace, str(self.name), value)


class _Watcher:
    """Passes a workspace's changes to a widget, without keeping the widget alive."""

    def __init__(self, widget: "OnWorkspace") -> None:
        self._widget, self._workspace = weakref.ref(widget), widget.workspace
        self._names = ["revision", *OnWorkspace.class_trait_names()]
        self._workspace.observe(self, self._names)

    def __call__(self, change: Mapping[str, object]) -> None:
        if (widget := self._widget()) is None:
            self.stop()
        elif change["name"] == "revision":
            widget._redraw()
        else:
            widget.notify_change(traitlets.Bunch(change, owner=widget))

    def stop(self) -> None:
        names, self._names = self._names, []
        self._workspace.unobserve(self, names)


class OnWorkspace(traitlets.HasTraits):
    """The workspace's traits, as the widget's own: set, observe or link them.

    The widget is connected to the browser only while an output may show it; see `lifetime.py`.
    """

    workspace: Workspace
    comm: Any
    network = _Shared[Network]()
    evidence = _Shared[Evidence]()
    interventions = _Shared[Evidence]()
    queries = _Shared[tuple[Query, ...]]()
    scenarios = _Shared[Mapping[str, Scenario]]()
    selection = _Shared[tuple[str, ...]]()
    observations = _Shared[ByStep]()
    steps = _Shared[int]()
    step = _Shared[int]()
    smoothed = _Shared[bool]()

    screen: Screen
    _watcher: "_Watcher | None" = None
    """None until the widget is made, and once it is closed."""

    def _watch_workspace(self) -> None:
        self._watcher = _Watcher(self)

    def _leave_workspace(self) -> bool:
        """Stop following the workspace, and say whether it was being followed."""
        watcher, self._watcher = self._watcher, None
        if watcher:
            watcher.stop()
        return watcher is not None

    def on_page(self) -> bool:
        raise NotImplementedError

    def disconnect(self) -> None:
        raise NotImplementedError

    def _redraw(self) -> None:
        raise NotImplementedError

    def _connect(self) -> None:
        raise NotImplementedError

    @property
    def model_id(self) -> str:
        """The id of the browser's model. Whatever is to show the widget asks for it first."""
        if self.comm is None and self._watcher:
            with self.workspace.lock:
                self.screen.set_visible(True)
                self._connect()
        return str(self.comm.comm_id)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if self._watcher is None:
            return None
        with self.workspace.lock:
            self.screen.set_visible(True)
            self._model_id = self.model_id  # Which connects it.
            lifetime.displayed(self)
            return super()._repr_mimebundle_(**kwargs)  # type: ignore[misc]

    def __del__(self) -> None:
        """A connected widget is never collected, so there is nothing to close."""

    def __dir__(self) -> list[str]:
        internal = {"delivery", "disconnect", "drawn", "on_page", "resend", "screen"}
        internal |= {"snapshot", "synced"}
        return [name for name in super().__dir__() if name not in internal]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.network!r}>"


class ScreenWidget(OnWorkspace, anywidget.AnyWidget):
    """A widget that shows a screen or one view. Only changed parts travel, in one message."""

    _esm = (_STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (_STATIC / "widget.css").read_text(encoding="utf-8")

    height = traitlets.Int(None, allow_none=True, min=120).tag(sync=True)
    """The height in pixels of the canvas or panel; None leaves it to the widget."""

    _toolbar = _part()
    _questions = _part()
    _tabs = _part()
    _graph = _part()
    _beliefs = _part()
    _marks = _part()
    _unrolled = _part()
    _grid = _part()
    _panel = _part()
    _status = _part()
    _draft = _part()
    _stale = traitlets.Unicode("").tag(sync=True)
    """Why the parts are out of date, if they are."""
    _answer = traitlets.Unicode("null").tag(sync=True)
    _snapshot = traitlets.Dict().tag(sync=True)
    """What the browser needs to hide the snapshot, and to measure the panel for it."""

    def __init__(
        self, shown: Screen | View, height: int | None = None, layout: Layout | None = None
    ) -> None:
        self.screen = screen = (
            Screen(shown.workspace, [shown]) if isinstance(shown, View) else shown
        )
        self.workspace = screen.workspace
        self._answering = False
        self._copies: set[str] = set()
        self._pieces: tuple[object, list[bytes]] = None, []
        self.drawn = -1
        self.delivery = Delivery(self.workspace, self.send, self.on_page, self._fall_behind)
        self.delivery.shown.append(self)
        with self.workspace.lock:
            self.snapshot = Snapshot(screen)
            snapshot = {"key": self.snapshot.key, "width": self.snapshot.panel_width}
            super().__init__(
                height=height, layout=layout or {}, _snapshot=snapshot, **self._parts()
            )
            self.workspace.touch()  # Other widgets may have this one's marks to show.
            self._watch_workspace()
            self.drawn = self.workspace.revision
        self.on_msg(self._receive)
        saved_outputs.install()

    def open(self) -> None:
        """Connect to the browser. That is put off until something is to show the widget."""
        if self._watcher:
            super().open()

    def _connect(self) -> None:
        self.open()

    def disconnect(self) -> None:
        lifetime.unplug(self)
        self.screen.set_visible(False)
        self.snapshot.rest(keep_picture=False)
        for name in PARTS:
            setattr(self, f"_{name}", "null")
        self._answer = "null"

    def _parts(self) -> dict[str, str]:
        parts = self.screen.parts()
        return {f"_{name}": parts.get(name, "null") for name in PARTS}

    def _redraw(self) -> None:
        if self._answering:
            return
        if not self.screen.visible:  # It may be back on the page before a busy kernel hears so.
            self._fall_behind()
            return
        try:
            parts = self._parts() | {"_stale": ""}
        except Exception as error:  # Widgets that observe later must still hear of the change.
            parts = {"_stale": f"{report_fault(error)} These numbers are out of date."}
        with self.hold_sync():
            for name, text in parts.items():
                setattr(self, name, text)
        self.drawn = self.workspace.revision

    def _fall_behind(self) -> None:
        self._stale = "Waiting for the kernel. These numbers may be out of date."

    def on_page(self) -> bool:
        return bool(self._copies) and self.comm is not None

    def synced(self) -> Mapping[Any, Sequence[str]]:
        return {self: [*(f"_{name}" for name in PARTS), "height", "_stale", "_answer"]}

    def resend(self, wrong: Collection[str]) -> None:
        if self.model_id in wrong:
            self.send_state(self.synced()[self])

    def _count_copy(self, copy: str, shown: bool) -> None:
        """A widget that is off the page rests, and is let go if its output is gone."""
        self._copies = self._copies | {copy} if shown else self._copies - {copy}
        self.screen.set_visible(bool(self._copies))
        if shown:
            self.delivery.follow()
        elif not self._copies:
            self.snapshot.rest(keep_picture=True)
            lifetime.release()
            saved_outputs.refresh()

    def _receive(self, _widget: object, message: Any, buffers: Sequence[bytes]) -> None:
        if "copy" in message:
            self._count_copy(str(message["copy"]), bool(message.get("shown")))
            return
        if "check" in message or "flush" in message:  # A flush says that a save may follow.
            wrong = set(map(str, message.get("wrong", ())))
            if "flush" in message or self.delivery.heard(message["check"], wrong):
                if seen := message.get("seen"):
                    self.snapshot.see(seen["height"], seen["switches"])
                saved_outputs.refresh(self.snapshot)
            return
        if buffers:  # A large upload comes in several messages of one id; the last has no `more`.
            earlier = self._pieces[1] if self._pieces[0] == message.get("id") else []
            self._pieces = message.get("id"), [*earlier, bytes(buffers[0])]
            if message.get("more"):
                return
            buffers, self._pieces = self._pieces[1], (None, [])
        with self.workspace.lock, self.hold_sync():
            try:
                answer = encode({"id": message["id"], **self._carry_out(message, buffers)})
            except Exception as error:  # The browser must hear back, whatever went wrong.
                _log.exception("A widget could not carry out %r", message.get("op"))
                fault = {"error": fault_text(error), "fault": True}
                answer = encode({"id": message.get("id"), **fault})
            self._answer = answer

    def _carry_out(self, message: Any, buffers: Sequence[bytes]) -> dict[str, object]:
        upload = {"data": b"".join(buffers)} if buffers else {}
        self._answering = True
        try:
            self.screen.set_visible(True)
            return self.screen.handle(message["op"], {**message["args"], **upload})
        finally:
            self._answering = False
            self._redraw()  # Even if somebody's observer raised, the change has been made.

    def close(self) -> None:
        """Remove the widget from the page, and stop following the workspace."""
        if self._leave_workspace():
            self.screen.close()
            super().close()
            saved_outputs.refresh()
