"""A card on its way into the catalog, and what there is to tell about it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from fcbtool.cards.card import Card

MINE, STARTER, OFFICIAL, COMMUNITY = "mine", "starter", "official", "community"
SOURCES = (MINE, STARTER, OFFICIAL, COMMUNITY)
STATS = ("level", "power", "atk", "defense")
PRINTED = ("name", "type", "worlds", "attributes", *STATS, "text")
DOUBTFUL_LEVEL, NOT_UNDERSTOOD = "doubtful level", "text not understood"  # faults of notes
CUT = "…"  # ends a text that is known to be incomplete
Extras = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Entry:
    card: Card
    lists: tuple[str, ...] = ()  # the public lists that have it
    place: str = field(default="", compare=False)
    unstated: frozenset[str] = field(default=frozenset(), compare=False)  # fields that its list has no column for
    version: str = field(default="", compare=False)  # tells apart rows of one name that have no numbers
    cleared: frozenset[str] = field(default=frozenset(), compare=False)  # keys of the user's columns that are empty

    def but(self, **changes: Any) -> "Entry":
        return replace(self, card=replace(self.card, **changes))


@dataclass(frozen=True)
class Note:
    """`fault` names the kind of thing that happened, so that a report can count them."""

    kind: Literal["repair", "correction", "reading", "conflict", "skipped", "warning"]
    fault: str
    place: str
    card: str
    message: str


@dataclass
class Listing:
    """A card list as read: one entry a card."""

    name: str
    layout: str
    rows: int = 0
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    bad_rows: list[Note] = field(default_factory=list)
    unread_columns: list[str] = field(default_factory=list)


def joined(*groups: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def shown(value: object) -> str:
    """A field's value in a message."""
    if isinstance(value, tuple):
        value = " / ".join(value)
    return "none" if value is None or value == "" else str(value)
