"""Two versions of a deck: how they differ, and how to lay them out so that they are dealt alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from fcbtool.cards.card import Card, Deck
from fcbtool.lab.stats.cardstats import CardStats, card_stats, underplayed
from fcbtool.lab.stats.tally import Tally

CardKey = tuple[str, str, tuple[str, ...], tuple[int, ...]]


def key_of(card: Card) -> CardKey:
    """Tells namesakes apart, and is quicker to hash than a card."""
    stats = card.level, card.power, card.atk, card.defense
    return card.name, card.text, card.numbers, tuple(-1 if stat is None else stat for stat in stats)


def copies_in(cards: Iterable[Card]) -> Counter[CardKey]:
    return Counter(map(key_of, cards))


def in_order(deck: Deck) -> Deck:
    return replace(
        deck, cards=tuple(sorted(deck.cards, key=key_of)), lost_deck=tuple(sorted(deck.lost_deck, key=key_of))
    )


@dataclass(frozen=True)
class CountChange:
    """Copies of a card before and after. `place` is deck, buddy, flag, extra flag or lost deck."""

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
    for place, was, now in (
        ("flag", (a.flag,), (b.flag,)),
        ("extra flag", a.extra_flags, b.extra_flags),
        ("buddy", tuple(a.buddies), tuple(b.buddies)),
        ("deck", a.cards, b.cards),
        ("lost deck", a.lost_deck, b.lost_deck),
    ):
        cards = {key_of(card): card for card in (*was, *now)}
        before, after = copies_in(was), copies_in(now)
        differing = sorted((after[key] > before[key], key) for key in cards if before[key] != after[key])
        found += [CountChange(cards[key], before[key], after[key], place) for _, key in differing]
    return found


def seldom_used(deck: Deck, other: Deck, watched: Tally) -> list[CardStats]:
    """The cards of which the other version has fewer, and which this one underplayed in the watched games."""
    cut = {change.card.name for change in changes(deck, other) if change.after < change.before}
    return underplayed(card for card in card_stats(deck, 0, watched) if card.name in cut)


def aligned(a: Deck, b: Deck) -> tuple[Deck, Deck]:
    """The cards that both hold take the same positions, whatever order they came in.

    A shuffle moves positions, counted from the end, so each deck's own cards go in front.
    """

    def laid_out(cards: Sequence[Card], others: Sequence[Card]) -> tuple[Card, ...]:
        left, own, common = copies_in(others), list[Card](), list[Card]()
        for card in sorted(cards, key=key_of):
            left[key_of(card)] -= 1
            (common if left[key_of(card)] >= 0 else own).append(card)
        return (*own, *common)

    def beside(deck: Deck, other: Deck) -> Deck:
        return replace(
            deck, cards=laid_out(deck.cards, other.cards), lost_deck=laid_out(deck.lost_deck, other.lost_deck)
        )

    return beside(a, b), beside(b, a)
