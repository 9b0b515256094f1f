"""A lesson played through the engine."""

from collections.abc import Callable
from itertools import takewhile
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import BASIC
from fcbtool.engine.codes import CENTER, GAUGE, HAND, LEFT, PLACES, RIGHT, SOUL
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import PASS, Option
from fcbtool.engine.position import empty_game, place
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.lab.running.log import Event, EventLog
from fcbtool.language import tr
from fcbtool.learn.lessons import Lesson, Move, Side, Step
from fcbtool.watch import asking
from fcbtool.watch.story import Line, Teller

_TURN: Final = 3
_DECK: Final = 30
_OWN_MOVES: Final = ("charge", "main", "attack", "final", "buddy")


class Practice:
    """The learner is fighter 0. `card` gives a starter card by its name."""

    def __init__(self, lesson: Lesson, card: Callable[[str], Card]) -> None:
        self.lesson, self.at = lesson, 0
        self.names = (tr("You"), tr("Opponent"))
        decks = [_deck(side, card) for side in lesson.sides]
        self.game = empty_game(Matchup(decks[0], decks[1], BASIC), 0, _TURN, lesson.phase, lesson.player)
        for player, side in enumerate(lesson.sides):
            _lay_out(self.game, player, side)
        self._script = [Move.of(move) for move in lesson.sides[1].moves]
        self._events: list[Event] = []
        self.game.observer = EventLog(self._events.append)
        self.game.run()
        self._advance()

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.at] if self.at < len(self.lesson.steps) else None

    def news(self) -> list[Line]:
        events = self._events.copy()
        self._events.clear()
        return self._told(events)

    def is_legal(self, move: Move) -> bool:
        return self.game.decision.player == 0 and _index(self.game, move) is not None

    def go_on(self) -> None:
        """Makes the right move, and plays on to the next step."""
        assert self.step is not None
        _make(self.game, self.step.choices[self.step.answer].move)
        self.at += 1
        self._advance()

    def tried(self, move: Move) -> list[Line]:
        """What would come of a legal move. The game stays as it is."""
        trial, events = self.game.copy(), list[Event]()
        trial.observer = EventLog(events.append)
        _make(trial, move)
        _play(trial, self._script.copy(), lambda: trial.decision.kind in _OWN_MOVES)
        return self._told(events)

    def words(self, move: Move) -> str:
        """As `fcb play` would offer it, legal or not."""
        game, (mine, theirs) = self.game, self.game.fighters
        if (index := _index(game, move)) is not None:
            return asking.option_words(game, game.decision.options[index])
        if move.kind == "attack":
            attackers = [unit for area in move.what.split("+") if (unit := mine.at(PLACES[area]))]
            return asking.attack_words(game, attackers, theirs.at(PLACES[move.where]))
        piece = next(piece for piece in mine.hand if piece.printed.name == move.what)
        if move.kind == "call":
            return asking.placing_words(game, piece, PLACES[move.where], call=True)
        return asking.use_words(next(way for way in ("cast", "equip") if way == move.kind), move.what)

    def _advance(self) -> None:
        step, game = self.step, self.game
        if step is None:
            _play(game, self._script, lambda: game.decision.kind in _OWN_MOVES)
        else:
            _play(game, self._script, lambda: all(self.is_legal(one.move) for one in step.choices if not one.illegal))

    def _told(self, events: list[Event]) -> list[Line]:
        """The engine runs on to the next choice, but a lesson ends with its turn."""
        return list(
            Teller(self.names, 0, midway=True).tell(list(takewhile(lambda event: event["turn"] <= _TURN, events)))
        )


def _play(game: Game, script: list[Move], ready: Callable[[], bool]) -> None:
    """The learner passes until `ready`. The opponent follows the script, and always uses Soulguard."""
    while not game.over and game.turn == _TURN:
        decision = game.decision
        if decision.player == 0 and ready():
            return
        if decision.player == 1 and script and _index(game, script[0]) is not None:
            _make(game, script.pop(0))
        else:
            game.choose(0 if decision.kind == "soulguard" else decision.options.index(PASS))


def _make(game: Game, move: Move) -> None:
    index = _index(game, move)
    assert index is not None
    game.choose(index)


def _index(game: Game, move: Move) -> int | None:
    return next((at for at, option in enumerate(game.decision.options) if _as_move(option) == move), None)


def _as_move(option: Option) -> Move:
    return Move(option.kind, option.card.name if option.card else "+".join(option.attacker_names), option.place or "")


def _deck(side: Side, card: Callable[[str], Card]) -> Deck:
    """In the order in which it is laid out."""
    field = [name for name in (side.left, side.center, side.right) if name]
    flag, filler = side.flag, side.filler
    names = [*field, *side.hand, *[filler] * (side.souls + side.gauge), *side.deck, *[filler] * _DECK]
    return Deck(flag, card(flag), card(side.buddy) if side.buddy else None, tuple(map(card, names)))


def _lay_out(game: Game, player: int, side: Side) -> None:
    fighter = game.fighters[player]
    fighter.life, pieces = side.life, iter(fighter.side.cards)
    areas = [area for area, name in ((LEFT, side.left), (CENTER, side.center), (RIGHT, side.right)) if name]
    for where in (*areas, *[HAND] * len(side.hand), *[SOUL] * side.souls, *[GAUGE] * side.gauge):
        place(game, next(pieces), where, fighter.at(CENTER))
