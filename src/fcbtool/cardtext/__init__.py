"""Printed text to ability tree, and back to plain words."""
