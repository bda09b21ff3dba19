"""Pinned queries that stay live."""
