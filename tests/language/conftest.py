from tests.watch.keyboard import catalog_path, fcb

__all__ = ["catalog_path", "fcb"]
