"""Building a sensible deck without playing a game.

Slots give the level curve, items and shields, and each is filled with the cards that are worth most. A card's worth
depends on the deck around it, so the deck is built several times, each time judged by the one before.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import Need, does, facts, needs
from fcbtool.cards.flags import may_be_buddy, may_be_extra_flag, may_be_in_deck, may_start, opens_lost_deck
from fcbtool.cards.names import attribute_key, name_key
from fcbtool.cards.rulesets import BASIC, COPY_LIMIT, DECK_SIZE, LEVEL_LIMIT
from fcbtool.cards.traits import deck_rule, flag_admits, usable
from fcbtool.decks.building.typical_turn import TypicalTurn
from fcbtool.decks.leaders import (
    LOST_DECK_SIZE,
    Leaders,
    backs_of,
    is_own_world,
    named_among,
    of_lost_world,
    partners_of,
    required_extra_flags,
    titles_among,
)
from fcbtool.decks.validation.legality import CopyLimit, can_be_buddy, copy_limits, tally
from fcbtool.errors import FcbError

# Cards for each slot, buddy included. Impacts are left out where none beats the card that would take their place.
SLOTS: Final = {
    "level 3": 2,
    "level 2": 10,
    "level 1": 13,
    "level 0": 4,
    "item": 6,
    "shield": 8,
    "spell": 6,
    "impact": 2,
}
_LEAST_WORTH: Final = {"impact": 0.9, "spell": 0.7, "level 0": 0.5, "level 3": 1.5}
_ROUNDS: Final = 3
_WHIM: Final = 0.12  # how far a seed moves a card's worth
_GUEST: Final = 0.8  # against cards of other worlds, or every deck would hold the same Omni Lords
_SPARE_GAUGE: Final = 28  # what a deck can spend beyond what it makes, since it charges every turn
_ENABLERS: Final = 8
_MOST_ENABLERS: Final = 28
_PLAYABLE: Final = 0.1
_DECK_FLAGS: Final = 2  # copies of a flag that is a card of the deck
_LOST_SLOTS: Final = {"Monster": 16, "Item": 4, "Spell": 10}


def candidates(flag: Card, pool: Iterable[Card], buddies: Sequence[Card] = (), partial: bool = False) -> list[Card]:
    """The pool's cards that the deck can use from the start and the engine plays in full, in an order of their own."""
    pool = list(pool)
    leaders = Leaders(flag, buddies, titles=titles_among(pool))
    playable = [card for card in pool if card.type != "Flag" and (partial or card.support == "full")]
    fitting = [card for card in playable if usable(flag, card, buddies)]
    fitting = [card for card in fitting if not (leaders.is_lost(card) or leaders.is_foreign(card))]
    return sorted(fitting, key=lambda card: (card.name, card.numbers))


def flag_for(card: Card, flags: Iterable[Card], pool: Iterable[Card] = ()) -> Card:
    """The flag under which a card plays best: one that can use what it needs from `pool`, and of its own world."""
    wanted = needs(card)
    others = [other for other in pool if other.support == "full" and other.name != card.name] if wanted else []
    helpers = {need: [other for other in others if need.met_by(other)] for need in wanted}

    def supply(need: Need, flag: Card) -> int:
        if need.zone == "flag":
            return need.met_by(flag)
        return min(2 * need.least, sum(usable(flag, helper) for helper in helpers[need]))

    def rank(flag: Card) -> tuple[int, ...]:
        vital = sum(supply(need, flag) > 0 for need in wanted if need.vital)
        wished = sum(supply(need, flag) for need in wanted if need.zone == "flag")
        plain = name_key(flag.name) in [name_key(world) for world in flag.worlds]
        supplied = sum(supply(need, flag) for need in wanted)
        return vital, wished, is_own_world(flag, card), flag.support == "full", supplied, plain

    flags = [flag for flag in flags if may_start(flag)]
    titles = titles_among(flags)
    if not (able := sorted((f for f in flags if Leaders(f, titles=titles).can_use(card)), key=lambda flag: flag.name)):
        if of_lost_world(card):
            raise FcbError(
                f"{card.name} is a Lost card, and belongs to no starting flag. Name a flag or a deck for it."
            )
        worlds = " or ".join(card.worlds) or "its world"
        raise FcbError(f"No flag in the catalog can use {card.name}. Import a flag for {worlds}, or give it a world.")
    return max(able, key=rank)


