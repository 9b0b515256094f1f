from tests.catalog.support import fcb

__all__ = ["fcb"]
