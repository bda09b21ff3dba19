"""`bn.SamplingPanel`."""

from __future__ import annotations

from typing import Literal

from bnwidgets.inference.simulation import Method
from bnwidgets.model.arguments import Name
from bnwidgets.panels.sampling.view import SamplingView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class SamplingPanel(ScreenWidget):
    """Samples drawn a node at a time, on any canvas of the same workspace, to estimate `target`.

    `method` is "prior", "rejection", "weighting" or "gibbs". With `n`, it opens on that many
    samples by each method, against the exact answer.

    >>> panel = bn.SamplingPanel(bn.examples.sprinkler(), "Rain", "gibbs")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: Name | None = None,
        method: Literal["prior"] | Method = "prior",
        n: int | None = None,
        seed: int = 0,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        view = SamplingView(workspace_for(thing), target, method, n, seed)
        super().__init__(view, height, layout)
