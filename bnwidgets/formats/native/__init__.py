"""The native `.bn.json` format: exact, readable, and one table row to a line."""

FORMAT = "bnwidgets"
VERSION = 2
"""Version 1 is a part of this one: it has no `kind`, `draft`, `do` or `joint`."""
CHANCE = "chance"
NODE_FIELDS = {
    "name": str,
    "kind": str,
    "label": str,
    "note": str,
    "states": list,
    "bins": list,
    "parents": list,
    "position": list,
    "cpt": list,
}
"""The type of each field of a node, in the order in which they are written."""
