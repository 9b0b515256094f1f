"""What a deck's flags and buddies decide: which cards it can use, which are Lost, and which are of another title."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.flags import may_be_in_deck, may_start, names_card, opens_lost_deck
from fcbtool.cards.names import name_key, world_key
from fcbtool.cards.traits import deck_rule, flag_admits, name_keys, usable

LOST_DECK_SIZE: Final = 30


@dataclass(frozen=True)
class Leaders:
    flag: Card
    buddies: Sequence[Card] = ()
    other_flags: Sequence[Card] = ()  # extra flags, and flags among the deck's cards
    titles: Collection[str] = ()  # of all the collaborations that are known

    @classmethod
    def of(cls, deck: Deck) -> "Leaders":
        in_deck = {card.name: card for card in deck.cards if card.type == "Flag"}
        return cls(deck.flag, deck.buddies, [*deck.extra_flags, *in_deck.values()])

    @cached_property
    def title(self) -> str | None:
        return title_of(self.flag)

    @cached_property
    def openers(self) -> list[Card]:
        """The flags that bring a Lost Deck into play."""
        return [flag for flag in self.other_flags if opens_lost_deck(flag)]

    def is_foreign(self, card: Card) -> bool:
        """A collaboration's cards mix with no others."""
        if self.title:
            return not flag_admits(self.flag, card)
        return any(world_key(world) in self.titles for world in card.worlds)

    def is_lost(self, card: Card) -> bool:
        """Of Lost World, or of the world that a home-made flag with Belost opens."""
        if of_lost_world(card):
            return not is_own_world(self.flag, card)
        opened = card.type != "Flag" and any(is_own_world(flag, card) for flag in self.openers)
        return opened and not usable(self.flag, card)

    def can_use(self, card: Card) -> bool:
        """At some time in a game, perhaps only once the flag has changed."""
        if self.is_foreign(card):
            return False
        if card.type == "Flag":
            return may_be_in_deck(card, self.flag)
        if self.is_lost(card):
            return bool(self.openers)
        return usable(self.flag, card, self.buddies) or any(flag_admits(flag, card) for flag in self.other_flags)


def of_lost_world(card: Card) -> bool:
    return card.type != "Flag" and any(world_key(world) == "lost" for world in card.worlds)


def is_own_world(flag: Card, card: Card) -> bool:
    """A flag that takes cards by attribute is no card's own world, although it can use them."""
    takes = [rule for rule in flag.rules if isinstance(rule, t.Usable)]
    worlds = {node.key for node in walk(takes) if isinstance(node, t.Is) and node.trait == "world"}
    if not takes:
        worlds = {world_key(world) for world in (*flag.worlds, flag.name)}
    return any(world_key(world) in worlds - {"generic"} for world in card.worlds)


def title_of(flag: Card) -> str | None:
    """A collaboration's flag is named for a title, which is no "World", and takes no other cards, not even Generic."""
    named = [node for node in walk([r for r in flag.rules if isinstance(r, t.Usable)]) if isinstance(node, t.Is)]
    worlds = [node for node in named if node.trait == "world"]
    if len(worlds) != 1 or not may_start(flag) or any(node.value != worlds[0].value for node in named):
        return None
    own_names = [flag.name, *flag.worlds]
    if any(name_key(name).endswith("world") for name in (worlds[0].value, *own_names)):
        return None
    return worlds[0].key if worlds[0].key in map(world_key, own_names) else None


def titles_among(cards: Iterable[Card]) -> set[str]:
    return {title for card in cards if card.type == "Flag" and (title := title_of(card))}


def is_deck_flag(card: Card) -> bool:
    """A flag that some decks may hold among their cards."""
    return card.type == "Flag" and deck_rule(card, "in_deck") is not None


def required_extra_flags(flag: Card) -> tuple[str, ...]:
    return rule.names if (rule := deck_rule(flag, "starts_with")) else ()


def backs_of(flag: Card, flags: Iterable[Card]) -> list[Card]:
    """What the flag shows when it is turned over. No list names it, but a game needs it."""
    return [back for back in flags if names_card(back, "back_of", flag)][:1]


def named_among(name: str, cards: Iterable[Card]) -> Card | None:
    return next((card for card in cards if name_key(name) in name_keys(card)), None)


def partners_of(buddy: Card) -> tuple[str, ...]:
    return rule.names if (rule := deck_rule(buddy, "partners")) else ()


def buddy_team(buddies: Sequence[Card]) -> tuple[list[Card], list[str]]:
    """The most of these that can be buddies together, and the partners that they lack."""
    best: tuple[list[Card], list[str]] = [], []
    for leader in buddies:
        found = {name: named_among(name, buddies) for name in partners_of(leader)}
        team = [leader, *(card for card in found.values() if card and card is not leader)]
        if len(team) > len(best[0]):
            best = team, [name for name, card in found.items() if card is None]
    return best
