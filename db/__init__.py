"""Data shipped with the program: migrations, starter cards and decks, corrections and rewordings."""
