"""The network that other questions are put to: each open decision is taken at its best."""

import numpy as np

from bnwidgets.decisions.induction import Induction
from bnwidgets.model.arrays import frozen
from bnwidgets.model.diagram import by_chance
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.interventions import under, with_origin
from bnwidgets.model.model import M


def with_best_policies(model: M, given: object, do: object) -> tuple[M, Findings]:
    """An ordinary model, after the interventions and decisions, and the evidence as weights."""
    model, findings = under(model, given, do)
    if not model.dag.has_choices:
        return model, findings
    return following_policies(model, Induction(model, findings)), findings


def following_policies(model: M, solved: Induction) -> M:
    """The model with its policies as tables. See `by_chance` for what becomes of utilities."""
    require_allowed(solved)
    tables = {
        decision: (policy.conditions, frozen(np.eye(model.dag.sizes[decision])[policy.choices]))
        for decision, policy in solved.policies.items()
    }
    return with_origin(by_chance(model, tables), model)


def require_allowed(solved: Induction) -> None:
    if solved.expected_utility == -np.inf:
        raise NetworkError(
            "Every course of action may lead to an outcome that a utility forbids, with -inf. "
            "Allow another option, or clear a choice."
        )
