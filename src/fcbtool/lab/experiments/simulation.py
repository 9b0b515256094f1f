"""One deck against another, or against several."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from fcbtool.cards.card import Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.support import ignored
from fcbtool.lab.running import seeds
from fcbtool.lab.running.batches import Played
from fcbtool.lab.running.runner import Job, Runner, borrowed
from fcbtool.lab.stats.cardstats import CardStats, card_stats, life_by_turn, underplayed
from fcbtool.lab.stats.conditions import Condition, conditions
from fcbtool.lab.stats.intervals import Interval, design_effect, games_for_width, rounded, wilson
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.registry import make_policy

DEFAULT_GAMES: Final = 1000
FINEST_PRECISION: Final = 0.0001
ENDINGS: Final = ("life", "deck_out", "effect")
_FIRST_LOOK: Final = 100
_WINS_KEPT: Final = 20_000  # enough to tell how alike two runs' luck was


@dataclass(frozen=True)
class DeckStudy:
    """What one deck's cards did in some watched games, and what its losses had in common."""

    tally: Tally
    cards: list[CardStats]
    conditions: list[Condition]

    def as_json(self) -> dict[str, object]:
        return {
            "cards": [card.as_json() | card.use_json() for card in self.cards],
            "underplayed": [card.name for card in underplayed(self.cards)],
            "conditions": [condition.as_json() for condition in self.conditions],
        }


@dataclass
class Match:
    """The result of two decks' games. It is `partial` if Ctrl-C stopped it, and then holds the first games."""

    decks: tuple[Deck, Deck]
    rules: RuleSet
    policies: tuple[str, str]
    seed: int
    watched: bool = False
    precision: float | None = None
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    partial: bool = False
    first_wins: bytearray = field(default_factory=bytearray, repr=False)

    @property
    def games(self) -> int:
        return self.tally.games

    def win_rate(self, player: int = 0) -> float:
        return self.tally.wins[player] / max(self.games, 1)

    def interval(self, player: int = 0) -> Interval:
        return wilson(self.tally.wins[player], self.games)

    @property
    def width(self) -> float:
        """Of the wider of the two decks' intervals."""
        return max(high - low for low, high in map(self.interval, range(2)))

    def cards(self, player: int = 0) -> list[CardStats]:
        return card_stats(self.decks[player], player, self.tally) if self.watched else []

    def study(self, player: int = 0) -> "DeckStudy":
        return DeckStudy(self.tally, self.cards(player), conditions(self.decks[player], player, [self.tally]))

    def as_json(self) -> dict[str, object]:
        tally = self.tally
        data: dict[str, object] = {
            "games": tally.games,
            "seed": self.seed,
            "rules": self.rules.name,
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "first_player_wins": sum(tally.wins_going_first),
            "mean_turns": tally.mean_turns,
            "endings": {reason: tally.endings[reason] for reason in ENDINGS},
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
            "unfinished_games": tally.unfinished_games,
            "decks": [self._deck_json(player) for player in range(2)],
        }
        if self.watched:
            data["lengths"] = [{"turns": turns, "games": games} for turns, games in sorted(tally.lengths.items())]
            data["life_by_turn"] = [
                {"turn": turn, "games": games, "life": [round(a, 4), round(b, 4)]}
                for turn, games, a, b in life_by_turn(tally)
            ]
        return data

    def _deck_json(self, player: int) -> dict[str, object]:
        data: dict[str, object] = {
            "name": self.decks[player].name,
            "policy": self.policies[player],
            "wins": self.tally.wins[player],
            "win_rate": self.win_rate(player),
            "interval": rounded(self.interval(player)),
            "went_first": self.tally.went_first[player],
            "wins_going_first": self.tally.wins_going_first[player],
            "ignored": [ability.as_json() for ability in ignored(self.decks[player])],
            "doubtful": doubts_json([self.decks[player]]),
        }
        return data | self.study(player).as_json() if self.watched else data


def policy_names(policies: Sequence[str]) -> tuple[str, str]:
    """In their own spelling. An unknown policy is refused here, before any worker starts."""
    return make_policy(policies[0]).name, make_policy(policies[1]).name


