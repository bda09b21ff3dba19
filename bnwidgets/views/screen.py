"""All that one widget shows, and the door through which its intents come."""

import inspect
import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.views.status import StatusView
from bnwidgets.views.view import View
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

_numbers = itertools.count()
encode = partial(json.dumps, separators=(",", ":"), allow_nan=False)


class Screen:
    """Some views of a workspace, with a status line. It knows nothing of widget libraries.

    `views` are always shown; `pages` only when one of the views shows them.
    """

    def __init__(
        self, workspace: Workspace, views: Sequence[View], pages: Sequence[View] = ()
    ) -> None:
        self.workspace = workspace
        self.number = next(_numbers)
        self.visible = True
        """False once its last copy has left the page. It then marks and asks for nothing."""
        self.status = StatusView(workspace)
        self._fixed = [self.status, *views]
        self.views = {view.name: view for view in (*self._fixed, *pages)}
        self._memo = Memo()
        with workspace.lock:
            workspace.screens.add(self)

    def shown(self) -> list[View]:
        return [inner for view in self._fixed for inner in view.shown()]

    def follow(self, following: Following) -> None:
        for view in self.views.values():
            view.follow(following)

    def parts(self) -> dict[str, str]:
        """Each shown part, as JSON."""
        with self.workspace.lock:
            parts = [part for view in self.shown() for part in view.parts().items()]
            return {name: self._memo(name, [data], partial(encode, data)) for name, data in parts}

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
        method = getattr(view, method_name)
        try:
            inspect.signature(method).bind(**args)
        except TypeError as error:
            raise NetworkError(f"Wrong arguments for {op!r}: {error}.") from None
        return view, method

    def set_visible(self, visible: bool) -> None:
        with self.workspace.lock:
            if visible != self.visible:
                self.visible = visible
                self.workspace.touch()

    def close(self) -> None:
        with self.workspace.lock:
            self.workspace.screens.discard(self)
            self.workspace.touch()
