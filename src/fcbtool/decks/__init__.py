"""Deck lists: their files, legality, statistics, odds and generation."""
