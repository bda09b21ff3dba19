"""The network rebuilt for another order of variables."""
