"""`fcb card ...`"""
