"""`bn.LearningPanel`."""

from __future__ import annotations

from bnwidgets.data import Source
from bnwidgets.panels.learning.view import LearningView
from bnwidgets.panels.registry import page_screen
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class LearningPanel(ScreenWidget):
    """The counts behind each table, from `data` or from a file chosen in the panel.

    >>> data = bn.examples.play_tennis()
    >>> panel = bn.LearningPanel(bn.learn(data, [("PlayTennis", "Wind")]), data)
    """

    def __init__(
        self,
        thing: Thing = None,
        data: Source | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        view = LearningView(workspace_for(thing), data)
        view.unfolded = True
        super().__init__(page_screen(view), height, layout)
