"""Estimate how many later decks that nobody tuned for would play under --strict. It prints no card.

    python -m benchmarks.unseen_decks

Exits with 1 if the lowest estimate is under 60%.
"""

import statistics
import sys
from collections import Counter

from fcbtool.cards.card import Card
from tests.cardtext.test_real_cards import is_held_out
from tests.real import printed_game, read
from tests.real_decks import later_reports

MISSING_ROWS = 0.1  # of the community list, which users import and the tests lack


def is_reworded(card: Card) -> bool:
    return any(ability.reworded for ability in card.abilities)


def reads_unaided(card: Card) -> bool:
    return not (card.unread or is_reworded(card))


def main() -> int:
    decks = [report.playable() for report in later_reports().values()]
    kinds = [{*d.cards, d.flag, *d.buddies, *d.extra_flags, *d.lost_deck} for d in decks]
    decks_with = Counter(card for cards in kinds for card in cards)
    held_out = [read(card) for card in printed_game() if is_held_out(card)]
    unseen = statistics.mean(map(reads_unaided, held_out))
    print(f"held-out later cards that read in full, unaided: {sum(map(reads_unaided, held_out))} of {len(held_out)}")

    def alone(cards: set[Card]) -> bool:
        """As if no card had been reworded for this deck's sake."""
        return not any(card.unread or (is_reworded(card) and decks_with[card] == 1) for card in cards)

    def luck(cards: set[Card]) -> float:
        """That those of its community cards which would be missing rows read too."""
        return (1 - MISSING_ROWS * (1 - unseen)) ** sum(card.source == "community" for card in cards)

    def afresh(cards: set[Card]) -> float:
        """A card that no other deck holds reads as often as its list's cards do, whatever was done for it."""
        chance = float(not any(card.unread for card in cards if decks_with[card] > 1))
        for card in cards:
            chance *= rates[card.source] if decks_with[card] == 1 else 1
        return chance

    rates = {
        source: statistics.mean(not read(card).unread for card in printed_game() if card.source == source)
        for source in ("official", "community")
    }
    unaided, redrawn = [float(alone(cards)) for cards in kinds], [afresh(cards) for cards in kinds]
    estimates = {
        "as they are": [float(not any(card.unread for card in cards)) for cards in kinds],
        "without the rewordings that only that deck needs": unaided,
        "with the cards that only that deck holds drawn afresh": redrawn,
        "the lower of those two, with a tenth of the community's rows unseen": [
            chance * luck(cards) for chance, cards in zip(min(unaided, redrawn, key=sum), kinds, strict=True)
        ],
    }
    for way, chances in estimates.items():
        print(f"{statistics.mean(chances):6.1%}  {way}")
    return int(min(map(statistics.mean, estimates.values())) < 0.6)


if __name__ == "__main__":
    sys.exit(main())
