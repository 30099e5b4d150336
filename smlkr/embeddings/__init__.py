"""Train skip-gram vectors, and check what a space of vectors has learned."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
