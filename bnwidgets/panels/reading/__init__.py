"""How a data table is read, and the table that the other Data pages share."""
