"""What a workspace looks like, as plain data: the protocol, the canvas and the table."""
