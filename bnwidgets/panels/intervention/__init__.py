"""Doing beside seeing."""
