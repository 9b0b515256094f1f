"""A game with one or two people in it: run on to each choice that a person must make, and back again."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import PASS
from fcbtool.engine.rng import POLICY_STREAM, stream
from fcbtool.lab.analysis.record import Deal, Record
from fcbtool.lab.analysis.weighing import Ranked, ranking
from fcbtool.lab.running.log import Event, EventLog
from fcbtool.lab.running.seeds import derive
from fcbtool.policies.learned.judge import Judge
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from fcbtool.watch.idle import Prospect, prospects

COACH = "balanced"


@dataclass(frozen=True)
class Terms:
    """A person has the deck at `person`, and `policy` the other; with None, so has a person.

    `practice` is the policy's, if it needs any.
    """

    deal: Deal
    policy: str | None
    person: int = 0
    practice: int | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return (self.person,) if self.policy else (0, 1)

    @property
    def policies(self) -> list[str | None]:
        return [None if player in self.people else self.policy for player in range(2)]


class Move(NamedTuple):
    choice: int
    option: str  # in the engine's own words, by which another build can tell that it is the same
    asked: bool  # a person chose it


def moves_of(record: Record, people: Sequence[int]) -> list[Move]:
    """Another's game, as if these people had played it. They would not have been asked to let a [Counter] go by."""
    moves = []
    for game, choice in zip(record.positions(), record.choices, strict=False):
        decision = game.decision
        idle = decision.options[choice] is PASS and decision.kind in ("counter", "answer")
        moves.append(Move(choice, repr(decision.options[choice]), decision.player in people and not idle))
    return moves


def record_of(terms: Terms, moves: Sequence[Move]) -> Record:
    game, unasked = terms.deal.game(), set()
    for at, move in enumerate(moves):
        if game.decision.player in terms.people and not move.asked:
            unasked.add(at)
        game.choose(move.choice)
    return Record(terms.deal, [move.choice for move in moves], frozenset(unasked))


def before_turn(deal: Deal, moves: Sequence[Move], turn: int) -> Sequence[Move] | None:
    """The moves that lead to the start of that turn. None if the game did not get there, or ended as it did."""
    game, at = deal.game(), 0
    while game.turn < turn and at < len(moves):
        game.choose(moves[at].choice)
        at += 1
    return moves[:at] if 1 <= turn <= game.turn and not game.over else None


def last_turn(deal: Deal, moves: Sequence[Move]) -> int:
    """The last that has a decision."""
    game, turn = deal.game(), 1
    for move in moves:
        turn = game.turn
        game.choose(move.choice)
    return turn if game.over else game.turn


def position(game: Game) -> str:
    """A digest of where every card is."""
    names = [
        [[piece.printed.name for piece in pile] for pile in (side.deck, side.hand, side.gauge, side.drop)]
        + [[unit.piece.printed.name for unit in side.field], side.life]
        for side in game.fighters
    ]
    return hashlib.sha256(ascii((game.turn, game.phase, game.over, names)).encode()).hexdigest()[:16]


class Duel:
    def __init__(
        self, terms: Terms, moves: Sequence[Move] = (), ask_always: bool = False, skill: bytes | None = None
    ) -> None:
        """With `moves`, a game that goes on after them. `skill` is what the policy has practised."""
        self.terms, self.ask_always, self.people = terms, ask_always, terms.people
        self.usual = 0  # what the coach would choose, seeing only what the person sees
        self.passed = False  # whether the last move was followed by a pass on a person's behalf
        self._policies = [make_policy(name, skill) if name else make_policy(COACH) for name in terms.policies]
        self._replay(moves)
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
            self.usual = self._advice()
        return last is not None

    def go_back(self, turn: int) -> bool:
        """To the start of that turn. False if there has been none such."""
        moves = before_turn(self.terms.deal, self.moves, turn)
        if moves is not None:
            self._replay(moves)
            self._run()
        return moves is not None

    def hint(self) -> list[Ranked]:
        """The best options, by what the person can see. Asking again gives the same answer."""
        luck = stream(derive(self.terms.deal.seed, "hint"), len(self.moves))
        return ranking(Judge(), self.game, self.usual, luck)

    def _replay(self, moves: Sequence[Move]) -> None:
        terms, deal = self.terms, self.terms.deal
        self.events: list[Event] = []
        self.moves: list[Move] = []
        self._declined: set[tuple[int, int, Prospect]] = set()
        header: Event = {"seed": deal.seed, "number": deal.number, "policies": terms.policies}
        header |= {} if terms.practice is None else {"practice": terms.practice}
        game = self.game = deal.game(EventLog(self.events.append, 0, header))
        self._views = [seat(one, game, player, deal.seed, deal.number) for player, one in enumerate(self._policies)]
        for move in moves:
            self._take(move.choice, move.asked)

    def _take(self, index: int, asked: bool) -> None:
        option = self.game.decision.options[index]
        if asked and option is PASS:
            self._declined |= self._prospects() or set()
        self.moves.append(Move(index, repr(option), asked))
        self.game.choose(index)

    def _run(self) -> None:
        game = self.game
        while not game.over:
            self.usual = self._advice()
            if game.decision.player not in self.people:
                self._take(self.usual, False)
            elif self._is_idle():
                self.passed = True
                self._take(self.usual, False)
            else:
                return

    def _advice(self) -> int:
        """The policy's luck goes by the move's number, so it is the same after an undo or in a resumed game."""
        player = self.game.decision.player
        view = self._views[player]
        view.rng = stream(self.terms.deal.seed, len(self.moves), POLICY_STREAM + player)
        return self._policies[player].choose(view)

    def _is_idle(self) -> bool:
        """The coach would pass, and nothing is to be had that the person has not turned down this turn."""
        if self.ask_always or self.game.decision.options[self.usual] is not PASS:
            return False
        offered = self._prospects()
        return offered is not None and offered <= self._declined

    def _prospects(self) -> set[tuple[int, int, Prospect]] | None:
        game, found = self.game, prospects(self.game)
        return None if found is None else {(game.turn, game.decision.player, prospect) for prospect in found}
