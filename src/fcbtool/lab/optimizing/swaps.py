"""Which swaps a search may make in a deck, and which look worth trying."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import COPY_LIMIT, RuleSet
from fcbtool.decks.building.generate import candidates, slot_of
from fcbtool.decks.building.typical_turn import TypicalTurn
from fcbtool.decks.validation.legality import Restriction, all_cards, is_legal, room_for, tally
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.versions import CardKey, changes, copies_in, key_of
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import noise

# All in win rate for one copy. These steer which swaps are tried; only games decide which are made.
_PER_WORTH: Final = 0.004
_DOUBT: Final = 0.005  # of a card that no game has tested
_DRIFT: Final = 0.0012  # when the deck around it changes
_FIT: Final = 0.002  # what one card adds depends a little on which it replaces
_SAME_SLOT_CHANCE: Final = 0.5
_FEWER_COPIES_CHANCE: Final = 0.25


@dataclass(frozen=True)
class Limits:
    """`owned` gives the copies at hand of the pool's cards, by name; the deck's own cards are at hand anyway."""

    pool: Sequence[Card]
    owned: Mapping[str, int] | None = None
    keep: Sequence[Card] = ()
    max_changes: int | None = None
    cut_partial: bool = False
    sideboard: Sequence[Card] = ()  # shares the copy limits
    restricted: Sequence[Restriction] = ()


@dataclass
class Swap:
    """`deck` has the added card in the places of those that are cut, so the rest is dealt as before."""

    cut: list[Card]
    added: Card
    deck: Deck
    pairs: Pairs = field(default_factory=Pairs)

    @classmethod
    def in_deck(cls, deck: Deck, cut: Sequence[Card], added: Card) -> "Swap":
        cards = list(deck.cards)
        keys = [key_of(card) for card in cards]
        for card in cut:
            at = keys.index(key_of(card))
            keys[at], cards[at] = key_of(added), added
        return cls(sorted(cut, key=key_of), added, replace(deck, cards=tuple(cards)))

    @property
    def cuts(self) -> list[tuple[Card, int]]:
        return tally(self.cut)


def swaps_between(old: Deck, new: Deck) -> list[Swap]:
    """A swap for each card that is added, made alone in the old deck. Together they give the new one.

    The new deck has each card in the place of the one that it replaced, and those are paired where they can be.
    """
    made = changes(old, new)
    gone = [one.card for one in made for _ in range(one.before - one.after)]
    wanted = {key_of(one.card): one for one in made if one.after > one.before}
    cuts: dict[CardKey, list[Card]] = {key: [] for key in wanted}

    def lacks(key: CardKey) -> bool:
        return key in wanted and len(cuts[key]) < wanted[key].after - wanted[key].before

    for was, now in zip(old.cards, new.cards, strict=True):
        if lacks(key_of(now)) and was in gone:
            cuts[key_of(now)].append(gone.pop(gone.index(was)))
    for key in wanted:
        while lacks(key):
            cuts[key].append(gone.pop())
    return [Swap.in_deck(old, cuts[key], one.card) for key, one in wanted.items()]


@dataclass
class _Belief:
    """What one copy of a card adds to the win rate."""

    guess: float = 0.0  # from its text
    learned: float = 0.0  # from games, on top of that
    variance: float = _DOUBT**2


class Swapper:
    """Proposes swaps by Thompson sampling, and learns from how they did."""

    def __init__(self, original: Deck, limits: Limits, rules: RuleSet, seed: int) -> None:
        if limits.max_changes is not None and limits.max_changes < 0:
            raise FcbError(f"--max-changes is {limits.max_changes}. Give 0 or more cards.")
        self._limits, self._rules, self._chance = limits, rules, random.Random(seed)
        self._original = copies_in(original.cards)
        self._kept = {name_key(card.name) for card in limits.keep}
        self.pool = candidates(original.flag, limits.pool, original.buddies)
        self._pooled = {key_of(card) for card in self.pool}
        self._cards = {key_of(card): card for card in (*self.pool, *original.cards)}
        self._slots = {key: slot_of(card) for key, card in self._cards.items()}
        self._beliefs = {key: _Belief() for key in self._cards}
        self.move_to(original)

    def move_to(self, deck: Deck) -> None:
        """Makes this the deck that swaps start from."""
        self.deck = deck
        self._held = copies_in(deck.cards)
        self._rooms: dict[CardKey, int] = {}
        typical = TypicalTurn(tally(deck.cards), deck.flag, deck.buddy)
        for key, belief in self._beliefs.items():
            belief.guess = _PER_WORTH * typical.worth(self._cards[key], gauge=0.5)
            belief.variance = min(_DOUBT**2, belief.variance + _DRIFT**2)

    def propose(self, count: int) -> list[Swap]:
        """Up to `count` different legal swaps; none if the limits allow none."""
        swaps: dict[tuple[CardKey, ...], Swap] = {}
        for attempt in range(4 * count):
            # Once the favourites are taken, the draws grow wilder.
            if len(swaps) < count and (swap := self._draw(1 + attempt // count)):
                swaps.setdefault(tuple(map(key_of, (swap.added, *swap.cut))), swap)
        return list(swaps.values())

    def _draw(self, boldness: float) -> Swap | None:
        drawn = {
            key: belief.guess + belief.learned + boldness * math.sqrt(belief.variance) * noise(self._chance)
            for key, belief in self._beliefs.items()
        }
        cuts = sorted((key for key in self._held if self._spare(key)), key=drawn.__getitem__)
        adds = sorted(drawn, key=drawn.__getitem__, reverse=True)
        if cuts and self._chance.random() < _SAME_SLOT_CHANCE:  # like for like keeps the deck's shape
            slot = self._slots[cuts[int(len(cuts) * self._chance.random() ** 2)]]
            cuts.sort(key=lambda key: self._slots[key] != slot)
            adds.sort(key=lambda key: self._slots[key] != slot)
        most = 1 + int(2 * self._chance.random()) if self._chance.random() < _FEWER_COPIES_CHANCE else COPY_LIMIT
        for added in adds if cuts else ():
            if (room := min(most, self._room(added))) > 0 and (swap := self._swap(added, room, cuts)):
                return swap
        return None

    def _spare(self, key: CardKey) -> int:
        """The copies that may be cut. A flag in the deck is what the rest, or the Lost Deck, is there for."""
        card = self._cards[key]
        if card.type == "Flag" or (card.support != "full" and not self._limits.cut_partial):
            return 0
        return max(0, self._held[key] - self._original[key]) if name_key(card.name) in self._kept else self._held[key]

    def _room(self, key: CardKey) -> int:
        if key not in self._rooms:
            card, owned = self._cards[key], self._limits.owned
            with_sideboard = replace(self.deck, cards=(*self.deck.cards, *self._limits.sideboard))
            room = room_for(with_sideboard, card, self._rules, self._limits.restricted)
            if key not in self._pooled:
                room = min(room, self._original[key] - self._held[key])
            elif owned is not None:
                in_use = sum(held.name == card.name for held in (*all_cards(self.deck), *self._limits.sideboard))
                room = min(room, max(owned.get(card.name, 0) - in_use, self._original[key] - self._held[key]))
            self._rooms[key] = room
        return self._rooms[key]

    def _swap(self, added: CardKey, room: int, cuts: Iterable[CardKey]) -> Swap | None:
        held, cut = self._held.copy(), list[CardKey]()
        for key in cuts:
            for _ in range(0 if key == added else min(self._spare(key), room - len(cut))):
                after = held.copy()
                after.update({key: -1, added: 1})
                if self._limits.max_changes is None or (after - self._original).total() <= self._limits.max_changes:
                    held = after
                    cut.append(key)
        swap = Swap.in_deck(self.deck, [self._cards[key] for key in cut], self._cards[added])
        return swap if cut and self.allows(swap.deck) else None

    def allows(self, deck: Deck) -> bool:
        return is_legal(deck, self._rules, self._limits.restricted)

    def learn(self, swap: Swap) -> None:
        """A Kalman update that treats the cards as unrelated."""
        copies = copies_in([swap.added] * len(swap.cut))
        copies.subtract(copies_in(swap.cut))
        involved = [(self._beliefs[key], count) for key, count in copies.items()]
        surprise = swap.pairs.difference - sum(count * (belief.guess + belief.learned) for belief, count in involved)
        spread = swap.pairs.error**2 + (_FIT * len(swap.cut)) ** 2
        spread += sum(count * count * belief.variance for belief, count in involved)
        for belief, count in involved:
            gain = count * belief.variance / spread
            belief.learned += gain * surprise
            belief.variance *= 1 - gain * count
