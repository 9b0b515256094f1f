"""Counts of what happened in some games. All are whole numbers, so they merge alike however the games were split."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

UNFINISHED_KEPT: Final = 10
OPENINGS_KEPT: Final = 10_000
DAMAGE_PARTS: Final = 1000  # a link attack's damage is shared among its cards, in thousandths


@dataclass
class Tally:
    """Lists are by player. `cards` is keyed by player, card name and what is counted."""

    games: int = 0
    draws: int = 0
    unfinished: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    went_first: list[int] = field(default_factory=lambda: [0, 0])
    wins_going_first: list[int] = field(default_factory=lambda: [0, 0])
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    unfinished_games: list[int] = field(default_factory=list)
    cards: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    life: Counter[tuple[int, int]] = field(default_factory=Counter)  # by player and turn, summed over games
    # A byte for each of the first games, as `OpeningWatch` describes. Zeros at the end are left off.
    openings: dict[tuple[int, str, str], bytearray] = field(default_factory=dict)

    def keep_opening(self, facts: Mapping[tuple[int, str, str], int]) -> None:
        """Of the game that is about to be counted."""
        for key, value in facts.items():
            self._extend_opening(key, bytes([value]))

    def _extend_opening(self, key: tuple[int, str, str], later: bytes | bytearray) -> None:
        if self.games < OPENINGS_KEPT:
            column = self.openings.setdefault(key, bytearray())
            column += bytes(self.games - len(column)) + later[: OPENINGS_KEPT - self.games]

    def count(self, number: int, first: int, winner: int | None, reason: str, turns: int) -> None:
        self.games += 1
        self.went_first[first] += 1
        self.lengths[turns] += 1
        if reason == "unfinished":
            self.unfinished += 1
            if len(self.unfinished_games) < UNFINISHED_KEPT:
                self.unfinished_games.append(number)
            return
        self.endings[reason] += 1
        if winner is None:
            self.draws += 1
        else:
            self.wins[winner] += 1
            self.wins_going_first[winner] += winner == first

    def add(self, later: "Tally") -> None:
        for key, column in later.openings.items():
            self._extend_opening(key, column)
        self.games += later.games
        self.draws += later.draws
        self.unfinished += later.unfinished
        for player in range(2):
            self.wins[player] += later.wins[player]
            self.went_first[player] += later.went_first[player]
            self.wins_going_first[player] += later.wins_going_first[player]
        self.endings.update(later.endings)
        self.lengths.update(later.lengths)
        self.unfinished_games = (self.unfinished_games + later.unfinished_games)[:UNFINISHED_KEPT]
        self.cards.update(later.cards)
        self.life.update(later.life)

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / self.games if self.games else 0.0
