"""The rule book: turns, timing, battles, zones and the resolution check."""
