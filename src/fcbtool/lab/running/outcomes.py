"""Why things came out as they did, worked out from the engine's notes for a game's log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import Battle, Note, State
from fcbtool.engine.model.steps import Fight, Frame, Hurt, Leaving
from fcbtool.engine.prepare import program
from fcbtool.engine.rules.options import in_own_main

Details = dict[str, Any]
Outcome = tuple[str, int, Details]  # an event that the engine has no note for, its player, and its other keys
_ENDS = ("equip", "cast", "act", "trigger")


@dataclass
class _Resolving:
    frame: Frame
    before: tuple[object, ...]
    lasting: list[object]
    hurt: int | None  # the damage that was about to be dealt
    showed: bool = False  # something that it did has been noted


class Outcomes:
    """Follows one game. For each note, `before` gives what came just ahead of it, and then `reasons` its added keys."""

    def __init__(self) -> None:
        self._resolving: list[_Resolving] = []
        self._battle: Battle | None = None
        self._defenses: dict[Piece, int] = {}  # that the attack must reach, as they last were
        self._judged = self._struck = self._guarded = False

    def before(self, game: State, note: Note) -> Iterator[Outcome]:
        if game.battle is not None:
            yield from self._follow_battle(game, game.battle)
        if note.event in _ENDS and self._resolving and self._resolving[-1].frame.use is note.use:
            yield from self._resolved(game, self._resolving.pop(), note)
            self._after_answer(game)
        elif note.event != "check":
            self._resolving = [one for one in self._resolving if one.frame in game.stack]
            self._credit(game, note)

    def is_told(self, game: State, note: Note) -> bool:
        """That an attack which fell short of an item deals no damage needs no event of its own."""
        if note.event == "no_damage" and self._guarded and not self._struck and _in_battle(game):
            self._struck = True
            return True
        return False

    def reasons(self, game: State, note: Note) -> Details:
        event, piece, top = note.event, note.piece, game.stack[-1] if game.stack else None
        if event == "damage" or event == "no_damage":
            prevented = event == "no_damage" and note.nullified
            return {"why": self._damage_cause(game)} | ({"prevented": True} if prevented else {})
        if event == "declare" and note.use is not None and note.use.counter:
            below = game.stack[-2]
            answers = isinstance(below, Frame) and below.awaiting
            opens = not isinstance(below, Frame) and not in_own_main(game, note.player)
            return {"counter": True} if answers or opens else {}
        if event == "life" and isinstance(top, Frame):
            if top.buddy and not note.sources:
                return {"why": "buddy"}
            return {"why": "cost"} if isinstance(_running(top).effect, t.Pay) else {}
        if event == "stays" and isinstance(top, Leaving):
            return {"why": "saved" if top.prevented else "indestructible" if top.destroy else "immovable"}
        if event == "destroy" and piece is not None:
            return self._destruction(game, note, piece)
        if event == "put" and piece is not None and note.origin >= codes.LEFT and not note.sources:
            return {"why": _dropped_for(game, piece, note.origin)} if note.place == codes.DROP else {}
        if event == "battle_end" and self._battle is not None:
            units = [game.unit(attacker) for attacker in self._battle.attackers]
            standing = [unit.piece.printed.name for unit in units if unit is not None and not unit.rested]
            return {"standing": standing} if standing else {}
        return {}

    def _follow_battle(self, game: State, battle: Battle) -> Iterator[Outcome]:
        if battle is not self._battle:
            self._battle, self._judged, self._struck, self._guarded = battle, False, False, False
        defender = game.fighters[1 - battle.player]
        if battle.live:
            guard = defender.guard() if battle.at_fighter else None
            units = [unit for unit in defender.field if unit.piece in battle.targets or unit is guard]
            self._defenses = {unit.piece: unit.defense for unit in units}
        elif battle.hit and not self._judged:
            self._judged = True
            if battle.striking:
                yield from self._short_of(battle)
            elif not battle.nullified and not battle.attackers:
                yield "no_hit", battle.player, {"why": "no_attacker"}
            elif not battle.nullified and not (battle.targets or battle.at_fighter):
                yield "no_hit", battle.player, {"why": "no_target"}

    def _short_of(self, battle: Battle) -> Iterator[Outcome]:
        for piece, defense in self._defenses.items():
            if battle.power < defense:
                guards = piece not in battle.targets and piece not in battle.fallen
                self._guarded = self._guarded or guards
                details = {"card": piece.printed.name, "power": battle.power, "defense": defense}
                yield "falls_short", battle.player, details | ({"why": "guard"} if guards else {})

    def _damage_cause(self, game: State) -> str:
        if game.battle is None or not _in_battle(game):
            return "effect"
        first, self._struck = not self._struck, True
        return "attack" if first and game.battle.at_fighter else "penetrate"

    def _destruction(self, game: State, note: Note, piece: Piece) -> Details:
        details: Details = {"stays": True} if game.unit(piece) is not None else {}
        if game.battle is None or not _in_battle(game):
            return details
        if piece.owner == game.battle.player:
            return details | {"why": "counterattack"}
        return details | {"why": "attack", "power": game.battle.power, "defense": self._defenses.get(piece)}

    def _credit(self, game: State, note: Note) -> None:
        """What happens while a use runs, other than its cost and the answer to it, is its doing."""
        for one in self._resolving:
            op = _running(one.frame)
            paying = op.in_cost or (op.strict and isinstance(op.effect, t.Pay))
            one.showed = one.showed or (op.code == program.DO and not paying) or note.event == "rock_paper_scissors"
        top = game.stack[-1] if game.stack else None
        if note.event == "declare" and isinstance(top, Frame):
            self._resolving.append(_Resolving(top, _unnoted(game), _lasting(game), _pending_damage(game)))

    def _after_answer(self, game: State) -> None:
        if self._resolving and self._resolving[-1].frame.awaiting:
            answered = self._resolving[-1]
            answered.before, answered.lasting = _unnoted(game), _lasting(game)

    def _resolved(self, game: State, one: _Resolving, note: Note) -> Iterator[Outcome]:
        frame, piece = one.frame, one.frame.scope.source
        if note.nullified or note.event == "equip" or (frame.use.plays_card and game.unit(piece) is not None):
            return
        one.showed = one.showed or (frame.use.plays_card and game.where[piece.id] != codes.DROP)
        card, damage = {"card": piece.printed.name}, _pending_damage(game)
        if one.hurt is not None and damage is not None and damage != one.hurt:
            yield "damage_changed", note.player, card | {"was": one.hurt, "amount": max(damage, 0)}
        elif any(effect not in one.lasting for effect in _lasting(game)):
            yield "lasting", note.player, card | ({"text": _spell_text(piece)} if note.event == "cast" else {})
        elif not one.showed and one.before == _unnoted(game):
            yield "no_effect", note.player, card | {"why": _idle_for(frame)}


def _in_battle(game: State) -> bool:
    """The battle's own steps are at work, and no card's effect."""
    return bool(game.stack) and isinstance(game.stack[-1], Fight)


def _running(frame: Frame) -> program.Op:
    """An operation that works through several cards steps back, to be run again."""
    return frame.use.ops[frame.next if frame.busy else max(frame.next - 1, 0)]


def _lasting(game: State) -> list[object]:
    return [*game.lasting, *game.laters]


def _pending_damage(game: State) -> int | None:
    return next((step.amount for step in reversed(game.stack) if isinstance(step, Hurt)), None)


def _unnoted(game: State) -> tuple[object, ...]:
    """What an effect can change without a note."""
    return (
        [unit.piece for fighter in game.fighters for unit in fighter.field if unit.rested],
        [(fighter.rested_buddies, fighter.known, fighter.deck[-3:]) for fighter in game.fighters],
        [step for step in game.stack if isinstance(step, Frame) and step.nullified],
        [step for step in game.stack if isinstance(step, Leaving) and step.prevented],
        [trigger for trigger in game.triggers if trigger.use.keyword == codes.LIFELINK],
        (len(game.extra_turns), game.ordered, game.cut_short, len(game.agenda)),
    )


def _spell_text(piece: Piece) -> str:
    abilities = piece.printed.card.abilities
    return " ".join(one.text for one in abilities if any(isinstance(rule, t.OnCast) for rule in one.rules))


def _idle_for(frame: Frame) -> str:
    asked = frame.asking
    if asked is not None and asked.code == program.TRY and not frame.took_effect:
        return "declined"
    if not frame.took_effect:
        return "unmet"
    if frame.use.target_slot >= 0 and not frame.scope.slot(frame.use.target_slot).pieces:
        return "no_target"
    return "nothing_to_change"


def _dropped_for(game: State, piece: Piece, area: int) -> str:
    """Why the resolution check took a card from the field."""
    if not game.can_use(piece):
        return "unusable"
    fighter, unit = game.fighters[piece.owner], game.last_seen(piece)
    return "replaced" if fighter.at(area) is not None and not (unit and unit.oppressing) else "level"
