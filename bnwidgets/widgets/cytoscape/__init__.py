"""The canvas drawn by ipycytoscape, and edited by taps and a toolbar."""
