"""Phrases for what cards do, once or for a time."""
