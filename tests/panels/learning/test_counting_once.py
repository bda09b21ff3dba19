"""Whatever is done between Applies, no table holds a row twice and no Apply loses cases."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.panels.learning.view import WORTHS
from tests.panels.pages import DataTab

LAWN = bn.examples.sprinkler()
BLANK = bn.Network(node.replace(cpt=None) for node in LAWN.members)
SOURCE = LAWN.with_node(bn.Node("Coin", ["yes", "no"], cpt=[0.7, 0.3]))
HUNDREDS = {"a": (1, 2, 4), "b": (3, 5, 8), "c": (7,)}
"""The rows of each file as it grows. Typed tables are worth far less than a hundred cases."""
TEXTS = {
    (file, size): SOURCE.sample(800, seed=seed)[: 100 * size].to_csv(index=False)
    for seed, file in enumerate(HUNDREDS)
    for size in HUNDREDS[file]
}


@dataclass(frozen=True)
class Oracle:
    most: dict = field(default_factory=dict)
    """By node and file, the most hundreds of rows that its table may rest on."""
    applied: frozenset = frozenset()
    """Each name that a file was applied under, with the file and its size."""


def hundreds(node):
    cases = np.broadcast_to(node.experience, node.cpt.shape[:-1]) * filled_rows(node)
    return int(cases.sum() + 1e-6) // 100


def held(network):
    return {n.name: 0 if n.experience is None else hundreds(n) for n in network.members}


def choose_file(random, oracle):
    """Another file, a grown one, or a copy under another name of one that was applied."""
    if oracle.applied and random.random() < 0.3:
        _, file, size = random.choice(sorted(oracle.applied))
        return f"{file} ({len(oracle.applied)}).csv", file, size
    names = {(f"{file}.csv", file) for file in HUNDREDS} | {each[:2] for each in oracle.applied}
    name, file = random.choice(sorted(names))
    least = max((size for other, _, size in oracle.applied if other == name), default=0)
    return name, file, random.choice([size for size in HUNDREDS[file] if size >= least][:2])


def apply(tab, oracle, name, file, size):
    tab.upload(TEXTS[file, size], name)
    network, most = tab.workspace.network, dict(oracle.most)
    tab.do("learning.apply")
    before, after = held(network), held(tab.workspace.network)
    for node in after.keys() - tab.shared.choices.locked:
        had = most.get(node, {}) if filled_rows(network[node]).any() else {}
        most[node] = had | {file: max(size, had.get(file, 0))}
        assert before[node] <= after[node] <= sum(most[node].values()), node
        assert file in had or after[node] == before[node] + size, node
    known = after != before or any(each[1:] == (file, size) for each in oracle.applied)
    return Oracle(most, oracle.applied | ({(name, file, size)} if known else set()))


def edit(tab, oracle, random):
    network, most = tab.workspace.network, dict(oracle.most)
    one, other = random.sample(network.nodes, 2)
    arc = random.choice(network.edges or [(one, other)])
    node, absent = network[one], sorted({*SOURCE} - {name.rstrip("'") for name in network})
    edits = [
        ("with_edge", one, other),
        ("without_edge", *arc),
        ("with_reversed_edge", *arc),
        ("with_states", one, node.states[::-1]),
        ("with_states", one, list(dict.fromkeys([*node.states, "never"]))),
        ("with_cpt", one, None),
        ("with_cpt", one, node.cpt[..., ::-1]),
        ("renamed", one, one + "'"),
        *[("without_node", one)] * (len(network) > 3),
        *[("with_node", bn.Node(n, SOURCE[n].states, cpt=[0.5, 0.5])) for n in absent[:1]],
    ]
    print(chosen := random.choice(edits))
    tab.edit(*chosen)
    if chosen[0] == "renamed":
        most[one + "'"] = most.pop(one, {})
    if chosen[0] == "with_reversed_edge":  # It mixes the two tables, and clears their experience.
        most |= dict.fromkeys(arc, dict.fromkeys(most.get(arc[0], {}) | most.get(arc[1], {}), 0))
    left = (
        n for n in tab.workspace.network.members if filled_rows(n).any() or np.any(n.experience)
    )
    return replace(oracle, most={n.name: most.get(n.name, {}) for n in left})


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
@pytest.mark.parametrize("seed", range(24))
def test_any_sequence_counts_each_row_once_and_loses_none(tmp_path, seed):
    random, oracle, history = Random(seed), Oracle(), {}
    tab = DataTab(random.choice([LAWN, BLANK]), TEXTS["a", 1])
    tab.do("learning.weigh", value=WORTHS.index(1))
    for step in random.choices(["apply", "edit", "lock", "undo", "reopen"], [8, 7, 2, 2, 2], k=30):
        network = tab.workspace.network
        history[id(network)] = oracle, network
        print(step)
        if step == "apply":
            print(chosen := choose_file(random, oracle))
            oracle = apply(tab, oracle, *chosen)
        elif step == "edit":
            with suppress(bn.NetworkError):  # Such as a cycle.
                oracle = edit(tab, oracle, random)
        elif step == "lock":
            print(node := random.choice(network.nodes))
            tab.do("learning.lock", node=node, value=node not in tab.shared.choices.locked)
        elif step == "undo":
            tab.workspace.undo()
            oracle, _ = history[id(tab.workspace.network)]
        else:
            tab = tab.reopened(tmp_path)
            tab.upload(TEXTS["a", 1])
