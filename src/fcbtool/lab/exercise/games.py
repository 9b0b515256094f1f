"""Playing seeded games around a card, to find crashes, loops and abilities that never fire."""

import contextlib
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import needs
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import usable
from fcbtool.decks.building.generate import candidates, flag_for, generate, random_deck
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.game import Game, new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import FcbError
from fcbtool.lab.exercise.abilities_used import AbilityWatch, can_fire
from fcbtool.lab.exercise.positions import FIRST_TURN, Position
from fcbtool.lab.exercise.staging import Stage, best_flags
from fcbtool.lab.exercise.wishes import could_fit
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy

LEAST_GAMES: Final = 6
MOST_GAMES: Final = 120
_GAMES_A_TABLE: Final = 6
_POSITIONS_A_TABLE: Final = 54
_TURNS_A_POSITION: Final = 3
_RIVALS: Final = 16
_FROM_EACH_GROUP: Final = 14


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

    def __init__(self, keen: Sequence[Card], game: Game, player: int, seed: int, number: int, whim: int = 100) -> None:
        self.keen, self.whim = {id(card) for card in keen}, whim
        self.haste = 30 if number % 4 == 3 else 75  # some cards are wasted if used at the first chance
        self.sensible = make_policy("balanced" if whim < 100 else "random")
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
        self.flags = sorted([card for card in self.pool if card.type == "Flag"], key=lambda flag: flag.name)
        self.rules, self.seed, self.games = rules, seed, games
        self._rivals: list[Deck] = []
        self._fitting: dict[tuple[int, tuple[t.Filter, ...]], list[Card]] = {}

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
        pairings = self._pairings(watch.card, flag)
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
        return card if card.type == "Flag" else flag_for(card, self.flags, self.pool)

    def position(self, card: Card, ability: t.Ability | None, flag: Card, number: int) -> Position:
        """One of many in which the ability may work."""
        rng = random.Random(f"{self.seed} {number} {card.name}")
        if card.type != "Flag" and number % 2:
            others = [other for other in self.flags if usable(other, card)]
            flag = rng.choice(
                best_flags(card, ability, rng.sample(others, min(len(others), 12)) or [flag], self._supply)
            )
        return Stage(card, flag, self._supply, rng).set(ability)

    def _supply(self, flag: Card, filters: tuple[t.Filter, ...]) -> list[Card]:
        key = (id(flag), filters)
        if key not in self._fitting:
            cards = self._supply(flag, ()) if filters else candidates(flag, self.pool)
            self._fitting[key] = [card for card in cards if all(could_fit(one, card) for one in filters)]
        return self._fitting[key]

    def _pairings(self, card: Card, flag: Card) -> Iterator[tuple[Deck, Deck]]:
        around = None if card.type == "Flag" else card
        for attempt in range(self.games):
            # Every other deck has the card as its buddy, since some abilities ask for that.
            buddy = card if card.is_monster and attempt % 2 else None
            pool = self._shortlist(flag, card, random.Random(self.seed + attempt))
            deck = generate(flag, pool, self.seed + attempt, around=around, buddy=buddy)
            rivals = self._some_rivals() or [deck]
            yield deck, rivals[(attempt + len(card.name)) % len(rivals)]
            yield deck, deck

    def _shortlist(self, flag: Card, card: Card, rng: random.Random) -> list[Card]:
        """Cards that meet the card's conditions and a few others: a deck is built from these much sooner."""
        usable = self._supply(flag, ())
        groups = [[other for other in usable if need.met_by(other)] for need in needs(card)]
        groups.append([other for other in usable if set(other.attributes) & set(card.attributes)])
        groups += [[other for other in usable if other.type == kind] for kind in ("Monster", "Spell", "Item")]
        drawn = [other for group in groups for other in rng.sample(group, min(len(group), _FROM_EACH_GROUP))]
        return list({id(other): other for other in drawn}.values()) if len(usable) > 4 * _FROM_EACH_GROUP else usable

    def _some_rivals(self) -> Sequence[Deck]:
        """Random decks, since they do more kinds of thing than good ones."""
        if not self._rivals:
            for flag in self.flags:
                try:
                    self._rivals += [random_deck(flag, self.pool, self.seed)] if len(self._rivals) < _RIVALS else []
                except FcbError:
                    continue
        return self._rivals

    def _play(self, deck: Deck, rival: Deck, watch: AbilityWatch, result: Exercised) -> None:
        with _noting_crashes(result):
            matchup = Matchup(deck, rival, self.rules)
            watch.seat(matchup)
            for number in range(result.games, min(result.games + _GAMES_A_TABLE, self.games)):
                result.games += 1
                self._finish(new_game(matchup, self.seed, number, number % 2, watch), [watch.card], None, result)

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
            self._finish(game, position.keen, FIRST_TURN + _TURNS_A_POSITION, result)

    def _finish(self, game: Game, keen: Sequence[Card], stop: int | None, result: Exercised) -> None:
        number = result.games - 1
        whim = (10, 30, 60)[number % 3] if stop is None else 100
        players = [Explorer(keen, game, player, self.seed, number, whim) for player in range(2)]
        while not game.over and (stop is None or game.turn < stop):
            game.choose(players[game.decision.player].choose())
        if fault := misplaced_card(game):
            raise RuntimeError(fault)
        if game.reason == "unfinished":
            result.loops.append(number)


@contextlib.contextmanager
def _noting_crashes(result: Exercised) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # finding these is the point
        result.crashes.append(f"game {max(0, result.games - 1)}: {error!r}")
