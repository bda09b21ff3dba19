"""A chart of running estimates against the number of samples, closing in on the exact answer."""

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from bnwidgets.drawing.html import render
from bnwidgets.inference.simulation import Simulated

TITLES = {"prior": "Prior", "rejection": "Rejection", "weighting": "Weighting", "gibbs": "Gibbs"}
_POINTS = 120
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 322, 7, 79
_STROKES = {
    "rejection": ("#c77700", "6 3"),
    "weighting": ("#3d82e0", "none"),
    "gibbs": ("#a065e0", "2 2"),
}
"""Colours for light and dark grounds alike, and dashes so that colour never stands alone."""


def convergence_chart(runs: Sequence[Simulated], state: int, label: str) -> Markup:
    """The runs are of one question and length. Samples go along a logarithmic axis."""
    n, exact = runs[0].n, None if runs[0].exact is None else float(runs[0].exact[state])
    counts = np.unique(np.geomspace(1, n, _POINTS).round().astype(np.intp))
    curves = [run.running(state, counts) for run in runs]
    # The first few estimates are 0 or 1, and would flatten all that follows.
    later = np.concatenate([curve[counts >= math.sqrt(n)] for curve in curves])
    reach = 1.3 * max(float(np.nanmax(later)), exact or 0)
    top = next((t for t in (0.001, 0.002, 0.01, 0.02, 0.1, 0.2, 0.5) if 0 < reach <= t), 1)

    def x(count: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * math.log(count) / math.log(max(n, 2)), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(value / top, 1.05), 1)

    def points(curve: np.ndarray) -> str:
        pairs = zip(counts.tolist(), curve.tolist(), strict=True)
        return " ".join(f"{x(count)},{y(value)}" for count, value in pairs if not math.isnan(value))

    lines = [
        (
            TITLES[run.method] + (" (trapped)" if run.trapped else ""),
            points(curve),
            *_STROKES[run.method],
        )
        for run, curve in zip(runs, curves, strict=True)
    ]
    across = [(x(10**power), f"{10**power:,}") for power in range(len(str(n)))]
    chart = render(
        "convergence",
        label=label,
        lines=lines,
        exact=None if exact is None else y(exact),
        across=across[:: 1 + (len(across) > 6)],
        up=[(y(value), f"{100 * value:g}%") for value in (0, top / 2, top)],
        left=_LEFT,
        right=_RIGHT,
    )
    return Markup(chart)
