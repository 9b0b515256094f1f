"""Trying one card in many games."""
