"""Completing a deck list, which may be empty, with generated cards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import DECK_SIZE, RuleSet
from fcbtool.decks.building.generate import generate
from fcbtool.decks.decklist import Entry
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.validation.causes import fitting_flag
from fcbtool.decks.validation.legality import tally
from fcbtool.decks.validation.report import validate
from fcbtool.errors import CheckFailed, FcbError


def complete(draft: Draft, pool: Iterable[Card], rules: RuleSet, seed: int, around: Card | None = None) -> None:
    """Every card in the draft stays. Raises `CheckFailed` for a fault that adding cards cannot mend."""
    if draft.deck.flag is None:
        flag, sure = fitting_flag(draft.deck, draft.lookup)
        if flag is None or not sure:
            raise FcbError('Name the flag to build for, as in --flag "Ember World".')
        draft.set_flag(flag)
    deck = draft.deck
    report = validate(deck, rules, draft.lookup)
    mendable = {"deck-size"} | (set() if deck.buddy else {"buddy"}) if deck.size < DECK_SIZE else set()
    faults = tuple(error for error in report.errors if error.code not in mendable)
    if faults or not deck.flag or not deck.flag.card:
        raise CheckFailed(replace(report, problems=faults).refusal())
    buddy = deck.buddy.card if deck.buddy else None
    keep = _cards(deck.played)
    if buddy:
        keep.remove(buddy)
    side = _cards(deck.section("sideboard"))
    built = generate(deck.flag.card, pool, seed, buddy=buddy, around=around, keep=keep, sideboard=side)
    if built.buddy and not buddy:
        draft.set_buddy(built.buddy)
    held = Counter(keep)
    for card, copies in tally(built.cards):
        if copies > held[card]:
            draft.add(card, copies - held[card])


def _cards(entries: list[Entry]) -> list[Card]:
    return [entry.card for entry in entries if entry.card for _ in range(entry.count)]
