"""Self-checking questions on a network, each with its worked answer."""
