"""Deck lists: their files, legality, statistics and odds."""
