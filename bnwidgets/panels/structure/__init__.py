"""Learning arcs from data."""
