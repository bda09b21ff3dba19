"""What the Data pages share: the loaded table, its links to the nodes, and fitting to it."""
