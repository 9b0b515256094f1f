"""A game with one or two people in it: run on to each choice that a person must make, and back again."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.engine.game import new_game
from fcbtool.engine.model.pieces import PASS
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import POLICY_STREAM, stream
from fcbtool.lab.running.log import Event, EventLog
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from fcbtool.watch.idle import Prospect, prospects

COACH = "balanced"


@dataclass(frozen=True)
class Terms:
    """All that decides a game but its moves. `policy` has the second deck; with None, so has a person."""

    decks: Sequence[Deck]
    rules: RuleSet
    policy: str | None
    seed: int
    first: int


class Move(NamedTuple):
    choice: int
    option: str  # in the engine's own words, by which another build can tell that it is the same
    asked: bool  # a person chose it


class Diverged(Exception):
    """The recorded moves are not those of the game as it is played now."""


class Duel:
    def __init__(self, terms: Terms, moves: Sequence[Move] = (), ask_always: bool = False, position: str = "") -> None:
        """With `moves`, a game that goes on after them, once they have led to `position`."""
        self.terms, self.ask_always = terms, ask_always
        self.people = (0,) if terms.policy else (0, 1)
        self.hint = 0  # what the coach would choose, seeing only what the person sees
        self.passed = False  # whether the last move was followed by a pass on a person's behalf
        self._matchup = Matchup(terms.decks[0], terms.decks[1], terms.rules)
        self._policies = [make_policy(COACH), make_policy(terms.policy or COACH)]
        self._replay(moves)
        if position and position != self.position():
            raise Diverged
        self._run()

    def choose(self, index: int) -> None:
        self.passed = False
        self._take(index, True)
        self._run()

    def undo(self) -> bool:
        """Back to the last choice that a person made. False if there is none."""
        last = max((at for at, move in enumerate(self.moves) if move.asked), default=None)
        if last is not None:
            self._replay(self.moves[:last])
            self.hint = self._advice()
        return last is not None

    def position(self) -> str:
        """A digest of where every card is."""
        game = self.game
        names = [
            [[piece.printed.name for piece in pile] for pile in (side.deck, side.hand, side.gauge, side.drop)]
            + [[unit.piece.printed.name for unit in side.field], side.life]
            for side in game.fighters
        ]
        return hashlib.sha256(ascii((game.turn, game.phase, game.over, names)).encode()).hexdigest()[:16]

    def _replay(self, moves: Sequence[Move]) -> None:
        terms = self.terms
        self.events: list[Event] = []
        self.moves: list[Move] = []
        self._declined: set[tuple[int, int, Prospect]] = set()
        header = {"seed": terms.seed, "policies": [None, terms.policy]}
        game = self.game = new_game(self._matchup, terms.seed, 0, terms.first, EventLog(self.events.append, 0, header))
        self._views = [seat(policy, game, player, terms.seed, 0) for player, policy in enumerate(self._policies)]
        for move in moves:
            offered = [] if game.over else [repr(option) for option in game.decision.options]
            if move.option not in offered:
                raise Diverged
            same = offered[move.choice : move.choice + 1] == [move.option]
            self._take(move.choice if same else offered.index(move.option), move.asked)

    def _take(self, index: int, asked: bool) -> None:
        option = self.game.decision.options[index]
        if asked and option is PASS:
            self._declined |= self._prospects() or set()
        self.moves.append(Move(index, repr(option), asked))
        self.game.choose(index)

    def _run(self) -> None:
        game = self.game
        while not game.over:
            self.hint = self._advice()
            if game.decision.player not in self.people:
                self._take(self.hint, False)
            elif self._is_idle():
                self.passed = True
                self._take(self.hint, False)
            else:
                return

    def _advice(self) -> int:
        """The policy's luck goes by the move's number, so it is the same after an undo or in a resumed game."""
        player = self.game.decision.player
        view = self._views[player]
        view.rng = stream(self.terms.seed, len(self.moves), POLICY_STREAM + player)
        return self._policies[player].choose(view)

    def _is_idle(self) -> bool:
        """The coach would pass, and nothing is to be had that the person has not turned down this turn."""
        if self.ask_always or self.game.decision.options[self.hint] is not PASS:
            return False
        offered = self._prospects()
        return offered is not None and offered <= self._declined

    def _prospects(self) -> set[tuple[int, int, Prospect]] | None:
        game, found = self.game, prospects(self.game)
        return None if found is None else {(game.turn, game.decision.player, prospect) for prospect in found}
