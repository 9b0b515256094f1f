"""What to tell a designer whose text was not understood, and whether that keeps the card out of play."""

import re
from typing import Final

from rapidfuzz import fuzz, process

from fcbtool.cards.names import fold
from fcbtool.cardtext.lexing.words import Token

_STOPS: Final = ("reading stopped", "the text ends too soon")
_PLAY: Final = r"(?:cast|call|equip|play)"
# Costs of other cards, and limits on one ability, do not keep this card from being played.
_OTHERS: Final = re.compile(
    rf"\b(?:its|the|their|in) \[?{_PLAY} cost|\bonly (?:use|activate) (?!this (?:card|spell))|\bonly activates"
    r"|\bthe only\b|\bonly be (?:used|activated)|\bactivates only|\bonly once\b"
)
_SIGNS: Final = (
    rf"\b{_PLAY}\w* cost",
    r"^\W*(?:cost|require|condition|restrict|unless\b)",
    r"\b(?:additional cost|release condition|must|only)\b",
    r"^\W*pay [^.]*\W*$",
    rf"\b{_PLAY} this(?: \w+)? (?:if|when|during)\b",
    rf"\bto {_PLAY} this\b",
    rf"\b(?:cannot|can't|not) (?:be (?:called|cast|equipped|played)|enter|{_PLAY} this)",
    r"\byou may cast it\W*(?:$|you)",
)
_RESTRICTS: Final = re.compile("|".join(_SIGNS))


def stopped(text: str, tokens: list[Token], at: int, expected: tuple[str, ...]) -> str:
    token = tokens[at]
    printed = text[token.start : token.end]
    where = "the text ends too soon" if token.word == "END" else f'reading stopped at "{printed.strip(chr(34))}"'
    near = process.extractOne(
        token.word, [word for word in expected if word.islower() and len(word) > 3], scorer=fuzz.ratio, score_cutoff=80
    )
    return f'{where}; "{near[0]}" would fit there' if near else where


def is_stop(problem: str | None) -> bool:
    """Whether the words fitted no phrase, as against fitting and making no sense."""
    return problem is not None and problem.startswith(_STOPS)


def may_restrict(text: str) -> bool:
    """Whether an unread text may be a cost, or say when the card can be played."""
    return _RESTRICTS.search(_OTHERS.sub(" ", fold(text))) is not None
