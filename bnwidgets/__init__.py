"""Jupyter widgets for discrete Bayesian networks, with an exact engine that shows its working."""

from importlib import import_module
from typing import TYPE_CHECKING

from bnwidgets import examples
from bnwidgets.data import read_data
from bnwidgets.model.errors import (
    CycleError,
    DataError,
    FormatError,
    ImpossibleEvidenceError,
    NetworkError,
    NetworkWarning,
    TooLargeError,
)
from bnwidgets.model.limits import limits
from bnwidgets.model.node import Node
from bnwidgets.naive_bayes.classifier import NaiveBayes
from bnwidgets.network import Network, from_joint, from_pgmpy, from_pyagrum, learn, load

if TYPE_CHECKING:
    from bnwidgets.panels.naive_bayes.widget import NaiveBayesPanel
    from bnwidgets.panels.quiz.widget import quiz
    from bnwidgets.publish.embedding import embed
    from bnwidgets.publish.exporting import export
    from bnwidgets.widgets.analysis import (
        InformationPanel,
        InterventionPanel,
        MostProbablePanel,
        SensitivityPanel,
    )
    from bnwidgets.widgets.cytoscape import CytoscapeCanvas
    from bnwidgets.widgets.explorer import explore
    from bnwidgets.widgets.panels import (
        Canvas,
        ConstructionPanel,
        CptEditor,
        DerivationPanel,
        FactorisationPanel,
        IndependencePanel,
        JointPanel,
        LearningPanel,
        MarginalsPanel,
        QueryPanel,
    )
    from bnwidgets.workspace.workspace import Workspace

__version__ = "0.1.0"

__all__ = [
    "Canvas",
    "ConstructionPanel",
    "CptEditor",
    "CycleError",
    "CytoscapeCanvas",
    "DataError",
    "DerivationPanel",
    "FactorisationPanel",
    "FormatError",
    "ImpossibleEvidenceError",
    "IndependencePanel",
    "InformationPanel",
    "InterventionPanel",
    "JointPanel",
    "LearningPanel",
    "MarginalsPanel",
    "MostProbablePanel",
    "NaiveBayes",
    "NaiveBayesPanel",
    "Network",
    "NetworkError",
    "NetworkWarning",
    "Node",
    "QueryPanel",
    "SensitivityPanel",
    "TooLargeError",
    "Workspace",
    "embed",
    "examples",
    "explore",
    "export",
    "from_joint",
    "from_pgmpy",
    "from_pyagrum",
    "learn",
    "limits",
    "load",
    "quiz",
    "read_data",
]

# The names that are not imported above load on first use, from here or else with the widgets.
_HOMES = {
    "embed": "publish.embedding",
    "export": "publish.exporting",
    "InformationPanel": "widgets.analysis",
    "InterventionPanel": "widgets.analysis",
    "MostProbablePanel": "widgets.analysis",
    "SensitivityPanel": "widgets.analysis",
    "CytoscapeCanvas": "widgets.cytoscape",
    "explore": "widgets.explorer",
    "NaiveBayesPanel": "widgets.classifier",
    "quiz": "widgets.quiz",
    "Workspace": "workspace.workspace",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bnwidgets' has no attribute {name!r}", name=name)
        return getattr(import_module(f"bnwidgets.{_HOMES.get(name, 'widgets.panels')}"), name)
