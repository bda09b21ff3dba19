"""`bn.SensitivityPanel`."""

from bnwidgets.panels.sensitivity.view import SensitivityView
from bnwidgets.views.widget import Layout, ViewWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class SensitivityPanel(ViewWidget):
    """A tornado chart of the CPT cells that move P(`target` = `state` | evidence) most.

    >>> panel = bn.SensitivityPanel(bn.examples.asia(), "lung", "yes")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: object = None,
        state: object = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        super().__init__(SensitivityView(workspace_for(thing), target, state), height, layout)
