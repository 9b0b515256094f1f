"""Two versions of a deck: how they differ, and how to lay them out so that they are dealt alike."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from fcbtool.cards.card import Card, Deck

CardKey = tuple[str, str, tuple[str, ...], tuple[int, ...]]


def key_of(card: Card) -> CardKey:
    """Tells namesakes apart, and is quicker to hash than a card."""
    stats = card.level, card.power, card.atk, card.defense
    return card.name, card.text, card.numbers, tuple(-1 if stat is None else stat for stat in stats)


def copies_in(cards: Iterable[Card]) -> Counter[CardKey]:
    return Counter(map(key_of, cards))


def in_order(deck: Deck) -> Deck:
    return replace(deck, cards=tuple(sorted(deck.cards, key=key_of)))


@dataclass(frozen=True)
class CountChange:
    """Copies of a card before and after. `place` is deck, buddy or flag."""

    card: Card
    before: int
    after: int
    place: str = "deck"

    def as_json(self) -> dict[str, object]:
        counts = {"before": self.before, "after": self.after, "change": self.after - self.before}
        return {"card": self.card.name, "place": self.place, **counts}


def changes(a: Deck, b: Deck) -> list[CountChange]:
    """Cuts first, then additions."""
    found = []
    for place, was, now in (("flag", [a.flag], [b.flag]), ("buddy", [a.buddy], [b.buddy]), ("deck", a.cards, b.cards)):
        cards = {key_of(card): card for card in (*was, *now) if card}
        before, after = copies_in(filter(None, was)), copies_in(filter(None, now))
        differing = sorted((after[key] > before[key], key) for key in cards if before[key] != after[key])
        found += [CountChange(cards[key], before[key], after[key], place) for _, key in differing]
    return found


def aligned(a: Deck, b: Deck) -> tuple[Deck, Deck]:
    """The cards that both hold take the same positions, whatever order they came in.

    A shuffle moves positions, counted from the end, so each deck's own cards go in front.
    """
    shared = copies_in(a.cards) & copies_in(b.cards)

    def laid_out(deck: Deck) -> Deck:
        left, own, common = shared.copy(), list[Card](), list[Card]()
        for card in in_order(deck).cards:
            left[key_of(card)] -= 1
            (common if left[key_of(card)] >= 0 else own).append(card)
        return replace(deck, cards=(*own, *common))

    return laid_out(a), laid_out(b)
