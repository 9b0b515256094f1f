"""Playing seeded games around a card, to find crashes, loops and abilities that never fire."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.facts import needs
from fcbtool.cards.rulesets import RuleSet
from fcbtool.decks.building.generate import candidates, flag_for, generate, random_deck
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.game import Game, new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.view import View
from fcbtool.errors import FcbError
from fcbtool.lab.exercise.abilities_used import AbilityWatch, can_fire
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy

LEAST_GAMES: Final = 6
MOST_GAMES: Final = 120
_GAMES_A_TABLE: Final = 6
_RIVALS: Final = 16
_FROM_EACH_GROUP: Final = 14


@dataclass
class Exercised:
    """`loops` and `crashes` name games by number; `skipped` says why no deck could be built."""

    card: Card
    abilities: int
    games: int = 0
    never_fired: list[str] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    loops: list[int] = field(default_factory=list)
    skipped: str | None = None


class Explorer:
    """Uses the card when it can, and otherwise mixes sensible moves with random ones, more of them in some games."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.sensible = make_policy("balanced")
        self.whim = 0

    def seat(self, game: Game, player: int, seed: int, number: int) -> View:
        self.whim = (10, 30, 60)[number % 3]
        return seat(self.sensible, game, player, seed, number)

    def choose(self, view: View) -> int:
        decision, rng = view.decision, view.rng
        own = [
            i for i, option in enumerate(decision.options) if option.piece and option.piece.printed.card is self.card
        ]
        asked = decision.scope is not None and decision.scope.source.printed.card is self.card
        if decision.kind == "charge":
            others = [index for index in range(len(decision.options)) if index not in own]
            choice = self.sensible.choose(view)
            return choice if choice in others else others[rng.below(len(others))]
        if rng.below(100) < 75:
            if own:
                return own[rng.below(len(own))]
            if asked and decision.kind in ("may", "soulguard", "counterattack", "together"):
                return 0
        return rng.below(len(decision.options)) if rng.below(100) < self.whim else self.sensible.choose(view)


class Exerciser:
    """Builds its decks from `pool`, which must hold flags."""

    def __init__(self, pool: Iterable[Card], rules: RuleSet, seed: int, games: int = MOST_GAMES) -> None:
        self.pool = [card for card in pool if card.support == "full"]
        self.flags = sorted([card for card in self.pool if card.type == "Flag"], key=lambda flag: flag.name)
        self.rules, self.seed, self.games = rules, seed, games
        self._usable: dict[Card, list[Card]] = {}
        self._rivals: list[Deck] = []

    def exercise(self, card: Card) -> Exercised:
        """Stops early once everything has fired."""
        watch = AbilityWatch(card)
        result = Exercised(card, sum(map(can_fire, card.abilities)))
        try:
            for deck, rival in self._pairings(card):
                self._play(deck, rival, watch, result)
                if result.games >= self.games or result.crashes or (result.games >= LEAST_GAMES and not watch.waiting):
                    break
        except FcbError as error:
            result.skipped = str(error)
        result.never_fired = [ability.text for ability in watch.waiting]
        return result

    def _pairings(self, card: Card) -> Iterator[tuple[Deck, Deck]]:
        flag = card if card.type == "Flag" else flag_for(card, self.flags, self.pool)
        around = None if card.type == "Flag" else card
        for attempt in range(self.games):
            # Every other deck has the card as its buddy, since some abilities ask for that.
            buddy = card if card.is_monster and attempt % 2 else None
            pool = self._shortlist(flag, card, random.Random(self.seed + attempt))
            deck = generate(flag, pool, self.seed + attempt, around=around, buddy=buddy)
            rivals = self._some_rivals() or [deck]
            yield deck, rivals[attempt % len(rivals)]
            yield deck, deck
            for index in range(3):
                yield deck, rivals[(attempt * 3 + index + 1) % len(rivals)]

    def _shortlist(self, flag: Card, card: Card, rng: random.Random) -> list[Card]:
        """Cards that meet the card's conditions and a few others: a deck is built from these much sooner."""
        if flag not in self._usable:
            self._usable[flag] = candidates(flag, self.pool)
        usable = self._usable[flag]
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
        number = result.games
        try:
            matchup = Matchup(deck, rival, self.rules)
            watch.seat(matchup)
            policies = [Explorer(watch.card), Explorer(watch.card)]
            for number in range(result.games, min(result.games + _GAMES_A_TABLE, self.games)):
                result.games += 1
                game = new_game(matchup, self.seed, number, number % 2, watch)
                views = [policy.seat(game, player, self.seed, number) for player, policy in enumerate(policies)]
                while not game.over:
                    game.choose(policies[game.decision.player].choose(views[game.decision.player]))
                if fault := misplaced_card(game):
                    raise RuntimeError(fault)
                if game.reason == "unfinished":
                    result.loops.append(number)
        except Exception as error:  # finding these is the point
            result.crashes.append(f"game {number}: {error!r}")
