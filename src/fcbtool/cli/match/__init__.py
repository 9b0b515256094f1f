"""The commands that play or show matches."""
