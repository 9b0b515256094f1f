"""Reading a deck list, as people type it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.decks.decklist import DeckList, Entry, Problem, Section, place, total
from fcbtool.decks.files import tables
from fcbtool.decks.files.lines import Reading, best_reading, plain, without_bullet, without_comment
from fcbtool.decks.lookup import Lookup, quoted, spelled_as
from fcbtool.errors import FcbError
from fcbtool.files import MEGABYTE, decode, read_bytes

MAX_COUNT: Final = 999
MAX_CARDS: Final = 5000
MAX_LINES: Final = 1000  # that name cards
MAX_UNKNOWN: Final = 200
MAX_LINE_LENGTH: Final = 300

_SIDEBOARD: Final = r"side[ -]?(?:board|deck)?|sb"
_LABEL: Final = re.compile(
    rf"[*_]*(deck ?name|name|title|deck|rule ?set|rules?|flag(?: card)?|world|buddy(?: monster| card)?|{_SIDEBOARD})"
    r"[*_]*(?:\s*[:=]|\s+[-–—]+|[-–—]+\s|\s*[,;])[*_]*\s*(.*)",
    re.I,
)
_BARE_LABEL: Final = re.compile(r"(flag|buddy)[ -](.+)", re.I)
_KINDS: Final = r"(?:impact monsters?|monsters?|spells?|items?|impacts?|weapons?|others?)"
_LEVEL: Final = r"(?:size|level|lv) ?\d+(?: ?s)?"
_TALLY: Final = r"(?:x ?\d+|\d+(?: ?x)?(?: \d+)?)(?: cards?)?(?: total)?"
_HEADING_WORDS: Final[dict[Section | None, str]] = {
    "sideboard": _SIDEBOARD,
    "main": r"main(?: ?deck| ?board)?|deck(?: ?list)?",
    "flag": r"flags?|world",
    "buddy": r"buddy(?: monster| zone)?",
    "second": r"(?:lost(?: world)?|second|extra) deck",
    None: rf"(?:{_LEVEL} )?{_KINDS}(?:(?: and)? {_KINDS})*(?: {_LEVEL})?|{_LEVEL}|(?:deck )?total|cards",
}
_HEADINGS: Final = [
    (re.compile(rf"(?:{_TALLY} )?(?:{words})(?: cards?)?(?: {_TALLY})?"), section)
    for section, words in _HEADING_WORDS.items()
]
_CONTROL: Final = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_deck_file(path: str | Path, lookup: Lookup) -> DeckList:
    """A deck in any format and encoding, from a file or, for `-`, from standard input."""
    source = "standard input" if str(path) == "-" else str(path)
    name = source if str(path) == "-" else Path(path).stem
    return read_deck(decode(deck_bytes(path), source).text, lookup, name, source)


def deck_bytes(path: str | Path) -> bytes:
    return read_bytes(path, MEGABYTE, "deck file")


def read_deck(text: str, lookup: Lookup, name: str = "Deck", source: str = "", as_text: bool = False) -> DeckList:
    """A deck list in plain text, CSV or JSON, told apart by what it holds."""
    deck = DeckList(name, source or name, lines=text.removesuffix("\n").split("\n") if text else [])
    if _CONTROL.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise FcbError(f"{deck.source} is not a plain text file. Save the deck as text, CSV or JSON.")
    reader = _Reader(deck, lookup)
    if not as_text and (table := tables.read_table(text, deck.source)):
        reader.take_table(table)
    else:
        reader.take_text()
    if total(deck.entries) > MAX_CARDS:
        raise FcbError(f"{deck.source} lists {total(deck.entries):,} cards, over the limit of {MAX_CARDS:,}.")
    return deck


def heading(text: str) -> tuple[bool, Section | None]:
    """Whether the words are a heading, and the section that it opens, if any."""
    words = " ".join(re.findall(r"[^\W_]+", fold(text).replace("×", " x")))
    for pattern, section in _HEADINGS:
        if pattern.fullmatch(words):
            return True, section
    return not words and "?" not in text, None  # a rule of dashes, but not a name that an encoding lost


class _Reader:
    def __init__(self, deck: DeckList, lookup: Lookup) -> None:
        self.deck = deck
        self.lookup = lookup
        self.section: Section = "main"
        self.next_is: Section | None = None  # a Flag or Buddy heading speaks for one line
        self.line: int | None = None
        self.unknown = 0

    def refuse(self, message: str) -> FcbError:
        return FcbError(f"{place(self.deck.source, self.line)}: {message}")

    def remark(self, code: str, message: str, card: str | None = None) -> None:
        self.deck.remarks.append(Problem("warning", code, message, card, self.line))

    def take_table(self, table: tables.DeckRows) -> None:
        self.deck.format, self.deck.extras = table.format, table.extras + table.repeated
        for self.line, label, value in table.labels:
            self.take_label(label, value)
        for row in table.rows:
            self.line = row.line
            reading = Reading(plain(row.name or row.number), row.count or None, (row.name and row.number) or None)
            self.check_length(reading.name)
            card = self.lookup.find(reading.name)
            if card is None:
                typed, card = best_reading(reading.name, self.lookup)
                if not (typed.count and reading.count):
                    reading = replace(typed, count=reading.count or typed.count, number=reading.number or typed.number)
                elif card:
                    raise self.refuse(f"{quoted(reading.name)} holds a count, and its row gives one too. Keep one.")
            _, section = heading(row.section)
            self.add(replace(reading, role="buddy") if row.buddy else reading, card, section or "main")
        self.line = None
        if table.extras:
            self.remark("unread", f"Not read: {', '.join(table.extras[:10])}.")

    def take_text(self) -> None:
        lines = [(number, line.strip()) for number, line in enumerate(self.deck.lines, 1) if line.strip()]
        lines = [(number, line) for number, line in lines if not line.startswith(("#", "//"))]
        if len(lines) > 2 * MAX_LINES:
            raise self.too_long()
        # One "-4 Wolf" is a negative count; a list of them has bullets.
        dashed = sum(bool(re.match(r"-\d", line)) for _, line in lines) > 2
        for self.line, line in lines:
            text = plain(line)
            self.check_length(without_comment(text))
            if not text.startswith(("#", "//", "```")):
                self.take_line(re.sub(r"^-(?=\d)", "", text) if dashed else text)

    def too_long(self) -> FcbError:
        return FcbError(f"{self.deck.source} has over {MAX_LINES:,} lines of cards. Check that it is one deck.")

    def check_length(self, text: str) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise self.refuse(f"the line is over {MAX_LINE_LENGTH} characters long. Put each card on its own line.")

    def take_line(self, text: str) -> None:
        reading, card = best_reading(text[: MAX_LINE_LENGTH + 20], self.lookup)
        if not (card and spelled_as(card, reading.name)):
            bare = without_bullet(text)
            is_heading, section = heading(without_comment(bare))
            label = _LABEL.fullmatch(bare)
            # "Deck: 50" and "Sideboard: 10" are headings.
            if label and label[2] and not (is_heading and not label[1].lower().startswith(("name", "rule"))):
                return self.take_label(label[1], label[2])
            if card is None and is_heading:
                return self.open(section)
            if label and not label[2]:
                return None
            if card is None and (label := _BARE_LABEL.fullmatch(bare)) and best_reading(label[2], self.lookup)[1]:
                return self.take_label(label[1], label[2])
        self.add(reading, card, self.next_is or self.section)
        self.next_is = None
        return None

    def open(self, section: Section | None) -> None:
        if section in ("flag", "buddy"):
            self.next_is = section
        else:
            self.next_is = None
            self.section = section or self.section
            if section == "sideboard":
                self.deck.sideboard_line = self.deck.sideboard_line or self.line

    def take_label(self, label: str, value: str) -> None:
        label = label.lower()
        self.next_is = None
        if label.startswith(("flag", "world", "buddy", "side", "sb")):
            section: Section = "buddy" if label[0] == "b" else "sideboard" if label[0] == "s" else "flag"
            self.add(*best_reading(value, self.lookup), section)
            return
        self.deck.label_lines["Rules" if label.startswith("rule") else "Name"].append(self.line or 0)
        if label.startswith("rule"):
            rules = without_comment(value).rstrip(",; ")
            if self.deck.rules and name_key(self.deck.rules) != name_key(rules):
                raise self.refuse(f"the rule set is given twice, as {self.deck.rules} and {rules}. Keep one.")
            self.deck.rules = rules_named(rules, place(self.deck.source, self.line))
        else:
            if self.deck.format == "text" and self.line:  # as it was typed, at its own width
                typed = _LABEL.fullmatch(without_bullet(self.deck.lines[self.line - 1].strip()))
                value = re.split(r"\s+(?://|#\s)", typed[2] if typed else value)[0]
            if self.deck.named and value != self.deck.name:
                self.remark("unread", f"The deck is already named {quoted(self.deck.name)}; this line is not used.")
            else:
                self.deck.name, self.deck.named = value, True

    def add(self, reading: Reading, card: Card | None, section: Section) -> None:
        if len(self.deck.entries) >= MAX_LINES:
            raise self.too_long()
        count = self.count(reading)
        card = self.printing(reading, card)
        self.unknown += card is None
        if self.unknown > MAX_UNKNOWN:
            raise FcbError(
                f"{self.deck.source} has over {MAX_UNKNOWN} lines that name no card. Check that it is a deck."
            )
        marked = reading.role == "buddy"
        is_flag = card is not None and card.type == "Flag"
        if self.next_is == "flag" and card and not is_flag:
            section = self.section
        if reading.role == "flag" or (is_flag and (section == "main" or self.next_is == "buddy")):
            section = "flag"
        elif section == "buddy" and count > 1:
            section, marked = "main", True
            if self.next_is:
                self.remark("buddy-heading", f"One of these {count} is taken as the buddy.", reading.name)
        if count == 0:
            self.remark("zero-count", f"The count of {quoted(reading.name)} is 0, so it is left out.", reading.name)
        entry = Entry(count, reading.name, card, section, self.line, marked and section != "buddy", reading.number)
        self.deck.entries.append(replace(entry, comment=reading.comment, counted=reading.count is not None))

    def count(self, reading: Reading) -> int:
        if reading.count is None:
            return 1
        if (count := whole_count(reading.count)) is not None:
            return count
        hint = " If the dash is a bullet, put a space after it." if reading.count.startswith("-") else ""
        raise self.refuse(
            f"{quoted(reading.count)} is not a possible count for {quoted(reading.name)}. "
            f"Write a whole number from 1 to {MAX_COUNT}.{hint}"
        )

    def printing(self, reading: Reading, card: Card | None) -> Card | None:
        """The card that the name and the number mean together."""
        numbered = self.lookup.find(reading.number) if reading.number else None
        if numbered and card:
            return numbered if numbered in self.lookup.named(reading.name) else None
        if card and reading.number:
            self.remark("unknown-number", f"No card has the number {reading.number}; the name is used.", card.name)
        elif card and len(rivals := self.lookup.named(reading.name)) > 1:
            numbers = [rival.numbers[0] for rival in rivals if rival.numbers]
            message = f"{len(rivals)} different cards are named {quoted(card.name)}, and the first is used"
            self.remark("ambiguous-name", f"{message}. Add a number to choose: {', '.join(numbers)}.", card.name)
        return card


def whole_count(typed: str) -> int | None:
    """None for an absurd count. Spreadsheets write 4 as 4.0."""
    whole = re.fullmatch(r"0*(\d{1,9})(?:[.,]0{1,2})?", typed)
    return int(whole[1]) if whole and int(whole[1]) <= MAX_COUNT else None


def rules_named(name: str, where: str) -> str:
    """The rule set's own spelling, or an error that begins with `where`."""
    for known in RULE_SETS:
        if name_key(known) == name_key(name):
            return known
    raise FcbError(f"{where}: there is no rule set {quoted(name)}. Use one of {', '.join(RULE_SETS)}.")
