"""Decks as plain strings, which any build can read: workers get their cards this way and need no catalog."""

import dataclasses
import json
from functools import lru_cache
from typing import Final, NamedTuple

from fcbtool.abilities import codec
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import RuleSet

_CARDS_KEPT: Final = 4096  # more than a tournament of 200 real decks holds
_DECKS_KEPT: Final = 256

PackedCard = tuple[str, str]  # the printed fields, and the ability tree
PackedRules = tuple[tuple[str, object], ...]  # a rule set's fields


class PackedDeck(NamedTuple):
    name: str
    flag: PackedCard
    buddy: PackedCard | None
    piles: tuple[tuple[PackedCard, ...], ...]  # the deck's other fields, in their order

    def card_names(self) -> list[str]:
        """All but the flag's."""
        cards = {card for pile in self.piles for card in pile} | ({self.buddy} if self.buddy else set())
        return sorted({json.loads(printed)[0] for printed, _ in cards})


class Packer:
    """Packs each card and deck once. It goes by identity, since hashing a card walks its whole tree."""

    def __init__(self) -> None:
        self._packed: dict[int, tuple[Card, PackedCard]] = {}
        self._decks: dict[int, tuple[Deck, PackedDeck]] = {}

    def deck(self, deck: Deck) -> PackedDeck:
        if id(deck) not in self._decks:
            if len(self._decks) >= _DECKS_KEPT:
                self._decks.clear()
            self._decks[id(deck)] = deck, self._deck(deck)
        return self._decks[id(deck)][1]

    def _deck(self, deck: Deck) -> PackedDeck:
        buddy = None if deck.buddy is None else self._card(deck.buddy)
        piles = deck.cards, deck.more_buddies, deck.extra_flags, deck.lost_deck
        return PackedDeck(
            deck.name, self._card(deck.flag), buddy, tuple(tuple(map(self._card, pile)) for pile in piles)
        )

    def _card(self, card: Card) -> PackedCard:
        if id(card) not in self._packed:
            printed = [card.name, card.type, card.worlds, card.attributes, card.level, card.power, card.atk]
            printed += [card.defense, card.text, card.numbers, card.aliases, card.source]
            self._packed[id(card)] = card, (json.dumps(printed), codec.encode(card.abilities))
        return self._packed[id(card)][1]


def as_played(deck: PackedDeck) -> PackedDeck:
    """Without what no game depends on: where its cards come from, and the order of those that are shuffled."""
    cards, more_buddies, extra_flags, lost_deck = (tuple(map(_as_played, pile)) for pile in deck.piles)
    piles = tuple(sorted(cards)), more_buddies, extra_flags, tuple(sorted(lost_deck))
    return PackedDeck(deck.name, _as_played(deck.flag), deck.buddy and _as_played(deck.buddy), piles)


@lru_cache(maxsize=_CARDS_KEPT)
def _as_played(card: PackedCard) -> PackedCard:
    *printed, _, aliases, _ = json.loads(card[0])
    return json.dumps([*printed, [], aliases, ""]), card[1]


def pack_rules(rules: RuleSet) -> PackedRules:
    return tuple((field.name, getattr(rules, field.name)) for field in dataclasses.fields(rules))


@lru_cache
def unpack_rules(rules: PackedRules) -> RuleSet:
    return RuleSet(**dict(rules))  # type: ignore[arg-type]


@lru_cache(maxsize=_DECKS_KEPT)
def unpack(deck: PackedDeck) -> Deck:
    buddy = None if deck.buddy is None else _unpack_card(deck.buddy)
    return Deck(deck.name, _unpack_card(deck.flag), buddy, *(tuple(map(_unpack_card, pile)) for pile in deck.piles))


@lru_cache(maxsize=_CARDS_KEPT)
def _unpack_card(card: PackedCard) -> Card:
    name, kind, worlds, attributes, level, power, atk, defense, text, numbers, aliases, source = json.loads(card[0])
    return Card(
        name, kind, tuple(worlds), tuple(attributes), level, power, atk, defense, text, tuple(numbers), tuple(aliases),
        source, codec.decode(card[1]),
    )  # fmt: skip
