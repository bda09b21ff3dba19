"""The cells that move a target most."""
