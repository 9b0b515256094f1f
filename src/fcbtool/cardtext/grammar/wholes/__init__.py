"""Phrases for clauses, sentences and whole abilities."""
