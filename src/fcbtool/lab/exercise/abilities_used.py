"""Watching games for the first time that each ability of one card changes something."""

from dataclasses import dataclass
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.selectors import cards_of
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.engine.audit import illegal_field
from fcbtool.engine.codes import CENTER, DROP, FORMS, LEFT, SOUL, USING
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Active, Piece
from fcbtool.engine.model.state import Note, State
from fcbtool.engine.model.steps import Frame
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.prepare.program import DO, Op
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.query import holds, own_level, select
from fcbtool.lab.exercise.changes import Snapshot, matters

# These say which decks may hold a card, or only label it or its rules, so nothing of theirs happens in a game.
_OUTSIDE_GAMES: Final = (t.Usable, t.UsableWith, t.Setup, t.Copies, t.DeckRule, t.Alias)
_LABELS: Final = (
    *(name for name, entry in KEYWORD_TABLE.items() if entry.form == "label"), "omni lord", "weaponry link", "dragod"
)  # fmt: skip
# These lead up to other effects, and count only in an ability that does nothing else.
_PRELUDES: Final = (t.Choose, t.Look, t.Shuffle)
_LASTING: Final = (t.Static, t.Apply, t.Keyword, t.FlagIs)
_STILL: Final = ("check", "attack", "declare")  # the notes at which continuous effects are looked at


def can_fire(ability: t.Ability) -> bool:
    return any(
        not isinstance(rule, _OUTSIDE_GAMES) and not (isinstance(rule, t.Keyword) and rule.name in _LABELS)
        for rule in ability.rules
    )


@dataclass
class _Resolving:
    frame: Frame
    depth: int  # its place on the stack
    before: Snapshot
    at: int = 0  # the operation that it had come to then


