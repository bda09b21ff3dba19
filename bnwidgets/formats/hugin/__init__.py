"""Hugin's NET language, which SamIam also uses."""
