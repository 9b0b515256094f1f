"""Stats do not depend on the order in which cards came to the field."""

from fcbtool.engine.codes import SET
from fcbtool.engine.rules.continuous import refresh
from fcbtool.lab.exercise.changes import qualities
from tests.sweeps import Findings


def _by_card(game):
    return {unit.piece: qualities(unit) for fighter in game.fighters for unit in fighter.field}


def _reordered(game, order, work_out):
    other = game.copy()
    for fighter in other.fighters:
        times = [game.moved_at[unit.piece.id] for unit in fighter.field]
        fighter.field = order(fighter.field)
        for unit, time in zip(fighter.field, times, strict=True):
            other.moved_at[unit.piece.id] = time
    other.dirty = True
    work_out(other)
    return _by_card(other)


def check(course, work_out=refresh):
    found, game, before = Findings(), course.start(), None
    for _ in course.choices(game):
        refresh(game)
        now = _by_card(game)
        fields = [fighter.field for fighter in game.fighters]
        # Where two cards share an area, the newer is the one that is there.
        areas = [(unit.piece.owner, unit.area) for field in fields for unit in field if unit.area != SET]
        crowded = len(set(areas)) < len(areas)
        if now == before or crowded or not game.modified or max(map(len, fields)) < 2:
            continue
        before = now
        for order in (lambda units: units[::-1], lambda units: units[1:] + units[:1]):
            found.compared += 1
            other = _reordered(game, order, work_out)
            if changed := [
                f"{piece} is {now[piece][:7]} or {other[piece][:7]}" for piece in now if now[piece] != other[piece]
            ]:
                found.faults.append(f"{course.name}: {changed[0]}, among {list(now)}")
                return found
    return found
