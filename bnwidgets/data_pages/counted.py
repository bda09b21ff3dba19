"""Which rows each table has counted, in a form that is saved with the network.

A table is known by a digest of its numbers and experience, so renames and new orders keep it known,
and a table that is changed in any other way is claimed for no rows.
"""

import hashlib
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Counted
from bnwidgets.model.model import with_fields
from bnwidgets.model.node import Node
from bnwidgets.network import Network


def rows_digest(frame: pd.DataFrame) -> str:
    """Of the cells as read, so it does not depend on how the file was saved."""
    # A DataFrame's unused columns may hold anything, such as lists.
    columns = (cells.map(ascii) if cells.dtype == object else cells for _, cells in frame.items())
    hashable = pd.DataFrame(dict(enumerate(each.array for each in columns)), copy=False)
    return _digest(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())


def _table_digest(node: Node) -> str:
    if (cases := row_experience(node)) is None:
        return ""
    return _digest(b"".join(np.sort(a, None).astype("<f4").tobytes() for a in (node.cpt, cases)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def records(network: Network) -> tuple[Counted, ...]:
    return network._fields.counted


def having_counted(network: Network, rows: str) -> list[str]:
    """The nodes whose tables have counted the rows of this digest."""
    tables = {table for each in records(network) if each.rows == rows for table in each.tables}
    return [node.name for node in network.members if tables and _table_digest(node) in tables]


def with_counted(
    before: Network, after: Network, data: Counted, fixed: Collection[str], kept: Collection[str]
) -> Network:
    """`after`, in which all but the `fixed` tables have counted `data`.

    Those, and the tables that `kept` their cases, still have the rows that they had `before`.
    """
    new = {node.name: _table_digest(node) for node in after.members}
    old = {name: _table_digest(before[name]) for name in (*fixed, *kept)}
    found = {}
    for each in records(before):
        tables = set(each.tables)
        found[each.rows] = each, {new[name] for name in old if old[name] in tables}
    learned = {table for name, table in new.items() if name not in fixed}
    found[data.rows] = data, learned | found.get(data.rows, (data, set()))[1]
    counted = (replace(each, tables=tuple(sorted(now))) for each, now in found.values() if now)
    return with_fields(after, counted=tuple(counted))
