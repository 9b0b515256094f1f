"""Which section each card of a list is in.

Under the official rule sets a sideboard that is taken for the deck makes a legal deck and a wrong win rate. So where a
list can be taken in two ways, the reader is told which way it was taken.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_start
from fcbtool.cards.rulesets import SIDEBOARD_LIMIT
from fcbtool.decks.decklist import APART, LABELLED, TITLES, DeckList, Entry, Problem, Section, total
from fcbtool.decks.leaders import LOST_DECK_SIZE, is_deck_flag
from fcbtool.decks.lookup import quoted
from fcbtool.language import tr, translatable, trn

CALLED: Final[dict[Section, str]] = {
    "main": translatable("the deck"),
    "lost": translatable("the Lost Deck"),
    "sideboard": translatable("the sideboard"),
    "maybe": translatable("the maybe list"),
}


@dataclass(frozen=True)
class Line:
    """A heading, cards, or a heading and then cards."""

    number: int | None
    heading: Section | None = None
    cards: Sequence[tuple[Entry, Section | None]] = ()  # each with the section that a mark on it gives
    alone: bool = False  # "SB:" speaks for its own line
    whole: bool = False  # a table's row, which says all about itself
    plural: bool = False  # as "Buddies"
    commented: bool = False


@dataclass
class _Doubt:
    """Unheaded lines after a line that may or may not have started a section."""

    after: int | None
    apart: Section
    told: bool  # even if they stay where they are
    places: list[int] = field(default_factory=list)


def section_of(card: Card) -> Section:
    """Where a card belongs that a list gives with no label."""
    if card.type != "Flag" or is_deck_flag(card):
        return "main"
    return "flag" if may_start(card) else "extra flag"


def place_cards(deck: DeckList, lines: Sequence[Line]) -> None:
    """Fills the deck's entries, and adds a remark for each line whose section is in doubt."""
    placer = _Placer(deck, lines)
    for index, line in enumerate(lines):
        placer.take(line, lines[index + 1 :] if placer.section in APART and not placer.begun else ())
    for doubt in placer.doubts:
        if doubt.places:
            _settle(deck, doubt)


