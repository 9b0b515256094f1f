"""What to tell a designer whose text was not understood, and whether that keeps the card out of play."""

import re
from typing import Final

from rapidfuzz import process

from fcbtool.cards.names import fold
from fcbtool.cardtext.words import Token

_SHOWN: Final = 8
_NAMES: Final = {
    "NUMBER": "a number", "QUOTE": 'a "name"', "ATTRIBUTE": "an 《attribute》", "WORLD": "a <world>", "END": "the end",
    "AMPERSAND": '"&"', "PLUS": '"+"', "SLASH": '"/"', "OPEN": '"("', "CLOSE": '")"', "BULLET": '"・"',
}  # fmt: skip
# The likeliest words come first when more could follow than are shown.
_COMMON: Final = (
    ".", "END", "NUMBER", "a", "this", "your", "the", "you", "on", "from", "into", "and", "monster", "card",
    "ATTRIBUTE", "if", "when", "put", "destroy", "draw", "deal", "get", "field", "gauge", "life",
)  # fmt: skip
_RESTRICTS: Final = re.compile(
    r"(?<!its )(?<!the )(?<!their )(?<!\[)\b(?:call|cast|equip) cost|^\W*(?:call|cast|equip)? ?cost\b|release condition"
    r"|\bonly (?:be )?(?:cast|call|equip|set|have|play|use this card)|\b(?:cast|call|equip|play) (?:only )?this card (?:only|if|when|during)"
    r"|\b(?:cannot|can't|can not|may not) (?:be (?:called|cast|equipped|played)|enter|(?:call|cast|equip|play) this)"
    r"|\b(?:may|can) (?:cast|call|equip) it\b.*\bsoul|\bsoul\b.*\byou may cast it\b|\bto (?:call|cast|equip|play) this\b|\bmust\b|\badditional cost\b|^\W*pay \d+ \w+\W*$"
)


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
    return _RESTRICTS.search(fold(text)) is not None
