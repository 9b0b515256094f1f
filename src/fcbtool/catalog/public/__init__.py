"""Reading and repairing the two public lists."""
