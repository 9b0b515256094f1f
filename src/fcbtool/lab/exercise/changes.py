"""Whether something changed the game: what can be compared before and after, or with and without it."""

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import LIFELINK
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Active, Piece
from fcbtool.engine.model.state import State, Unit
from fcbtool.engine.model.steps import Frame, Hurt, Leaving
from fcbtool.engine.rules.continuous import refresh


def qualities(unit: Unit) -> tuple[object, ...]:
    """All that continuous effects decide about a card on the field."""
    stats = (unit.level, unit.power, unit.atk, unit.defense)
    gained = (sorted(map(id, unit.gained)), sorted(one.key for one in unit.also), _named(unit.wards))
    return (*stats, unit.keywords, unit.marks, unit.protections, unit.nullified, *gained)


def board(game: State) -> tuple[object, ...]:
    units = {unit.piece.id: qualities(unit) for fighter in game.fighters for unit in fighter.field}
    return units, _named(game.fighter_rules), _named(game.off_field)


def _named(actives: list[Active]) -> list[tuple[int, int]]:
    return sorted((id(active.part), active.scope.source.id) for active in actives)


def worked_out(game: Game) -> tuple[object, ...]:
    game.dirty = game.modified = True
    refresh(game)
    return board(game)


def matters(game: Game, copies: list[Piece], modifier: t.Modifier) -> bool:
    """Whether the board would be another without this static ability or lasting effect."""
    # The game's copies share the lists of static abilities, so these are put back.
    lists: list[list[Active]] = [game.matchup.remote_statics, *(piece.statics for piece in copies)]
    kept = [actives.copy() for actives in lists]
    without = game.copy()
    try:
        for actives in (*lists, without.lasting):
            actives[:] = [active for active in actives if active.part.modifier is not modifier]
        return worked_out(without) != board(game)
    finally:
        for actives, whole in zip(lists, kept, strict=True):
            actives[:] = whole


class Snapshot:
    """The game around a card or ability that is resolving. Lasting effects are judged by `matters`."""

    def __init__(self, game: State, frame: Frame, depth: int) -> None:
        # That a spell goes to the drop zone is none of its doing.
        spent = frame.scope.source.id if frame.use.plays_card else -1
        battle = game.battle
        self.state = (
            [moved for number, moved in enumerate(game.moved_at) if number != spent],
            [place for number, place in enumerate(game.where) if number != spent],
            [(one.life, one.reversed, one.face_down, one.lost) for one in game.fighters],
            battle and (battle.nullified, battle.hit, battle.targets, battle.at_fighter),
            (game.cut_short, len(game.agenda), len(game.extra_turns), game.ordered),
            [_outcome(step) for step in game.stack[:depth]],
        )
        self.lifelinks = sum(trigger.use.keyword == LIFELINK for trigger in game.triggers)
        self.rested = {unit.piece.id for fighter in game.fighters for unit in fighter.field if unit.rested}


def _outcome(step: object) -> object:
    """How an answer or a replacement can change what is under way."""
    if isinstance(step, Frame):
        return step.nullified, step.spares_hand
    if isinstance(step, Leaving):
        return step.prevented
    return step.amount if isinstance(step, Hurt) else None
