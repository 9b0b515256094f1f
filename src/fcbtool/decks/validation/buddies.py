"""Checking a list's buddies, and setting them aside."""

from collections.abc import Iterator
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_be_buddy
from fcbtool.decks.decklist import DeckList, Entry, Mend, Problem, kind_of
from fcbtool.decks.leaders import Leaders, buddy_team
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.decks.validation.legality import default_buddy
from fcbtool.language import tr

_MOST_BUDDIES: Final = 3  # where the catalog cannot tell


def set_buddies_aside(deck: DeckList) -> tuple[list[Card], list[Card | None]]:
    """The buddies, and the cards that are shuffled, with None for each that the catalog lacks."""
    cards = [entry.card for entry in deck.played for _ in range(entry.count - entry.names_buddy)]
    if deck.buddies:
        return [entry.card for entry in deck.buddies if entry.card], cards
    buddy = default_buddy(filter(None, cards), deck.flag.card if deck.flag else None)
    if buddy:
        cards.remove(buddy)
    return [buddy] if buddy else [], cards


def team_of(deck: DeckList) -> list[Entry]:
    """The lines that can be buddies together. Cards that the catalog lacks are believed."""
    by_name: dict[str, Entry] = {}
    for entry in deck.buddies:
        by_name.setdefault(entry.key, entry)
    first = list(by_name.values())
    known = [entry.card for entry in first if entry.card]
    if len(known) < len(first):
        return first[:_MOST_BUDDIES]
    team, _ = buddy_team(known)
    return [entry for entry in first if entry.card in team]


def check_buddies(deck: DeckList, leaders: Leaders | None, lookup: Lookup, counts_only: bool) -> Iterator[Problem]:
    team = team_of(deck)
    for entry in deck.section("buddy", "main", "sideboard", "lost"):
        if entry.names_buddy and not any(entry is member for member in team):
            yield Problem("error", "buddy", _one_too_many(entry, team), entry.name, entry.line)
    if not team:
        yield _no_buddy(deck, counts_only)
    elif not counts_only:
        yield from _unfit(team, leaders)
        yield from _lacking_partners(team, lookup)


def _one_too_many(entry: Entry, team: list[Entry]) -> str:
    if entry.section == "sideboard":
        return tr("The buddy cannot be in the sideboard. Move {card} up, or drop its mark.", card=quoted(entry.name))
    if entry.section == "lost":
        return tr(
            "The buddy is not a card of the Lost Deck. Drop the mark, and write `Buddy: {card}`.", card=entry.name
        )
    if any(member.key == entry.key and member.marked != entry.marked for member in team):
        return tr(
            "The buddy is given twice. A `Buddy:` line is a card of its own, while `(buddy)` marks one of "
            "that line's copies. Keep one of the two."
        )
    return tr(
        "A deck has one buddy, besides those that its [Double Buddy] or [Triple Buddy] names, and {card} "
        "is already it. Keep one.",
        card=quoted(team[0].name),
    )


def _no_buddy(deck: DeckList, counts_only: bool) -> Problem:
    for chosen in set_buddies_aside(deck)[0]:
        message = tr("No buddy is named, so games will set aside one {card}.", card=quoted(chosen.name))
        return Problem(
            "warning",
            "no-buddy",
            tr("{message} To choose, add `(buddy)` to a monster's line.", message=message),
            chosen.name,
        )
    if counts_only or not all(entry.card for entry in deck.played):
        return Problem("warning", "no-buddy", tr("No buddy is named. Add `(buddy)` to a monster's line."))
    return Problem("error", "buddy", tr("The deck has no monster that its flag can use as the buddy. Add one."))


def _unfit(team: list[Entry], leaders: Leaders | None) -> Iterator[Problem]:
    for entry in team:
        card, name = entry.card, quoted(entry.name)
        if card and not may_be_buddy(card):
            message = tr(
                "{card} is {kind}, and its text does not say that it can be the buddy. Name a monster.",
                card=name,
                kind=kind_of(card),
            )
        elif not card or not leaders or leaders.is_foreign(card) or leaders.can_use(card):
            continue
        elif leaders.is_lost(card):
            message = tr(
                "{card} is a Lost card, and as the buddy needs a flag with Belost in the deck. Add one.", card=name
            )
        else:
            message = tr(
                "{flag} cannot use {card}, so it cannot be the buddy. Name one that it can use.",
                flag=leaders.flag.name,
                card=name,
            )
        yield Problem("error", "buddy", message, entry.name, entry.line)


def _lacking_partners(team: list[Entry], lookup: Lookup) -> Iterator[Problem]:
    cards = [entry.card for entry in team if entry.card]
    for name in buddy_team(cards)[1] if len(cards) == len(team) else ():
        message = tr(
            "{card} belongs in the buddy zone too, and games will go without it. Add `Buddy: {name}`.",
            card=quoted(name),
            name=name,
        )
        mend = Mend("add", card=card, section="buddy") if (card := lookup.find(name)) else None
        yield Problem("warning", "buddy-partner", message, name, team[0].line, name, mend)
