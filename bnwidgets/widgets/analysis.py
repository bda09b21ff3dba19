"""The pages of the Analysis tab, each as a widget of its own."""

from bnwidgets.panels.information.view import InformationView
from bnwidgets.panels.intervention.view import InterventionView
from bnwidgets.panels.most_probable.view import MostProbableView
from bnwidgets.panels.sensitivity.view import SensitivityView
from bnwidgets.views.widget import PanelWidget
from bnwidgets.workspace.opening import Thing, workspace_for


class InterventionPanel(PanelWidget):
    """What setting some nodes does to `target`, beside what seeing them in those states would.

    >>> panel = bn.InterventionPanel(bn.examples.sprinkler(), "Rain")
    >>> panel.workspace.interventions = {"Sprinkler": "yes"}
    """

    def __init__(
        self, thing: Thing = None, target: object = None, *, height: int | None = None
    ) -> None:
        super().__init__(InterventionView(workspace_for(thing), target), height)


class MostProbablePanel(PanelWidget):
    """The likeliest states of all unobserved nodes, or of `targets`, taken together.

    >>> panel = bn.MostProbablePanel(bn.examples.asia(), ["tub", "lung", "bronc"])
    """

    def __init__(
        self, thing: Thing = None, targets: object = None, *, height: int | None = None
    ) -> None:
        super().__init__(MostProbableView(workspace_for(thing), targets), height)


class InformationPanel(PanelWidget):
    """Which observation would tell most about `target`, and what each finding does to `state`.

    >>> panel = bn.InformationPanel(bn.examples.asia(), "lung")
    """

    def __init__(
        self,
        thing: Thing = None,
        target: object = None,
        state: object = None,
        *,
        height: int | None = None,
    ) -> None:
        super().__init__(InformationView(workspace_for(thing), target, state), height)


class SensitivityPanel(PanelWidget):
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
    ) -> None:
        super().__init__(SensitivityView(workspace_for(thing), target, state), height)