def simulate(
    deck_a: Deck,
    deck_b: Deck,
    games: int | None = None,
    *,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    precision: float | None = None,
    cards: bool = False,
    log: Callable[[bytes], object] | None = None,
    runner: Runner | None = None,
) -> Match:
    """Plays `games` games, by default 1,000, or with `precision` until both intervals are that wide, up to `games`.

    `cards` counts what each card does. `log` is given the games' JSON Lines, in order.
    """
    plan = Plan(games, seed, rules, policies, precision, cards, log)
    return simulate_against(deck_a, [deck_b], plan, runner)[0]


class Plan(NamedTuple):
    """How matches are played, as in `simulate`."""

    games: int | None = None
    seed: int | None = None
    rules: RuleSet = BASIC
    policies: Sequence[str] = ("balanced", "balanced")
    precision: float | None = None
    cards: bool = False
    log: Callable[[bytes], object] | None = None


def simulate_against(deck: Deck, opponents: Sequence[Deck], plan: Plan, runner: Runner | None = None) -> list[Match]:
    """`simulate` with one seed for each opponent in turn."""
    games, precision = plan.games, plan.precision
    if precision is not None and not FINEST_PRECISION <= precision < 1:
        raise FcbError(
            f"--precision is {precision:g}. Give the interval's width as a share from {FINEST_PRECISION} to below 1: "
            "0.02 is two points wide."
        )
    if games is None:
        games = DEFAULT_GAMES if precision is None else seeds.MOST_GAMES
    seeds.check_games(games)
    seed, names = seeds.settle(plan.seed), policy_names(plan.policies)
    matches = [
        Match((deck, other), plan.rules, names, seed, plan.cards, precision, partial=True) for other in opponents
    ]
    each = games if precision is None else min(games, games_for_width(0.5, precision))
    with borrowed(runner) as runner:
        try:
            runner.prepare([Job(match.decks, match.rules, names, seed, range(0)) for match in matches])
            for index, match in enumerate(matches):
                runner.expect(each * (len(matches) - index))
                _play(match, games, runner, plan.log, sum(earlier.games for earlier in matches))
        except KeyboardInterrupt:
            pass
    return matches


def _play(match: Match, most: int, runner: Runner, log: Callable[[bytes], object] | None, logged: int) -> None:
    def take(_: int, played: Played) -> None:
        if log:
            log(played.log)
        match.tally.add(played.tally)
        match.first_wins += played.won[: _WINS_KEPT - len(match.first_wins)]

    began = time.perf_counter()
    try:
        while games := range(match.games, min(most, _next_look(match))):
            log_from = logged if log else None
            runner.run(
                [Job(match.decks, match.rules, match.policies, match.seed, games, match.watched, log_from)], take
            )
        match.partial = False
    finally:
        match.seconds = time.perf_counter() - began


def _next_look(match: Match) -> int:
    """Depends on the results alone, so that any number of workers stops at the same game."""
    if match.precision is None:
        return seeds.MOST_GAMES
    if match.games and match.width <= match.precision - 2e-6:  # still narrow enough once rounded for JSON
        return match.games
    needed = max(games_for_width(match.win_rate(player), match.precision) for player in range(2))
    look = max(_FIRST_LOOK, min(needed, 4 * match.games), match.games + 10)
    return look + look % 2


def overall(matches: Sequence[Match]) -> tuple[float, Interval]:
    """Deck A's mean win rate over matches, with an interval that allows for their sharing a seed."""
    played = [match for match in matches if match.games]
    if not played:
        return 0.0, (0.0, 1.0)
    rate = sum(match.win_rate() for match in played) / len(played)
    games = len(played) ** 2 / sum(1 / match.games for match in played)
    games /= design_effect([match.first_wins for match in played])
    return rate, wilson(rate * games, games)


def pooled(matches: Sequence[Match]) -> DeckStudy:
    """Deck A in all the games of some watched matches."""
    played = [match for match in matches if match.games] or matches[:1]
    deck, total = matches[0].decks[0], Tally()
    for match in played:
        total.add(match.tally)
    effect = design_effect([match.first_wins for match in played])
    cards = card_stats(deck, 0, total, len(played), effect)
    return DeckStudy(total, cards, conditions(deck, 0, [match.tally for match in played], effect))


def matches_json(matches: Sequence[Match]) -> list[dict[str, object]]:
    """If they were watched, the first also has what is `pooled` of all."""
    data = [match.as_json() for match in matches]
    if matches[0].watched:
        study, (rate, interval) = pooled(matches), overall(matches)
        figures = {"games": study.tally.games, "win_rate": rate, "interval": rounded(interval)}
        data[0]["pooled"] = figures | study.as_json()
    return data
