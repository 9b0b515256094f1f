"""Tables of loose phrases, each with its official wording. `rewriting.py` explains their patterns."""
