"""Practising decks for `expert` and `search`, and keeping what they learn."""
