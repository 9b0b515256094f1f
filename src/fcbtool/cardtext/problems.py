"""What to tell a designer whose text was not understood, and whether that keeps the card out of play."""

import re
from typing import Final

from rapidfuzz import process

from fcbtool.cards.names import fold
from fcbtool.cardtext.lexing.words import Token

_SHOWN: Final = 8
_NAMES: Final = {
    "NUMBER": "a number", "QUOTE": 'a "name"', "ATTRIBUTE": "an 《attribute》", "WORLD": "a <world>", "END": "the end",
    "AMPERSAND": '"&"', "PLUS": '"+"', "SLASH": '"/"', "OPEN": '"("', "CLOSE": '")"', "BULLET": '"・"',
    "PERSON": "a [Person]", "LABEL": "a [label]", "GIVEN": "an ability in quotes", "END_GIVEN": "a closing quote",
}  # fmt: skip
# The likeliest words come first when more could follow than are shown.
_COMMON: Final = (
    ".", "END", "NUMBER", "a", "this", "your", "the", "you", "on", "from", "into", "and", "monster", "card",
    "ATTRIBUTE", "if", "when", "put", "destroy", "draw", "deal", "get", "field", "gauge", "life",
)  # fmt: skip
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
    singular = [word for word in expected if not (word.endswith("s") and word[:-1] in expected)]
    near = [word for word, _, _ in process.extract(token.word, singular, score_cutoff=80, limit=2) if len(word) > 3]
    ranked = list(dict.fromkeys([*near, *[word for word in _COMMON if word in singular], *singular]))
    if not ranked:
        return where
    shown = [_NAMES.get(word, f'"{word}"') for word in ranked[:_SHOWN]]
    if len(ranked) > _SHOWN:
        shown.append(f"{len(ranked) - _SHOWN} other words")
    return f"{where}; next could come {', '.join(shown[:-1])}{' or ' if shown[1:] else ''}{shown[-1]}"


def may_restrict(text: str) -> bool:
    """Whether an unread text may be a cost, or say when the card can be played."""
    return _RESTRICTS.search(_OTHERS.sub(" ", fold(text))) is not None
