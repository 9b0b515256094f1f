"""Phrases that name cards."""