def slot_of(card: Card) -> str:
    if card.type == "Monster":
        return f"level {min(card.level or 0, LEVEL_LIMIT)}"
    if card.type == "Spell":
        return "shield" if "shield" in does(card) else "spell"
    return "item" if card.type == "Item" else "impact"


class _Pile:
    """Cards chosen so far, kept within the strictest rule set's limits. `reserved` cards only use up copies."""

    def __init__(
        self, flag: Card, reserved: Sequence[Card] = (), limits: Iterable[CopyLimit] = (), size: int = DECK_SIZE
    ) -> None:
        self.flag, self.size = flag, size
        self.cards: list[Card] = []
        self.counts: Counter[str] = Counter()
        self.limits = set(limits)
        for card in reserved:
            self.force(card)
        self.cards.clear()

    @property
    def space(self) -> int:
        return max(0, self.size - len(self.cards))

    def force(self, card: Card, copies: int = 1) -> None:
        self.cards += [card] * copies
        self.counts[name_key(card.name)] += copies
        self.limits.update(copy_limits(card, self.flag))

    def add(self, card: Card, most: int) -> int:
        key = name_key(card.name)
        binding = [limit for limit in (*self.limits, *copy_limits(card, self.flag)) if key in limit.keys]
        copies = min([most, self.space, *(limit.most - limit.held(self.counts, (), BASIC) for limit in binding)])
        if copies > 0:
            self.force(card, copies)
        return max(0, copies)

    def top_up(self, card: Card, most: int = COPY_LIMIT) -> int:
        """Up to a usual set, even of a card that allows any number."""
        return self.add(card, min(most, COPY_LIMIT - self.counts[name_key(card.name)]))

    def deck(self, name: str, buddy: Card) -> Deck:
        if self.space:
            raise FcbError(
                f"There are too few cards for a deck: those that {self.flag.name} can use and the engine plays in "
                f"full make only {len(self.cards)} of {DECK_SIZE}. Widen the pool, or import more cards."
            )
        cards = list(self.cards)
        cards.remove(buddy)
        return Deck(name, self.flag, buddy, tuple(cards))


def generate(
    flag: Card,
    pool: Iterable[Card],
    seed: int = 0,
    *,
    buddy: Card | None = None,
    around: Card | None = None,
    copies: int = COPY_LIMIT,
    keep: Sequence[Card] = (),
    sideboard: Sequence[Card] = (),
    name: str | None = None,
    more_buddies: Sequence[Card] = (),
    lost_deck: Sequence[Card] = (),
    limits: Sequence[CopyLimit] = (),
    partial: bool = False,
) -> Deck:
    """A deck of 51 that is legal under every rule set, if `keep` is.

    It holds `buddy` as a card of its own, every card of `keep`, and `copies` of `around` or as many as are allowed,
    with cards that meet their conditions. `sideboard` cards share its copy limits, and `limits` are further ones.
    The pool also gives the extra flags, the buddy's partners, and a Lost Deck if a card that it must hold asks for one.
    With `partial` it may add cards that the engine does not play in full.
    """
    pool, keep = list(pool), list(keep)
    flags = sorted((card for card in pool if card.type == "Flag"), key=lambda card: card.name)
    if not may_start(flag):
        raise FcbError(f"A game cannot start with {flag.name}. Name another flag.")
    lacking = [name for name in (partners_of(buddy) if buddy else ()) if not named_among(name, more_buddies)]
    more_buddies = [*more_buddies, *filter(None, (named_among(name, pool) for name in lacking))]
    buddies = [buddy, *more_buddies] if buddy else []
    reserved = [*sideboard, *more_buddies]
    allowed = [card for card in flags if _Pile(flag, reserved, limits).add(card, 1)]
    asked = [*buddies, *keep, *lost_deck, *([around] if around else [])]
    leaders = Leaders(flag, buddies, _deck_flags(flag, asked, allowed), titles_among(flags))
    if buddy and not (may_be_buddy(buddy) and leaders.can_use(buddy)):
        raise FcbError(f"{buddy.name} cannot be the buddy under {flag.name}. Name a monster that the flag can use.")
    builder = _Builder(leaders, candidates(flag, pool, buddies, partial), random.Random(seed), keep, reserved, limits)
    lost_centre = [around] if around and leaders.is_lost(around) else []
    deck = builder.build(buddy, None if lost_centre else around, copies, name or f"{flag.name} {seed}")
    deck = replace(deck, more_buddies=tuple(more_buddies), extra_flags=_extra_flags(flag, flags, allowed))
    if not any(card in deck.cards for card in leaders.openers):
        return deck
    lost = [card for card in pool if leaders.is_lost(card) and (partial or card.support == "full")]
    return replace(deck, lost_deck=builder.lost_deck(deck, lost_deck, [*lost_centre, *buddies], lost))


