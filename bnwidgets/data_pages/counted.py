"""Which rows each table has counted, in a form that is saved with the network.

A table is known by a digest of its numbers and experience, so renames and new orders keep it known.
Once one on record is missing, any table that is not known may be what has become of it.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from bnwidgets.data_pages.before import before, digest, exact_digest, tables_before
from bnwidgets.data_pages.dataset import UNNAMED
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Counted
from bnwidgets.model.model import with_fields
from bnwidgets.model.node import Node
from bnwidgets.network import Network


def _table_digest(node: Node) -> str:
    if node.gate:
        return ""
    parts = (a for a in (node.cpt, row_experience(node)) if a is not None)
    return digest(b"".join(np.sort(a, None).astype("<f4").tobytes() for a in parts))


def knows(node: Node) -> bool:
    """Whether it has numbers that are not said to be worth nothing."""
    filled = node.gate or filled_rows(node).any()
    return bool(filled and (node.experience is None or np.any(node.experience)))


def arcs_digest(network: Network) -> str:
    return digest(ascii([sorted(own) for own in network.dag.parents]).encode())


def records(network: Network) -> tuple[Counted, ...]:
    return network._fields.counted


def records_like(network: Network, data: Counted) -> list[Counted]:
    """Those of these rows, or of a file of this name."""
    return [
        r for r in records(network) if r.rows == data.rows or r.source == data.source != UNNAMED
    ]


def having_counted(network: Network, record: Counted, traced: Collection[str]) -> list[str]:
    """The nodes whose tables have counted these rows, or may have.

    Those of the `traced` that have been edited account for missing tables, and are left out.
    """
    if not record.tables:
        return []
    tables = {node.name: _table_digest(node) for node in network.members if not node.gate}
    recorded = Counter(record.tables)
    known = {name for name, table in tables.items() if table in recorded}
    if (recorded - Counter(tables.values())).total() > len({*traced} - known):
        known.update(name for name in tables if name not in traced and knows(network[name]))
    return [name for name in tables if name in known]


def with_counted(
    old: Network,
    after: Network,
    data: Counted,
    fixed: Collection[str],
    kept: Collection[str],
    started: Iterable[Node],
    replaced: Collection[str],
) -> Network:
    """`after`, in which all but the `fixed` tables have counted `data`.

    Those, and the tables that `kept` their cases, still have the rows that they had in `old`,
    though the latter not the rows `replaced`. The nodes that `data` was added to, `started`, go on
    record.
    """
    new = {node.name: _table_digest(node) for node in after.members}
    untouched, still = {exact_digest(after[name]) for name in fixed}, {*fixed, *kept}
    found = {}
    for each in records(old):
        saved = tables_before(old, each)
        had = still & {*saved, *having_counted(old, each, saved)}
        if each.rows in (data.rows, *replaced):
            had.intersection_update(fixed)
        found[each.rows] = replace(
            each,
            tables=tuple(sorted(new[name] for name in had)),
            before=tuple(table for table in each.before if table.table in untouched),
        )
    own = found.get(data.rows, data)
    tables = [*own.tables, *(table for name, table in new.items() if name not in fixed)]
    found[data.rows] = replace(
        data,
        tables=tuple(sorted(tables)),
        arcs=own.arcs,
        before=(*own.before, *(before(node, after[node.name]) for node in started)),
    )
    return with_fields(after, counted=tuple(e for e in found.values() if e.tables or e.arcs))


def with_searched(network: Network, data: Counted, whole: bool = True) -> Network:
    """Note that its arcs, or only some of them, were taken from these rows."""
    found = {each.rows: each for each in records(network)}
    arcs = arcs_digest(network) if whole else "some"
    found[data.rows] = replace(found.get(data.rows, data), arcs=arcs)
    return with_fields(network, counted=tuple(found.values()))
