"""The naive Bayes widget."""

from __future__ import annotations

import os
from typing import cast

import pandas as pd

from bnwidgets.data import Source
from bnwidgets.formats.registry import find_format
from bnwidgets.model.arguments import Name, Names
from bnwidgets.panels.naive_bayes.view import NaiveBayesView
from bnwidgets.panels.registry import page_screen
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class NaiveBayesPanel(ScreenWidget):
    """A prediction worked out live, from the prior through each likelihood to the posterior.

    `thing` is a workspace, a naive Bayes network or a fitted `NaiveBayes`. With `data`, which may
    also come first, the panel learns a classifier of `target` and judges it on held-out rows.

    It starts with the columns named in `features`, or all, and with `pseudocount` as its smoothing.

    >>> panel = bn.NaiveBayesPanel(bn.examples.play_tennis(), "PlayTennis")
    >>> panel.evidence = {"Outlook": "Sunny", "Wind": "Strong"}
    """

    def __init__(
        self,
        thing: Thing | pd.DataFrame = None,
        data: Source | None = None,
        target: Name | None = None,
        *,
        features: Names | None = None,
        pseudocount: float = 1,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        if isinstance(thing, pd.DataFrame) or (
            isinstance(thing, str | os.PathLike) and not find_format(str(thing))
        ):
            thing, data, target = None, thing, cast("Name", data) if target is None else target
        workspace = workspace_for(thing)
        view = NaiveBayesView(workspace, data, target, features, pseudocount, owner=thing is None)
        if thing is None:  # The first classifier is where undo stops.
            workspace.begin(workspace.document, selection=workspace.selection)
        super().__init__(page_screen(view), height, layout)
