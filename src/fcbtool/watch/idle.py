"""Telling the chances to use a [Counter] that matter from those where passing is all that makes sense."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Final

from fcbtool.engine.codes import IN_MAIN
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import PASS, Option
from fcbtool.engine.model.state import Note, State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.rng import stream
from fcbtool.engine.view import View

_EXCHANGES: Final = ("counter", "answer", "moment")
_TURN_MOVES: Final = ("charge", "main", "attack", "final", "move")
_MOST_CHOICES: Final = 200  # that are tried for one option
Prospect = tuple[Hashable, ...]


def prospects(game: Game) -> set[Prospect] | None:
    """What the options offer over passing, in a form that can be compared. None for a decision that is always asked.

    Options are tried on a copy with the hidden cards dealt afresh, so being asked gives none of them away.
    """
    decision = game.decision
    options = [option for option in decision.options if option is not PASS]
    if decision.kind in ("attack", "final"):
        if not all(option.use is not None and option.use.counter and _keeps(option) for option in options):
            return None
    elif decision.kind not in ("counter", "answer"):
        return None
    if decision.kind != "answer" and not (game.battle is not None and game.battle.live):
        return {(option.use, game.phase) for option in options if not _keeps(option)}
    trial = View(game, decision.player).sample(stream(game.turn))
    usual = next(_outcomes(trial, len(options), decision.player))
    found: set[Prospect] = {(option.use, game.clock) for option in options if option.reaction is not None}
    for index in range(len(options)):
        for outcome in _outcomes(trial, index, decision.player):
            found |= _gains(usual, outcome)
    return found


def _keeps(option: Option) -> bool:
    """It can as well be used in its owner's main phase, or once an attack is declared."""
    use = option.use
    return use is not None and option.reaction is None and bool(use.when & IN_MAIN) and not use.conditions


def _outcomes(game: Game, index: int, player: int) -> Iterator[Counter[Hashable]]:
    """How the exchange or battle can end after this option, by the player's own choices, if nothing more is used."""
    fighting, turn = game.battle is not None, game.turn
    waiting = [(game, index)]
    for _ in range(_MOST_CHOICES):
        if not waiting:
            return
        before, choice = waiting.pop()
        trial = before.copy()
        trial.observer = ending = _Ending(player, fighting)
        trial.choose(choice)
        decision = trial.decision
        if ending.assets is not None or trial.over or trial.turn != turn or decision.kind in _TURN_MOVES:
            yield ending.assets or _assets(trial, player)
        elif decision.kind in _EXCHANGES:
            waiting.append((trial, len(decision.options) - 1))
        else:
            mine = decision.player == player
            waiting += [(trial, at) for at in reversed(range(len(decision.options) if mine else 1))]
    yield Counter()


class _Ending:
    """A game runs on past the end of an exchange, so this notes how things stood then."""

    def __init__(self, player: int, fighting: bool) -> None:
        self.player, self.fighting = player, fighting
        self.assets: Counter[Hashable] | None = None

    def observe(self, game: State, note: Note) -> None:
        calm = note.event == "check" and not game.triggers and not any(isinstance(s, Frame) for s in game.stack)
        if self.assets is None and (note.event in ("battle_end", "end") or (calm and not self.fighting)):
            self.assets = _assets(game, self.player)


def _assets(game: State, player: int) -> Counter[Hashable]:
    """More of anything is better for the player."""
    assets: Counter[Hashable] = Counter()
    for owner, fighter in enumerate(game.fighters):
        sign = 1 if owner == player else -1
        counts = {"life": fighter.life, "hand": len(fighter.hand), "gauge": len(fighter.gauge)}
        for name, count in counts.items():
            assets[owner, name] = sign * count
        for unit in fighter.field:
            assets[unit.piece] = sign * (2 + 2 * len(unit.soul) + (not unit.rested))
    return assets


def _gains(usual: Counter[Hashable], outcome: Counter[Hashable]) -> set[Prospect]:
    return {(key, usual[key], outcome[key]) for key in usual.keys() | outcome.keys() if outcome[key] > usual[key]}
