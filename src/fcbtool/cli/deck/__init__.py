"""`fcb deck ...`"""
