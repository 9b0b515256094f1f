"""A card as printed, and a deck that is ready to play."""

from dataclasses import dataclass
from typing import Final, Literal

from fcbtool.abilities.tree import Ability, Rule

CardType = Literal["Flag", "Monster", "Spell", "Item", "Impact", "Impact Monster"]
CARD_TYPES: Final[tuple[CardType, ...]] = ("Flag", "Monster", "Spell", "Item", "Impact", "Impact Monster")


@dataclass(frozen=True)
class Card:
    name: str
    type: CardType
    worlds: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    level: int | None = None
    power: int | None = None
    atk: int | None = None
    defense: int | None = None
    text: str = ""
    numbers: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    source: str = ""
    abilities: tuple[Ability, ...] = ()
    sets: tuple[str, ...] = ()  # those that its numbers do not show
    doubts: tuple[str, ...] = ()  # stats that its list is known to lack or to have wrong
    extras: tuple[tuple[str, str], ...] = ()  # the user's other columns, such as rarity, which are not played
    likely_era: str = ""  # by its place in a list, where no set code tells

    @property
    def is_monster(self) -> bool:
        return self.type in ("Monster", "Impact Monster")

    @property
    def rules(self) -> list[Rule]:
        return [rule for ability in self.abilities for rule in ability.rules]

    @property
    def unread(self) -> list[Ability]:
        """The abilities that the engine cannot play."""
        return [ability for ability in self.abilities if ability.problem is not None]

    @property
    def support(self) -> Literal["full", "partial"]:
        return "partial" if self.unread else "full"


@dataclass(frozen=True)
class Deck:
    """`cards` has an entry for each copy that is shuffled, so no starting flag, buddy or Lost card."""

    name: str
    flag: Card
    buddy: Card | None
    cards: tuple[Card, ...]
    more_buddies: tuple[Card, ...] = ()
    extra_flags: tuple[Card, ...] = ()  # they start under or beside the flag
    lost_deck: tuple[Card, ...] = ()

    @property
    def buddies(self) -> list[Card]:
        return [] if self.buddy is None else [self.buddy, *self.more_buddies]
