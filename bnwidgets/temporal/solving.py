"""The choice between the two ways to run a network over time."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import ImpossibleEvidenceError, TooLargeError
from bnwidgets.model.evidence import finding_of
from bnwidgets.model.limits import bytes_text, count_text, limits
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles
from bnwidgets.temporal.markov import Markov, require_room
from bnwidgets.temporal.observations import Observations
from bnwidgets.temporal.slices import Interface, Slices
from bnwidgets.temporal.tables import SharedTable, shared_tables
from bnwidgets.temporal.unrolled import MOST_NODES, Unrolled

T = TypeVar("T")
Run = Markov | Unrolled

FEW_STATES = 512
"""With more in the interface, a short run is quicker unrolled."""


class ImpossibleStepError(ImpossibleEvidenceError):
    """The observations at `step` have probability 0, given those before."""

    def __init__(self, message: str, conflict: tuple[str, ...] = (), step: int = 0) -> None:
        super().__init__(message, conflict)
        self.step = step


def solve(model: Model, observations: Observations, also: tuple[int, ...] = ()) -> Run:
    """A run whose observations are possible. It can filter the static nodes in `also` too."""
    interface = Interface(model, observations, also)
    ways: list[Callable[[], Run]] = [
        lambda: Markov(Slices(model, observations, interface)),
        lambda: Unrolled(model, observations),
    ]
    run = first_that_fits(model, interface, len(observations), *ways)
    if run.log_likelihood == -math.inf:
        raise _impossible(model, observations, run.impossible_step)
    return run


def first_that_fits(
    model: Model,
    interface: Interface,
    steps: int,
    by_recursions: Callable[[], T],
    by_unrolling: Callable[[], T],
) -> T:
    """The result of the quicker way or, if that is past the memory limit, of the other."""
    ways = [by_recursions, by_unrolling]
    for way in ways if interface.size <= FEW_STATES else reversed(ways):
        with suppress(TooLargeError):
            if way is by_recursions:
                require_room(interface.size, steps)
            return way()
    raise _too_entangled(model, interface, steps)


def _too_entangled(model: Model, interface: Interface, steps: int) -> TooLargeError:
    names = listing(dict.fromkeys(model.nodes[node] for node, _ in interface.members))
    handed = (
        f" Each hands on {count_text(interface.size)} joint states, of {names}." if names else ""
    )
    most = MOST_NODES // len(model)
    shorter = f" Up to {most:,} steps may work by unrolling." if steps > most > 0 else ""
    return TooLargeError(
        f"{steps:,} steps of this network need more than the limit of "
        f"{bytes_text(limits.memory)} of memory.{handed}{shorter} Use fewer steps, remove some "
        "arcs, or raise bn.limits.memory (in bytes)."
    )


def _impossible(model: Model, observations: Observations, step: int) -> ImpossibleStepError:
    dag, given = model.dag, {}
    for node in np.flatnonzero(observations.codes[:, step] >= 0).tolist():
        (weights,) = observations.weights(node, dag.sizes[node], np.array([step]))
        given[dag.names[node]] = finding_of(dag.states[node], weights)
    seen = listing((Titles(dag).finding(*finding) for finding in given.items()), 16)
    verdict = "are impossible together" if len(given) > 1 else "is impossible"
    after = ", after the steps before it" if (observations.codes[:, :step] >= 0).any() else ""
    return ImpossibleStepError(
        f"At step {step:,}, {seen} {verdict}{after}. Steps count from 0. Correct or clear an "
        "observation, or change the zeros in the tables that give it probability 0.",
        tuple(given),
        step,
    )


def placeholder_uses(model: Model, run: Run) -> list[tuple[SharedTable, Floats]]:
    """For each table with placeholder rows, how often each of those is expected to be used."""
    marked = [(t, t.member.unfilled) for t in shared_tables(model) if t.member.unfilled is not None]
    counts = run.counts() if marked else {}
    return [
        (table, (rows[..., None] * run.uses(table.node, table.steps, counts)).sum(axis=-1))
        for table, rows in marked
    ]
