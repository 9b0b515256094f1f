"""What each card of a deck did in some games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.decks.validation.legality import all_cards
from fcbtool.lab.stats.intervals import Interval, newcombe, rounded, wilson
from fcbtool.lab.stats.tally import DAMAGE_PARTS, Tally

OFTEN: Final = 0.2  # of games, in which a card is held
SELDOM: Final = 0.25  # of those, in which it is used


@dataclass(frozen=True)
class Share:
    """So many games of so many. With a design `effect`, it takes that many of them to tell what one game would."""

    count: int
    games: int
    effect: float = 1.0

    @property
    def rate(self) -> float | None:
        return self.count / self.games if self.games else None

    @property
    def interval(self) -> Interval:
        return wilson(self.count / self.effect, self.games / self.effect)

    def as_json(self) -> dict[str, object]:
        return {"games": self.games, "wins": self.count, "win_rate": self.rate, "interval": rounded(self.interval)}


def gap(one: Share, other: Share) -> tuple[float, Interval] | None:
    """One rate less another, from separate games."""
    if one.rate is None or other.rate is None:
        return None
    counts = [count / share.effect for share in (one, other) for count in (share.count, share.games)]
    return one.rate - other.rate, newcombe(*counts)


@dataclass(frozen=True)
class CardStats:
    """`damage` is the mean a game, by all copies. `opening` and `otherwise` are wins, by whether it was dealt.

    `held` is of all games, and `used` of those in which it was held.
    """

    name: str
    copies: int
    drawn: Share
    played: Share
    charged: Share
    damage: float
    opening: Share
    otherwise: Share
    held: Share
    used: Share

    @property
    def edge(self) -> tuple[float, Interval] | None:
        """The win rate with the card in the opening hand, less that without."""
        return gap(self.opening, self.otherwise)

    @property
    def underplayed(self) -> bool:
        """Often held and, beyond what luck explains, seldom used."""
        return (self.held.rate or 0) >= OFTEN and self.used.interval[1] < SELDOM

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

    def use_json(self) -> dict[str, object]:
        return {"held": self.held.rate, "used_when_held": self.used.rate, "underplayed": self.underplayed}


def card_stats(deck: Deck, player: int, tally: Tally, matches: int = 1, effect: float = 1.0) -> list[CardStats]:
    """From the card whose opening hands win most to the least. A flag is listed if it did something.

    Of several `matches` that dealt the same hands, the wins have that design `effect`, and the rest the worst one.
    """
    copies = Counter(card.name for card in all_cards(deck))
    if any(tally.cards[player, deck.flag.name, what] for what in ("played", "damage")):
        copies[deck.flag.name] = 1

    def of(name: str) -> CardStats:
        def counted(what: str) -> int:
            return tally.cards[player, name, what]

        kinds = ("drawn", "played", "charged", "held")
        drawn, played, charged, held = (Share(counted(what), tally.games, matches) for what in kinds)
        used = Share(counted("held and used"), held.count, matches)
        opening = Share(counted("opening wins"), counted("opening"), effect)
        otherwise = Share(tally.wins[player] - opening.count, tally.games - opening.games, effect)
        damage = counted("damage") / DAMAGE_PARTS / max(tally.games, 1)
        return CardStats(name, copies[name], drawn, played, charged, damage, opening, otherwise, held, used)

    return sorted(map(of, copies), key=lambda card: -card.edge[0] if card.edge else 2)


def underplayed(cards: Iterable[CardStats]) -> list[CardStats]:
    """The least used first."""
    return sorted((card for card in cards if card.underplayed), key=lambda card: (card.used.rate, card.name))


def life_by_turn(tally: Tally) -> list[tuple[int, int, float, float]]:
    """Each turn, how many games reached it, and the two fighters' mean life as it began in those games."""
    rows, going = [], tally.games - tally.lengths[0]
    for turn in range(1, max(tally.lengths, default=0) + 1):
        rows.append((turn, going, tally.life[0, turn] / going, tally.life[1, turn] / going))
        going -= tally.lengths[turn]
    return rows
