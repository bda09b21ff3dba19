"""Jupyter widgets for discrete Bayesian networks, with an exact engine that shows its working."""

import re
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
    from bnwidgets.panels.construction.widget import ConstructionPanel
    from bnwidgets.panels.derivation.widget import DerivationPanel
    from bnwidgets.panels.factorisation.widget import FactorisationPanel
    from bnwidgets.panels.independence.widget import IndependencePanel
    from bnwidgets.panels.information.widget import InformationPanel
    from bnwidgets.panels.intervention.widget import InterventionPanel
    from bnwidgets.panels.joint.widget import JointPanel
    from bnwidgets.panels.learning.widget import LearningPanel
    from bnwidgets.panels.marginals.widget import MarginalsPanel
    from bnwidgets.panels.most_probable.widget import MostProbablePanel
    from bnwidgets.panels.naive_bayes.widget import NaiveBayesPanel
    from bnwidgets.panels.query.widget import QueryPanel
    from bnwidgets.panels.quiz.widget import quiz
    from bnwidgets.panels.sensitivity.widget import SensitivityPanel
    from bnwidgets.publish.exporting import embed, export
    from bnwidgets.views.view import Panel, intent
    from bnwidgets.widgets.cytoscape.widget import CytoscapeCanvas
    from bnwidgets.widgets.editors import Canvas, CptEditor, PanelWidget
    from bnwidgets.widgets.explorer import explore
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
    "Panel",
    "PanelWidget",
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
    "intent",
    "learn",
    "limits",
    "load",
    "quiz",
    "read_data",
]

# The names that are not imported above load on first use. A panel's widget is in its folder.
_HOMES = {
    "explore": "widgets.explorer",
    "CytoscapeCanvas": "widgets.cytoscape.widget",
    "Workspace": "workspace.workspace",
    **dict.fromkeys(["Canvas", "CptEditor", "PanelWidget"], "widgets.editors"),
    **dict.fromkeys(["embed", "export"], "publish.exporting"),
    **dict.fromkeys(["Panel", "intent"], "views.view"),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bnwidgets' has no attribute {name!r}", name=name)
        folder = re.sub("(?<=.)([A-Z])", r"_\1", name.removesuffix("Panel")).lower()
        home = _HOMES.get(name, f"panels.{folder}.widget")
        return getattr(import_module(f"bnwidgets.{home}"), name)
