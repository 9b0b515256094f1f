"""When two spellings are the same word."""

import re
import unicodedata
from typing import Final

_PLAIN: Final = str.maketrans("‘’‚‛`´“”„‟‐‑‒–—―−", "''''''\"\"\"\"-------")
_NOT_ALPHANUMERIC: Final = re.compile("[^a-z0-9]+")


def fold(text: str) -> str:
    """Text without case, width, curly quotes, Latin accents or runs of spaces. Thai and kana keep their marks."""
    if not text.isascii():
        letters: list[str] = []
        for letter in unicodedata.normalize("NFKD", text.translate(_PLAIN)):
            if not (unicodedata.combining(letter) and letters and letters[-1].isascii()):
                letters.append(letter)
        text = unicodedata.normalize("NFKC", "".join(letters)).translate(_PLAIN)
    return " ".join(text.casefold().split())


def name_key(name: str) -> str:
    """A name without punctuation or spaces: names with one key are one name to the rules."""
    folded = fold(name)
    if folded.isascii():
        return _NOT_ALPHANUMERIC.sub("", folded) or folded
    key = "".join([letter for letter in folded if unicodedata.category(letter)[0] in "LNM"])
    return key or folded


def attribute_key(attribute: str) -> str:
    """Cards print an attribute in both the singular and the plural."""
    return name_key(attribute).removesuffix("s")


def world_key(world: str) -> str:
    """A world's key, with or without the word World."""
    return name_key(world).removesuffix("world") or "world"


def person_key(name: str) -> str:
    """The cards of the collaborations are named "a title, the person"."""
    return name_key(name.rpartition(",")[2])
