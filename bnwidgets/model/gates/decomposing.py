"""Gates as chains of small tables, which is how the engine runs them.

Helper nodes follow the network's own, which keep their numbers. A gate has one for the effect of
each cause and one for the leak, whose tables are its parameters. Then comes a chain, of which each
link is the stronger of the link before and one more effect; the gate copies the last. Nothing is
subtracted, so tiny probabilities keep their digits.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.dag import Dag
from bnwidgets.model.fills import deterministic
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.names import unused_name


def _effect_nodes(dag: Dag, gates: Sequence[int]) -> Iterator[tuple[int, range]]:
    """Each gate, with the helpers for its causes' effects and, last, its leak."""
    start = len(dag)
    for gate in gates:
        n_causes = len(dag.parents[gate])
        yield gate, range(start, start + n_causes + 1)
        start += 2 * n_causes + 1


def parameter_rows(dag: Dag, gates: Mapping[int, Gate]) -> dict[int, tuple[int, int]]:
    """By helper whose table holds parameters, its gate and where its rows start in that."""
    return {
        helper: (node, span.start)
        for node, helpers in _effect_nodes(dag, list(gates))
        for helper, span in zip(helpers, gates[node].spans, strict=True)
    }


@lru_cache(maxsize=16)
def decomposed_dag(dag: Dag, gates: tuple[int, ...]) -> Dag:
    """The same `Dag` object for the same structure, so the engine plans it once."""
    names, states, parents = list(dag.names), list(dag.states), list(dag.parents)
    for gate, effects in _effect_nodes(dag, gates):
        parents += [*((cause,) for cause in dag.parents[gate]), ()]
        link = effects[-1]
        # Gates that share causes meet them in the same order, which keeps products small.
        for _, effect in sorted(zip(dag.parents[gate], effects, strict=False)):
            parents.append((link, effect))
            link = len(parents) - 1
        parents[gate] = (link,)
        helpers = range(len(names), len(parents))
        names += [unused_name(f"{at} helper", dag.index) for at in helpers]
        states += [dag.states[gate]] * len(helpers)
    index = {name: at for at, name in enumerate(names)}
    added = len(names) - len(dag)
    labels, state_labels = dag.labels + ("",) * added, dag.state_labels + (None,) * added
    details = labels, ("chance",) * len(names), (None,) * len(names), state_labels
    return Dag(tuple(names), tuple(states), tuple(parents), index, False, *details)


def decomposed_tables(dag: Dag, gates: Mapping[int, Gate]) -> dict[int, Floats]:
    """By node of `decomposed_dag`, the tables of the gates and their helpers."""
    tables: dict[int, Floats] = {}
    for node, effects in _effect_nodes(dag, list(gates)):
        gate = gates[node]
        check_table_size(gate.family.name, [len(gate.order)] * 3)
        tables[node] = frozen(np.eye(len(gate.order)))
        own = [*gate.effects, gate.leak, *[_stronger(gate.order)] * (len(effects) - 1)]
        tables.update(enumerate(own, effects.start))
    return tables


@lru_cache(maxsize=8)
def _stronger(order: tuple[int, ...]) -> Floats:
    """The table of a node that is the stronger of its two parents."""
    ranks = np.argsort(order)
    return frozen(deterministic(np.take(order, np.minimum.outer(ranks, ranks)), len(order)))
