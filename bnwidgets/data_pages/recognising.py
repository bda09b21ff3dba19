"""Telling by their counts the tables that were fitted to some rows away from the Data pages."""

import numpy as np

from bnwidgets.data import Cases
from bnwidgets.learning.counting import family_numbers, node_counts
from bnwidgets.model.arrays import Floats
from bnwidgets.model.experience import row_experience
from bnwidgets.model.node import Node
from bnwidgets.model.transformations import ignores
from bnwidgets.network import Network

_NOISE = 1e-6
_MOST_PSEUDOCOUNT = 10 + _NOISE


def _beyond(node: Node, rests: Floats, counts: Floats) -> Floats:
    """The cases in each cell beyond the counts, leaving aside arcs and states added since a fit."""
    idle = tuple(axis for axis in range(len(node.parents)) if ignores(node, [axis]))
    held, counts = (node.cpt * rests[..., None]).sum(axis=idle), counts.sum(axis=idle)
    used = (held + counts).reshape(-1, len(node.states)).any(axis=0)
    return np.asarray((held - counts)[counts.any(axis=-1)][:, used | (used.sum() < 2)])


def recognised(network: Network, cases: Cases) -> list[Node]:
    """Of the nodes that have no record of their rows, those fitted to these rows alone."""
    report, found, unclear = network.fit_report, [], []
    pseudocounts = [report.pseudocount] if report and report.n_rows == len(cases.index) else []
    for at, node in enumerate(network.members):
        if node._taught.rows or (rests := row_experience(node)) is None:
            continue
        counts = node_counts(network.dag, at, cases.codes, cases.weights)
        added = _beyond(node, rests, counts)
        if added.size and np.ptp(added) < _NOISE and -_NOISE < added.max() < _MOST_PSEUDOCOUNT:
            found.append(node)
            pseudocounts.append(added.max())
            continue
        has_blanks = (cases.codes[list(family_numbers(network.dag, at))] < 0).any()
        if has_blanks and (rests > counts.sum(axis=-1) - _NOISE).all():
            unclear.append((node, rests.sum()))
    if pseudocounts:  # EM leaves no exact counts, but no more cases than there are.
        total = len(cases.index) if cases.weights is None else cases.weights.sum()
        found += [
            n for n, own in unclear if own < total + n.cpt.size * (max(pseudocounts) + _NOISE)
        ]
    return found
