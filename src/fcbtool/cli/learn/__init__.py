"""`fcb learn` and `fcb rules`."""
