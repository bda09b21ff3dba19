"""Widgets and their pages: Python's share of opening each, and of its main gestures."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import bnwidgets as bn
from benchmarks.sweep.cases import Case, Jobs
from bnwidgets.data_pages.shared import shared
from bnwidgets.views.snapshots.screen import Snapshot

Gestures = dict[str, dict[str, Any]]
"""The arguments of each intent, by its name; what follows a space tells its uses apart."""


def act(ui: Any, op: str, args: dict[str, Any]) -> None:
    """Carry out an intent, wait for any work that it starts, and draw the result."""
    error = ui.screen.handle(op, args).get("error")
    if job := shared(ui.workspace).job:
        try:
            while job.progress:
                time.sleep(0.005)
        finally:
            job.stop()
        error, job.failure = error or job.failure, ""
    if error:
        raise bn.NetworkError(error)
    if 'class=\\"bnw-problem' in ui.screen.parts().get("panel", ""):
        raise bn.TooLargeError("The page says why it has no answer.")


def page_jobs(case: Case, pages: dict[str, Gestures]) -> Jobs:
    """In one explorer: each page opened, its gestures, and then a finding entered beside it."""
    (first, middle, last), made = case.ends, []
    seen = first if case.net.dag.has_choices else last  # The last follows open decisions.

    def explore() -> None:
        made.append(bn.explore(case.net))
        made[0].selection = (middle,)

    def do(op: str, args: dict[str, Any]) -> None:
        if not made:
            raise bn.NetworkError("The explorer did not open.")
        act(made[0], op, args)

    jobs: Jobs = {"explore": explore}
    for number, (page, gestures) in enumerate(pages.items()):
        if page != "canvas":
            jobs[f"{page} page"] = partial(do, "explorer.show", {"page": page})
        for name, args in gestures.items():
            jobs[f"{page} page, {name}"] = partial(do, f"{page}.{name.split()[0]}", args)
        finding = {"node": seen, "state": case.net[seen].states[number % 2]}
        jobs[f"{page} page, a finding"] = partial(do, "workspace.observe", finding)
    return jobs


def pages(case: Case) -> Jobs:
    net, (first, middle, last) = case.net, case.ends
    cell = {name: net[name].states[0] for name in (*net[middle].parents, middle)}
    gestures: dict[str, Gestures] = {
        "query": {"add": {"value": middle}},
        "marginals": {"search": {"value": "1"}},
        "scenarios": {"add": {"name": "Now"}, "compare": {"value": first}},
        "derivation": {"use": {"method": "elimination"}, "go": {"by": 1}},
        "joint": {"toggle": {"value": first}},
        "independence": {
            "toggle": {"slot": "y", "value": first},
            **{f"show {part}": {"section": part} for part in ("numbers", "blanket", "arcs")},
        },
        "factorisation": {"choose": {"node": first, "value": net[first].states[1]}},
        "construction": {"move": {"item": net.nodes[1], "to": 0}, "reverse": {}},
        "intervention": {"show": {"section": "confounding"}, "adjust": {"value": first}},
        "most_probable": {"add": {"value": first}},
        "information": {"thicken": {"value": True}},
        "sensitivity": {"aim": {"value": first}},
        "report": {"file": {}},
        "sampling": {
            "go": {"by": 1},
            "run": {"n": 1000},
            **{f"use {method}": {"method": method} for method in ("weighting", "gibbs")},
        },
        "table": {"drag": {"node": middle, "cell": cell, "value": 0.5, "gesture": "drag"}},
        "canvas": {
            "move": {"places": [(middle, (0, 0))]},
            "add": {"name": "New", "at": (0, -200)},
            "add_arc": {"parent": last, "child": "New"},
            "rename": {"node": first, "name": "First"},
            "tidy": {},
            "copy": {"nodes": case.variables[1:]},
            "delete": {"nodes": ["New"]},
        },
    }
    return page_jobs(case, gestures)


def data_pages(case: Case) -> Jobs:
    first, middle, _ = case.ends
    gestures: dict[str, Gestures] = {
        "reading": {"upload": {"filename": "data.csv", "data": case.file.read_bytes()}},
        "learning": {"smooth": {"value": 1}, "apply": {}},
        "validation": {"aim": {"value": first}, "validate": {}},
        "scoring": {"add": {"value": first}, "score": {}, "download": {}},
        "naive_bayes": {"use": {"source": "data"}, "classify": {"value": middle}},
        "structure": {"learn": {}, "keep": {}},
    }
    return page_jobs(case, gestures)


def shown(make: Callable[..., Any], *args: Any, **options: Any) -> Callable[[], object]:
    """A job that makes a widget, and the picture that the notebook saves of it."""
    return lambda: Snapshot(make(*args, **options).screen).html()


class _Findings(bn.Panel):
    template = "{% for name in network %}<p>{{ name }} {{ evidence.get(name) }}</p>{% endfor %}"


def widgets(case: Case) -> Jobs:
    net, first = case.net, case.ends[0]
    special = "Panel", "DecidePanel", "DiagnosePanel", "RecursionPanel", "TimelinePanel"
    plain = [name for name in bn.__all__ if name.endswith("Panel") and name not in special]
    attempt = net.without_edge(*net.edges[-1])
    return {
        "explore, with its picture": shown(bn.explore, net),
        **{name: shown(getattr(bn, name), net) for name in ("Canvas", "CptEditor", *plain)},
        "CytoscapeCanvas": shown(bn.CytoscapeCanvas, net),
        "PanelWidget": shown(bn.PanelWidget, _Findings, net),
        "LearningPanel": shown(bn.LearningPanel, net, case.data),
        "ValidationPanel": shown(bn.ValidationPanel, net, case.data, first),
        "NaiveBayesPanel": shown(bn.NaiveBayesPanel, case.data, target=first),
        "quiz": shown(bn.quiz, net, seed=1),
        **{
            f"exercise, {check}": partial(_marked, net, attempt, check)
            for check in ("arcs", "independences", "tables")
        },
    }


def _marked(solution: bn.Network, attempt: bn.Network, check: Any) -> None:
    act(bn.exercise("Finish it.", solution, attempt, check), "exercise.check", {})
