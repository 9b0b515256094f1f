"""The questions that many games answer."""
