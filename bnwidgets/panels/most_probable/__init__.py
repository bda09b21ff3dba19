"""The most probable explanation."""
