"""The most probable explanation: the states that some nodes are likeliest to be in together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets import inference
from bnwidgets.inference.pruning import observed_states
from bnwidgets.model.evidence import Findings
from bnwidgets.model.interventions import origin
from bnwidgets.model.model import Model


@dataclass(frozen=True)
class MostProbable:
    """A state for each target, and the probability of them all given the evidence."""

    states: dict[str, str]
    """The likeliest states together, by node."""
    probability: float
    """Of those states, given the evidence."""
    log_probability: float
    """Its natural logarithm, which stays in range where that of thousands of states rounds to 0."""


def unknown_nodes(model: Model, findings: Findings) -> list[int]:
    """The nodes whose state is neither observed nor set."""
    known = {*observed_states(findings), *map(model.dag.find, origin(model)[1])}
    return [node for node in range(len(model)) if node not in known]


def most_probable(model: Model, targets: Sequence[int], findings: Findings) -> MostProbable:
    dag = model.dag
    best = dict(zip(targets, inference.best_states(model, targets, findings), strict=True))
    event = {node: 1.0 * (np.arange(dag.sizes[node]) == state) for node, state in best.items()}
    log = inference.log_probability(model, event, findings)  # Refuses impossible evidence by name.
    states = {dag.names[node]: dag.states[node][state] for node, state in best.items()}
    return MostProbable(states, math.exp(log), log)
