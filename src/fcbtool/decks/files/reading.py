"""Reading a deck list, as people type it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import DECK_SIZE, RULE_SETS
from fcbtool.cards.traits import usable
from fcbtool.decks.decklist import APART, LABELLED, TITLES, DeckList, Entry, Problem, Section, place, total
from fcbtool.decks.files import tables
from fcbtool.decks.files.headings import Heading, heading, mention, openings
from fcbtool.decks.files.lines import Reading, best_reading, plain, several_cards, without_bullet, without_comment
from fcbtool.decks.files.sections import CALLED, Line, place_cards
from fcbtool.decks.lookup import Lookup, quoted, spelled_as
from fcbtool.errors import FcbError
from fcbtool.files import MEGABYTE, decode, read_bytes
from fcbtool.language import tr

MAX_COUNT: Final = 999
MAX_CARDS: Final = 5000
MAX_LINES: Final = 1000  # that name cards
MAX_UNKNOWN: Final = 200
MAX_LINE_LENGTH: Final = 300

_LABEL: Final = re.compile(
    r"[*_]*(deck ?name|name|title|deck|デッキ名|名前|ชื่อ(?:เด็?[คก])?|rule ?set|rules?|ルール|กฎ|กติกา)"
    r"[*_]*(?:\s*[:=]|\s+[-–—]+|[-–—]+\s|\s*[,;]|(?<=[^\x00-\x7f])\s)[*_]*\s*(.*)",
    re.I,
)
_RULES_LABELS: Final = ("rule", "ルール", "กฎ", "กติกา")
_CONTROL: Final = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_deck_file(path: str | Path, lookup: Lookup) -> DeckList:
    """A deck in any format and encoding, from a file or, for `-`, from standard input."""
    source = "standard input" if str(path) == "-" else str(path)
    name = source if str(path) == "-" else Path(path).stem
    return read_deck(decode(deck_bytes(path), source).text, lookup, name, source)


def deck_bytes(path: str | Path) -> bytes:
    return read_bytes(path, MEGABYTE, "deck file")


def read_deck(text: str, lookup: Lookup, name: str = "Deck", source: str = "", as_text: bool = False) -> DeckList:
    """A deck list in plain text, CSV, JSON or Cockatrice's XML, told apart by what it holds."""
    deck = DeckList(name, source or name, lines=text.removesuffix("\n").split("\n") if text else [])
    if _CONTROL.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise FcbError(f"{deck.source} is not a plain text file. Save the deck as text, CSV or JSON.")
    reader = _Reader(deck, lookup)
    if not as_text and (table := tables.read_table(text, deck.source)):
        reader.take_table(table)
    else:
        reader.take_text()
    place_cards(deck, reader.lines)
    reader.doubt_comments()
    _choose_namesakes(deck, lookup)
    if total(deck.entries) > MAX_CARDS:
        raise FcbError(f"{deck.source} lists {total(deck.entries):,} cards, over the limit of {MAX_CARDS:,}.")
    return deck


Found = tuple[Reading, Card | None]


