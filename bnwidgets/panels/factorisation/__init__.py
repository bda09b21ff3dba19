"""The chain rule and the parameter count."""
