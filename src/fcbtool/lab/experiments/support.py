"""What the engine cannot play of some decks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fcbtool.cards.card import Card, Deck
from fcbtool.decks.validation.legality import every_card, tally
from fcbtool.errors import CheckFailed


@dataclass(frozen=True)
class Ignored:
    """With `blocks_play`, the ability may be a cost or a restriction, so the card is never played at all."""

    card: str
    text: str
    blocks_play: bool

    def as_json(self) -> dict[str, object]:
        return {"card": self.card, "text": self.text}


def ignored_in(cards: Iterable[Card]) -> list[Ignored]:
    found = [
        Ignored(card.name, ability.text, ability.blocks_play and card.type != "Flag")
        for card, _ in tally(cards)
        for ability in card.unread
    ]
    return list(dict.fromkeys(found))


def ignored(deck: Deck) -> list[Ignored]:
    return ignored_in(every_card(deck))


def ignored_json(decks: Iterable[Deck]) -> list[dict[str, object]]:
    """For results that involve several decks."""
    pairs = dict.fromkeys((deck.name, ability) for deck in decks for ability in ignored(deck))
    return [{"deck": name} | ability.as_json() for name, ability in pairs]


def insist_on_full(decks: Sequence[Deck], cards: Sequence[Card] = ()) -> None:
    lines = [f"  {ability.card}: {ability.text}" for ability in ignored_in(cards)]
    lines += [f"  {deck.name}: {ability.card}: {ability.text}" for deck in decks for ability in ignored(deck)]
    if lines:
        advice = "Leave out --strict to play without them, or see `fcb card explain NAME`."
        raise CheckFailed("\n".join(["The engine cannot play these abilities:", *dict.fromkeys(lines), advice]))
