"""Self-checking questions."""
