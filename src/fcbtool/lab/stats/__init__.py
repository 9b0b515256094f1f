"""Counts of games, and how sure they are."""
