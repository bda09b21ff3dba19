"""The formats of data files, and finding the table among a file's other rows."""
