"""Jupyter widgets for discrete Bayesian networks, with an exact engine that shows its working."""

import lazy_loader

__version__ = "0.2.0.dev0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
