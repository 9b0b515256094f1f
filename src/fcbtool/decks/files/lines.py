"""The ways in which people write one line of a deck list.

A name may look like a count, a bullet or a heading, so a line is taken apart in every way that it can be, and the
catalog says which of them is a card.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.decks.lookup import Lookup, spelled_as

_COMMENT: Final = re.compile(r"\s*//|\s+#")
_COLOUR: Final = re.compile("\x1b\\[[0-9;]*m")
_BULLET: Final = re.compile(r"(?:(?:[-–—−+]+(?![\d-])|[*>•◦▪▫■□●○‣⁃∙·・★☆►▶➤→✓✔|]|\[[ xX]?\]\s)\s*)+")
_NUMBERING: Final = re.compile(r"\d{1,3}[.)]\s+")
_ROLE: Final = re.compile(
    r"\s*(?:[(\[{<*]\s*(?:my |the )?(buddy|flag)\s*[)\]}>*]|\s(?:[-–—]|<-+|←)\s*(buddy|flag)$)", re.I
)
_DIGITS: Final = r"[-−]?\d+(?:[.,]\d+)*"
_TIMES: Final = r"[x×✕✖*]"
_COPIES: Final = r"(?:cop(?:y|ies)(?: of)?|pcs\.?|cards?|枚|ใบ)"
_GAP: Final = r"\s*[,;:|\t]\s*|\s+[-–—]\s+|\s+"
_BEFORE: Final = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"({_DIGITS})(?:{_GAP})",
        r"(\d+)(?=[^\W\d_]{2})(?!st|nd|rd|th)",
        rf"[(\[]\s*{_TIMES}?(\d+){_TIMES}?\s*[)\]]\s*",
        rf"{_TIMES}\s*({_DIGITS})(?:{_GAP})",
        rf"({_DIGITS}){_TIMES}(?=(?-i:[^\sa-z]))",
        rf"({_DIGITS})\s*(?:[×✕✖]\s*|(?:{_TIMES}|{_COPIES})(?:{_GAP}))",
    )
]
_AFTER: Final = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:{_GAP})([1-9]\d*)$",
        rf"\s*[(\[]\s*{_TIMES}?\s*({_DIGITS})\s*(?:{_TIMES}|{_COPIES})?\s*[)\]]$",
        rf"(?:{_GAP})({_DIGITS})\s*(?:{_TIMES}|{_COPIES})$",
        r"(?-i:x)(\d+)$",
        rf"(?:(?:{_GAP}){_TIMES}|\s*[×✕✖*])\s*({_DIGITS})$",
    )
]
_NUMBER: Final = r"[A-Za-z][A-Za-z0-9-]{0,20}/[A-Za-z-]{0,4}[\d★☆][\w★☆-]{0,12}"
_NUMBER_AFTER: Final = re.compile(rf"\s*[(\[]\s*({_NUMBER})\s*[)\]]$|(?:{_GAP})({_NUMBER})$")
_NUMBER_BEFORE: Final = re.compile(rf"[(\[]\s*({_NUMBER})\s*[)\]]\s*|({_NUMBER})(?:{_GAP})")
# Home-made cards may be numbered in any way, so these count only when the catalog has the number.
_OTHER_NUMBER: Final = re.compile(r"\s*[(\[]([^()\[\]]*[^()\[\]\d][^()\[\]]*|0\d+)[)\]]$|\s+(\S*[^\s\d]\S*\d\S*)$")


@dataclass(frozen=True)
class Reading:
    """One way to take a line. `count` is as typed, since it may be absurd."""

    name: str
    count: str | None = None
    number: str | None = None
    role: str | None = None
    comment: str = ""
    doubtful: bool = False  # believed only if the catalog agrees


def plain(line: str) -> str:
    """At ordinary width, without invisible characters or runs of spaces."""
    line = _COLOUR.sub("", line)
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line.replace("´", "'"))
        line = "".join(letter for letter in line if unicodedata.category(letter) != "Cf" and letter != "\ufe0f")
    return " ".join(line.split())


def without_comment(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _comment(reading: Reading) -> Iterator[Reading]:
    for mark in reversed(list(_COMMENT.finditer(reading.name))[:3]):
        yield replace(reading, name=reading.name[: mark.start()], comment=reading.name[mark.start() :].strip())


def _bullet(reading: Reading) -> Iterator[Reading]:
    for pattern in (_BULLET, _NUMBERING):
        if found := pattern.match(reading.name):
            yield replace(reading, name=reading.name[found.end() :].rstrip("*| "))


def _ending(reading: Reading) -> Iterator[Reading]:
    if reading.name.endswith((",", ";", ".")):
        yield replace(reading, name=reading.name.rstrip(",;. "))


def _role(reading: Reading) -> Iterator[Reading]:
    if found := _ROLE.search(reading.name):
        name = (reading.name[: found.start()] + reading.name[found.end() :]).strip()
        yield replace(reading, name=name, role=(found[1] or found[2]).lower())


def _count_before(reading: Reading) -> Iterator[Reading]:
    for pattern in _BEFORE:
        if reading.count is None and (found := pattern.match(reading.name)):
            yield replace(reading, name=reading.name[found.end() :], count=found[1])
    if reading.count is None and (found := re.match(r"(\d+),(?=\d)", reading.name)):  # "3,300 Hornets"
        yield replace(reading, name=reading.name[found.end() :], count=found[1], doubtful=True)


def _count_after(reading: Reading) -> Iterator[Reading]:
    for index, pattern in enumerate(_AFTER):
        if reading.count is None and (found := pattern.search(reading.name)):
            # Names end in bare numbers too: a year, a model.
            doubtful = reading.doubtful or (index in (0, 3) and len(found[1]) > 2)
            yield replace(reading, name=reading.name[: found.start()], count=found[1], doubtful=doubtful)


def _number(reading: Reading) -> Iterator[Reading]:
    if reading.number is not None:
        return
    if found := _OTHER_NUMBER.search(reading.name):
        yield replace(reading, name=reading.name[: found.start()], number=found[1] or found[2], doubtful=True)
    if found := _NUMBER_BEFORE.match(reading.name):
        yield replace(reading, name=reading.name[found.end() :], number=found[1] or found[2])
    if found := _NUMBER_AFTER.search(reading.name):
        yield replace(reading, name=reading.name[: found.start()], number=found[1] or found[2])


_STEPS: Final[tuple[Callable[[Reading], Iterator[Reading]], ...]] = (
    _comment, _bullet, _ending, _role, _count_before, _count_after, _number, _count_before, _count_after,
)  # fmt: skip


def readings(text: str) -> list[Reading]:
    """Every way to take the line, from the longest name to the shortest."""
    found = [Reading(text)]
    for step in _STEPS:
        found += [after for before in found for after in step(before) if after.name]
    return sorted(dict.fromkeys(found), key=lambda reading: -len(reading.name))


def is_number(text: str) -> bool:
    return re.fullmatch(_NUMBER, text) is not None


def best_reading(text: str, lookup: Lookup) -> tuple[Reading, Card | None]:
    """The reading that names a card, to the letter if any does; else the likeliest, and None."""
    possible = [
        reading
        for reading in readings(text)
        if not (reading.doubtful and reading.number) or lookup.find(reading.number or "")
    ]
    known = [(reading, card) for reading in possible if (card := lookup.find(reading.name))]
    # A name with a year in it wins over an absurd count, even if its punctuation is off.
    known = [pair for pair in known if len(pair[0].count or "") <= 3] or known
    for reading, card in known:
        if spelled_as(card, reading.name):
            return reading, card
    if known:
        # Of those that differ only in punctuation, the one that took it for a bullet or a bracket is right.
        return min(known, key=lambda pair: (-len(name_key(pair[0].name)), len(pair[0].name)))
    # "2x4" and "4 Wolf 2" have one count, and it is the first.
    sound = [reading for reading in possible if not reading.doubtful]
    leading = [reading for reading in sound if reading.count and reading.count in text[: text.find(reading.name)]]
    return (leading or sound)[-1], None
