"""The two sides. Each yields its answer to one step after another."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyagrum as _pyagrum

import bnwidgets as bn
from benchmarks.engine.scripts import Step

gum: Any = _pyagrum  # Its functions have no annotations.


def ours(net: bn.Network, steps: Sequence[Step]) -> Iterator[Any]:
    for step in steps:
        if step.cpt:
            net = net.with_cpt(*step.cpt)
        asked = net.with_edge(*step.arc) if step.arc else net
        if step.arc and step.rows is not None:
            asked = asked.with_cpt(step.arc[1], step.rows)
        yield asked.query(step.target, step.given) if step.target else asked.marginals(step.given)


def pyagrum(net: bn.Network, steps: Sequence[Step], kind: str, threads: int) -> Iterator[Any]:
    """One engine serves while only evidence changes; it does not notice edits to the network."""
    gum.setNumberOfThreads(threads)
    peer, ids = _copy(net), net.dag.index
    engine, given = None, dict[str, str]()
    for step in steps:
        if step.cpt:
            _fill(peer, ids[step.cpt[0]], step.cpt[1])
        if step.arc:
            parent, child = step.arc
            peer.addArc(ids[parent], ids[child])
            rows = net[child].cpt
            copied = np.broadcast_to(rows, (len(net[parent].states), *rows.shape))
            _fill(peer, ids[child], copied if step.rows is None else np.moveaxis(step.rows, -2, 0))
        if engine is None or step.cpt or step.arc:
            engine, given = getattr(gum, kind)(peer), {}
            engine.setNumberOfThreads(threads)
        for name, _ in given.items() - step.given.items():
            engine.eraseEvidence(ids[name])
        for name, state in step.given.items() - given.items():
            engine.addEvidence(ids[name], net[name].states.index(state))
        given = step.given
        if step.target:
            engine.eraseAllTargets()
            engine.addTarget(ids[step.target])
        engine.makeInference()
        asked = [ids[step.target]] if step.target else range(len(net))
        yield [engine.posterior(node) for node in asked]
        if step.arc:
            peer.eraseArc(ids[parent], ids[child])
            _fill(peer, ids[child], rows)


def _copy(net: bn.Network) -> Any:
    """The same network, in double precision, which pyAgrum's BIF reader does not keep."""
    peer = gum.BayesNet()
    for node, size in enumerate(net.dag.sizes):
        peer.add(gum.RangeVariable(f"n{node}", "", 0, size - 1), node)
    for node, parents in enumerate(net.dag.parents):
        for parent in reversed(parents):  # The first one added changes fastest.
            peer.addArc(parent, node)
        _fill(peer, node, net.tables[node])
    return peer


def _fill(peer: Any, node: int, cpt: Any) -> None:
    peer.cpt(node).fillWith(cpt.ravel().tolist())


def ours_loading(path: Path, times: int) -> Iterator[Any]:
    for _ in range(times):
        net = bn.load(path)
        yield np.array([len(net), len(net.edges)])


def pyagrum_loading(path: Path, times: int) -> Iterator[Any]:
    for _ in range(times):
        peer = gum.loadBN(str(path))
        yield np.array([peer.size(), peer.sizeArcs()])
