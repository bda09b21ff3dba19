"""Sending small networks down the routes that only large or extreme ones would take."""

from contextlib import contextmanager

import pytest

from bnwidgets.inference import circuit, elimination, pruning, queries
from bnwidgets.inference.cache import Cache
from bnwidgets.inference.run import Run


def _underflow(*_):
    raise FloatingPointError


_PRODUCTS = [(queries, "variable_elimination", lambda query: None), (circuit, "WAVE_TERMS", 6)]
_PATCHES = {
    "elimination": [],
    "buckets": [
        (elimination, "_FEW_CELLS", 2),
        (elimination, "_steps", elimination._steps.__wrapped__),
    ],
    "waves": [],
    "products": _PRODUCTS,
    "logs": [*_PRODUCTS, (circuit.Circuit, "_plainly", _underflow)],
    "shared out": [(circuit, "PLANNING_SECONDS", 0), (pruning, "_beats", lambda *_: False)],
}


@contextmanager
def forced(*routes):
    """Force these routes, and check at the end that each of them ran."""
    ran, start = set(), Run.__init__
    eliminate, cover = queries.variable_elimination, queries.covering_circuits

    def running(run, schedule, tables, arithmetic):
        ran.add("logs" if arithmetic is circuit.LOGS else "plain")
        ran.add("products" if schedule.has_products else "waves")
        start(run, schedule, tables, arithmetic)

    def eliminating(query):
        if (table := eliminate(query)) is not None:
            ran.update(["elimination", "buckets"])
        return table

    def covering(*question):
        circuits, observed = cover(*question)
        if len(circuits) > 1 and observed:
            ran.add("shared out")
        return circuits, observed

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Run, "__init__", running)
        patch.setattr(queries, "variable_elimination", eliminating)
        patch.setattr(queries, "covering_circuits", covering)
        patch.setattr(circuit, "_circuits", Cache(2**26, 128))  # Old circuits keep their layout.
        for route in routes:
            for change in _PATCHES[route]:
                patch.setattr(*change)
        yield
    assert ran >= set(routes)
