"""A question's answer as panels show it: titled with all that it assumes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets import inference
from bnwidgets.inference.placeholders import reliance
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.interventions import situation
from bnwidgets.model.model import Model
from bnwidgets.model.titles import Conditions, title
from bnwidgets.network.placeholders import remark

MOST_ROWS = 32


@dataclass(frozen=True)
class Answer:
    """A distribution, or its likeliest rows where there are too many to show; or an error."""

    title: str
    labels: Sequence[str] = ()
    values: Sequence[float] = ()
    n_rows: int = 0
    remark: str = ""
    """What it owes to placeholder rows."""
    error: NetworkError | None = None


def answer_to(
    network: Model,
    targets: Sequence[str],
    given: Conditions,
    do: Conditions,
    most: int | None = MOST_ROWS,
) -> Answer:
    heading, nodes = title(targets, given, do), [network.dag.find(name) for name in targets]
    try:
        model, findings = situation(network, given, do)
        table = inference.joint(model, nodes, findings)
    except NetworkError as error:
        return Answer(heading, error=error.with_traceback(None))
    values = table.ravel()
    if most is None or values.size <= most:
        shown = np.arange(values.size)
    else:
        shown = np.argpartition(-values, most)[:most]
        shown = shown[np.argsort(-values[shown], kind="stable")]
    labels = [
        ", ".join(network.dag.states[node][at] for node, at in zip(nodes, cell, strict=True))
        for cell in zip(*np.unravel_index(shown, table.shape), strict=True)
    ]
    caveat = remark(model, reliance(model, nodes, findings))
    return Answer(heading, labels, values[shown].tolist(), values.size, caveat)
