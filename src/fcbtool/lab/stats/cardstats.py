"""What each card of a deck did in some games."""

from collections import Counter
from dataclasses import dataclass

from fcbtool.cards.card import Deck
from fcbtool.decks.validation.legality import all_cards
from fcbtool.lab.stats.intervals import Interval, newcombe, rounded, wilson
from fcbtool.lab.stats.tally import DAMAGE_PARTS, Tally


@dataclass(frozen=True)
class Share:
    """So many games of so many."""

    count: int
    games: int

    @property
    def rate(self) -> float | None:
        return self.count / self.games if self.games else None

    @property
    def interval(self) -> Interval:
        return wilson(self.count, self.games)

    def as_json(self) -> dict[str, object]:
        return {"games": self.games, "wins": self.count, "win_rate": self.rate, "interval": rounded(self.interval)}


@dataclass(frozen=True)
class CardStats:
    """`damage` is the mean a game, by all copies. `opening` and `otherwise` are wins, by whether it was dealt."""

    name: str
    copies: int
    drawn: Share
    played: Share
    charged: Share
    damage: float
    opening: Share
    otherwise: Share

    @property
    def edge(self) -> tuple[float, Interval] | None:
        """The win rate with the card in the opening hand, less that without."""
        held, other = self.opening, self.otherwise
        if held.rate is None or other.rate is None:
            return None
        return held.rate - other.rate, newcombe(held.count, held.games, other.count, other.games)

    def as_json(self) -> dict[str, object]:
        data: dict[str, object] = {"name": self.name, "copies": self.copies}
        for key, share in (("drawn", self.drawn), ("played", self.played), ("charged", self.charged)):
            data |= {key: share.rate, f"{key}_interval": rounded(share.interval)}
        edge = self.edge
        return data | {
            "damage": round(self.damage, 6),
            "in_opening_hand": self.opening.as_json(),
            "not_in_opening_hand": self.otherwise.as_json(),
            "difference": edge and round(edge[0], 6),
            "interval": edge and rounded(edge[1]),
        }


def card_stats(deck: Deck, player: int, tally: Tally) -> list[CardStats]:
    """From the card whose opening hands win most to the least. A flag is listed if it did something."""
    copies = Counter(card.name for card in all_cards(deck))
    if any(tally.cards[player, deck.flag.name, what] for what in ("played", "damage")):
        copies[deck.flag.name] = 1

    def of(name: str) -> CardStats:
        def counted(what: str) -> int:
            return tally.cards[player, name, what]

        drawn, played, charged = (Share(counted(what), tally.games) for what in ("drawn", "played", "charged"))
        opening = Share(counted("opening wins"), counted("opening"))
        otherwise = Share(tally.wins[player] - opening.count, tally.games - opening.games)
        damage = counted("damage") / DAMAGE_PARTS / max(tally.games, 1)
        return CardStats(name, copies[name], drawn, played, charged, damage, opening, otherwise)

    return sorted(map(of, copies), key=lambda card: -card.edge[0] if card.edge else 2)


def life_by_turn(tally: Tally) -> list[tuple[int, int, float, float]]:
    """Each turn, how many games reached it, and the two fighters' mean life as it began in those games."""
    rows, going = [], tally.games - tally.lengths[0]
    for turn in range(1, max(tally.lengths, default=0) + 1):
        rows.append((turn, going, tally.life[0, turn] / going, tally.life[1, turn] / going))
        going -= tally.lengths[turn]
    return rows
