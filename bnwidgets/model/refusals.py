"""Why a job is not for networks with decisions, or over time. Python and panels say the same."""

from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError

NOT_LEARNED = (
    "Learning from data is for networks of chance nodes, since no data tell a policy or a "
    "utility. Fit the chance nodes first, then add the decisions and utilities."
)
NO_JOINT = (
    "A decision network has no joint distribution until its policies are fixed. In Python, "
    "net.solve().network is the ordinary network with the best ones."
)
NO_ADJUSTMENT = "Adjustment is for causes that are only watched, and nobody watches a decision."
NO_STEPS = (
    "A network over time cannot hold decisions or utilities. Unroll it, and add them to the steps."
)

_UNROLL = "In Python, net.unrolled(steps) is an ordinary network to ask."
ACROSS_STEPS = (
    f"Over time, paths run through other steps too, so one step cannot tell independence. {_UNROLL}"
)
NO_STEP_JOINT = f"A network over time has no joint until its number of steps is fixed. {_UNROLL}"
SHARED_TABLES = (
    f"Over time, a table acts in every step at once, and this varies one use of it. {_UNROLL}"
)
ONE_MOMENT = f"Over time faults come and go, and diagnosis is for those that stay. {_UNROLL}"
ONE_SAMPLE = f"Over time, a sample would need a state for every step. {_UNROLL}"
ONE_STEP_EACH = f"Scenarios are not compared over time, since each is about one step. {_UNROLL}"


def refuse(dag: Dag, *, with_decisions: str = "", over_time: str = "") -> None:
    """Raise whichever reason applies. Without lagged arcs, any one step is an ordinary network."""
    if with_decisions and dag.has_choices:
        raise NetworkError(with_decisions)
    if over_time and dag.has_lagged_arcs:
        raise NetworkError(over_time)


def require_separate_cases(dag: Dag, with_decisions: str) -> None:
    """For jobs on rows of data. A static node ties the rows together, as a lagged arc does."""
    refuse(dag, with_decisions=with_decisions)
    if dag.is_temporal:
        raise NetworkError(
            f"This takes each row as a case of its own, but the network runs over time. {_UNROLL}"
        )
