"""For beginners: the glossary and the lessons."""
