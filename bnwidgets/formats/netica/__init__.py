"""Netica's text format, DNET-1."""
