"""The views of one widget: it collects their parts, and dispatches intents to them."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import listing
from bnwidgets.views.recovery import RecoveryView
from bnwidgets.views.status import StatusView
from bnwidgets.views.view import Frame, View
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

encode = partial(json.dumps, separators=(",", ":"), allow_nan=False)

_CANVAS = "graph", "beliefs", "marks", "unrolled"
PARTS = "toolbar", "questions", "tabs", *_CANVAS, "grid", "panel", "status", "draft"
"""The parts that have a place of their own in the browser."""


class Screen(Frame):
    """Some views of a workspace, with a status line. It knows nothing of widget libraries."""

    def __init__(
        self, workspace: Workspace, views: Sequence[View], pages: Sequence[View] = ()
    ) -> None:
        self.status = StatusView(workspace)
        drafts = [RecoveryView(workspace)] if any(view.edits for view in (*views, *pages)) else []
        self._memo = Memo()
        super().__init__(workspace, [self.status, *views, *drafts], pages)

    def parts(self) -> dict[str, str]:
        """Each shown part, as JSON. One with no place of its own is HTML, to follow the panel."""
        with self.workspace.lock:
            parts = {name: data for view in self.shown() for name, data in view.parts().items()}
            for name in [name for name in parts if name not in PARTS]:
                if not isinstance(markup := parts.pop(name), str):
                    raise TypeError(f"The part {name!r} must be HTML, or one of {listing(PARTS)}.")
                parts["panel"] = f"{parts.get('panel', '')}{markup}"
            return {n: self._memo(n, [data], partial(encode, data)) for n, data in parts.items()}

    def handle(self, op: str, args: Mapping[str, Any]) -> dict[str, object]:
        """Carry out an intent, and answer with its `result` or its `error`."""
        with self.workspace.lock:
            revision = self.workspace.revision
            try:
                view, method = self._intent(op, args)
                if vars(method)["intent"] == "loud":
                    self.status.refuse("")
                    view.version += 1
                return {"result": method(**args)}
            except NetworkError as error:
                self.status.refuse(str(error))
                return {"error": str(error)}
            finally:
                if self.workspace.revision == revision:
                    self.workspace.touch()

    def _intent(self, op: str, args: Mapping[str, Any]) -> tuple[View, Callable[..., object]]:
        view_name, _, method_name = op.partition(".")
        view = self.views.get(view_name)
        if view is None or not hasattr(getattr(type(view), method_name, None), "intent"):
            raise NetworkError(f"This widget cannot do {op!r}.")
        if reason := view.refusal():
            raise NetworkError(reason)
        method = getattr(view, method_name)
        try:
            inspect.signature(method).bind(**args)
        except TypeError as error:
            raise NetworkError(f"Wrong arguments for {op!r}: {error}.") from None
        return view, method

    def set_visible(self, visible: bool) -> None:
        """Off the page, it computes nothing and keeps nothing that it can draw again."""
        with self.workspace.lock:
            if visible != self.visible:
                self.visible = visible
                if not visible:
                    self._memo = Memo()
                    for view in self.views.values():
                        view.memo = Memo()
                self.workspace.touch()

    def close(self) -> None:
        with self.workspace.lock:
            self.workspace.followers.discard(self)
            self.workspace.touch()
