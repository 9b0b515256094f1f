"""Playing seeded games around a card, to find crashes, loops and abilities that never fire."""

import contextlib
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import usable
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.game import Game, new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import FcbError
from fcbtool.lab.exercise.abilities_used import AbilityWatch, can_fire
from fcbtool.lab.exercise.positions import FIRST_TURN, Position
from fcbtool.lab.exercise.staging import Stage, best_flags
from fcbtool.lab.exercise.tables import Tables
from fcbtool.policies.match import seat
from fcbtool.policies.policy import Policy
from fcbtool.policies.registry import make_policy

LEAST_GAMES: Final = 6
MOST_GAMES: Final = 120
_GAMES_A_TABLE: Final = 6
_POSITIONS_A_TABLE: Final = 54
_TURNS_A_POSITION: Final = 3


@dataclass
class Exercised:
    """`loops` and `crashes` name games by number; `skipped` says why no deck could be built."""

    card: Card
    abilities: int
    games: int = 0
    staged: list[str] = field(default_factory=list)  # the abilities that fired in a position that was laid out
    never_fired: list[str] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    loops: list[int] = field(default_factory=list)
    skipped: str | None = None


class Explorer:
    """Uses some cards when it can. Of its other moves, `whim` in 100 are random and the rest sensible."""

    def __init__(
        self, keen: Sequence[Card], game: Game, player: int, seed: int, number: int, whim: int = 100,
        sensible: Policy | None = None,
    ) -> None:  # fmt: skip
        self.keen, self.whim = {id(card) for card in keen}, whim
        self.haste = 30 if number % 4 == 3 else 75  # some cards are wasted if used at the first chance
        self.sensible = sensible or make_policy("random")
        self.view = seat(self.sensible, game, player, seed, number)

    def choose(self) -> int:
        view = self.view
        decision, rng = view.decision, view.rng
        own = [index for index, option in enumerate(decision.options) if id(option.card) in self.keen]
        asked = decision.scope is not None and id(decision.scope.source.printed.card) in self.keen
        if decision.kind == "charge":
            others = [index for index in range(len(decision.options)) if index not in own]
            choice = self.sensible.choose(view)
            return choice if choice in others else others[rng.below(len(others))]
        if rng.below(100) < self.haste:
            if own:
                return own[rng.below(len(own))]
            if asked and decision.kind in ("may", "soulguard", "counterattack", "together", "buddy"):
                return 0
        if self.whim == 100 and decision.kind == "main" and rng.below(100) < 35:
            return len(decision.options) - 1  # or it would call over the cards that were laid out
        return rng.below(len(decision.options)) if rng.below(100) < self.whim else self.sensible.choose(view)


class Exerciser:
    """Builds its decks from `pool`, which must hold flags."""

    def __init__(self, pool: Iterable[Card], rules: RuleSet, seed: int, games: int = MOST_GAMES) -> None:
        self.pool = [card for card in pool if card.support == "full"]
        self.tables = Tables(self.pool, seed)
        self.rules, self.seed, self.games = rules, seed, games

    def exercise(self, card: Card) -> Exercised:
        """Whole games come first, then positions laid out for what has yet to fire. It stops once everything has."""
        watch = AbilityWatch(card)
        result = Exercised(card, sum(map(can_fire, card.abilities)))
        try:
            flag = self.flag_for(card)
        except FcbError as error:
            result.skipped = str(error)
        else:
            self._try(flag, watch, result)
        result.never_fired = [ability.text for ability in watch.waiting]
        return result

    def _try(self, flag: Card, watch: AbilityWatch, result: Exercised) -> None:
        pairings = self.tables.pairings(watch.card, flag, self.games)
        while result.games < self.games and not result.crashes and (watch.waiting or result.games < LEAST_GAMES):
            try:
                pairing = next(pairings, None)
            except FcbError as error:  # a position needs no legal deck
                pairing, result.skipped = None, str(error)
            if pairing:
                self._play(*pairing, watch, result)
            elif not watch.waiting:
                break
            waiting = watch.waiting
            for _ in range(_POSITIONS_A_TABLE):
                if watch.waiting and result.games < self.games and not result.crashes:
                    self._play_position(flag, watch, result)
            result.staged += [ability.text for ability in waiting if ability not in watch.waiting]

    def flag_for(self, card: Card) -> Card:
        return self.tables.flag_for(card)

    def position(self, card: Card, ability: t.Ability | None, flag: Card, number: int) -> Position:
        """One of many in which the ability may work."""
        rng = random.Random(f"{self.seed} {number} {card.name}")
        if card.type != "Flag" and number % 2:
            others = [other for other in self.tables.flags if usable(other, card)]
            flag = rng.choice(
                best_flags(card, ability, rng.sample(others, min(len(others), 12)) or [flag], self.tables.supply)
            )
        return Stage(card, flag, self.tables.supply, rng).set(ability)

    def _play(self, deck: Deck, rival: Deck, watch: AbilityWatch, result: Exercised) -> None:
        with _noting_crashes(result):
            matchup = Matchup(deck, rival, self.rules)
            watch.seat(matchup)
            sensible = [make_policy("balanced") for _ in range(2)]  # each sizes up the matchup's cards only once
            for number in range(result.games, min(result.games + _GAMES_A_TABLE, self.games)):
                result.games += 1
                game, whim = new_game(matchup, self.seed, number, number % 2, watch), (10, 30, 60)[number % 3]
                players = [Explorer([watch.card], game, at, self.seed, number, whim, sensible[at]) for at in range(2)]
                self._finish(game, players, None, result)

    def _play_position(self, flag: Card, watch: AbilityWatch, result: Exercised) -> None:
        number = result.games
        position = self.position(watch.card, watch.waiting[number // 2 % len(watch.waiting)], flag, number)
        result.games += 1
        with _noting_crashes(result):
            matchup = position.matchup(self.rules)
            watch.seat(matchup)
            game = position.lay_out(matchup, self.seed + number)
            game.observer = watch
            game.run()
            players = [Explorer(position.keen, game, player, self.seed, number) for player in range(2)]
            self._finish(game, players, FIRST_TURN + _TURNS_A_POSITION, result)

    def _finish(self, game: Game, players: Sequence[Explorer], stop: int | None, result: Exercised) -> None:
        while not game.over and (stop is None or game.turn < stop):
            game.choose(players[game.decision.player].choose())
        if fault := misplaced_card(game):
            raise RuntimeError(fault)
        if game.reason == "unfinished":
            result.loops.append(result.games - 1)


@contextlib.contextmanager
def _noting_crashes(result: Exercised) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # finding these is the point
        result.crashes.append(f"game {max(0, result.games - 1)}: {error!r}")
