"""The files that a network has learned from, and which of them are versions of one another."""

import hashlib
from dataclasses import replace

from bnwidgets.data_pages.dataset import UNNAMED, Dataset
from bnwidgets.model.fields import Counted
from bnwidgets.model.model import with_fields
from bnwidgets.network import Network


def arcs_digest(network: Network) -> str:
    parents = ascii([sorted(own) for own in network.dag.parents])
    return hashlib.sha256(parents.encode()).hexdigest()[:16]


def record_of(network: Network, dataset: Dataset) -> Counted:
    """It is a version of the file with the same rows, or else of the latest of that name."""
    data, known = dataset.record, network._fields.counted[::-1]
    like = [r for r in known if r.rows == data.rows] + [r for r in known if _is_namesake(r, data)]
    if not like:
        return replace(data, file=max((r.file for r in known), default=0) + 1)
    latest = versions(network, like[0])[-1]
    return replace(data, file=latest.file, arcs=latest.arcs, path=data.path or like[0].path)


def _is_namesake(a: Counted, b: Counted) -> bool:
    """Files of one name are one file, unless both are known to lie in different places."""
    return a.source == b.source != UNNAMED and (a.path == b.path or None in (a.path, b.path))


def versions(network: Network, data: Counted) -> list[Counted]:
    """Its copies under other names, and what any of them held at other times."""
    return [record for record in network._fields.counted if record.file == data.file]


def with_counted(network: Network, dataset: Dataset, arcs: str = "") -> Network:
    """Note that its tables, or these `arcs`, have learned from the dataset.

    Rows that a corrected copy has done away with are forgotten, so they can be added anew.
    """
    data, known = record_of(network, dataset), network._fields.counted
    nodes = (each for node in network.members for each in (node, node._taught.before) if each)
    held = {rows for node in nodes for rows in node._taught.rows}
    gone = [r for r in known if (r.source, r.rows) == (data.source, data.rows)]
    if all(record.rows != data.rows for record in known):
        if not (arcs or data.rows in held):
            return network
        gone = [r for r in versions(network, data) if not (r.rows in held or dataset.extends(r))]
    others = (record for record in known if record not in gone)
    return with_fields(network, counted=(*others, replace(data, arcs=arcs or data.arcs)))


def with_searched(network: Network, dataset: Dataset, whole: bool = True) -> Network:
    """Note that its arcs, or only some of them, were taken from these rows."""
    return with_counted(network, dataset, arcs_digest(network) if whole else "some")
