"""A joint table, from the network or typed in."""
