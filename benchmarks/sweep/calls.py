"""The calls that need no widget. Each job displays its result, as a notebook would."""

import pickle
from functools import partial

import bnwidgets as bn
from benchmarks.sweep.cases import YES_NO, Case, Jobs
from bnwidgets.formats.registry import FORMATS


def edits(case: Case) -> Jobs:
    net, (first, middle, last) = case.net, case.ends
    stranger = next(name for name in case.variables if name not in net[last].parents)
    arc, arrows = net.edges[0], "; ".join(f"{a} -> {b}" for a, b in net.edges)
    return {
        "Node": lambda: [node.replace() for node in net.members],
        "Network": lambda: bn.Network(net.members),
        "Network, pickled": lambda: pickle.loads(pickle.dumps(net)) == net,
        "graph": lambda: bn.graph(arrows),
        "children": lambda: [net.children(name) for name in net],
        "cpt": lambda: net.cpt(last),
        "with_cpt": lambda: net.with_cpt(last, net.cpt(last)),
        "with_node": lambda: net.with_node(bn.Node("New", YES_NO, last)),
        "without_node": lambda: net.without_node(first),
        "with_edge": lambda: net.with_edge(stranger, last),
        "without_edge": lambda: net.without_edge(*net.edges[len(net.edges) // 2]),
        "with_reversed_edge": lambda: net.with_reversed_edge(*arc),
        "with_states": lambda: net.with_states(first, [*net[first].states, "new"]),
        "renamed": lambda: net.renamed(first, "First"),
        "intervened": lambda: net.intervened({middle: case.state(middle)}),
        "described": lambda: net.described(title="A title", note="A note"),
        "TextBox": lambda: net.described(texts=[bn.TextBox(name) for name in net]),
        "Workspace": lambda: bn.Workspace(net, case.given).undo(),
    }


def queries(case: Case) -> Jobs:
    net, given, (first, middle, last) = case.net, case.given, case.ends
    state, event = case.state(middle), {last: case.state(last)}
    scenarios = {name: {name: case.state(name)} for name in case.variables[::4]}
    return {
        "marginals": lambda: net.marginals(given),
        "marginals, do": lambda: net.marginals(given, do={middle: state}),
        "query": lambda: net.query(last, given),
        "query, joint": lambda: net.query([first, last], given),
        "probability": lambda: net.probability(event, given),
        "log_probability": lambda: net.log_probability(given | event),
        "by_scenario": lambda: net.by_scenario([middle, last], scenarios),
        "Scenario": lambda: net.by_scenario(last, {"Done": bn.Scenario(given, {middle: state})}),
        "sample": lambda: net.sample(case.rows),
        "sample, given": lambda: net.sample(case.rows, given=given),
        **{
            f"simulate, {method}": partial(net.simulate, first, event, method, 10_000, seed=1)
            for method in ("rejection", "weighting", "gibbs")
        },
        "approximate_marginals": lambda: net.approximate_marginals(given, n=10_000, seed=1),
        "most_probable": lambda: net.most_probable(given=given),
        "most_probable, two": lambda: net.most_probable([first, last], given),
        "value_of_information": lambda: net.value_of_information(middle, given),
        "sensitivity": lambda: net.sensitivity(middle, state, given),
        "evidence_impact": lambda: net.evidence_impact(middle, given | event),
        "arc_strengths": lambda: net.arc_strengths(given),
    }


def reasoning(case: Case) -> Jobs:
    net, given, (first, middle, last) = case.net, case.given, case.ends
    order = case.variables
    return {
        "d_separated": lambda: net.d_separated(first, last, given),
        "d_separated, paths": lambda: net.d_separated(first, last, given).paths,
        "independent": lambda: net.independent(middle, last, given),
        "independence_table": lambda: net.independence_table(middle, last),
        "markov_blanket": lambda: net.markov_blanket(first),
        "minimal_separator": lambda: net.minimal_separator(middle, last),
        "adjustment_sets": lambda: net.adjustment_sets(middle, last),
        "explain, enumeration": lambda: net.explain(last, given),
        "explain, elimination": lambda: net.explain(last, given, "elimination"),
        "explain, LaTeX": lambda: net.explain(last, given, "elimination").to_latex(),
        "factorisation": lambda: net.factorisation({name: case.state(name) for name in net}),
        "reordered": lambda: net.reordered([order[1], order[0], *order[2:]]),
        "reordered, backwards": lambda: net.reordered(order[::-1]),
        "from_joint": lambda: bn.from_joint(net.query(order[:3])),
        "compare": lambda: bn.compare(net.without_edge(*net.edges[0]), net),
    }


def learning(case: Case) -> Jobs:
    net, data, blanks, file = case.net, case.data, case.blanks, case.file
    (first, _, last), model = case.ends, bn.NaiveBayes()
    return {
        "read_data": lambda: bn.read_data(file),
        "fit": lambda: net.fit(data),
        "fit, 5% blank": lambda: net.fit(blanks, 1, progress=False),
        "updated": lambda: net.updated(data, 10),
        "cpt_intervals": lambda: net.fit(data).cpt_intervals(last),
        "counts": lambda: net.counts(last, data),
        "counts, one step": lambda: net.counts(last, blanks, one_step=True),
        "learn, given arcs": lambda: bn.learn(data, net.edges),
        "learn": lambda: bn.learn(data, progress=False),
        "learn, 5% blank": lambda: bn.learn(blanks, progress=False),
        "arc_support": lambda: net.arc_support(data, 5, progress=False),
        "predict_proba": lambda: net.predict_proba(data, first),
        "predict_proba, 5% blank": lambda: net.predict_proba(blanks, first),
        "scored": lambda: net.scored(blanks, [first, last], case.folder / "scored.csv"),
        "validate": lambda: bn.validate(net, data, first, pseudocount=1, progress=False),
        "NaiveBayes, fit": lambda: model.fit(data, first),
        "NaiveBayes, predict": lambda: model.predict(blanks),
        "NaiveBayes, explain": lambda: model.explain(data.iloc[0]),
    }


def files(case: Case) -> Jobs:
    net, peers = case.net, {}
    jobs: Jobs = {"to_python": net.to_python, "to_networkx": net.to_networkx}
    for ending in (each.extensions[0] for each in FORMATS if each.writable):
        jobs[f"save, {ending}"] = partial(net.save, case.folder / f"net{ending}")
        jobs[f"load, {ending}"] = partial(bn.load, case.folder / f"net{ending}")
    return jobs | {
        "to_pgmpy": lambda: peers.update(pgmpy=net.to_pgmpy()),
        "from_pgmpy": lambda: bn.from_pgmpy(peers["pgmpy"]),
        "to_pyagrum": lambda: peers.update(pyagrum=net.to_pyagrum()),
        "from_pyagrum": lambda: bn.from_pyagrum(peers["pyagrum"]),
    }


def publishing(case: Case) -> Jobs:
    net, folder = case.net, case.folder
    endings = ".svg", ".png", ".tex", ".html"
    return {
        **{f"export, {e}": partial(bn.export, net, folder / f"figure{e}") for e in endings},
        "export, tables": lambda: bn.export(net, folder / "tables.tex", tables=True),
        "figure": lambda: bn.figure(net),
        "embed": lambda: bn.embed(net),
        "report": lambda: bn.report(net, folder / "report.html", target=case.ends[2]),
    }


def numeric(case: Case) -> Jobs:
    net, (first, middle, last) = case.net, case.ends
    raw = case.data.apply(lambda column: column.cat.codes + 0.5)
    return {
        "moments": lambda: net.moments(last, {first: 0.5}),
        "query, a raw number": lambda: net.query(middle, {last: 1.5}),
        "fit, raw numbers": lambda: net.fit(raw, 1),
        "learn, raw numbers": lambda: bn.learn(raw, progress=False),
    }


def gates(case: Case) -> Jobs:
    net, causes = case.net, case.net[case.ends[2]].parents

    def gate(definition: bn.NoisyOr | bn.NoisyMax) -> bn.Network:
        return net.with_node(bn.Node("New", YES_NO, cpt=definition))

    return {
        "NoisyOr": lambda: gate(bn.NoisyOr(dict.fromkeys(causes, 0.5))),
        "NoisyMax": lambda: gate(bn.NoisyMax({name: [0.5, 0.5] for name in causes})),
        "tabulated": net.tabulated,
    }
