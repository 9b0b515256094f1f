"""Generating decks."""
