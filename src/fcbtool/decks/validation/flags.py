"""Checking a list's flags, and what follows from them: the Lost Deck, and the title of a collaboration."""

from collections.abc import Iterator

from fcbtool.cards.card import Card
from fcbtool.cards.flags import may_be_extra_flag, may_be_in_deck, may_start, opens_lost_deck
from fcbtool.decks.decklist import (
    DeckList,
    Entry,
    Mend,
    Problem,
    add_or_remove,
    cards_of,
    count_of_cards,
    kind_of,
    total,
)
from fcbtool.decks.leaders import (
    LOST_DECK_SIZE,
    Leaders,
    backs_of,
    is_deck_flag,
    named_among,
    required_extra_flags,
    titles_among,
)
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.decks.validation import causes
from fcbtool.language import tr


def flag_card(deck: DeckList) -> Card | None:
    """The flag, if the deck's cards can be judged by it."""
    flags = deck.section("flag")
    card = flags[0].card if len({entry.key for entry in flags}) == 1 else None
    return card if card and card.type == "Flag" and may_start(card) else None


def leaders_of(deck: DeckList, lookup: Lookup) -> Leaders | None:
    if (flag := flag_card(deck)) is None:
        return None
    others = [e.card for e in deck.section("extra flag", "main") if e.card and e.card.type == "Flag"]
    return Leaders(flag, [entry.card for entry in deck.buddies if entry.card], others, titles_among(lookup.flags()))


def _error(code: str, message: str, entry: Entry, mend: Mend | None = None) -> Problem:
    return Problem("error", code, message, entry.name, entry.line, mend=mend)


def starting_flag(deck: DeckList, lookup: Lookup) -> Iterator[Problem]:
    flags = deck.section("flag")
    if not flags:
        yield causes.missing_flag(deck, lookup)
    elif total(flags) > 1:
        extra = flags[1] if len(flags) > 1 else flags[0]
        listed = ", ".join(f"{entry.count} {entry.name}" if entry.count > 1 else entry.name for entry in flags[:5])
        elsewhere = [_where_it_goes(e.card, lookup) for e in flags if e.card and not may_start(e.card)]
        advice = elsewhere[0] if elsewhere else tr("Keep one.")
        message = tr(
            "The deck has {n} flags ({listed}) and must have exactly 1. {advice}",
            n=total(flags),
            listed=listed,
            advice=advice,
        )
        repeated = len(flags) == total(flags) == 2 and flags[0].key == flags[1].key
        yield _error("flag-count", message, extra, Mend("drop", extra.line) if repeated else None)
    elif (card := flags[0].card) and (card.type != "Flag" or not may_start(card)):
        fitting, _ = causes.fitting_flag(deck, lookup)
        advice = tr("{flag} would fit.", flag=fitting.name) if fitting else tr("Name a flag card.")
        if card.type == "Flag":
            message = tr(
                "A game cannot start with {card}. {where} {advice}",
                card=quoted(card.name),
                where=_where_it_goes(card, lookup),
                advice=advice,
            )
        else:
            message = tr(
                "{card} is {kind}, not a flag. {advice}", card=quoted(card.name), kind=kind_of(card), advice=advice
            )
        yield Problem("error", "flag-count", message, card.name, flags[0].line, fitting.name if fitting else None)


def _where_it_goes(card: Card, lookup: Lookup) -> str:
    """For a flag that no game starts with."""
    if is_deck_flag(card):
        return tr("It is a card of the deck: write `1 {card}`.", card=card.name)
    if host := next(
        (flag for flag in lookup.flags() if may_be_extra_flag(card, flag) and not backs_of(flag, [card])), None
    ):
        return tr("It starts with {flag}: write `Extra flag: {card}`.", flag=host.name, card=card.name)
    return tr("It comes into play from another flag, and needs no line.")


