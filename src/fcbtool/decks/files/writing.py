"""Writing a deck as text, CSV or JSON, each of which reads back as the same deck."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.traits import printed_cost
from fcbtool.decks.decklist import APART, LABELLED, TITLES, DeckList, Entry, FileFormat, Section
from fcbtool.decks.files.lines import is_number
from fcbtool.decks.leaders import backs_of
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.legality import tally
from fcbtool.files import guard_cell, printable, printable_json

# Scripts know the Lost Deck by its older name.
_JSON_KEYS: Final[dict[Section, str]] = {"extra flag": "extra_flags", "lost": "second_deck", "maybe": "maybe"}


def list_of(deck: Deck, lookup: Lookup | None = None) -> DeckList:
    """With `lookup`, a card that shares its name with another gets its number."""
    backs = backs_of(deck.flag, deck.extra_flags)
    piles: dict[Section, Sequence[Card]] = {
        "flag": [deck.flag],
        "extra flag": [flag for flag in deck.extra_flags if flag not in backs],
        "buddy": deck.buddies,
        "main": deck.cards,
        "lost": deck.lost_deck,
    }
    entries = [
        Entry(count, card.name, card, section, number=lookup.number_for(card) if lookup else None)
        for section, cards in piles.items()
        for card, count in tally(cards)
    ]
    return DeckList(deck.name, deck.name, None, entries, named=True)


def format_of(path: str | Path) -> FileFormat:
    ending = Path(path).suffix.lower()
    return "csv" if ending == ".csv" else "json" if ending == ".json" else "text"


def render(deck: DeckList, format: FileFormat = "text") -> str:
    if format == "json":
        return printable_json(json.dumps(as_json(deck), ensure_ascii=False, indent=2)) + "\n"
    return printable(_as_csv(deck) if format == "csv" else "".join(line + "\n" for line in text_lines(deck)))


def entry_line(entry: Entry) -> str:
    name = f"{entry.name} ({number})" if (number := chosen_number(entry)) else entry.name
    if entry.section in LABELLED:
        line = f"{TITLES[entry.section]}: {f'{entry.count} ' if entry.count != 1 else ''}{name}"
    else:
        line = f"{entry.count} {name}{' (buddy)' if entry.marked else ''}"
    return f"{line}  {entry.comment}" if entry.comment else line


def text_lines(deck: DeckList) -> list[str]:
    lines = [f"Name: {' '.join(deck.name.split())}"] + ([f"Rules: {deck.rules}"] if deck.rules else [])
    for section, title in TITLES.items():
        entries = deck.section(section)
        lines += [title] if entries and section in APART else []
        lines += [entry_line(entry) for entry in entries]
    # With nothing above it, a flag in the sideboard would be read as the start of the deck.
    return [*lines, TITLES["main"]] if deck.section(*APART) and not deck.section("flag", "main") else lines


def chosen_number(entry: Entry) -> str | None:
    """The printing that the list chose, as a number after the name or in its place."""
    numbers = entry.card.numbers if entry.card else ()
    if entry.number and (entry.number in numbers or not entry.card or is_number(entry.number)):
        return entry.number
    given = (entry.number or entry.typed).casefold()
    return next((number for number in numbers if number.casefold() in (given, f"{given}en")), None)


def _details(card: Card | None) -> dict[str, object]:
    if card is None:
        return {}
    stats = {"type": card.type, "level": card.level, "power": card.power, "atk": card.atk, "defense": card.defense}
    return stats | {"gauge": printed_cost(card, "gauge"), "life": printed_cost(card, "life"), "support": card.support}


def card_rows(deck: DeckList) -> list[dict[str, object]]:
    """A row for each line, with what the catalog says of its card."""
    return [
        {"count": e.count, "name": e.name, "number": chosen_number(e), "section": _section(e), "buddy": e.marked}
        | _details(e.card)
        for e in deck.entries
        if e.count
    ]


def _section(entry: Entry) -> str:
    return "second deck" if entry.section == "lost" else entry.section


def as_json(deck: DeckList, detailed: bool = False) -> dict[str, object]:
    def item(entry: Entry) -> dict[str, object]:
        extras = {"number": chosen_number(entry), "buddy": entry.marked}
        given = {"count": entry.count, "name": entry.name} | {key: value for key, value in extras.items() if value}
        return given | _details(entry.card) if detailed else given

    def single(entries: list[Entry]) -> object:
        if len(entries) == 1 and entries[0].count == 1:
            return item(entries[0]) if chosen_number(entries[0]) else entries[0].name
        return [item(entry) for entry in entries] or None

    data = {
        "name": deck.name,
        "rules": deck.rules,
        "flag": single(deck.section("flag")),
        "buddy": single(deck.section("buddy")),
        "cards": [item(entry) for entry in deck.section("main")],
        "sideboard": [item(entry) for entry in deck.section("sideboard")],
    }
    later = {key: [item(entry) for entry in deck.section(section)] for section, key in _JSON_KEYS.items()}
    return data | {key: items for key, items in later.items() if items}


def _as_csv(deck: DeckList) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(["count", "name", "number", "section", "buddy", "deck", "rules"])
    # Every row says whose it is, so that sorting or deleting rows in a spreadsheet loses nothing.
    whose = [guard_cell(deck.name), deck.rules or ""]
    entries = [entry for entry in deck.entries if entry.count]
    for entry in entries:
        number = guard_cell(chosen_number(entry) or "")
        writer.writerow([entry.count, guard_cell(entry.name), number, _section(entry), "yes" * entry.marked, *whose])
    if not entries:
        writer.writerow([""] * 5 + whose)
    return buffer.getvalue()
