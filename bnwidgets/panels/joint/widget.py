"""`bn.JointPanel`."""

from __future__ import annotations

import pandas as pd

from bnwidgets.model.arguments import Names
from bnwidgets.model.document import Document
from bnwidgets.model.typed_joint import TypedJoint
from bnwidgets.network.joints import read_joint
from bnwidgets.panels.joint.view import JointView
from bnwidgets.views.widget import Layout, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for
from bnwidgets.workspace.workspace import Workspace


class JointPanel(ScreenWidget):
    """The joint of a small network or of `nodes`, or a joint given as `bn.from_joint` takes it.

    >>> panel = bn.JointPanel(bn.examples.dentist(), ["Cavity", "Toothache", "Catch"])
    """

    def __init__(
        self,
        thing: Thing | pd.Series | pd.DataFrame = None,
        nodes: Names | None = None,
        *,
        height: int | None = None,
        layout: Layout | None = None,
    ) -> None:
        if isinstance(thing, pd.Series | pd.DataFrame):
            joint, thing = read_joint(thing), Workspace()
            thing.begin(Document(joint=TypedJoint.of(joint.variables, joint.table)))
        super().__init__(JointView(workspace_for(thing), nodes), height, layout)
