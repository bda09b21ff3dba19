"""The value of each observation."""
