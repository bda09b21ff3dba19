"""How firmly data support each arc: how often it returns in resamples, and its direction."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bnwidgets.independence.equivalence import Arc, compelled_arcs
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.progress import Report, silent
from bnwidgets.learning.structure import check_arcs, with_learned_arcs
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model

RESAMPLES = 100


@dataclass(frozen=True)
class ArcSupport:
    parent: str
    child: str
    returns: float
    """The share of resamples whose learned graph joins the two, either way round."""
    this_way: float
    """Of those, the share with this direction. One that leaves it open counts half. NaN if none."""
    compelled: bool
    """Whether every graph that fits the data equally well, within the constraints, points it so."""


def compelled(dag: Dag, constraints: Constraints) -> set[Arc]:
    """The arcs whose direction is fixed, by the independences or by the constraints."""
    required, allowed = constraints.matrices(dag)
    arcs = ((parent, child) for child, own in enumerate(dag.parents) for parent in own)
    return compelled_arcs(
        dag.parents,
        {(a, b) for a, b in arcs if required[b, a] or (allowed[b, a] and not allowed[a, b])},
    )


def arc_support(
    model: Model,
    codes: Codes,
    weights: Floats | None,
    constraints: Constraints,
    random: np.random.Generator,
    resamples: int = RESAMPLES,
    report: Report = silent,
) -> list[ArcSupport]:
    """For each arc of `model`, by learning from cases drawn with replacement (the bootstrap)."""
    growing = growing_support(model, codes, weights, constraints, random, resamples, report)
    return deque(growing, maxlen=1).pop()


def growing_support(
    model: Model,
    codes: Codes,
    weights: Floats | None,
    constraints: Constraints,
    random: np.random.Generator,
    resamples: int = RESAMPLES,
    report: Report = silent,
) -> Iterator[list[ArcSupport]]:
    """`arc_support` as it stands after each resample."""
    resamples = whole_number("The number of resamples", resamples, least=1)
    check_arcs(model.members, constraints)
    votes: Counter[Arc] = Counter()  # Two for each arc that is found.
    fixed = compelled(model.dag, constraints)
    for number in range(1, resamples + 1):

        def stepped(_: int, number: int = number) -> None:
            report(f"Searching for arcs: resample {number:,} of {resamples:,}")

        rows, repeats = _resample(codes, weights, random)
        dag = Model(with_learned_arcs(model.members, rows, constraints, stepped, repeats)).dag
        sure = compelled(dag, constraints)
        for child, own in enumerate(dag.parents):
            for parent in own:
                votes.update(
                    [
                        (parent, child),
                        (parent, child) if (parent, child) in sure else (child, parent),
                    ]
                )
        yield _shares(model, votes, number, fixed)


def _shares(model: Model, votes: Counter[Arc], resamples: int, sure: set[Arc]) -> list[ArcSupport]:
    found = []
    for ends in model.edges:
        a, b = map(model.dag.find, ends)
        both = votes[a, b] + votes[b, a]
        this_way = votes[a, b] / both if both else np.nan
        found.append(ArcSupport(*ends, both / 2 / resamples, this_way, (a, b) in sure))
    return found


def _resample(
    codes: Codes, weights: Floats | None, random: np.random.Generator
) -> tuple[Codes, Floats | None]:
    if weights is None:
        rows = random.integers(0, codes.shape[1], (codes.shape[1],))
        return np.asarray(codes.take(rows, axis=1)), None
    if not (total := weights.sum()) > 1:  # The search refuses these.
        return codes, weights
    return codes, random.multinomial(round(total), weights / total).astype(np.float64)