class _Reader:
    def __init__(self, deck: DeckList, lookup: Lookup) -> None:
        self.deck = deck
        self.lookup = lookup
        self.lines: list[Line] = []
        self.cards = 0
        self.hints: list[tuple[int, Section]] = []  # comments that speak of a part outside the deck
        self.line: int | None = None
        self.beside: list[tuple[int | None, Section, str]] = []  # the same, beside a card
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
            if not (row.count or row.number or self.lookup.find(row.name)) and (part := heading(row.name)):
                self.lines.append(Line(self.line, part.section))
                continue
            reading = Reading(plain(row.name or row.number), row.count or None, (row.name and row.number) or None)
            self.check_length(reading.name)
            card = self.lookup.find(reading.name)
            if card is None:
                typed, card = best_reading(reading.name, self.lookup)
                if not (typed.count and reading.count):
                    reading = replace(typed, count=reading.count or typed.count, number=reading.number or typed.number)
                elif card:
                    raise self.refuse(f"{quoted(reading.name)} holds a count, and its row gives one too. Keep one.")
            part = heading(row.section)
            if part is None:
                message = tr("{text} is no section, so the card is read as in the deck.", text=quoted(row.section))
                self.remark("section", tr("{message} Write main, sideboard or maybe.", message=message), reading.name)
            entry, role = self.entry(replace(reading, role="buddy") if row.buddy else reading, card)
            self.lines.append(Line(self.line, part.section if part else None, [(entry, role)], whole=True))
        self.line = None
        if table.extras:
            self.remark("unread", tr("Not read: {keys}.", keys=", ".join(table.extras[:10])))

    def take_text(self) -> None:
        lines = [(number, plain(line.strip()[:5000])) for number, line in enumerate(self.deck.lines, 1) if line.strip()]
        uncommented = [line for _, line in lines if not line.startswith(("#", "//", "```"))]
        if len(uncommented) > 2 * MAX_LINES:
            raise self.too_long()
        # One "-4 Wolf" is a negative count; a list of them has bullets.
        dashed = sum(bool(re.match(r"-\d", line)) for line in uncommented) > 2
        counts_lead = 2 * sum(bool(re.match(r"\W*\d", line)) for line in uncommented) >= len(uncommented)
        for self.line, text in lines:
            if text.startswith(("#", "//")):
                self.take_comment(text)
            elif not text.startswith("```"):
                self.check_length(without_comment(text))
                self.take_line(re.sub(r"^-(?=\d)", "", text) if dashed else text, counts_lead)

    def take_comment(self, text: str) -> None:
        """A comment that is only a heading is that heading."""
        part = heading(text[:MAX_LINE_LENGTH]) if not re.match(r"\W*\d+x? \w+$", text) else None
        if part and (part.section or any(map(str.isalpha, text))):
            self.lines.append(Line(self.line, part.section, plural="buddies" in text.lower(), commented=True))
        elif not part and (section := mention(text)):
            self.hints.append((self.line or 0, section))

    def doubt_comments(self) -> None:
        """One that says more stays a comment, which is told if it stands where the deck could end."""
        played = self.deck.played
        for at, section, name in self.beside:
            if any(entry.line == at for entry in played):
                message = tr(
                    "{card} is in the deck, whatever stands beside it. For {section}, move it under `{heading}`.",
                    card=name,
                    section=tr(CALLED[section]),
                    heading=TITLES[section],
                )
                self.deck.remarks.append(Problem("warning", "section", message, line=at))
        for line, section in self.hints[-20:]:
            above = [entry for entry in played if (entry.line or 0) < line]
            if total(above) >= DECK_SIZE and len(above) < len(played):
                first = played[len(above)]
                message = tr(
                    "The comment on line {line} is no heading, so the cards from {card} on are in the deck. If they "
                    "are {section}, put a line `{heading}` above them.",
                    line=line,
                    card=quoted(first.name),
                    section=tr(CALLED[section]),
                    heading=TITLES[section],
                )
                self.deck.remarks.append(Problem("warning", "unmarked-sideboard", message, first.name, first.line))
                return

    def too_long(self) -> FcbError:
        return FcbError(f"{self.deck.source} has over {MAX_LINES:,} lines of cards. Check that it is one deck.")

    def check_length(self, text: str) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise self.refuse(f"the line is over {MAX_LINE_LENGTH} characters long. Put each card on its own line.")

    def take_line(self, text: str, counts_lead: bool) -> None:
        reading, card = whole = best_reading(text[: MAX_LINE_LENGTH + 20], self.lookup)
        bare = without_bullet(text)
        part, label = heading(without_comment(text)), _LABEL.fullmatch(bare)
        if part and card and not self.means_card(bare, reading, part, counts_lead):
            card = None
        if card and (part or (spelled_as(card, reading.name) and not reading.remarks and not reading.role)):
            return self.take_cards([whole])
        # "Deck: 50" is a heading, and "Deck: 4 Wolf" one with a card.
        if label and not (label[1].lower() == "deck" and (part or self.is_counted_card(label[2]))):
            return self.take_label(label[1], label[2]) if label[2] else None
        if part:
            return self.lines.append(Line(self.line, part.section, plural="buddies" in text.lower()))
        if opened := self.opened(text if text.startswith("[") and bare == text else bare, surely=card is not None):
            return self.take_cards(*opened)
        listed = [] if card else several_cards(bare, self.lookup)
        return self.take_cards(listed if listed and all(reading.count for reading, _ in listed) else [whole])

    def means_card(self, text: str, reading: Reading, part: Heading, counts_lead: bool) -> bool:
        """For a line that is both a heading and a card. A new card must not change the lists that have that heading."""
        if reading.count and (text.find(reading.count) < text.find(reading.name) or re.search(r"[x×] ?\d", text)):
            return True
        if part.section is None and not counts_lead:
            return True
        if reading.count or not counts_lead:
            message = tr(
                "{text} is read as a heading. For the card of that name, put its count in front.", text=quoted(text)
            )
            self.remark("section", message, reading.name)
        return False

    def is_counted_card(self, text: str) -> bool:
        reading, card = best_reading(text, self.lookup)
        return card is not None and reading.count is not None

    def opened(self, text: str, surely: bool) -> tuple[Sequence[Found], Section | None, str] | None:
        """The cards after a heading on the same line. With `surely`, a mark must stand between them."""
        unknown = None
        for part, lead, rest, marked in openings(text[: MAX_LINE_LENGTH + 20]):
            found = best_reading(rest, self.lookup)
            cards: Sequence[Found] = [found] if found[1] else several_cards(rest, self.lookup)
            # With only a space between, "Weapon Wolf" may be a card that the catalog lacks.
            evident = part.section in LABELLED or not lead.isascii() or bool(cards and cards[0][0].count)
            if cards and (marked or (evident and not surely)):
                return cards, part.section, lead
            if not surely and (marked or (not lead.isascii() and not unknown)):
                unknown = [found], part.section, lead
        return unknown

    def take_cards(self, cards: Sequence[Found], section: Section | None = None, lead: str = "") -> None:
        entries = [self.entry(reading, card) for reading, card in cards]
        self.lines.append(Line(self.line, section, entries, alone=name_key(lead) == "sb"))

    def take_label(self, label: str, value: str) -> None:
        is_rules = label.lower().startswith(_RULES_LABELS)
        self.lines.append(Line(self.line))
        self.deck.label_lines["Rules" if is_rules else "Name"].append(self.line or 0)
        if is_rules:
            rules = without_comment(value).rstrip(",; ")
            if self.deck.rules and name_key(self.deck.rules) != name_key(rules):
                raise self.refuse(f"the rule set is given twice, as {self.deck.rules} and {rules}. Keep one.")
            self.deck.rules = rules_named(rules, place(self.deck.source, self.line))
        else:
            if self.deck.format == "text" and self.line:  # as it was typed, at its own width
                typed = _LABEL.fullmatch(without_bullet(self.deck.lines[self.line - 1].strip()))
                value = re.split(r"\s+(?://|#\s)", typed[2] if typed else value)[0]
            if self.deck.named and value != self.deck.name:
                self.remark(
                    "unread",
                    tr("The deck is already named {deck}; this line is not used.", deck=quoted(self.deck.name)),
                )
            else:
                self.deck.name, self.deck.named = value, True

    def entry(self, reading: Reading, card: Card | None) -> tuple[Entry, Section | None]:
        self.cards += 1
        if self.cards > MAX_LINES:
            raise self.too_long()
        count = self.count(reading)
        reading = self.with_edition(reading)
        card = self.printing(reading, card)
        self.unknown += card is None
        if self.unknown > MAX_UNKNOWN:
            raise FcbError(
                f"{self.deck.source} has over {MAX_UNKNOWN} lines that name no card. Check that it is a deck."
            )
        self.doubt_remarks(reading)
        if count == 0:
            self.remark(
                "zero-count",
                tr("The count of {card} is 0, so it is left out.", card=quoted(reading.name)),
                reading.name,
            )
        counted = reading.count is not None
        entry = Entry(count, reading.name, card, "main", self.line, False, reading.number, reading.comment, counted)
        return entry, reading.role

    def doubt_remarks(self, reading: Reading) -> None:
        """What stands beside a card is not read, which is told where it may have been meant to be."""
        name = quoted(reading.name)
        beside = heading(reading.comment) if reading.comment else None
        named = [beside.section] if beside else []
        named += [section for remark in reading.remarks if (section := mention(remark)) != "maybe"]
        if section := next((section for section in named if section in APART), None):
            self.beside.append((self.line, section, name))
        elif titled := [remark for remark in reading.remarks if re.match(r"[-–—]+ [A-Z\"]", remark)]:
            message = tr(
                "{text} is read as a remark on {card}, not as part of a name.", text=quoted(titled[0]), card=name
            )
            self.remark("remark", tr("{message} If it is one, start it with `#`.", message=message), reading.name)

    def with_edition(self, reading: Reading) -> Reading:
        """A set chooses among the cards of one name."""
        rivals = self.lookup.namesakes(reading.name)
        if not reading.edition or reading.number or len(rivals) < 2:
            return reading
        code, serial = reading.edition
        printed = [(rival, *number.partition("/")[::2], number) for rival in rivals for number in rival.numbers]
        in_set = [(rival, tail, number) for rival, head, tail, number in printed if name_key(head) == name_key(code)]
        exact = [found for found in in_set if _serial(found[1]) == _serial(serial)] or in_set
        return replace(reading, number=exact[0][2]) if exact and all(e[0] is exact[0][0] for e in exact) else reading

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
            self.remark(
                "unknown-number",
                tr("No card has the number {number}; the name is used.", number=reading.number),
                card.name,
            )
        return card


