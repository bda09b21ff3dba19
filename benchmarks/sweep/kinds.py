"""The calls and pages for diagnosis, decisions and networks over time."""

from functools import partial

import bnwidgets as bn
from benchmarks.sweep.cases import YES_NO, Case, Jobs
from benchmarks.sweep.screens import page_jobs, shown


def diagnosis(case: Case) -> Jobs:
    net, middle = case.net, case.ends[1]
    gestures = {"observe": {"node": middle, "state": case.state(middle)}, "more": {}}
    return {
        "diagnose": lambda: net.diagnose(case.given),
        "DiagnosePanel": shown(bn.DiagnosePanel, net),
        **page_jobs(case, {"diagnose": gestures}),
    }


def decisions(case: Case) -> Jobs:
    net, first = case.net, case.ends[0]
    choice = next(node.name for node in net.members if node.kind == "decision")
    payoffs = [node for node in net.members if node.kind == "utility"]
    cell = {name: net[name].states[0] for name in payoffs[0].parents}
    total = dict.fromkeys((node.name for node in payoffs), 1)
    parts = {f"show {part}": {"section": part} for part in ("observe", "vary", "tree", "terms")}
    return {
        "Decision": lambda: net.with_node(bn.Decision("New", YES_NO, [first])),
        "Utility": lambda: net.with_node(bn.Utility("New", [first])),
        "WeightedSum": lambda: net.with_node(bn.WeightedSum("Total", total)).solve(),
        "solve": lambda: net.solve().policy(choice),
        "marginals": net.marginals,
        "sample": lambda: net.sample(case.rows),
        "expected_utilities": lambda: net.expected_utilities(choice),
        "value_of_observing": lambda: net.value_of_observing(first, choice),
        "switch_points": lambda: net.switch_points(choice, payoffs[0].name, cell),
        "explain_decisions, terms": net.explain_decisions,
        "explain_decisions, tree": lambda: net.explain_decisions(method="tree"),
        "quiz, of the oil wildcatter": shown(bn.quiz, bn.examples.oil_wildcatter(), seed=1),
        "DecidePanel": shown(bn.DecidePanel, net),
        **page_jobs(case, {"decide": parts, "query": {"add": {"value": first}}}),
    }


def over_time(case: Case) -> Jobs:
    net, (hidden, _, last), steps = case.net, case.ends, case.rows
    seen = case.blanks.drop(columns=hidden)
    run = partial(net.over_time, seen)
    timeline = {
        "upload": {"filename": "seen.csv", "data": seen.to_csv(index=False).encode()},
        "go": {"value": steps // 2},
        "cycle": {"node": last, "step": steps // 2},
        "zoom": {"span": steps},
    }
    gestures = {
        "timeline": timeline,
        "recursion": {"show": {"section": "trellis"}},
        "query": {"add": {"value": hidden}},
        "canvas": {"unroll": {"on": True}},
    }
    return {
        "earlier": lambda: net.with_edge(bn.earlier(last), last),
        "over_time": run,
        "over_time, smoothed": lambda: run().smoothed[hidden],
        "over_time, likeliest": lambda: run().likeliest,
        "over_time, trellis": lambda: run().trellis,
        "over_time, explain": lambda: run().explain(step=steps // 2),
        "unrolled": lambda: net.unrolled(steps),
        "sample": lambda: net.sample(10, steps=steps),
        "fit": lambda: net.fit(case.data),
        "fit, hidden": lambda: net.fit(seen, 1, hidden=hidden, max_iterations=10, progress=False),
        "TimelinePanel": shown(bn.TimelinePanel, net, seen),
        "RecursionPanel": shown(bn.RecursionPanel, net),
        **page_jobs(case, gestures),
    }
