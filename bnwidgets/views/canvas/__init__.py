"""What the canvas draws, and what its gestures do."""

from bnwidgets.views.canvas.view import CanvasView

__all__ = ["CanvasView"]