class _Placer:
    def __init__(self, deck: DeckList, lines: Sequence[Line]) -> None:
        self.deck = deck
        self.section: Section = "main"
        self.waiting: Line | None = None  # a Flag or Buddy heading speaks for the card below it
        self.begun = False  # the main deck has a card
        self.doubts: list[_Doubt] = []
        self.doubt: _Doubt | None = None
        self.labels = Counter(line.heading for line in lines if line.cards)
        self.has_buddy = bool(self.labels["buddy"]) or any(r == "buddy" for line in lines for _, r in line.cards)

    def take(self, line: Line, later: Sequence[Line]) -> None:
        if line.heading in APART:
            self.deck.heading_lines.setdefault(line.heading, line.number or 0)
        if not line.cards:
            return self.open(line)
        if line.heading:
            self.waiting = None
        if line.whole:
            pass
        elif line.heading in LABELLED:
            self.return_to_deck(line)
        elif line.heading in APART and (line.alone or self.labels[line.heading] > 1):
            if self.section == "main":
                self.wonder(line, line.heading, told=False)
        elif line.heading:
            self.open(line)
            if line.heading in APART:
                self.wonder(line, line.heading, told=False)
        elif self.section in APART and not (self.begun or self.deck.flag) and _starts_deck(line, later):
            self.section, self.doubt = "main", None
            self.deck.implied[line.number or 0] = "main"
        for entry, role in line.cards:
            self.add(entry, role, line.heading)
        return None

    def open(self, line: Line) -> None:
        if line.heading in LABELLED:
            if not (line.commented and line.heading == "buddy" and self.has_buddy):
                self.waiting = line
                self.return_to_deck(line)
            return
        self.waiting = None
        if line.heading:
            self.section, self.doubt = line.heading, None

    def return_to_deck(self, line: Line) -> None:
        """A flag or buddy line starts the deck, unless the deck came first."""
        if self.section in APART and self.begun:
            self.wonder(line, self.section, told=True)
        elif self.section in APART:
            self.section, self.doubt = "main", None

    def wonder(self, line: Line, apart: Section, told: bool) -> None:
        self.doubt = _Doubt(line.number, apart, told)
        self.doubts.append(self.doubt)

    def add(self, entry: Entry, role: Section | None, label: Section | None) -> None:
        headed = self.heading_above(entry)
        given = role if role != "buddy" else None
        section = given or label or headed or self.section
        if entry.card and entry.card.type == "Flag" and (section == "main" or (headed == "buddy" and not given)):
            section = section_of(entry.card)
        elif section == "buddy" and entry.count > 1:
            section, role = "main", "buddy"
            if headed:
                self.remark("buddy-heading", tr("One of these {n} is taken as the buddy.", n=entry.count), entry)
        if given == "maybe":
            message = tr(
                "{card} is marked as a maybe, so it is not played. To play it, drop the mark.", card=quoted(entry.name)
            )
            self.remark("section", message, entry)
        if self.doubt and section == self.section and not (given or label):
            self.doubt.places.append(len(self.deck.entries))
        self.begun |= section == "main"
        self.deck.entries.append(replace(entry, section=section, marked=role == "buddy" and section != "buddy"))

    def heading_above(self, entry: Entry) -> Section | None:
        above, self.waiting = self.waiting, None
        if above is None:
            return None
        is_flag = entry.card is not None and entry.card.type == "Flag"
        if above.heading != "buddy" and entry.card and not is_flag:
            return None
        again = bool(self.deck.entries) and (self.deck.entries[-1].line or 0) > (above.number or 0)
        if again and (entry.count > 1 or entry.line != (self.deck.entries[-1].line or 0) + 1):
            return None
        if above.heading == "extra flag" or (above.heading == "buddy" and above.plural):
            self.waiting = above
        return above.heading

    def remark(self, code: str, message: str, entry: Entry) -> None:
        self.deck.remarks.append(Problem("warning", code, message, entry.name, entry.line))


def _starts_deck(line: Line, later: Sequence[Line]) -> bool:
    """Whether a flag on an ordinary line, or a card marked as the buddy, ends a sideboard that stands first."""
    if any(other.heading in ("main", "flag", "buddy") for other in later):
        return False
    entry, role = line.cards[0]
    return role in ("flag", "buddy") or (entry.card is not None and section_of(entry.card) == "flag")


def _settle(deck: DeckList, doubt: _Doubt) -> None:
    """The lines change section only if the deck's counts leave one way to take them."""
    entries = [deck.entries[place] for place in doubt.places]
    was, cards = entries[0].section, total(entries)
    complete = deck.spare >= cards * (was == "main")
    room = LOST_DECK_SIZE if doubt.apart == "lost" else SIDEBOARD_LIMIT
    overfull = total(deck.section(doubt.apart)) + cards * (was == "main") > room
    now: Section = doubt.apart if complete and not overfull else "main" if overfull and not complete else was
    if now == was and not doubt.told and not (complete and was == "main"):
        return
    for place in doubt.places:
        deck.entries[place] = replace(deck.entries[place], section=now)
    first = entries[0]
    if now != was:
        deck.implied[first.line or 0] = now
    other = doubt.apart if now == "main" else "main"
    message = trn(
        "After line {line}, {n} card from {card} on could be in {other}, and is read as in {section}.",
        "After line {line}, {n} cards from {card} on could be in {other}, and are read as in {section}.",
        cards, line=doubt.after, card=quoted(first.name), other=tr(CALLED[other]), section=tr(CALLED[now]),
    )  # fmt: skip
    message += " " + tr("To say which, put a line `{one}` or `{other}` above.", one=TITLES[now], other=TITLES[other])
    deck.remarks.append(Problem("warning", "section", message, first.name, first.line))