def _deck_flags(flag: Card, asked: Sequence[Card], flags: Sequence[Card]) -> list[Card]:
    """The flags to hold as cards: those asked for, those made for this flag, and one that Lost cards need."""
    held = [card for card, _ in tally(asked) if card.type == "Flag"]
    fitting = [card for card in flags if may_be_in_deck(card, flag) and card not in held]
    own = [c for c in fitting if c.support == "full" and (rule := deck_rule(c, "in_deck")) and rule.names]
    if any(map(Leaders(flag).is_lost, asked)) and not any(map(opens_lost_deck, held)):
        if not (openers := [card for card in fitting if opens_lost_deck(card)]):
            raise FcbError("Lost cards need a flag with Belost in the deck, and the pool has none. Widen the pool.")
        held.append(openers[0])
    return held + [card for card in own if not opens_lost_deck(card)]


def _extra_flags(flag: Card, flags: Sequence[Card], allowed: Sequence[Card]) -> tuple[Card, ...]:
    needed = [*filter(None, (named_among(name, flags) for name in required_extra_flags(flag))), *backs_of(flag, flags)]
    free = [card for card in allowed if may_be_extra_flag(card, flag) and card.support == "full"]
    return tuple({card.name: card for card in (*needed, *free)}.values())


class _Builder:
    def __init__(
        self,
        leaders: Leaders,
        pool: list[Card],
        rng: random.Random,
        keep: list[Card],
        side: list[Card],
        limits: Sequence[CopyLimit],
    ) -> None:
        self.flag, self.pool, self.rng, self.keep, self.side = leaders.flag, pool, rng, keep, side
        self.leaders, self.limits = leaders, limits
        self.slots = {id(card): slot_of(card) for card in pool}
        guests = {id(card) for card in pool if usable(self.flag, card) and not flag_admits(self.flag, card)}
        self.whims = {id(card): _WHIM * (2 * rng.random() - 1) - _GUEST * (id(card) in guests) for card in pool}
        self.gauge = 0.4
        self.worth: dict[int, float] = {}
        self.barred: set[int] = set()

    def build(self, buddy: Card | None, around: Card | None, copies: int, name: str) -> Deck:
        wanted = [card for card in (around, buddy) if card] + [card for card, _ in tally(self.keep)]
        typical = self.appraise(self.themed(wanted), buddy)
        chosen = buddy or self.pick_buddy(wanted, typical)
        if buddy is None and chosen in self.keep and len(self.keep) >= DECK_SIZE:
            self.keep.remove(chosen)
        if buddy is None:
            self.appraise(self.themed([*wanted, chosen]), chosen)
        wanted = [card for card, _ in tally([*wanted, chosen])]
        rounds = 0
        while True:
            pile = self.fill(chosen, around, copies, wanted)
            known = [(facts(card), n) for card, n in tally(pile.cards)]
            overspent = sum(n * (card.gauge_spent - card.gauge_made) for card, n in known) - _SPARE_GAUGE
            rounds += 1
            if rounds <= _ROUNDS:
                self.gauge = min(0.9, max(0.25, self.gauge + overspent / 150))
                self.appraise(tally(pile.cards), chosen)
                continue
            # Then only stranded cards change, so the building ends.
            typical = TypicalTurn(tally(pile.cards), self.flag, chosen)
            stranded = {id(card) for card, _ in tally(pile.cards) if typical.playable(card) < _PLAYABLE}
            if stranded <= self.barred:
                order = list(SLOTS)
                pile.cards.sort(key=lambda card: (order.index(self.slots.get(id(card)) or slot_of(card)), card.name))
                return pile.deck(name, chosen)
            self.barred |= stranded

    def themed(self, wanted: Sequence[Card]) -> list[tuple[Card, float]]:
        """A first guess at the deck: the pool, leaning to the attributes of the cards that it must hold."""
        theme = {attribute_key(attribute) for card in wanted for attribute in card.attributes}
        kin = [card for card in self.pool if theme & {attribute_key(attribute) for attribute in card.attributes}]
        groups = [(_sample(self.pool), 20), (_sample(kin), 20), (wanted, 10)]
        return [(card, share / len(cards)) for cards, share in groups for card in cards]

    def appraise(self, held: Iterable[tuple[Card, float]], buddy: Card | None) -> TypicalTurn:
        """Half of the old worth stays, or two cards that need each other would swap in and out for ever."""
        typical = TypicalTurn(held, self.flag, buddy)
        for card in self.pool:
            worth = typical.worth(card, self.gauge) + self.whims[id(card)]
            self.worth[id(card)] = (worth + self.worth.get(id(card), worth)) / 2
        return typical

    def ranked(self, cards: Iterable[Card]) -> list[Card]:
        def merit(card: Card) -> tuple[bool, float]:
            return id(card) not in self.barred, self.worth[id(card)] - 0.45 * (card.level or 0)

        return sorted(cards, key=merit, reverse=True)

    def pick_buddy(self, wanted: Sequence[Card], typical: TypicalTurn) -> Card:
        asked = [need for card in wanted for need in needs(card) if need.zone == "buddy"]

        def may_be(card: Card) -> bool:
            pile = _Pile(self.flag, [*self.keep, *self.side], self.limits)
            alone = can_be_buddy(card, self.flag) and not partners_of(card)
            return alone and (len(self.keep) >= DECK_SIZE or pile.add(card, 1) == 1)

        kept = [card for card, _ in tally(self.keep) if may_be(card)]
        kept.sort(key=lambda card: typical.worth(card, self.gauge), reverse=True)
        monsters = kept if len(self.keep) >= DECK_SIZE else kept + self.ranked(c for c in self.pool if c.is_monster)
        fitting = [card for card in monsters if asked and asked[0].met_by(card)]
        usual = [
            card
            for card in monsters
            if card.type == "Monster" and card.level == 2 and len(copy_limits(card, self.flag)) == 1
        ]
        for group, among in ((fitting, 1), (kept, 1), (usual, 5), (monsters, 1), (wanted, 1)):
            if best := [card for card in group[:30] if may_be(card)][:among]:
                return self.rng.choice(best)
        raise FcbError(f"The pool has no fully supported monster that {self.flag.name} can use. Widen the pool.")

    def fill(self, buddy: Card, around: Card | None, copies: int, wanted: Sequence[Card]) -> _Pile:
        pile = _Pile(self.flag, self.side, self.limits)
        for card in (buddy, *self.keep):
            pile.force(card)
        if around:
            pile.add(around, copies)
        for flag in self.leaders.other_flags:
            if flag not in self.keep and flag != around:
                pile.add(flag, _DECK_FLAGS)
        if buddy != around and buddy in self.pool:
            pile.top_up(buddy)
        ranked = self.ranked(card for card in self.pool if card != around)
        for card in wanted:
            self.enable(pile, card, ranked, eager=card == around)
        held = Counter(self.slots.get(id(card)) or slot_of(card) for card in pile.cards)
        short = {slot: max(0, size - held[slot]) for slot, size in SLOTS.items()}
        # What a deck cannot do without comes first, in case the kept cards leave little space.
        for slot in ("level 1", "item", "level 2", "shield", "level 0", "spell", "level 3", "impact"):
            for card in ranked:
                if not short[slot] or id(card) in self.barred:
                    break
                if self.slots[id(card)] == slot and self.worth[id(card)] > _LEAST_WORTH.get(slot, 0):
                    short[slot] -= pile.top_up(card, short[slot])
        spare = [card for card in ranked if id(card) not in self.barred]
        for card in [card for card in spare if self.slots[id(card)] in ("level 1", "level 2")][:12] + spare:
            pile.top_up(card)
        for card in ranked:
            pile.add(card, pile.space)
        return pile

    def lost_deck(self, deck: Deck, keep: Sequence[Card], wanted: Sequence[Card], pool: list[Card]) -> tuple[Card, ...]:
        """Sets of the cards that are worth most, in a mix of types."""
        pile = _Pile(self.flag, [*self.side, *([deck.buddy] if deck.buddy else [])], self.limits, LOST_DECK_SIZE)
        for card in keep:
            pile.force(card)
        for card in filter(self.leaders.is_lost, wanted):
            pile.top_up(card)
        pool = sorted(pool, key=lambda card: (card.name, card.numbers))
        typical = TypicalTurn([(card, 1) for card in pool], self.leaders.openers[0], deck.buddy)
        worth = {id(card): typical.worth(card, self.gauge) + _WHIM * self.rng.random() for card in pool}
        ranked = sorted(pool, key=lambda card: worth[id(card)], reverse=True)
        for kind, size in _LOST_SLOTS.items():
            short = size - sum(card.type == kind for card in pile.cards)
            for card in ranked:
                short -= pile.top_up(card, short) if card.type == kind else 0
        for card in ranked:
            pile.top_up(card)
        if pile.space:
            raise FcbError(
                f"There are too few cards for a Lost Deck: those that the engine plays in full make only "
                f"{len(pile.cards)} of {LOST_DECK_SIZE}. Widen the pool, or list Lost cards under `Lost Deck`."
            )
        return tuple(pile.cards)

    def enable(self, pile: _Pile, card: Card, ranked: list[Card], eager: bool, depth: int = 0) -> None:
        """Add what the card cannot be played without and, if `eager`, what any of its text asks for."""
        for need in needs(card):
            if need.zone or not (need.vital or eager):
                continue
            # A game shows about a third of the deck, and less of it reaches the field or the drop zone.
            short = min(_MOST_ENABLERS, (_ENABLERS if need.vital else COPY_LIMIT) + 5 * (need.least - 1))
            each = 2 if need.different else COPY_LIMIT
            helpers = [(c, n) for c, n in tally(pile.cards) if c.name != card.name and need.met_by(c)]
            short -= sum(min(n, each) for _, n in helpers)
            for helper in ranked:
                if short <= 0:
                    break
                lacking = min(short, each - pile.counts[name_key(helper.name)])
                if helper.name != card.name and need.met_by(helper) and (added := pile.add(helper, lacking)):
                    short -= added
                    if depth < 2:
                        self.enable(pile, helper, ranked, eager=False, depth=depth + 1)


def _sample(cards: list[Card]) -> list[Card]:
    return cards[:: 1 + len(cards) // 50]


def random_deck(flag: Card, pool: Iterable[Card], seed: int = 0) -> Deck:
    """A legal deck with each card drawn at random from the same candidates: the yardstick for `generate`."""
    rng = random.Random(seed)
    cards = candidates(flag, pool)
    if not (monsters := [card for card in cards if card.is_monster]):
        raise FcbError(f"The pool has no fully supported monster that {flag.name} can use. Widen the pool.")
    pile, buddy = _Pile(flag), rng.choice(monsters)
    pile.force(buddy)
    while pile.space and cards:
        index = rng.randrange(len(cards))
        if not pile.add(cards[index], 1):
            del cards[index]
    return pile.deck(f"Random {flag.name} {seed}", buddy)
