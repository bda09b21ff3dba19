"""Learning arcs from a CSV file, against pyAgrum's MIIC: on known networks, and on wide data."""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyagrum as gum

import bnwidgets as bn
from benchmarks.timing import print_header, print_row
from bnwidgets.independence.equivalence import compelled_arcs

Arcs = Sequence[tuple[str, str]]
Clock = Callable[[], float]


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks structure", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="networks to sample the rows from")
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--columns", type=int, nargs="*", default=[500, 3000], help="of wide data")
    parser.add_argument("--patience", type=float, default=3, help="seconds for MIIC on wide data")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args(arguments)
    clock = time.process_time if options.cpu else time.perf_counter
    networks = {path.name.split(".")[0]: bn.load(path) for path in options.files}
    networks = networks or {f"{n} random nodes": _sparse(n) for n in (37, 56, 76)}
    with TemporaryDirectory() as folder:
        path = Path(folder, "cases.csv")
        _known(networks, path, options.rows, options.seeds, clock)
        print()
        _wide(options.columns, path, options.rows, options.patience, clock)


def _known(
    networks: dict[str, bn.Network], path: Path, rows: int, seeds: int, clock: Clock
) -> None:
    print("Means over the seeds. MIIC's time is the better of one thread and two.\n")
    errors = ["Wrong links", "MIIC's", "Wrong links or directions", "MIIC's"]
    print_header(["Network", "Ours, s", "MIIC, s", *errors, "Faster by"])
    means = {}
    for name, network in networks.items():
        runs = []
        for seed in range(seeds):
            data = network.sample(rows, seed=seed)
            data.loc[:, data.nunique() > 1].to_csv(path, index=False)
            ours, arcs = min(_timed(partial(_ours, path), clock) for _ in range(2))
            theirs, peers = min(_timed(partial(_miic, path, n), clock) for n in (1, 2))
            wrong = np.transpose([_wrong(network, found) for found in (arcs, peers)])
            runs.append([ours, theirs, *wrong.ravel()])
        means[name] = np.mean(runs, axis=0)
    for name, (ours, theirs, *wrong) in (means | {"All": np.sum([*means.values()], 0)}).items():
        counts = (f"{count:.1f}" for count in wrong)
        print_row(name, f"{ours:.2f}", f"{theirs:.2f}", *counts, f"{theirs / ours:.1f}×")


def _wide(columns: Iterable[int], path: Path, rows: int, patience: float, clock: Clock) -> None:
    print_header(["Columns", "Kind", "Ours, s", "MIIC, s", "Arcs", "Wrong links"])
    for n in columns:
        noise = bn.Network(bn.Node(f"x{at}", ["a", "b"], cpt=[0.5, 0.5]) for at in range(n))
        for kind, network in {
            "Sparse": _sparse(n),
            "Independent": noise,
            "Alike": _alike(n),
        }.items():
            data = network.sample(rows, seed=0).drop(columns="hidden", errors="ignore")
            _write(data, path)
            ours, arcs = _timed(partial(_ours, path), clock)
            wrong = "" if "hidden" in network else _wrong(network, arcs)[0]
            print_row(n, kind, f"{ours:.2f}", _miic_within(patience, path), len(arcs), wrong)


def _sparse(n_nodes: int) -> bn.Network:
    """Nodes of two or three states, each with up to three parents."""
    rng, nodes = np.random.default_rng(0), list[bn.Node]()
    for at in range(n_nodes):
        parents = [nodes[p] for p in rng.choice(at, min(at, rng.integers(4)), replace=False)]
        states = list("abc"[: rng.integers(2, 4)])
        cpt = rng.dirichlet([0.7] * len(states), [len(parent.states) for parent in parents])
        nodes.append(bn.Node(f"x{at}", states, [parent.name for parent in parents], cpt))
    return bn.Network(nodes)


def _alike(n_nodes: int) -> bn.Network:
    """Copies of a hidden node, each right nine times in ten."""
    states, cpt = list("abc"), 0.85 * np.eye(3) + 0.05
    copies = [bn.Node(f"x{at}", states, ["hidden"], cpt) for at in range(n_nodes)]
    return bn.Network([bn.Node("hidden", states, cpt=[1 / 3] * 3), *copies])


def _write(data: pd.DataFrame, path: Path) -> None:
    """As `to_csv` would, without its wait on wide data."""
    path.write_text("\n".join(map(",".join, [list(data), *data.to_numpy().tolist()])))


def _wrong(truth: bn.Network, arcs: Arcs) -> tuple[int, int]:
    """The pairs that only one graph links; and those in which the equivalence classes differ."""

    def pattern(arcs: Arcs) -> dict[frozenset[int], object]:
        pairs = [(truth.dag.find(a), truth.dag.find(b)) for a, b in arcs]
        parents: list[list[int]] = [[] for _ in truth]
        for a, b in pairs:
            parents[b].append(a)
        fixed = compelled_arcs(parents, set())
        return {frozenset(pair): pair if pair in fixed else "open" for pair in pairs}

    true, found = pattern(truth.edges), pattern(arcs)
    return len(true.keys() ^ found), sum(true.get(k) != found.get(k) for k in true.keys() | found)


def _timed(job: Callable[[], Arcs], clock: Clock) -> tuple[float, Arcs]:
    start, arcs = clock(), job()
    return clock() - start, arcs


def _ours(path: Path) -> Arcs:
    """This also fits the tables, which the peer is spared."""
    return bn.learn(path, progress=False).edges


def _miic(path: Path, threads: int) -> Arcs:
    gum.setNumberOfThreads(threads)
    learner = gum.BNLearner(str(path))
    learner.useMIIC()
    learner.setNumberOfThreads(threads)
    return [(learner.nameFromId(a), learner.nameFromId(b)) for a, b in learner.learnDAG().arcs()]


def _miic_within(seconds: float, path: Path) -> str:
    """Its time by the wall clock, in a process that can be stopped."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_wrong, (bn.Network(), []))  # So that its imports are not timed.
        job = pool.apply_async(_timed, (partial(_miic, path, 2), time.perf_counter))
        try:
            return f"{job.get(seconds)[0]:.2f}"
        except multiprocessing.TimeoutError:
            return f"over {seconds:g}"
