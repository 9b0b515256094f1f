"""Carrying out what a card says."""
