"""A deck as its file lists it, which may be unfinished or wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, Literal

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import DECK_SIZE
from fcbtool.language import tr, translatable, trn

# A "buddy" is a card of its own. "maybe" holds cards that the player is considering: kept, but not checked or played.
Section = Literal["flag", "extra flag", "buddy", "main", "lost", "sideboard", "maybe"]
FileFormat = Literal["text", "csv", "json", "xml"]
# As a file writes them, and in its order.
TITLES: Final[dict[Section, str]] = {
    "flag": "Flag",
    "extra flag": "Extra flag",
    "buddy": "Buddy",
    "main": "Main deck",
    "lost": "Lost Deck",
    "sideboard": "Sideboard",
    "maybe": "Maybe",
}
LABELLED: Final[tuple[Section, ...]] = ("flag", "extra flag", "buddy")  # a line for each card, with no heading
APART: Final[tuple[Section, ...]] = ("lost", "sideboard", "maybe")


@dataclass(frozen=True)
class Entry:
    """One line's cards. `card` is None when the catalog lacks it; `marked` makes one of these copies the buddy."""

    count: int
    typed: str
    card: Card | None
    section: Section = "main"
    line: int | None = None
    marked: bool = False
    number: str | None = None
    comment: str = ""
    counted: bool = True  # the line gives its count

    @property
    def name(self) -> str:
        return self.card.name if self.card else self.typed

    @property
    def key(self) -> str:
        """The same for all that count as copies of one name."""
        return name_key(self.name)

    @property
    def names_buddy(self) -> bool:
        return self.marked or self.section == "buddy"


@dataclass(frozen=True)
class Mend:
    """A change so sure that `--fix` may make it. `card` is what `line` should name, or the card to add to `section`."""

    action: Literal["rename", "drop", "add"]
    line: int | None = None
    card: Card | None = None
    section: Section = "flag"


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    code: str
    message: str
    card: str | None = None
    line: int | None = None
    suggestion: str | None = None
    mend: Mend | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "card": self.card,
            "line": self.line,
            "message": self.message,
            "suggestion": self.suggestion,
        }


@dataclass
class DeckList:
    """`source` names the file in messages, and `remarks` are the problems that reading it met."""

    name: str
    source: str = ""
    rules: str | None = None
    entries: list[Entry] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    format: FileFormat = "text"
    named: bool = False  # by the file's text, not by its file name
    label_lines: dict[str, list[int]] = field(default_factory=lambda: {"Name": [], "Rules": []})
    heading_lines: dict[Section, int] = field(default_factory=dict)  # where each part apart from the deck starts
    implied: dict[int, Section] = field(default_factory=dict)  # lines that start a section, unless an edit upsets it
    extras: list[str] = field(default_factory=list)  # what a CSV or JSON file holds besides the deck

    def section(self, *sections: Section) -> list[Entry]:
        return [entry for entry in self.entries if entry.section in sections and entry.count]

    @property
    def played(self) -> list[Entry]:
        """The buddies and the cards that are shuffled at the start."""
        return self.section("buddy", "main")

    @property
    def size(self) -> int:
        return total(self.played)

    @property
    def spare(self) -> int:
        """Cards beyond the least that a deck needs; below 0 if it is short. Further buddies are on top of that."""
        return self.size - DECK_SIZE - len(self.buddies[1:])

    @property
    def flag(self) -> Entry | None:
        return next(iter(self.section("flag")), None)

    @property
    def buddy(self) -> Entry | None:
        return next(iter(self.buddies), None)

    @property
    def buddies(self) -> list[Entry]:
        return [entry for entry in self.played if entry.names_buddy]


def cards_of(entries: Iterable[Entry]) -> list[Card]:
    """One for each copy that the catalog has."""
    return [entry.card for entry in entries if entry.card for _ in range(entry.count)]


_KINDS: Final = {
    "Flag": translatable("a flag"),
    "Monster": translatable("a monster"),
    "Spell": translatable("a spell"),
    "Item": translatable("an item"),
    "Impact": translatable("an impact"),
    "Impact Monster": translatable("an impact monster"),
}


def kind_of(card: Card) -> str:
    return tr(_KINDS[card.type])


def count_of_cards(count: int) -> str:
    return trn("{n} card", "{n} cards", count)


def add_or_remove(gap: int) -> str:
    return tr("Add {n}.", n=gap) if gap > 0 else tr("Remove {n}.", n=-gap)


def total(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source
