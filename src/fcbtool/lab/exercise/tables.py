"""The flags and decks with which cards are exercised. What is slow is done once, since there are thousands of cards."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import Need, needs
from fcbtool.cards.flags import opens_lost_deck
from fcbtool.cards.rulesets import COPY_LIMIT
from fcbtool.cards.traits import usable
from fcbtool.decks.building.generate import candidates, flag_for, generate, random_deck
from fcbtool.decks.leaders import Leaders, of_lost_world
from fcbtool.errors import FcbError
from fcbtool.lab.exercise.wishes import could_fit

_RIVALS: Final = 16
_OF_EACH_TYPE: Final = 14
_HELPERS_A_NEED: Final = 3
_MOST_HELPERS: Final = 24  # copies, so that half of the deck stays as it was generated


class Tables:
    def __init__(self, pool: Sequence[Card], seed: int) -> None:
        self.pool, self.seed = pool, seed
        self.flags = sorted([card for card in pool if card.type == "Flag"], key=lambda flag: flag.name)
        self._meeting: dict[t.Filter, list[Card]] = {}
        self._fitting: dict[tuple[int, tuple[t.Filter, ...]], list[Card]] = {}
        self._bases: dict[tuple[int, bool, int], Deck] = {}

    def flag_for(self, card: Card) -> Card:
        """One that can use the card. For a Lost card, that is no flag that a game starts with."""
        if card.type == "Flag":
            return card
        openers = [flag for flag in self.flags if opens_lost_deck(flag)] if of_lost_world(card) else []
        if opener := next((flag for flag in openers if usable(flag, card)), None):
            return opener
        helpers = {id(other): other for need in needs(card) for other in self._meeting_need(need)}
        return flag_for(card, self.flags, helpers.values())

    def supply(self, flag: Card, filters: tuple[t.Filter, ...]) -> list[Card]:
        key = (id(flag), filters)
        if key not in self._fitting:
            cards = self.supply(flag, ()) if filters else candidates(flag, self.pool)
            self._fitting[key] = [card for card in cards if all(could_fit(one, card) for one in filters)]
        return self._fitting[key]

    def pairings(self, card: Card, flag: Card, most: int) -> Iterator[tuple[Deck, Deck]]:
        for attempt in range(most):
            deck = self._deck(card, flag, attempt)
            rivals = self._rivals or [deck]
            yield deck, rivals[(attempt + len(card.name)) % len(rivals)]
            yield deck, deck

    def _meeting_need(self, need: Need) -> list[Card]:
        if need.filter not in self._meeting:
            self._meeting[need.filter] = list(filter(need.met_by, self.pool))
        return self._meeting[need.filter]

    def _deck(self, card: Card, flag: Card, attempt: int) -> Deck:
        """A generated deck of the flag, with the card and some that meet its conditions in place of others."""
        lost = card is not flag and opens_lost_deck(flag)
        key = (id(flag), lost, attempt)
        if key not in self._bases:
            self._bases[key] = self._base(self._rivals_flag() if lost else flag, flag if lost else None, attempt)
        base, rng = self._bases[key], random.Random(f"{self.seed} {attempt} {card.name}")
        wanted = [*([] if card is flag else [card] * COPY_LIMIT), *self._helpers(card, flag, rng)]
        names = {other.name for other in wanted}
        pile = base.lost_deck if lost else base.cards
        others = [other for other in pile if other.name not in names]
        others = sorted(rng.sample(others, len(others)), key=lambda other: other.type != "Flag")
        mixed = tuple([*wanted, *others][: len(pile)])
        deck = replace(base, lost_deck=mixed) if lost else replace(base, cards=mixed)
        # Every other deck has the card as its buddy, since some abilities ask for that.
        return replace(deck, buddy=card, more_buddies=()) if card.is_monster and attempt % 2 else deck

    def _helpers(self, card: Card, flag: Card, rng: random.Random) -> list[Card]:
        groups = [self.supply(flag, (need.filter,)) for need in needs(card) if need.zone != "flag"]
        drawn = {
            other.name: other
            for group in groups
            for other in rng.sample(group, min(len(group), _HELPERS_A_NEED))
            if other.name != card.name
        }
        copies = min(COPY_LIMIT, _MOST_HELPERS // max(1, len(drawn))) or 1
        return [other for other in drawn.values() for _ in range(copies)][:_MOST_HELPERS]

    def _base(self, flag: Card, opener: Card | None, attempt: int) -> Deck:
        """From a short list, which is much sooner."""
        rng, pool = random.Random(self.seed + attempt), list(self.flags)
        for source in filter(None, (flag, opener)):
            cards = self.supply(source, ())
            groups = [[card for card in cards if card.type == kind] for kind in ("Monster", "Spell", "Item")]
            drawn = [card for group in groups for card in rng.sample(group, min(len(group), _OF_EACH_TYPE))]
            pool += drawn if len(cards) > 4 * _OF_EACH_TYPE else cards
        if opener is None:  # or it might be given a Lost Deck's flag with no Lost cards to bring
            pool = [card for card in pool if not opens_lost_deck(card)]
        return generate(flag, pool, self.seed + attempt, keep=[opener] * COPY_LIMIT if opener else ())

    def _rivals_flag(self) -> Card:
        found = next((deck.flag for deck in self._rivals if not Leaders(deck.flag).title), None)
        if found is None:
            raise FcbError("No flag in the catalog has cards enough for a deck that could bring in Lost cards.")
        return found

    @cached_property
    def _rivals(self) -> list[Deck]:
        """Random decks, since they do more kinds of thing than good ones."""
        decks: list[Deck] = []
        for flag in self.flags:
            with contextlib.suppress(FcbError):
                decks += [random_deck(flag, self.pool, self.seed)] if len(decks) < _RIVALS else []
        return decks
