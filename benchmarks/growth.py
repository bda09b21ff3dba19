"""How time grows from 1,000 to 10,000 nodes, or states. It should grow about tenfold."""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

import bnwidgets as bn
from benchmarks.timing import print_header, print_row

Jobs = dict[str, Callable[[], object]]
SHAPES: dict[str, Callable[[int], int]] = {
    "chain": lambda node: node - 1,
    "tree": lambda node: (node - 1) // 2,
    "star": lambda node: 0,
}


def main(arguments: Sequence[str]) -> None:
    argparse.ArgumentParser("python -m benchmarks growth", description=__doc__).parse_args(
        arguments
    )
    print("Milliseconds at 1,000 nodes / at 10,000.\n")
    columns = [
        [dict(_timed(_jobs(parent_of, n))) for n in (1000, 10_000)] for parent_of in SHAPES.values()
    ]
    print_header(["Work", *SHAPES])
    for work in columns[0][0]:
        print_row(work, *(f"{few[work]:.2f} / {many[work]:.2f}" for few, many in columns))
    print("\nMilliseconds with a node of 1,000 states / of 10,000.\n")
    few, many = (dict(_timed(_jobs_on_states(n))) for n in (1000, 10_000))
    print_header(["Work", "Time"])
    for work in few:
        print_row(work, f"{few[work]:.2f} / {many[work]:.2f}")


def _jobs(parent_of: Callable[[int], int], n: int) -> Jobs:
    rng = np.random.default_rng(0)
    tables = rng.dirichlet([1, 1], (n, 2))
    last, given = f"N{n - 1}", {f"N{n - 2}": 1}
    net = bn.Network()

    def build() -> None:
        nonlocal net
        links = (bn.Node(f"N{i}", [0, 1], f"N{parent_of(i)}", tables[i]) for i in range(1, n))
        net = bn.Network([bn.Node("N0", [0, 1], cpt=[0.5, 0.5]), *links])

    return {
        "Build": build,
        "First marginals": lambda: net.marginals(),
        "A finding, then marginals": lambda: net.marginals(given),
        "Findings on all nodes but one": lambda: net.query("N0", dict.fromkeys(net.nodes[1:], 0)),
        "Edit a table, then marginals": lambda: net.with_cpt(last, tables[0]).marginals(given),
        "Add a node": lambda: net.with_node(bn.Node("New", [0, 1], last)),
        "Add an arc": lambda: net.with_edge("N1", last),
        "Remove an arc": lambda: net.without_edge(net[last].parents[0], last),
        "Rename the root": lambda: net.renamed("N0", "Root"),
        "Add a state to the root": lambda: net.with_states("N0", [0, 1, 2]),
        "Remove the root": lambda: net.without_node("N0"),
    }


def _jobs_on_states(n: int) -> Jobs:
    rng, states = np.random.default_rng(0), [f"s{state}" for state in range(n)]
    net = bn.Network(
        [
            bn.Node("Top", [0, 1], cpt=[0.5, 0.5]),
            bn.Node("Wide", states, "Top", rng.dirichlet(np.ones(n), 2)),
            bn.Node("Low", [0, 1], "Wide", rng.dirichlet([1, 1], n)),
        ]
    )
    own, below, given = net.cpt("Wide"), net.cpt("Low"), {"Low": 0}
    likelihoods = dict(zip(states, rng.random(n), strict=True))
    return {
        "Likelihoods": lambda: net.query("Top", {"Wide": likelihoods}),
        "One of half the states": lambda: net.query("Top", {"Wide": states[::2]}),
        "Its table from a DataFrame": lambda: net.with_cpt("Wide", own),
        "Its child's table from a DataFrame": lambda: net.with_cpt("Low", below),
        "Reverse its states": lambda: net.with_states("Wide", states[::-1]),
        "Rename its states": lambda: net.with_states("Wide", {s: s.upper() for s in states}),
        "Value of information": lambda: net.value_of_information("Wide"),
        "Sensitivity": lambda: net.sensitivity("Wide", "s0", given),
        "Arc strengths": lambda: net.arc_strengths(given),
        "Reorder": lambda: net.reordered(["Low", "Wide", "Top"]),
    }


def _timed(jobs: Jobs) -> Iterator[tuple[str, float]]:
    for work, job in jobs.items():
        start = time.process_time()
        job()
        yield work, 1000 * (time.process_time() - start)
