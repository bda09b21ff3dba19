"""A query worked out step by step."""
