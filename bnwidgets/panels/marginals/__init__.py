"""Every node's probabilities as bars."""
