"""The rules of thumb behind `balanced`, `aggro` and `control`."""
