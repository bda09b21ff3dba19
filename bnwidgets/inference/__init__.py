"""Exact inference: variable elimination, and the same steps backwards for all marginals at once.

Read in this order: `order` picks the order of elimination, `plan` turns it into products of two
tables, `schedule` lays those out for NumPy and `run` does the arithmetic. `circuit` ties a plan to
a network, `pruning` says which part of the network matters, and `queries` answers questions;
`batch` answers them for many cases at once, and `shortcuts` those too small to be worth a plan.
`backwards` has more uses for the way back: best states, derivatives, and leaving findings out.
`probes` gets many joints from one run. `placeholders` measures how much of an answer rests on rows
that nobody has filled in.
"""

from bnwidgets.inference.backwards import (
    best_states,
    every_family,
    log_slopes,
    without_each_finding,
)
from bnwidgets.inference.batch import expected_counts, posteriors
from bnwidgets.inference.probes import joints
from bnwidgets.inference.queries import joint, log_joint, log_probability, marginals

__all__ = [
    "best_states",
    "every_family",
    "expected_counts",
    "joint",
    "joints",
    "log_joint",
    "log_probability",
    "log_slopes",
    "marginals",
    "posteriors",
    "without_each_finding",
]
