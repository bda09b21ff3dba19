"""The public class, its edits and its pandas results."""

from bnwidgets.network.network import Network, from_joint, from_pgmpy, from_pyagrum, learn, load

__all__ = ["Network", "from_joint", "from_pgmpy", "from_pyagrum", "learn", "load"]
