"""Inference. Nodes go by number, and a finding is an array with a weight for each state.

Start at `queries`. One query is `pruning`, then textbook variable `elimination`. What is large, or
is asked after every click, is compiled: an elimination `order` becomes a `plan` of products of two
tables, `schedule` lays those out for NumPy, `run` does the arithmetic forwards and backwards, and
`circuit` ties it all to a network. `derivatives`, `batch` and `probes` are more uses of a circuit.
`conflict` explains impossible evidence, `placeholders` measures how much of an answer rests on rows
that nobody has filled in, and `sampling` and `gibbs` draw cases. A `simulation` is one run of
either, with its `estimates` and any `traps`.

The exact algorithms run on `model.compiled`, in which a noisy gate is a chain of small tables.
"""

from bnwidgets.inference.batch import counting_seconds, expected_counts, posteriors
from bnwidgets.inference.derivatives import every_family, log_derivatives, without_each_finding
from bnwidgets.inference.probes import joints
from bnwidgets.inference.queries import best_states, joint, log_joint, log_probability, marginals

__all__ = [
    "best_states",
    "counting_seconds",
    "every_family",
    "expected_counts",
    "joint",
    "joints",
    "log_derivatives",
    "log_joint",
    "log_probability",
    "marginals",
    "posteriors",
    "without_each_finding",
]
