"""Random networks, and the brute-force answers that everything else is checked against."""

import numpy as np
from hypothesis import strategies as st

import bnwidgets as bn

seeds = st.integers(0, 2**32 - 1)


def random_network(rng, n_nodes=None, max_states=3, max_parents=3, zeros=0.15):
    """A network with shuffled declaration order and some impossible cells."""
    n_nodes = n_nodes or int(rng.integers(1, 8))
    sizes = [1 if rng.random() < 0.05 else rng.integers(2, max_states + 1) for _ in range(n_nodes)]
    nodes = []
    for at, size in enumerate(sizes):
        parents = rng.permutation(at)[: rng.integers(0, max_parents + 1)]
        table = rng.random([*(sizes[parent] for parent in parents), size]) + 0.01
        table *= (rng.random(table.shape) >= zeros) | (table == table.max(-1, keepdims=True))
        table /= table.sum(-1, keepdims=True)
        states = [f"s{state}" for state in range(size)]
        nodes.append(bn.Node(f"N{at}", states, [f"N{parent}" for parent in parents], table))
    return bn.Network([nodes[at] for at in rng.permutation(n_nodes)])


def marked_at_random(rng, **options):
    """A random network with placeholder rows, and with states rare enough to make some slight."""
    net, nodes = random_network(rng, **options), []
    while 1 in net.dag.sizes:
        net = random_network(rng, **options)
    for node in net.members:
        table = node.cpt ** rng.choice([1, 6])
        flags = rng.random(table.shape[:-1]) < rng.choice([0, 0.2, 0.2])
        nodes.append(node.replace(cpt=table / table.sum(-1, keepdims=True), unfilled=flags))
    return net.replacing(nodes)


def random_evidence(rng, net, share=0.35):
    """A mix of hard, "one of" and likelihood findings, which may be impossible."""
    given = {}
    for name in net.nodes:
        if rng.random() < share:
            states = [str(state) for state in rng.permutation(net[name].states)]
            likelihoods = {state: float(rng.random() + 0.01) for state in states}
            given[name] = [states[0], states[0], states[:2], likelihoods][rng.integers(4)]
    return given


def full_joint(net, given=None):
    """P(every node, evidence), with one axis per node in declared order."""
    axis = {name: at for at, name in enumerate(net.nodes)}
    operands = [np.ones(()), []]
    for name in net.nodes:
        operands += [net[name].cpt, [axis[other] for other in (*net[name].parents, name)]]
    for name, value in (given or {}).items():
        if not isinstance(value, dict):
            value = dict.fromkeys([value] if isinstance(value, str) else value, 1.0)
        operands += [np.array([value.get(s, 0.0) for s in net[name].states]), [axis[name]]]
    return np.einsum(*operands, list(axis.values()))


def posterior(net, targets, given=None):
    """P(targets | evidence), with one axis per target."""
    joint = full_joint(net, given)
    table = np.einsum(joint, range(joint.ndim), [net.nodes.index(name) for name in targets])
    return table / table.sum()
