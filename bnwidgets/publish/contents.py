"""Which of a page's tabs stand in for each live view."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bnwidgets.drawing.html import render
from bnwidgets.explain.formula import Step
from bnwidgets.independence.separation import node_numbers
from bnwidgets.model.document import Query
from bnwidgets.model.errors import TooLargeError, warn
from bnwidgets.model.evidence import read_findings
from bnwidgets.naive_bayes.worksheet import class_node
from bnwidgets.network import Network
from bnwidgets.network.explanation import Explanation
from bnwidgets.panels.construction.view import ConstructionView
from bnwidgets.panels.derivation.view import DerivationView
from bnwidgets.panels.factorisation.view import FactorisationView
from bnwidgets.panels.independence.view import IndependenceView
from bnwidgets.panels.information.view import InformationView
from bnwidgets.panels.intervention.view import InterventionView
from bnwidgets.panels.joint.view import JointView
from bnwidgets.panels.learning.view import LearningView
from bnwidgets.panels.marginals.exact import MarginalsView
from bnwidgets.panels.most_probable.view import MostProbableView
from bnwidgets.panels.naive_bayes.view import NaiveBayesView
from bnwidgets.panels.query.view import QueryView
from bnwidgets.panels.quiz.view import QuizView
from bnwidgets.panels.sensitivity.view import SensitivityView
from bnwidgets.publish.compiling import Data, plan_data, separation_data
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import ExplorerView
from bnwidgets.views.table import TableView
from bnwidgets.views.view import View
from bnwidgets.workspace.opening import workspace_for
from bnwidgets.workspace.workspace import Workspace

MOST_QUERY_ROWS = 1024
_TARGETED = InterventionView, InformationView, SensitivityView
_NEED_A_KERNEL = *_TARGETED, MostProbableView, ConstructionView, LearningView


@dataclass(frozen=True)
class Contents:
    """What one page shows. Without a workspace it has no numbers of its own."""

    workspace: Workspace | None
    canvas: bool
    tabs: Sequence[Data]
    tab: int = 0


def contents_of(thing: Any) -> list[Contents]:
    """A page for each workspace in a thing; a box of widgets may hold several."""
    if isinstance(thing, Explanation):
        return [_stepping(thing.steps)]
    shown: dict[Workspace, list[View]] = {}
    for screen in _screens(thing):
        shown.setdefault(screen.workspace, []).extend(screen.shown())
    if not shown:
        workspace = workspace_for(thing)
        tabs = _usual_tabs(workspace)
        return [Contents(workspace, True, tabs, _likeliest(tabs))]
    return [page for workspace, views in shown.items() for page in _pages(workspace, views)]


def _screens(thing: Any) -> Iterator[Any]:
    if hasattr(thing, "screen"):
        yield thing.screen
    elif hasattr(thing, "model_id"):
        for child in getattr(thing, "children", ()):
            yield from _screens(child)


def _pages(workspace: Workspace, views: Sequence[View]) -> Iterator[Contents]:
    """Working stays true only for the numbers that it was done on, so it gets a page apart."""
    canvas = any(isinstance(view, CanvasView) for view in views)
    tabs = _distinct([tab for view in views for tab in _tabs(view)])
    if any(isinstance(view, ExplorerView) for view in views):
        usual = _usual_tabs(workspace)
        every = _distinct([*usual, *tabs])
        chosen = [at for at, tab in enumerate(every) if tab in tabs and tab["kind"] != "table"]
        yield Contents(workspace, True, every, chosen[0] if chosen else _likeliest(every))
        return
    for view in views:
        if isinstance(view, _NEED_A_KERNEL):
            warn(f"The {view.title!r} panel needs a kernel, so the page shows its network instead.")
    working = [steps for view in views if (steps := _steps(view))]
    quizzes = [view for view in views if isinstance(view, QuizView)]
    if canvas or tabs or not (working or quizzes):
        # These panels are driven by clicks on a canvas, or have no offline form but the network.
        alone = tabs and all(tab["kind"] in ("table", "marginals", "prediction") for tab in tabs)
        page = Contents(workspace, canvas or not alone, tabs)
        yield page if canvas or tabs else replace(page, tabs=_usual_tabs(workspace))
    yield from map(_stepping, working)
    for quiz in quizzes:  # A canvas beside the questions would give the answers away.
        yield Contents(
            None, False, [{"kind": "html", "title": quiz.title, "html": quiz.offline_html()}]
        )


def _distinct(tabs: Sequence[Data]) -> list[Data]:
    return [tab for at, tab in enumerate(tabs) if tab not in tabs[:at]]


def _likeliest(tabs: Sequence[Data]) -> int:
    """The tab that somebody set up on purpose, if any."""
    special = (at for at, tab in enumerate(tabs) if tab["kind"] not in ("table", "marginals"))
    return next(special, 0)


def _usual_tabs(workspace: Workspace) -> list[Data]:
    network = workspace.network
    tabs = [_table(None), *_queries(network, workspace.queries)]
    if len(network) > 2:
        tabs += _prediction(network)
    screens = sorted(workspace.screens, key=lambda screen: screen.number)
    views = [view for screen in screens for view in screen.views.values()]
    asking = [tab for view in views if isinstance(view, IndependenceView) for tab in _tabs(view)]
    return tabs + asking[-1:]


def _tabs(view: View) -> list[Data]:
    workspace, network = view.workspace, view.workspace.network
    if isinstance(view, TableView):
        if view.pinned is None or view.pinned not in network:
            return [_table(None)]
        return [_table(network.dag.find(view.pinned)) | {"title": f"Table of {view.pinned}"}]
    if isinstance(view, MarginalsView):
        nodes = node_numbers(network.dag, view.names())
        return [{"kind": "marginals", "title": view.title, "nodes": nodes}]
    if isinstance(view, QueryView):
        return _queries(network, workspace.queries)
    if isinstance(view, JointView) and view.chosen():
        return [tab | {"title": view.title} for tab in _queries(network, [Query(view.chosen())])]
    if isinstance(view, _TARGETED) and view.target:
        return _queries(network, [Query((view.target.name,))])
    if isinstance(view, NaiveBayesView):
        return _prediction(network)
    if isinstance(view, IndependenceView) and view.picks["x"] and view.picks["y"]:
        x, y, z = (node_numbers(network.dag, view.picks[slot]) for slot in "xyz")
        own = view.own_findings
        findings = None if own is None else findings_data(network, own)
        asked = separation_data(network.dag, x, y, z) | {"findings": findings}
        return [{"kind": "separation", "title": "Independence", "separation": asked}]
    return []


def _steps(view: View) -> Sequence[Step]:
    return view.steps() if isinstance(view, DerivationView | FactorisationView) else ()


def _stepping(steps: Iterable[Step]) -> Contents:
    drawn = [render("step", shown=step) for step in steps]
    return Contents(None, False, [{"kind": "steps", "title": "Working", "steps": drawn}])


def _table(node: int | None) -> Data:
    return {"kind": "table", "title": "Table", "node": node}


def _prediction(network: Network) -> list[Data]:
    if (target := class_node(network)) is None:
        return []
    return [{"kind": "prediction", "title": "Prediction", "target": network.dag.find(target.name)}]


def _queries(network: Network, queries: Iterable[Query]) -> list[Data]:
    compiled = []
    for query in queries:
        targets = node_numbers(network.dag, query.targets)
        if (rows := math.prod(network.dag.sizes[node] for node in targets)) > MOST_QUERY_ROWS:
            raise TooLargeError(
                f"The query on {', '.join(query.targets)} has {rows:,} rows, and a page shows "
                f"up to {MOST_QUERY_ROWS:,}. Remove it, or ask about fewer nodes."
            )
        given = None if query.given is None else findings_data(network, query.given)
        own = {"given": given, "forced": findings_data(network, query.do)}
        compiled.append({"targets": targets, "plan": plan_data(network.dag, targets), **own})
    return [{"kind": "queries", "title": "Queries", "queries": compiled}] if compiled else []


def findings_data(network: Network, given: Mapping[str, object]) -> list[object]:
    return [(node, weights.tolist()) for node, weights in read_findings(network, given).items()]
