"""Applies a table of phrases to a row of words.

A table maps patterns to their replacements, and each is applied once, in order, wherever it fits. A replacement is a
format string of the captured parts, or a function of them that may decline by returning None. The notation is that of
`grammar/peg.py`, with these differences:

| In a pattern | Matches |
|---|---|
| `$x` | x, and captures its words |
| `<a|b` | just after one of these words; `^` is the start of the sentence |
| `Name` | that entry of `PARTS` |
| `WORD`, `WORDS` | any word; the fewest words that will do, with no punctuation among them |
| `TEXT` | the fewest words and marks that will do |
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from fcbtool.cardtext.loose.phrases.parts import PARTS

Replacement = str | Callable[..., str | None]
Table = dict[str, Replacement]

# Names and attributes go through the tables as one private character each, so that no phrase can change them.
ATTRIBUTES: Final = range(0xE000, 0xE400)
QUOTES: Final = range(0xE400, 0xE800)
OWN_NAME: Final = chr(QUOTES[0])

_WORD: Final = r"[^\s,.:;()¶・]+ "
_CLASSES: Final = {
    "NUMBER": r"\d+ ", "LARGE": r"[+-]\d{3,} ", "SIGNED": r"[+-]\d+ ", "KEYWORD": r"\[[a-z_]+\d*\] ",
    "END": r"(?=\. |$)", "ATTRIBUTE": f"[{chr(ATTRIBUTES[0])}-{chr(ATTRIBUTES[-1])}] ",
    "QUOTE": f"[{chr(QUOTES[0])}-{chr(QUOTES[-1])}] ", "NAME": f"{OWN_NAME} ", "WORD": _WORD,
    "WORDS": f"(?:{_WORD})+?",
    "TEXT": r"(?:\S+ )+?", "OPEN": r"\( ", "CLOSE": r"\) ", "SLASH": "/ ", "PLUS": r"\+ ", "AMPERSAND": "& ",
    "LESS": "< ", "AT_MOST": "<= ",
}  # fmt: skip
_PIECE: Final = re.compile(r"[()/?*+&!$<]|[^\s()/?*+&!$<]+")


class _Part(NamedTuple):
    """A regular expression, and sets of words of which it needs one each."""

    source: str
    needs: tuple[frozenset[str], ...] = ()


def rewritten(words: str, *tables: Table) -> str:
    row = f"^ {words} "
    present = set(row.split())
    for table in tables:
        for pattern, replacement in table.items():
            # Most patterns lack a word here, and are then never compiled.
            if all(not present.isdisjoint(wanted) for wanted in _translated(pattern).needs):
                changed = _substituted(row, pattern, replacement)
                if changed != row:
                    row, present = changed, set(changed.split())
    return row[2:].strip()


def found(pattern: str, words: str) -> list[str] | None:
    """What the pattern captures where it first fits, or None."""
    row = f"^ {words} "
    if any(wanted.isdisjoint(row.split()) for wanted in _translated(pattern).needs):
        return None
    match = _compiled(pattern).search(row)
    return None if match is None else _captured(match)


def words_in(*patterns: str) -> set[str]:
    return {
        word
        for pattern in patterns
        for piece in _PIECE.findall(pattern)
        for word in _choices(piece)
        if word.islower() and word[0].isalpha()
    }


def _captured(match: re.Match[str]) -> list[str]:
    return [(part or "").strip() for part in match.groups()]


def _substituted(row: str, pattern: str, replacement: Replacement) -> str:
    def replaced(match: re.Match[str]) -> str:
        parts = _captured(match)
        words = replacement.format(*parts) if isinstance(replacement, str) else replacement(*parts)
        return match[0] if words is None else "".join([f"{word} " for word in words.split()])

    return _compiled(pattern).sub(replaced, row)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?<= ){_translated(pattern).source}")


@cache
def _translated(pattern: str) -> _Part:
    pieces = _PIECE.findall(pattern)[::-1]
    part = _choice(pieces)
    if pieces:
        raise ValueError(f"bad pattern: {pattern}")
    return part


def _choice(pieces: list[str]) -> _Part:
    ways = [_sequence(pieces)]
    while pieces and pieces[-1] == "/":
        pieces.pop()
        ways.append(_sequence(pieces))
    source = f"(?:{'|'.join(way.source for way in ways)})"
    if len(ways) == 1 or not all(way.needs for way in ways):
        return _Part(source, ways[0].needs if len(ways) == 1 else ())
    return _Part(source, (frozenset().union(*[max(way.needs, key=_rarity) for way in ways]),))


def _rarity(words: frozenset[str]) -> int:
    return min(map(len, words))


def _sequence(pieces: list[str]) -> _Part:
    terms: list[_Part] = []
    while pieces and pieces[-1] not in ("/", ")"):
        terms.append(_term(pieces))
    return _Part("".join(term.source for term in terms), tuple(need for term in terms for need in term.needs))


def _term(pieces: list[str]) -> _Part:
    piece = pieces.pop()
    if piece == "<":
        behind = [rf"(?<=(?<!\S){re.escape(word)} )" for word in _choices(pieces.pop())]
        return _Part(f"(?:{'|'.join(behind)})")
    if piece in ("&", "!", "$"):
        inner = _term(pieces)
        opening = {"&": "(?=", "!": "(?!", "$": "("}[piece]
        return _Part(f"{opening}{inner.source})", () if piece == "!" else inner.needs)
    if piece == "(":
        term = _choice(pieces)
        pieces.pop()
    elif "|" in piece and piece.lower() != piece:
        term = _translated(piece.replace("|", " / "))
    elif piece in _CLASSES:
        term = _Part(f"(?:{_CLASSES[piece]})")
    elif piece[0].isupper():
        term = _translated(PARTS[piece])
    else:
        words = _choices(piece)
        term = _Part(f"(?:(?:{'|'.join(map(re.escape, words))}) )", (frozenset(words),))
    if pieces and pieces[-1] in ("?", "*", "+"):
        repeat = pieces.pop()
        return _Part(term.source + repeat, term.needs if repeat == "+" else ())
    return term


def _choices(piece: str) -> list[str]:
    words = piece.split("|")
    return [word.removesuffix("~") for word in words] + [f"{word[:-1]}s" for word in words if word.endswith("~")]
