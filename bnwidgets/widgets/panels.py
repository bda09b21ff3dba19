"""The public widgets. Each takes a workspace, a network or the path of a model file."""

from collections.abc import Iterable

import pandas as pd

from bnwidgets.data import Source
from bnwidgets.model.document import Document, checked_queries
from bnwidgets.model.typed_joint import TypedJoint
from bnwidgets.network.joints import read_joint
from bnwidgets.panels.construction.view import ConstructionView
from bnwidgets.panels.derivation.view import DerivationView
from bnwidgets.panels.factorisation.view import FactorisationView
from bnwidgets.panels.independence.view import IndependenceView
from bnwidgets.panels.joint.view import JointView
from bnwidgets.panels.learning.view import LearningView
from bnwidgets.panels.marginals.view import ApproximateView
from bnwidgets.panels.query.view import QueryView
from bnwidgets.panels.reading.alone import page_screen
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.drafts import DraftsView
from bnwidgets.views.table import TableView
from bnwidgets.views.widget import PanelWidget, ScreenWidget
from bnwidgets.workspace.opening import Thing, workspace_for
from bnwidgets.workspace.workspace import Workspace


class Canvas(PanelWidget):
    """The editable graph, with a live bar for every state.

    >>> canvas = bn.Canvas(bn.examples.burglary())
    >>> canvas.evidence = {"Alarm": "yes"}
    """

    def __init__(self, thing: Thing = None, *, height: int | None = None) -> None:
        super().__init__(CanvasView(workspace_for(thing)), height, drafts=True)


class CptEditor(PanelWidget):
    """The table of the selected node as a spreadsheet, or always that of `node`.

    >>> editor = bn.CptEditor(bn.examples.burglary(), "Alarm")
    """

    def __init__(
        self, thing: Thing = None, node: object = None, *, height: int | None = None
    ) -> None:
        super().__init__(TableView(workspace_for(thing), node), height, drafts=True)


class MarginalsPanel(PanelWidget):
    """The marginals of all nodes, or of `nodes`, as bars that set evidence when clicked.

    >>> panel = bn.MarginalsPanel(bn.examples.asia(), ["tub", "lung"])
    """

    def __init__(
        self, thing: Thing = None, nodes: object = None, *, height: int | None = None
    ) -> None:
        super().__init__(ApproximateView(workspace_for(thing), nodes), height)


class QueryPanel(PanelWidget):
    """Conditional queries that stay live. Each of `queries` is pinned on the workspace.

    >>> panel = bn.QueryPanel(bn.examples.asia(), ["lung", ["tub", "bronc"]])
    >>> panel.workspace.pin("lung", given={"smoke": "yes"})
    """

    def __init__(
        self, thing: Thing = None, queries: Iterable[object] = (), *, height: int | None = None
    ) -> None:
        workspace = workspace_for(thing)
        wanted = checked_queries(workspace.network, queries)
        workspace.queries = [*workspace.queries, *(q for q in wanted if q not in workspace.queries)]
        super().__init__(QueryView(workspace), height, drafts=True)


class IndependencePanel(PanelWidget):
    """Is `x` independent of `y`? The verdict, its paths, the numbers and the Markov blanket.

    With `given` left out, the panel follows the evidence.

    >>> panel = bn.IndependencePanel(bn.examples.burglary(), "Burglary", "Earthquake")
    >>> panel.evidence = {"Alarm": "yes"}
    """

    def __init__(
        self,
        thing: Thing = None,
        x: object = (),
        y: object = (),
        given: object = None,
        *,
        height: int | None = None,
    ) -> None:
        super().__init__(IndependenceView(workspace_for(thing), x, y, given, guided=False), height)


class JointPanel(PanelWidget):
    """The joint of a small network or of `nodes`, or a joint given as `bn.from_joint` takes it.

    >>> panel = bn.JointPanel(bn.examples.dentist(), ["Cavity", "Toothache", "Catch"])
    """

    def __init__(
        self,
        thing: Thing | pd.Series | pd.DataFrame = None,
        nodes: object = None,
        *,
        height: int | None = None,
    ) -> None:
        if isinstance(thing, pd.Series | pd.DataFrame):
            joint, thing = read_joint(thing), Workspace()
            thing.begin(Document(joint=TypedJoint.of(joint.variables, joint.table)))
        super().__init__(JointView(workspace_for(thing), nodes), height, drafts=True)


class DerivationPanel(PanelWidget):
    """P(`targets` | evidence) worked out step by step, by "enumeration" or "elimination".

    >>> panel = bn.DerivationPanel(bn.examples.burglary(), "Burglary", "elimination")
    """

    def __init__(
        self,
        thing: Thing = None,
        targets: object = (),
        method: str = "enumeration",
        *,
        height: int | None = None,
    ) -> None:
        super().__init__(DerivationView(workspace_for(thing), targets, method), height)


class FactorisationPanel(PanelWidget):
    """The chain rule, the parameter count, and a full assignment as a product of CPT cells.

    >>> panel = bn.FactorisationPanel(bn.examples.satellite())
    """

    def __init__(self, thing: Thing = None, *, height: int | None = None) -> None:
        super().__init__(FactorisationView(workspace_for(thing)), height)


class ConstructionPanel(PanelWidget):
    """The network rebuilt for an order of variables that you drag, with its parameter count.

    >>> panel = bn.ConstructionPanel(bn.examples.burglary())
    """

    def __init__(self, thing: Thing = None, *, height: int | None = None) -> None:
        super().__init__(ConstructionView(workspace_for(thing)), height, drafts=True)


class LearningPanel(ScreenWidget):
    """The counts behind each table, from `data` or from a file chosen in the panel.

    >>> data = bn.examples.play_tennis()
    >>> panel = bn.LearningPanel(bn.learn(data, [("PlayTennis", "Wind")]), data)
    """

    def __init__(
        self, thing: Thing = None, data: Source | None = None, *, height: int | None = None
    ) -> None:
        view = LearningView(workspace_for(thing), data)
        super().__init__(page_screen(view, DraftsView(view.workspace)), height)
