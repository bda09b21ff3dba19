"""The inputs of the sweep. Each grows in one respect, by a factor `scale`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

import bnwidgets as bn
from benchmarks.decisions import chain

Job = Callable[[], object]
Jobs = dict[str, Job]
"""By the name of a public call, panel or command; what follows a comma tells its jobs apart."""
Parents = Callable[[np.random.Generator, int], Sequence[int]]
YES_NO = ["yes", "no"]


@dataclass(frozen=True)
class Case:
    """A network, with a question to put to it and data drawn from it."""

    net: bn.Network
    folder: Path
    rows: int = 2000
    """Of data, or of steps over time."""

    @cached_property
    def variables(self) -> list[str]:
        """The chance nodes, parents first."""
        members = (self.net.members[at] for at in self.net.dag.order)
        return [node.name for node in members if node.kind == "chance"]

    @property
    def ends(self) -> tuple[str, str, str]:
        """The first, middle and last of them."""
        return self.variables[0], self.variables[len(self.variables) // 2], self.variables[-1]

    @cached_property
    def data(self) -> pd.DataFrame:
        if self.net.dag.is_temporal:
            return self.net.sample(1, seed=1, steps=self.rows)[self.variables]
        return self.net.sample(self.rows, seed=1)

    @cached_property
    def blanks(self) -> pd.DataFrame:
        return self.data.mask(np.random.default_rng(1).random(self.data.shape) < 0.05)

    @cached_property
    def file(self) -> Path:
        self.data.to_csv(path := self.folder / "data.csv", index=False)
        return path

    def state(self, name: str) -> str:
        """A node's state in the first row, so that any of them can be observed together."""
        return str(self.data[name].iloc[0])

    @cached_property
    def given(self) -> dict[str, str]:
        return {name: self.state(name) for name in self.variables[3::10] if name not in self.ends}


def generated(
    parents_of: Parents, n_nodes: float, states: float = 0, name: str = "N"
) -> bn.Network:
    rng, nodes = np.random.default_rng(1), []
    sizes = [round(states) or size for size in rng.integers(2, 5, round(n_nodes))]
    for at, size in enumerate(sizes):
        parents = list(parents_of(rng, at)) if at else []
        cpt = rng.dirichlet(np.ones(size), [sizes[parent] for parent in parents])
        labels = [f"{name.lower()}{state}" for state in range(size)]
        nodes.append(bn.Node(f"{name}{at}", labels, [f"{name}{p}" for p in parents], cpt))
    return bn.Network(nodes)


def _band(rng: np.random.Generator, node: int) -> list[int]:
    return [*{*rng.integers(max(0, node - 6), node, 2)}]


def _tangle(rng: np.random.Generator, node: int) -> list[int]:
    return [*{*rng.integers(0, node, 3)}]


def _tree(_: object, node: int) -> list[int]:
    return [(node - 1) // 2]


def _numeric(n_bins: int) -> bn.Network:
    cuts = list(range(1, n_bins))
    net = generated(_tree, 12, n_bins)
    return bn.Network(node.replace(bins=cuts, values=range(n_bins)) for node in net.members)


def _gates(n_causes: int) -> bn.Network:
    """Causes, of which each of three gates has half."""
    causes = [bn.Node(f"Cause{at}", YES_NO, cpt=[0.02, 0.98]) for at in range(n_causes)]
    gates = []
    for at, start in enumerate((0, n_causes // 2 - 1, n_causes // 2)):
        chances = {cause.name: 0.6 for cause in causes[start : start + n_causes // 2]}
        gates.append(bn.Node(f"Effect{at}", YES_NO, cpt=bn.NoisyOr(chances, leak=0.01)))
    return bn.Network([*causes, *gates])


def _clinic(n_tests: int) -> bn.Network:
    """A target for each five tests. Each test has two neighbouring targets for parents."""
    rng, n_targets = np.random.default_rng(1), max(2, n_tests // 5)
    targets = [bn.Node(f"T{at}", YES_NO, cpt=[0.1, 0.9], role="target") for at in range(n_targets)]
    tests = []
    for at in range(n_tests):
        first, cpt = at % (n_targets - 1), rng.dirichlet([1, 1], (2, 2))
        parents = [f"T{first}", f"T{first + 1}"]
        tests.append(bn.Node(f"Test{at}", YES_NO, parents, cpt, role="test", cost=1 + at % 7))
    return bn.Network([*targets, *tests])


def _tracked(n_sensors: int) -> bn.Network:
    """A hidden state over time, and its sensors."""
    rng, places = np.random.default_rng(1), list("abcd")
    moves = rng.dirichlet(np.ones(4), 4)
    hidden = bn.Node("Place", places, [bn.earlier("Place")], moves, initial=[0.25] * 4)
    tables = rng.dirichlet([1, 1], (n_sensors, 4))
    sensors = [bn.Node(f"Sensor{at}", YES_NO, ["Place"], cpt) for at, cpt in enumerate(tables)]
    return bn.Network([hidden, *sensors])


@dataclass(frozen=True)
class Shape:
    size: int
    unit: str
    network: Callable[[int], bn.Network]
    topics: str
    """Those that are run unless others are asked for."""
    rows: Callable[[int], int] = lambda _: 2000

    def case(self, scale: float, folder: Path) -> Case:
        size = round(self.size * scale)
        return Case(self.network(size), folder, self.rows(size))


_GRAPH = "edits queries reasoning pages"
_ALL = f"{_GRAPH} learning data_pages widgets files publishing commands"
SHAPES = {
    "band": Shape(40, "nodes", lambda n: generated(_band, n), _ALL),
    "chain": Shape(40, "nodes", lambda n: generated(lambda _, at: [at - 1], n), _GRAPH),
    "star": Shape(40, "nodes", lambda n: generated(lambda *_: [0], n), _GRAPH),
    "islands": Shape(40, "nodes", lambda n: generated(lambda _, at: [0] * (at == 1), n), _GRAPH),
    "tangle": Shape(20, "nodes", lambda n: generated(_tangle, n), f"{_GRAPH} learning data_pages"),
    "states": Shape(10, "states", lambda n: generated(_tree, 12, n), f"{_GRAPH} data_pages files"),
    "names": Shape(20, "letters", lambda n: generated(_band, 20, name="N" * n), "pages publishing"),
    "rows": Shape(5000, "rows", lambda _: generated(_band, 20), "learning data_pages", int),
    "bins": Shape(10, "bins", _numeric, "numeric pages"),
    "gates": Shape(20, "causes", _gates, "gates queries pages publishing"),
    "clinic": Shape(50, "tests", _clinic, "diagnosis"),
    "decisions": Shape(5, "decisions", chain, "decisions publishing"),
    "steps": Shape(500, "steps", lambda _: _tracked(4), "over_time", int),
    "sensors": Shape(8, "sensors", _tracked, "over_time publishing", lambda _: 100),
}