class AbilityWatch:
    """An ability has fired once any rule of it has changed the game.

    An effect must do so itself: paying its cost, finding nothing, or setting up a "next time" that never comes is not
    enough. A static ability or lasting effect must make a card other than it would be, or put a rule in force. A
    keyword must do its work. Costs and restrictions, which have no effect of their own, count as the card is played.
    """

    def __init__(self, card: Card) -> None:
        self.card = card
        self.waiting = [ability for ability in card.abilities if can_fire(ability)]
        self.nodes = {id(ability): set(map(id, walk(ability.rules))) for ability in card.abilities}
        # Only these can be seen at work in a note that is not of the card itself.
        self._lasting = {id(one) for one in card.abilities if any(isinstance(n, _LASTING) for n in walk(one.rules))}
        self.copies: list[Piece] = []
        self._resolving: list[_Resolving] = []

    def seat(self, matchup: Matchup) -> None:
        self.copies = [piece for piece in matchup.pieces if piece.printed.card is self.card]

    def observe(self, game: State, note: Note) -> None:
        assert isinstance(game, Game)
        if note.event == "check" and (fault := illegal_field(game)):
            raise RuntimeError(fault)
        if not self.waiting:
            return
        self._follow(game, note)
        own = note.piece in self.copies or self._caused(note)
        if own or note.event in _STILL:
            self.waiting = [
                one for one in self.waiting if not ((own or id(one) in self._lasting) and self._fired(one, game, note))
            ]

    def _caused(self, note: Note) -> bool:
        return bool(note.sources) and any(piece in self.copies for piece in note.sources)

    def _follow(self, game: Game, note: Note) -> None:
        """Credits what has changed since the last note to the effects that have run since."""
        for one in self._resolving:
            frame, now = one.frame, Snapshot(game, one.frame, one.depth)
            at = frame.next - (not frame.busy)  # an operation that works through a queue steps back to run again
            ran = frame.use.ops[max(0, min(one.at, at)) : at + 1]
            if not frame.nullified and frame.took_effect and not ran[-1].strict:
                self.waiting = [ability for ability in self.waiting if not self._did(ability, game, one, now, ran)]
            one.before, one.at = now, at
        self._resolving = [one for one in self._resolving if one.frame in game.stack]
        frame_now = game.stack[-1] if note.event == "declare" else None
        if isinstance(frame_now, Frame) and self._is_own(frame_now):
            depth = len(game.stack) - 1
            self._resolving.append(_Resolving(frame_now, depth, Snapshot(game, frame_now, depth)))

    def _is_own(self, frame: Frame) -> bool:
        """An ability that the card gives to another is still its own."""
        if frame.use.kind == "cast":
            return frame.scope.source in self.copies
        return any(frame.use.ability is ability for ability in self.waiting)

    def _did(self, ability: t.Ability, game: Game, one: _Resolving, now: Snapshot, ran: list[Op]) -> bool:
        frame, nodes = one.frame, self.nodes[id(ability)]
        own = [op for op in ran if frame.use.ability is ability or id(op.effect) in nodes]
        own = [op for op in own if op.code == DO and not op.strict]
        effects = [op.effect for op in own]
        if not effects:
            return False
        if now.state != one.before.state:
            return True
        if any(isinstance(effect, (t.Rest, t.Stand)) for effect in effects) and now.rested != one.before.rested:
            return True
        if any(isinstance(effect, t.Apply) for effect in effects) and now.lifelinks < one.before.lifelinks:
            return True
        source = frame.scope.source
        if frame.use.plays_card and game.where[source.id] not in (DROP, USING) and game.where[source.id] < LEFT:
            return True  # the spell has put itself somewhere
        if isinstance(effects[-1], t.Win) and ran[-1] is own[-1]:
            return True
        plain = [op.effect for op in frame.use.ops if op.code == DO and not op.strict]
        return all(isinstance(effect, _PRELUDES) for effect in plain) and any(
            cards_of(op.effect) is None or select(game, op.cards, frame.scope) for op in own
        )

    def _fired(self, ability: t.Ability, game: Game, note: Note) -> bool:
        use = note.use if note.piece in self.copies and note.event != "declare" and not note.nullified else None
        if (note.event in _STILL or use is not None) and self._holds(ability, game):
            return True
        if any(isinstance(rule, t.Keyword) and self._keyword_worked(rule.name, game, note) for rule in ability.rules):
            return True
        if any(isinstance(rule, t.FlagIs) and self._flag_worked(rule, game) for rule in ability.rules):
            return True
        if use is None or note.piece is None or not use.plays_card:
            return False
        # Where an ability has an effect beside its cost or restriction, it is the effect that must be seen.
        has_effect = any(isinstance(rule, (t.OnCast, t.Act, t.Triggered, t.Static)) for rule in ability.rules)
        return not has_effect and any(_met(rule, use, note.piece, game) for rule in ability.rules)

    def _holds(self, ability: t.Ability, game: Game) -> bool:
        """Whether a static ability or a lasting effect of it makes a difference now."""
        actives = game.lasting + [
            active for piece in self.copies for active in piece.statics if active.part.zones >> game.where[piece.id] & 1
        ]
        for active in actives:
            part, piece = active.part, active.scope.source
            if id(part.modifier) not in self.nodes[id(ability)]:
                continue
            place = game.where[piece.id]
            if part in piece.printed.own_levels and place <= SOUL:
                if own_level(game, piece, 1 << place) != piece.printed.level:
                    return True
            elif _may_hold(game, active) and matters(game, self.copies, part.modifier):
                return True
        return False

    def _flag_worked(self, rule: t.FlagIs, game: State) -> bool:
        if rule.what == "fighting":
            return game.battle is not None and any(piece in self.copies for piece in game.battle.attackers)
        return any(len(one.open_flags) > 1 and set(one.open_flags) & set(self.copies) for one in game.fighters)

    def _keyword_worked(self, name: str, game: State, note: Note) -> bool:
        battle, own = game.battle, note.piece in self.copies
        if name in ("soulguard", "move"):
            return own and note.event == name
        if name == "chaos territory":
            centers = [[unit.piece for unit in one.field if unit.area == CENTER] for one in game.fighters]
            return note.event == "check" and any(len(c) > 1 and set(c) & set(self.copies) for c in centers)
        if name in FORMS:
            return own and note.event == "equip" and note.use is not None and note.use.kind == name
        if name == "penetrate":
            emptied = battle is not None and battle.center is not None and battle.center in battle.destroyed
            return emptied and note.event == "damage" and self._caused(note)
        if name == "counterattack":
            return note.event == "destroy" and battle is not None and battle.counterattacker in self.copies
        if name == "set":
            return any(game.where[piece.id] >= LEFT for piece in self.copies)
        if KEYWORD_TABLE[name].attacks > 1:
            return any(unit.restands and unit.piece in self.copies for f in game.fighters for unit in f.field)
        return False


def _may_hold(game: State, active: Active) -> bool:
    """Much quicker to ask than whether it matters. An effect may undo its own condition, by changing a stat."""
    condition = active.part.condition
    if condition is None or holds(game, condition, active.scope):
        return True
    return active.part.dependent or active.part.looks_ahead


def _met(rule: t.Rule, played: Use, piece: Piece, game: State) -> bool:
    if isinstance(rule, t.Cost):
        return played.cost is not None and rule.of == (played.kind if played.kind in FORMS else "play")
    if isinstance(rule, t.FreeIf):
        return played.cost is None and rule.condition in played.conditions
    if isinstance(rule, t.CannotBeNullified):
        return rule.condition is None or holds(game, rule.condition, piece.scope)
    if isinstance(rule, t.CastTogether):
        return any(isinstance(step, Frame) and step.use is played for step in game.stack)
    return isinstance(rule, (t.Requirement, t.CallableTo, t.OnlyBy, t.CannotBeAnswered))
