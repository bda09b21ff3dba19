"""What the table draws, and what its gestures do."""

from bnwidgets.views.table.view import TableView

__all__ = ["TableView"]
