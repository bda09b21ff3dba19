"""What the naive Bayes panel draws of a worksheet: its columns and its chart."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bnwidgets.explain.formula import Number
from bnwidgets.naive_bayes.worksheet import MOST_CLASSES, Worksheet

MOST_BARS = 12


@dataclass(frozen=True)
class Bar:
    """A weight of evidence. Positive bits favour the class on the right."""

    label: str
    bits: float
    length: float
    """From 0 to 1."""

    @property
    def text(self) -> str:
        return "∞" if math.isinf(self.bits) else f"{abs(self.bits):.2f}"


def sheet_context(sheet: Worksheet) -> dict[str, Any]:
    context: dict[str, Any] = {
        "sheet": sheet,
        "columns": sheet.leaders(MOST_CLASSES),
        "scores": [(Number(score),) for score in sheet.log_scores.tolist()],
        "total": (Number(sheet.log_total),),
        "posterior": None,
        "bars": [],
    }
    if not sheet.possible:
        return {**context, "impossible": str(sheet.impossible())}
    posterior = sheet.posterior
    best = np.flatnonzero(np.isclose(posterior, posterior.max(), rtol=1e-12, atol=0)).tolist()
    context.update(posterior=posterior.tolist(), best=best)
    if len(posterior) > 1 and sheet.findings:
        left, right = sheet.leaders(2)
        sides = sheet.classes[left], sheet.classes[right]
        context.update(sides=sides, bars=_bars(sheet, sheet.weights(right, left)))
    return context


def _bars(sheet: Worksheet, weights: dict[str, float]) -> list[Bar]:
    """The prior, the findings that weigh most, the rest together, and the total."""
    total = sum(weights.values())
    rows = [("Prior", weights.pop(sheet.target.name))]
    heaviest = set(sorted(weights, key=lambda name: -abs(weights[name]))[:MOST_BARS])
    rows += [(sheet.finding(n), weights[n]) for n in weights if n in heaviest]
    if rest := [bits for name, bits in weights.items() if name not in heaviest]:
        rows.append((f"{len(rest):,} more", sum(rest)))
    rows.append(("Total", total))
    reach = 1.1 * max([1.0, *(abs(bits) for _, bits in rows if math.isfinite(bits))])
    return [Bar(label, bits, min(abs(bits) / reach, 1)) for label, bits in rows]
