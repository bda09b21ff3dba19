"""Every node's marginal under the evidence, or the reason why there is none; and estimates."""

from dataclasses import dataclass

from bnwidgets.inference.estimates import Estimates
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import (
    ImpossibleEvidenceError,
    NetworkError,
    PrematureEvidenceError,
    TooLargeError,
)
from bnwidgets.network.approximation import summary, weighted
from bnwidgets.temporal.solving import ImpossibleStepError
from bnwidgets.workspace.situation import Situation
from bnwidgets.workspace.timeline import ChosenStep

FIRST_SAMPLES = 10_000
MOST_SAMPLES = 1_000_000


@dataclass(frozen=True, eq=False)
class Beliefs:
    values: Floats | None
    """Exact, and laid out by `Dag.offsets`; None when there is an `error`."""
    error: NetworkError | None = None
    too_large: bool = False
    """Whether they are past the limit, and sampling could stand in."""

    @property
    def problem(self) -> str:
        return str(self.error or "")

    @property
    def conflict(self) -> tuple[str, ...]:
        """For evidence that is refused, a smallest set of findings that cannot hold together."""
        if isinstance(self.error, ImpossibleEvidenceError | PrematureEvidenceError):
            return self.error.conflict
        return ()

    @property
    def premature(self) -> PrematureEvidenceError | None:
        return self.error if isinstance(self.error, PrematureEvidenceError) else None

    @property
    def impossible_step(self) -> int | None:
        return self.error.step if isinstance(self.error, ImpossibleStepError) else None

    def required(self) -> Floats:
        """The values, or else the error raised."""
        if self.values is None:
            assert self.error is not None
            raise self.error.with_traceback(None)
        return self.values


@dataclass(frozen=True, eq=False)
class Sampled:
    """What stands in for beliefs that are past the limit, once somebody has asked for it."""

    estimates: Estimates | None
    text: str
    """The label to show with the estimates, or the reason why there are none."""
    more: int
    """The next number of samples to offer; 0 for none."""


def beliefs_of(situation: Situation) -> Beliefs:
    try:
        return Beliefs(situation.marginals())
    except NetworkError as error:
        too_large = isinstance(error, TooLargeError) and not isinstance(situation, ChosenStep)
        return Beliefs(None, error.with_traceback(None), too_large)


def sampled_beliefs(situation: Situation, n: int) -> Sampled:
    more = 10 * n if 10 * n <= MOST_SAMPLES else 0
    try:
        # One seed, so that the same evidence always shows the same numbers.
        estimates = weighted(situation.with_policies, situation.evidence, n, seed=0)
    except NetworkError as error:
        return Sampled(None, str(error), more)
    return Sampled(estimates, summary(estimates), more)
