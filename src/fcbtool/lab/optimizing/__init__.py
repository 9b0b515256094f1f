"""Improving a deck: the search for swaps, and the check of what it found."""
