"""Which words are known, and which known word a slip was meant to be."""

from functools import cache, lru_cache
from typing import Final

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fcbtool.cardtext import parsing
from fcbtool.cardtext.lexing import spellings
from fcbtool.cardtext.loose import doubts
from fcbtool.cardtext.loose.phrases import cards, effects, events, layout, parts, vocabulary
from fcbtool.cardtext.loose.rewriting import words_in

# Words of their own, although a slip away from one of ours.
_NO_SLIPS: Final = frozenset({
    "reset", "resist", "drawn", "drown", "coast", "caste", "sell", "sand", "star", "stamp", "steal", "seal", "plan",
    "pray", "lie", "live", "line", "hard", "band", "land", "cart", "care", "grain", "dead", "dial", "dock", "fight",
    "flight", "light", "night", "sole", "soil", "tun", "torn", "burn", "least", "last", "lest", "fiend", "frog",
    "counters", "manage", "thief", "three", "tree", "event", "never",
})  # fmt: skip
# Designers use these as attributes, although patterns have them as ordinary words.
_ATTRIBUTES: Final = frozenset(
    {"weapon", "weapons", "hero", "heroes", "leader", "magic", "guard", "aura", "death", "order"}
)


@cache
def loose_words() -> frozenset[str]:
    tables = (
        vocabulary.TABLE,
        cards.TABLE,
        events.TABLE,
        effects.TABLE,
        layout.LIMITS,
        layout.LABELS,
        layout.JOINTS,
        parts.PARTS.values(),
    )
    return frozenset(words_in(*[pattern for table in tables for pattern in table]) | set(vocabulary.WORDS))


@cache
def known_words() -> frozenset[str]:
    printed = (
        {word for word in parsing.vocabulary() if word.islower()} | set(spellings.SYNONYMS) | set(spellings.NUMBERS)
    )
    return frozenset(printed | loose_words() | doubts.FOREIGN | spellings.NEVER_FIRST)


def is_ordinary(word: str) -> bool:
    """Whether a word with a capital is still no attribute."""
    word = word.lower()
    return word not in _ATTRIBUTES and (word in known_words() or (len(word) > 5 and mended(word) != word))


@lru_cache(maxsize=4096)
def mended(word: str) -> str:
    """The one known word that a swap, a lost or a doubled letter or, in a long word, any one slip has made this of."""
    if len(word) < 4 or not word.isalpha() or word in known_words() or word in _NO_SLIPS:
        return word
    near = process.extract(word, list(known_words()), scorer=OSA.distance, score_cutoff=1, limit=None)
    slips = {found for found, _, _ in near if found[0] == word[0] and _is_slip(word, found)}
    if len(slips) > 1:
        slips = {found for found in slips if found in parsing.vocabulary() and found[-1] == word[-1]}
    return slips.pop() if len(slips) == 1 else word


def _is_slip(typed: str, word: str) -> bool:
    if typed == f"{word}s" or word == f"{typed}s":
        return typed == f"{word}s"
    if len(typed) >= 6 or len(typed) < len(word):
        return True
    return set(typed) == set(word)
