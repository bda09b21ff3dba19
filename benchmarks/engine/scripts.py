"""What both sides are asked to do: seeded steps, with evidence that is always possible."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

import bnwidgets as bn
from bnwidgets.model.arrays import Floats

WORK = {
    "click": "Add or clear a finding",
    "edit": "Edit a CPT row",
    "arc": "Add an arc",
    "fill": "Add an arc, and edit its rows",
    "query": "Query, new evidence",
    "load": "Load BIF",
}
_FINDINGS = 3


@dataclass(frozen=True)
class Step:
    """Make any change, set the evidence, then ask for `target` or else for every marginal."""

    given: dict[str, str]
    target: str | None = None
    cpt: tuple[str, Floats] | None = None
    arc: tuple[str, str] | None = None
    """Added to the first network each time, so that it does not grow ever denser."""
    rows: Floats | None = None
    """The child's table with that arc, where its old rows are not simply copied."""


def script(work: str, net: bn.Network, n_steps: int) -> list[Step]:
    """The steps of one kind of work, after one that warms up."""
    rng = np.random.default_rng(0)
    steps = {"click": _clicks, "edit": _edits, "arc": _arcs, "fill": _fills, "query": _queries}
    return list(islice(steps[work](net, rng), n_steps + 1))


def _evidence(net: bn.Network, rng: np.random.Generator, size: int) -> dict[str, str]:
    """Some nodes of one sampled case."""
    case: dict[int, int] = {}
    for node in net.dag.order:
        row = net.tables[node][tuple(case[parent] for parent in net.dag.parents[node])]
        case[node] = int(rng.choice(len(row), p=row))
    chosen = rng.permutation(len(net))[: min(size, len(net) - 1)]
    return {net.nodes[node]: net.dag.states[node][case[node]] for node in chosen}


def _clicks(net: bn.Network, rng: np.random.Generator) -> Iterator[Step]:
    while True:  # Findings are added one by one, then cleared in the same order.
        findings = list(_evidence(net, rng, _FINDINGS + 1).items())
        yield from (Step(dict(findings[: end + 1])) for end in range(len(findings)))
        yield from (Step(dict(findings[start + 1 :])) for start in range(len(findings)))
        if not findings:
            yield Step({})


def _edits(net: bn.Network, rng: np.random.Generator) -> Iterator[Step]:
    given = _evidence(net, rng, _FINDINGS)
    while True:
        name = net.nodes[rng.integers(len(net))]
        cpt = net[name].cpt.copy()
        rows = cpt.reshape(-1, cpt.shape[-1])
        rows[rng.integers(len(rows))] = rng.dirichlet(np.ones(cpt.shape[-1]))
        net = net.with_cpt(name, cpt)
        yield Step(given, cpt=(name, cpt))


def _arcs(net: bn.Network, rng: np.random.Generator) -> Iterator[Step]:
    """Arcs from a grandparent, or an earlier sibling: near ones, such as people add."""
    given, dag = _evidence(net, rng, _FINDINGS), net.dag
    place = {node: at for at, node in enumerate(dag.order)}
    arcs = [
        (dag.names[other], dag.names[child])
        for child, parents in enumerate(dag.parents)
        for parent in parents
        for other in (*dag.parents[parent], *dag.children[parent][:3])
        if place[other] < place[child] and other not in parents
    ]
    while arcs:
        yield Step(given, arc=arcs[rng.integers(len(arcs))])


def _fills(net: bn.Network, rng: np.random.Generator) -> Iterator[Step]:
    """The same arcs, made to matter, so that each needs a new plan."""
    for step in _arcs(net, rng):
        assert step.arc
        cpt = net.with_edge(*step.arc)[step.arc[1]].cpt
        yield replace(step, rows=(cpt + rng.dirichlet(np.ones(cpt.shape[-1]), cpt.shape[:-1])) / 2)


def _queries(net: bn.Network, rng: np.random.Generator) -> Iterator[Step]:
    while True:
        given = _evidence(net, rng, _FINDINGS)
        yield Step(given, str(rng.choice([name for name in net.nodes if name not in given])))
