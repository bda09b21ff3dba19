"""A d-separation verdict, with its paths and numbers."""
