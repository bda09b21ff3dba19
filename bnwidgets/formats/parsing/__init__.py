"""What the readers share: scanners for C-like text and XML, and building a checked network."""
