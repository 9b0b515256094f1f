"""Watching games for the first time that each ability of one card does something."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.engine.audit import illegal_field
from fcbtool.engine.codes import LEFT, SOUL
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import Note, State
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.resolve.query import holds, select
from fcbtool.engine.rules.continuous import works_in_soul

# These say which decks may hold a card, or only label the rules beside them, so nothing of theirs happens in a game.
_OUTSIDE_GAMES: Final = (t.Usable, t.UsableWith, t.Setup, t.Copies)
_LABELS: Final = ("omni lord", "overturn", "overkill", "crossnize", "equipment change", "d-share")
_WHEN_PLAYED: Final = (t.Requirement, t.CallableTo, t.OnlyBy, t.CannotBeNullified, t.CastTogether)


def can_fire(ability: t.Ability) -> bool:
    return any(
        not isinstance(rule, _OUTSIDE_GAMES) and not (isinstance(rule, t.Keyword) and rule.name in _LABELS)
        for rule in ability.rules
    )


class AbilityWatch:
    """An ability has fired once any rule of it has: an effect got past its conditions and costs, a static ability
    applied to something, a keyword did its work, or a cost or restriction was met as the card was played.
    """

    def __init__(self, card: Card) -> None:
        self.card = card
        self.waiting = [ability for ability in card.abilities if can_fire(ability)]
        self.copies: list[Piece] = []

    def seat(self, matchup: Matchup) -> None:
        self.copies = [piece for piece in matchup.pieces if piece.printed.card is self.card]

    def observe(self, game: State, note: Note) -> None:
        if note.event == "check" and (fault := illegal_field(game)):
            raise RuntimeError(fault)
        if note.event in ("check", "attack", "declare") or note.piece in self.copies or self._caused(note):
            self.waiting = [ability for ability in self.waiting if not self._fired(ability, game, note)]

    def _caused(self, note: Note) -> bool:
        return any(piece in self.copies for piece in note.sources)

    def _fired(self, ability: t.Ability, game: State, note: Note) -> bool:
        use = note.use if note.piece in self.copies and note.event != "declare" and not note.nullified else None
        if use is not None and use.ability is ability and note.took_effect:
            return True
        played = use if use is not None and use.plays_card else None
        for rule in ability.rules:
            if isinstance(rule, t.Static):
                if note.event in ("check", "attack", "declare") and self._applies(rule, game):
                    return True
            elif isinstance(rule, t.Keyword):
                if self._keyword_worked(rule.name, game, note):
                    return True
            elif played is not None:
                way = played.kind if played.kind in ("transform", "ride") else "play"
                if isinstance(rule, t.OnCast) and note.took_effect and (not rule.mode or played.rule is rule):
                    return True
                if isinstance(rule, t.Cost) and rule.of == way and played.cost is not None:
                    return True
                if isinstance(rule, _WHEN_PLAYED) or (isinstance(rule, t.FreeIf) and played.cost is None):
                    return True
        return False

    def _applies(self, rule: t.Static, game: State) -> bool:
        for piece in self.copies:
            place = game.where[piece.id]
            parts = [active.part for active in piece.statics if active.part.modifier is rule.modifier]
            if not parts or not parts[0].zones >> place & 1 or (place == SOUL and not works_in_soul(game, piece)):
                continue
            if rule.condition is not None and not holds(game, rule.condition, piece.scope):
                continue
            if not isinstance(rule.modifier, t.Affect) or select(game, rule.modifier.cards, piece.scope):
                return True
        return False

    def _keyword_worked(self, name: str, game: State, note: Note) -> bool:
        battle, own = game.battle, note.piece in self.copies
        if name in ("soulguard", "move"):
            return own and note.event == name
        if name in ("transform", "ride"):
            return own and note.event == "equip" and note.use is not None and note.use.kind == name
        if name == "penetrate":
            emptied = battle is not None and battle.center is not None and battle.center in battle.destroyed
            return emptied and note.event == "damage" and self._caused(note)
        if name == "counterattack":
            return note.event == "destroy" and battle is not None and battle.counterattacker in self.copies
        if name == "set":
            return any(game.where[piece.id] >= LEFT for piece in self.copies)
        if name.endswith(" attack"):
            return any(unit.restands and unit.piece in self.copies for f in game.fighters for unit in f.field)
        return False
