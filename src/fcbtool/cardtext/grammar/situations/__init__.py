"""Phrases for what holds, how many there are, and what happens."""
