"""A screen as it stands, whatever views it has: its canvas, and its table or panel."""

import json
import secrets
from collections.abc import Sequence
from functools import lru_cache, partial

from bnwidgets.drawing.html import render
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.faults import report_fault
from bnwidgets.views.screen import Screen
from bnwidgets.views.snapshots.canvas import CanvasSnapshot, canvas_snapshot, is_mapped
from bnwidgets.views.snapshots.panel import Seen, panel_image
from bnwidgets.views.snapshots.table import table_snapshot
from bnwidgets.views.view import all_marks
from bnwidgets.workspace.memo import Memo

_BESIDE_CANVAS, _ALONE = 420, 820


@lru_cache(maxsize=64)
def words_snapshot(markup: str) -> str:
    """Other widgets' HTML. As a picture, its scripts, styles and ids cannot reach the page."""
    return render("snapshot", panel=panel_image(markup, _ALONE, None))


class Snapshot:
    """A screen as static HTML. It redraws what has changed, while the screen is on the page."""

    def __init__(self, screen: Screen) -> None:
        self.key = f"bnw-saved-{secrets.token_hex(6)}"
        """The class of the outputs that hold this snapshot. The live widget hides them by it."""
        self._screen, self._memo = screen, Memo()
        self._has_canvas = any(isinstance(view, CanvasView) for view in screen.shown())
        self.panel_width = _BESIDE_CANVAS if self._has_canvas else _ALONE
        self._seen: tuple[str | None, Seen | None] = None, None
        self._html, self._revision = "", -1

    def see(self, height: float, switches: Sequence[object]) -> None:
        """Take what a browser finds of the present panel. Its height is at `panel_width`."""
        seen = self._screen.parts().get("panel"), Seen(float(height), tuple(map(bool, switches)))
        if seen != self._seen:
            self._seen, self._revision = seen, -1

    def rest(self, keep_picture: bool) -> None:
        """Drop what can be drawn again. The picture stays while an output may hold it."""
        self._memo = Memo()
        if not keep_picture:
            self._html, self._revision, self._seen = "", -1, (None, None)

    def html(self) -> str:
        workspace = self._screen.workspace
        with workspace.lock:
            if self._screen.visible and self._revision != workspace.revision:
                try:
                    self._html = self._drawn()
                except Exception as error:  # An old picture must not pass for the present one.
                    self._html = render("snapshot", message=report_fault(error))
                self._revision = workspace.revision
            return self._html

    def _drawn(self) -> str:
        parts = self._screen.parts()
        grid, panel = json.loads(parts.get("grid", "null")) or {}, parts.get("panel", "null")
        context: dict[str, object] = {}
        if self._has_canvas:
            context["canvas"] = self._canvas()
        elif "message" in grid:
            context["message"] = grid["message"]
        if grid.get("table"):
            context["table"] = table_snapshot(grid["table"])
        if markup := json.loads(panel):
            seen = self._seen[1] if self._seen[0] == panel else None
            draw = partial(panel_image, markup, self.panel_width, seen)
            context["panel"] = self._memo("panel", [panel, seen], draw)
        return render("snapshot", **context)

    def _canvas(self) -> CanvasSnapshot:
        workspace = self._screen.workspace
        marks = all_marks(workspace)
        inputs = [workspace.network, workspace.evidence, workspace.interventions, workspace.sampled]
        inputs += workspace.observations, workspace.step, workspace.smoothed
        inputs += [repr(marks), is_mapped(workspace.network) and workspace.selection]
        return self._memo("canvas", inputs, partial(canvas_snapshot, workspace, marks))
