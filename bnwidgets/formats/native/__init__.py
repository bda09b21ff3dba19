"""The native `.bn.json` format: exact, readable, and one table row to a line."""

import zlib

import numpy as np

from bnwidgets.model.node import Node

FORMAT = "bnwidgets"
VERSION = 2
"""Version 1 is a part of this one: it has no `kind`, `draft`, `do` or `joint`."""
DESCRIPTION: dict[str, type] = {"title": str, "note": str, "properties": dict}
NODE_FIELDS: dict[str, type] = {
    "name": str,
    "kind": str,
    "label": str,
    "note": str,
    "states": list,
    "state_labels": list,
    "values": list,
    "bins": list,
    "parents": list,
    "static": bool,
    "position": list,
    "colour": str,
    "group": str,
    "tags": list,
    "role": str,
    "faults": list,
    "cost": float,
    "ranked": bool,
    "properties": dict,
    "experience": float,
    "cpt": list,
    "gate": dict,
    "table": list,
    "weights": list,
    "starts": list,
    "learned": dict,
}
"""The type of each field of a node, in the order in which they are written."""


def checksum(node: Node) -> int:
    """Of its table, to tell whether somebody has edited that in the file."""
    return zlib.crc32(np.asarray(node.cpt, "<f4").tobytes())
