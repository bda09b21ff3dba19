"""The few nodes that each node may be joined to, so that wide data costs little more a column."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bnwidgets.model.arrays import Bools, Codes, Floats, Ints

_FEW_NODES = 100
"""With at most this many nodes, every allowed parent is a candidate."""
_CHOSEN, _MOST = 16, 32
_CHANCE = 3
"""A dependence weaker than this makes no candidate."""
_MOST_CONTRASTS = 16
"""A node's rarer states beyond these count as one."""
_BLOCK_CELLS = 2**23

Singles = NDArray[np.float32]


def candidates(
    codes: Codes,
    sizes: Sequence[int],
    weights: Floats | None,
    allowed: Bools,
    tick: Callable[[], object],
) -> Bools:
    """By `[child, parent]`, the allowed parents that each child depends on most.

    The nodes that chose it are candidates too, so that an arc can be turned round.
    """
    if len(codes) <= _FEW_NODES:
        return allowed.copy()
    strengths = dependence(codes, sizes, weights, tick)
    chosen = _strongest(strengths, allowed & (strengths > _CHANCE), _CHOSEN)
    return _strongest(strengths, (chosen | chosen.T) & allowed, _MOST)


def _strongest(strengths: Singles, among: Bools, most: int) -> Bools:
    chosen = np.zeros_like(among)
    for own, strength, offered in zip(chosen, strengths, among, strict=True):
        (nodes,) = offered.nonzero()
        own[nodes[np.argsort(-strength[nodes], kind="stable")[:most]]] = True
    return chosen


def dependence(
    codes: Codes, sizes: Sequence[int], weights: Floats | None, tick: Callable[[], object]
) -> Singles:
    """For each pair of nodes, Pearson's χ², in standard deviations above what chance gives.

    χ² is the sum of the squared correlations between the two nodes' contrasts, times the number
    of cases, so matrix products give it for all pairs at once.
    """
    tables = [
        _contrasts(np.bincount(own, weights, size)) for own, size in zip(codes, sizes, strict=True)
    ]
    widths = np.array([len(table) for table in tables])
    roots = np.float32(1) if weights is None else np.sqrt(weights, dtype=np.float32)
    cases = codes.shape[1] if weights is None else float(weights.sum())

    def contrasts(block: slice) -> Singles:
        rows = np.vstack(
            [t.take(own, axis=1) for t, own in zip(tables[block], codes[block], strict=True)]
        )
        rows *= roots
        return rows

    step = max(1, _BLOCK_CELLS // (codes.shape[1] * int(widths.max())))
    blocks = [slice(at, at + step) for at in range(0, len(codes), step)]
    found = np.empty((len(codes), len(codes)), np.float32)
    for at, block in enumerate(blocks):
        left = contrasts(block)
        for other in blocks[at:]:
            squares = np.square(left @ (left if other is block else contrasts(other)).T)
            for own in widths[other], widths[block]:
                squares = np.add.reduceat(squares, own.cumsum() - own, axis=1).T
            freedom = np.outer(widths[block], widths[other])
            found[block, other] = (cases * squares - freedom) / np.sqrt(2 * freedom)
            found[other, block] = found[block, other].T
            tick()
    return found


def _contrasts(counts: Floats | Ints) -> Singles:
    """By state, values that set each common state against all rarer ones. They are orthonormal."""
    rank = np.argsort(-counts, kind="stable").argsort()
    turn = np.arange(np.clip(np.count_nonzero(counts) - 1, 1, _MOST_CONTRASTS))[:, None]
    own, rarer = rank == turn, rank > turn
    values = own * (rarer @ counts)[:, None] - rarer * (own @ counts)[:, None]
    norms = np.sqrt(np.square(values, dtype=np.float64) @ counts)
    contrasts: Singles = (values / np.where(norms, norms, 1)[:, None]).astype(np.float32)
    return contrasts
