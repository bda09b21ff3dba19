"""`bn.SensitivityPanel`."""

from __future__ import annotations

from bnwidgets.model.arguments import Name
from bnwidgets.panels.sensitivity.view import SensitivityView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class SensitivityPanel(ScreenWidget):
    """A tornado chart of the CPT cells that move P(`target` = `state` | evidence) most.

    >>> panel = bn.SensitivityPanel(bn.examples.asia(), "lung", "yes")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: Name | None = None,
        state: Name | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(SensitivityView(workspace_for(thing), target, state), height, layout)
