"""Layout, and pictures and text made from a network."""
