"""Forward sampling: each node is drawn from the row that its parents' draws select."""

from collections.abc import Iterator

import numpy as np

from bnwidgets.data.cases import code_type
from bnwidgets.learning.counting import Codes, cell_numbers
from bnwidgets.learning.estimate import estimate
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.limits import bytes_text, limits
from bnwidgets.model.model import Model

_BLOCK = 2**15
"""Rows drawn at a time, so that the working arrays stay in the processor's cache."""
_BLOCK_CELLS = 2**25


def sampled(model: Model, n_rows: int, random: np.random.Generator) -> Codes:
    """Codes of shape `(nodes, rows)`."""
    dag = model.dag
    kind = code_type(dag.sizes)
    if (size := n_rows * len(dag) * kind.itemsize) > limits.memory:
        raise TooLargeError(
            f"{n_rows:,} rows would take {bytes_text(size)}; the limit is "
            f"{bytes_text(limits.memory)}. Sample in several parts, or raise bn.limits.memory."
        )
    codes = np.empty((len(dag), n_rows), kind)
    for node in dag.order:
        thresholds = thresholds_of(model.tables[node])
        for start in range(0, n_rows, _BLOCK):
            block = codes[:, start : start + _BLOCK]
            block[node] = drawn(thresholds, _rows(dag, node, block), random)
    return codes


def weighted_samples(
    model: Model, findings: Findings, n_rows: int, random: np.random.Generator
) -> Iterator[tuple[Codes, Floats, Floats]]:
    """Blocks of samples that agree with the findings: codes, log weights, and log shortfalls.

    A node with a finding is drawn from its row times the finding, and the total of that product
    goes into the weight. Its shortfall is how far all of a block stayed below the largest total.
    """
    dag = model.dag
    step = max(1, min(_BLOCK, _BLOCK_CELLS // max(1, len(dag))))
    for start in range(0, n_rows, step):
        codes = np.empty((len(dag), min(step, n_rows - start)), code_type(dag.sizes))
        log_weights, shortfalls = np.zeros(codes.shape[1]), np.zeros(len(dag))
        for node in dag.order:
            table, rows = model.tables[node], _rows(dag, node, codes)
            if node in findings:
                table, log_totals = _given(table, findings[node])
                gained = log_totals.take(rows)
                log_weights += gained
                shortfalls[node] = log_totals.max() - max(gained.max(), -1e300)
            codes[node] = drawn(thresholds_of(table), rows, random)
        yield codes, log_weights, shortfalls


def _given(table: Floats, finding: Floats) -> tuple[Floats, Floats]:
    """Each row times the finding, rescaled, and the logarithm of its total."""
    product = table.reshape(-1, len(finding)) * (finding / finding.max())
    with np.errstate(divide="ignore"):
        return estimate(product, 0), np.log(product.sum(axis=1))


def _rows(dag: Dag, node: int, codes: Codes) -> Codes:
    """The row of the node's table that each sample selects."""
    if not (parents := dag.parents[node]):
        return np.zeros(codes.shape[1], np.intp)
    return cell_numbers([codes[at] for at in parents], [dag.sizes[at] for at in parents])


def thresholds_of(table: Floats) -> Floats:
    """Each row's running sums, ending at exactly 1 and padded with ones to a power of two."""
    sums = table.reshape(-1, table.shape[-1]).cumsum(axis=1)
    padded = np.ones((len(sums), 1 << (sums.shape[1] - 1).bit_length()))
    padded[:, : sums.shape[1]] = sums / sums[:, -1:]
    return padded


def drawn(thresholds: Floats, rows: Codes, random: np.random.Generator) -> Codes:
    """A state for each of `rows`: how many thresholds a draw reaches, by binary search."""
    draws = random.random(len(rows))
    width, flat = thresholds.shape[1], thresholds.ravel()
    at, step = rows.astype(np.intp) * width, width
    while step := step // 2:
        at += step * (flat[step - 1 :].take(at) <= draws)
    states: Codes = at & (width - 1)
    return states


def generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise NetworkError(f"The seed must be a whole number, 0 or more, not {seed!r}.") from None