def other_flags(deck: DeckList, lookup: Lookup) -> Iterator[Problem]:
    """Extra flags, and flags among the deck's cards."""
    if (flag := flag_card(deck)) is None:
        return
    extras, seen = deck.section("extra flag"), set[str]()
    for entry in extras:
        if entry.card and entry.card.type != "Flag":
            yield _error(
                "flag-count",
                tr("{card} is {kind}, not a flag. Remove it.", card=quoted(entry.name), kind=kind_of(entry.card)),
                entry,
            )
        elif entry.card and not may_be_extra_flag(entry.card, flag):
            advice = tr("Remove it.") if may_start(entry.card) else _where_it_goes(entry.card, lookup)
            yield _error(
                "flag-count",
                tr("{card} cannot start with {flag}. {advice}", card=quoted(entry.name), flag=flag.name, advice=advice),
                entry,
            )
        elif entry.count > 1 or entry.key in seen:
            yield _error("flag-count", tr("A deck starts with one {card}. Keep one.", card=quoted(entry.name)), entry)
        seen.add(entry.key)
    for name in required_extra_flags(flag) if all(entry.card for entry in extras) else ():
        if not named_among(name, cards_of(extras)):
            card = lookup.find(name)
            message = tr(
                "{flag} starts with {card}. Add a line `Extra flag: {name}`.",
                flag=flag.name,
                card=quoted(name),
                name=name,
            )
            mend = Mend("add", card=card, section="extra flag") if card and card.type == "Flag" else None
            yield Problem("error", "flag-count", message, name, deck.section("flag")[0].line, name, mend)
    for entry in deck.section("main"):
        if entry.card and entry.card.type == "Flag" and not may_be_in_deck(entry.card, flag):
            hosts = [host.name for host in lookup.flags() if may_start(host) and may_be_in_deck(entry.card, host)]
            advice = tr("Remove it, or start with {flag}.", flag=hosts[0]) if hosts else tr("Remove it.")
            yield _error(
                "flag-count",
                tr(
                    "A deck under {flag} cannot hold {card}. {advice}",
                    flag=flag.name,
                    card=quoted(entry.name),
                    advice=advice,
                ),
                entry,
            )


def lost_deck(deck: DeckList, leaders: Leaders | None, counts_only: bool) -> Iterator[Problem]:
    lost, main = deck.section("lost"), deck.section("main")
    opener = next((entry for entry in main if entry.card and opens_lost_deck(entry.card)), None)
    line = deck.heading_lines.get("lost") or (lost[0].line if lost else None)
    if opener and not lost:
        message = tr(
            "{card} needs a Lost Deck. Add a line `Lost Deck`, and {size} Lost cards.",
            card=quoted(opener.name),
            size=LOST_DECK_SIZE,
        )
        yield _error("lost-deck", message, opener)
    elif lost and (gap := LOST_DECK_SIZE - total(lost)):
        message = tr(
            "The Lost Deck has {cards} and needs exactly {size}.",
            cards=count_of_cards(total(lost)),
            size=LOST_DECK_SIZE,
        )
        yield Problem("error", "lost-deck", f"{message} {add_or_remove(gap)}", line=line)
    if counts_only:
        return
    if lost and not opener and all(entry.card for entry in main):
        message = tr(
            "No card of the deck brings the Lost Deck into play. Add a flag with Belost, or remove the Lost Deck."
        )
        yield Problem("error", "lost-deck", message, line=line)
    for entry in lost:
        if leaders and opener and entry.card and not leaders.is_lost(entry.card):
            advice = tr("Move it above the heading `Lost Deck`, or remove it.")
            yield _error(
                "lost-deck", tr("{card} is not a Lost card. {advice}", card=quoted(entry.name), advice=advice), entry
            )
    for entry in main:
        if leaders and entry.card and leaders.is_lost(entry.card):
            advice = (
                tr("For the buddy, write `Buddy: {card}`.", card=entry.name)
                if entry.marked
                else tr("Move it under `Lost Deck`.")
            )
            yield _error(
                "lost-deck",
                tr("{card} is a Lost card, and not for the deck. {advice}", card=quoted(entry.name), advice=advice),
                entry,
            )


def foreign_cards(deck: DeckList, leaders: Leaders | None) -> Iterator[Problem]:
    told: set[str] = set()
    for entry in deck.section("buddy", "main", "lost", "sideboard"):
        if leaders and entry.card and leaders.is_foreign(entry.card) and entry.key not in told:
            told.add(entry.key)
            if leaders.title:
                message = tr(
                    "{card} is not of {flag}, whose decks hold no other cards.",
                    card=quoted(entry.name),
                    flag=leaders.flag.name,
                )
            else:
                title = " / ".join(entry.card.worlds)
                message = tr(
                    "{card} is of {title}, whose cards go only under its own flag.",
                    card=quoted(entry.name),
                    title=title,
                )
            yield _error("foreign-card", tr("{message} Remove it.", message=message), entry)