def _choose_namesakes(deck: DeckList, lookup: Lookup) -> None:
    """Of the different cards with one name, a line with no number means one that the flag can use."""
    flag = deck.flag.card if deck.flag else None
    for index, entry in enumerate(deck.entries):
        rivals = lookup.namesakes(entry.typed) if entry.card and not entry.number else ()
        if len(rivals) > 1 and flag and len({rival.name for rival in rivals}) == 1:
            rivals = [rival for rival in rivals if usable(flag, rival)] or rivals
            deck.entries[index] = replace(entry, card=rivals[0])
        if len(rivals) > 1:
            names = dict.fromkeys(quoted(rival.name) for rival in rivals)
            numbers = ", ".join(rival.numbers[0] for rival in rivals if rival.numbers)
            advice = (
                tr("Add a number to choose: {numbers}.", numbers=numbers)
                if numbers
                else tr("Give them numbers or other names.")
            )
            full = f" {tr('or')} ".join(names)
            advice = tr("Write the name in full: {full}.", full=full) if len(names) > 1 else advice
            message = tr(
                "{n} different cards are named {card}, and the first is used. {advice}",
                n=len(rivals),
                card=quoted(entry.name),
                advice=advice,
            )
            deck.remarks.append(Problem("warning", "ambiguous-name", message, entry.name, entry.line))


def _serial(text: str) -> str:
    return re.sub(r"(?<!\d)0+|(?<=\d)\D+$", "", text.upper())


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
