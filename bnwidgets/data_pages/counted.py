"""Which rows each table has counted, in a form that is saved with the network.

A table is known by a digest of its numbers and experience, so renames and new orders keep it known,
and a table that is changed in any other way is claimed for no rows.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from bnwidgets.data_pages.dataset import UNNAMED
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Before, Counted
from bnwidgets.model.model import with_fields
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.network import Network


def _table_digest(node: Node) -> str:
    if (cases := row_experience(node)) is None:
        return ""
    return _digest(b"".join(np.sort(a, None).astype("<f4").tobytes() for a in (node.cpt, cases)))


def _exact_digest(node: Node) -> str:
    """It changes with the order of states and parents too."""
    if (cases := row_experience(node)) is None:
        return ""
    return _digest(
        b"".join(np.asarray(a, "<f4").tobytes() for a in (node.cpt.shape, node.cpt, cases))
    )


def arcs_digest(network: Network) -> str:
    return _digest(ascii([sorted(own) for own in network.dag.parents]).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def records(network: Network) -> tuple[Counted, ...]:
    return network._fields.counted


def records_like(network: Network, data: Counted) -> list[Counted]:
    """Those of these rows, or of a file of this name."""
    return [
        r for r in records(network) if r.rows == data.rows or r.source == data.source != UNNAMED
    ]


def having_counted(network: Network, rows: str) -> list[str]:
    """The nodes whose tables have counted the rows of this digest."""
    tables = {table for each in records(network) if each.rows == rows for table in each.tables}
    return [node.name for node in network.members if tables and _table_digest(node) in tables]


def tables_before(network: Network, rows: str) -> dict[str, Node]:
    """The nodes as they were before the rows of this digest, where that is on record."""
    saved, nodes = defaultdict(list), defaultdict(list)
    for table in (t for each in records(network) if each.rows == rows for t in each.before):
        saved[table.table].append(table)
    for node in network.members if saved else ():
        nodes[_exact_digest(node)].append(node)
    return {  # Tables that became alike are told apart by their order.
        node.name: _restored(node, table)
        for digest, tables in saved.items()
        if len(nodes[digest]) == len(tables)
        for node, table in zip(nodes[digest], tables, strict=True)
    }


def _before(was: Node, now: Node) -> Before:
    if not (was.gate or filled_rows(was).any()):
        return Before(_exact_digest(now))
    parts = (
        was.cpt,
        np.flatnonzero(placeholder_rows(was)),
        () if was.experience is None else was.experience,
    )
    return Before(_exact_digest(now), *(tuple(np.ravel(part).tolist()) for part in parts))


def _restored(node: Node, table: Before) -> Node:
    if not table.p:
        return node.replace(cpt=None, experience=None)
    shape, cases = node.cpt.shape, table.experience or (None,)
    try:
        return node.replace(
            cpt=np.reshape(table.p, shape),
            unfilled=np.isin(range(node.cpt[..., 0].size), table.unfilled).reshape(shape[:-1]),
            experience=cases[0] if len(cases) == 1 else np.reshape(cases, shape[:-1]),
        )
    except ValueError:
        raise NetworkError(f"The record of {node.name}'s earlier table is damaged.") from None


def with_counted(
    old: Network,
    after: Network,
    data: Counted,
    fixed: Collection[str],
    kept: Collection[str],
    started: Iterable[Node],
) -> Network:
    """`after`, in which all but the `fixed` tables have counted `data`.

    Those, and the tables that `kept` their cases, still have the rows that they had in `old`.
    The nodes that the rows were added to, `started`, go on record.
    """
    new = {node.name: _table_digest(node) for node in after.members}
    was = {name: _table_digest(old[name]) for name in (*fixed, *kept)}
    untouched, found = {_exact_digest(after[name]) for name in fixed}, {}
    for each in records(old):
        had = set(each.tables)
        found[each.rows] = replace(
            each,
            tables=tuple(sorted({new[name] for name in was if was[name] in had})),
            before=tuple(table for table in each.before if table.table in untouched),
        )
    own = found.get(data.rows, data)
    tables = {*own.tables, *(table for name, table in new.items() if name not in fixed)}
    found[data.rows] = replace(
        data,
        tables=tuple(sorted(tables)),
        arcs=own.arcs,
        before=(*own.before, *(_before(node, after[node.name]) for node in started)),
    )
    return with_fields(after, counted=tuple(e for e in found.values() if e.tables or e.arcs))


def with_searched(network: Network, data: Counted, whole: bool = True) -> Network:
    """Note that its arcs, or only some of them, were taken from these rows."""
    found = {each.rows: each for each in records(network)}
    arcs = arcs_digest(network) if whole else "some"
    found[data.rows] = replace(found.get(data.rows, data), arcs=arcs)
    return with_fields(network, counted=tuple(found.values()))
