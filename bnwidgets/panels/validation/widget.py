"""`bn.ValidationPanel`."""

from __future__ import annotations

from bnwidgets.data import Source
from bnwidgets.data_pages.shared import shared
from bnwidgets.model.arguments import Name
from bnwidgets.network.validated import Validation
from bnwidgets.panels.registry import page_screen
from bnwidgets.panels.validation.view import ValidationView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class ValidationPanel(ScreenWidget):
    """How well `target` is predicted, on `data` or on a file chosen in the panel.

    >>> asia = bn.examples.asia()
    >>> panel = bn.ValidationPanel(asia, asia.sample(500, seed=0), "bronc")
    """

    def __init__(
        self,
        thing: Thing = None,
        data: Source | None = None,
        target: Name | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        view = ValidationView(workspace_for(thing), data, target)
        super().__init__(page_screen(view), height, layout)

    @property
    def validation(self) -> Validation | None:
        """The latest result, until a table or an arc changes."""
        return shared(self.workspace).validation
