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
from fcbtool.decks.decklist import Section
from fcbtool.decks.files.headings import heading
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
        r"(\d+)(?=[^\W\d_]{2})(?!st|nd|rd|th|枚|ใบ)",
        rf"(?:{_TIMES}\s*)?(\d+)\s*(?:枚|ใบ)(?:{_GAP})?",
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
        rf"(?:{_GAP})?(?:(?:{_TIMES}|จํานวน)\s*)?(\d+)\s*(?:枚|ใบ)$",
        rf"(?:(?:{_GAP}){_TIMES}|\s*[×✕✖*])\s*({_DIGITS})$",
    )
]
_NUMBER: Final = r"[A-Za-z][A-Za-z0-9-]{0,20}/[A-Za-z-]{0,4}[\d★☆][\w★☆-]{0,12}"
_NUMBER_AFTER: Final = re.compile(rf"\s*[(\[]\s*({_NUMBER})\s*[)\]]$|(?:{_GAP})({_NUMBER})$")
_NUMBER_BEFORE: Final = re.compile(rf"[(\[]\s*({_NUMBER})\s*[)\]]\s*|({_NUMBER})(?:{_GAP})")
# Home-made cards may be numbered in any way, so these count only when the catalog has the number.
_OTHER_NUMBER: Final = re.compile(r"\s*[(\[]([^()\[\]]*[^()\[\]\d][^()\[\]]*|0\d+)[)\]]$|\s+(\S*[^\s\d]\S*\d\S*)$")
_REMARK: Final = re.compile(
    r"\s*(?:\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}|<([^<>]*)>|【([^【】]*)】|\*([^*]+)\*|\^([^^]+)\^)"
    r"|\s+(?:[-–—]+|<-+|[←※])\s+((?:(?! [-–—] ).)+)$|\s*※(.+)$"
)
_SET: Final = r"[A-Z]{1,3}(?:\d?-[A-Z]{1,4}){0,3}\d{0,2}[A-Z]?"
_EDITION: Final = re.compile(rf"({_SET})(?:[-/: #]+([A-Z]{{0,2}}\d{{1,4}})[A-Z]{{0,3}})?", re.I)
# As deck sites write a printing: "(TD01) 12", or bare.
_EDITION_AFTER: Final = re.compile(
    rf"\s*[(\[]({_SET})[)\]]\s+#?([A-Z]{{0,2}}\d{{1,4}})[A-Za-z★]{{0,3}}$"
    rf"|(?:{_GAP})(?=\S*\d)(?=[A-Z-]{{2}})({_SET})(?:-([A-Z]{{0,2}}\d{{3,4}})[A-Z]{{0,3}})?$"
)
_MOST_REMARKS: Final = 4
_BETWEEN_CARDS: Final = re.compile(r"(\s*[,;、]\s*|\s+[/&+|]\s+|\s+and\s+)")
_MOST_ON_A_LINE: Final = 40


@dataclass(frozen=True)
class Reading:
    """One way to take a line. `count` is as typed, since it may be absurd."""

    name: str
    count: str | None = None
    number: str | None = None
    role: Section | None = None
    comment: str = ""
    doubtful: bool = False  # believed only if the catalog agrees
    remarks: tuple[str, ...] = ()  # as typed, with their brackets
    edition: tuple[str, str] | None = None  # a set, and the card's number in it or ""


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
        yield replace(reading, name=name, role="flag" if (found[1] or found[2]).lower() == "flag" else "buddy")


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
    whole = _best_as_it_stands(text, lookup)
    if whole[1]:
        return whole
    body = without_comment(text)
    for rest, around in _without_remarks(body):
        reading, card = _best_as_it_stands(rest, lookup)
        found = replace(
            reading,
            role=reading.role or around.role,
            comment=text[len(body) :].strip(),
            remarks=around.remarks,
            edition=around.edition,
        )
        if card is None and around.role and not whole[0].role:
            whole = found, None
        # In "Wolf (3 or 4)" the remark may be the count.
        elif card and (reading.count or not re.search(r"\b\d", " ".join(around.remarks))):
            longer = [name for name in lookup.suggest(whole[0].name).names[:1] if len(name) > len(card.name)]
            return whole if longer and not around.role else (found, card)  # a slip in a longer name is no remark
    return whole


def _without_remarks(text: str) -> Iterator[tuple[str, Reading]]:
    """The line less one more remark each time, from the last on, and what those remarks said."""
    said = Reading("")
    for _ in range(_MOST_REMARKS):
        edition = _EDITION_AFTER.search(text)
        # With no count in front, the number after a set is the count.
        if edition and (edition[3] or re.match(r"\W*\d", text)):
            text, said = text[: edition.start()], replace(said, edition=_edition(edition))
            yield text, said
            continue
        marks = [mark for mark in _REMARK.finditer(text) if not _is_count_or_number(_inside(mark))]
        if not marks:
            return
        mark = marks[-1]
        text, words = (text[: mark.start()] + text[mark.end() :]).strip(), _inside(mark)
        part = heading(re.sub(r"\{.*", "", words))
        if part and part.section and not re.search(r"\d", words):
            said = replace(said, role=part.section)
        elif (edition := _EDITION.fullmatch(words)) and re.search(r"\d", words):
            said = replace(said, edition=_edition(edition))
        else:
            said = replace(said, remarks=(mark[0].strip(), *said.remarks))
        yield text, said


def _inside(mark: re.Match[str]) -> str:
    return (mark[mark.lastindex or 0]).strip()


def _edition(found: re.Match[str]) -> tuple[str, str]:
    code, *number = filter(None, found.groups())
    return code, "".join(number)


def _is_count_or_number(text: str) -> bool:
    return is_number(text) or bool(re.fullmatch(rf"{_TIMES}?\s*{_DIGITS}\s*(?:{_TIMES}|{_COPIES})?", text, re.I))


def several_cards(text: str, lookup: Lookup) -> list[tuple[Reading, Card]]:
    """The cards of a line such as "2 Wolf, 3 Bear", or none unless every part is a card. Names hold commas too."""
    body = without_comment(text)
    parts = _BETWEEN_CARDS.split(body)
    found: list[tuple[Reading, Card]] = []
    while parts and len(parts) < 2 * _MOST_ON_A_LINE:
        for end in range(min(len(parts), 7), 0, -2):
            reading, card = _best_as_it_stands("".join(parts[:end]), lookup)
            if card:
                found.append((reading, card))
                parts = parts[end + 1 :]
                break
        else:
            return []
    if len(found) < 2:
        return []
    return [*found[:-1], (replace(found[-1][0], comment=text[len(body) :].strip()), found[-1][1])]


def _best_as_it_stands(text: str, lookup: Lookup) -> tuple[Reading, Card | None]:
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
