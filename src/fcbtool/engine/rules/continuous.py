"""Working out every card's stats and keywords from static abilities and lasting effects."""

from typing import Literal, assert_never

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import FIELD_BITS, HARMS, LAYER_LAST, SOUL
from fcbtool.engine.model.pieces import Active, Piece, has
from fcbtool.engine.model.state import NO_ACTIVES, NO_TRAITS, NO_USES, Note, State, Unit
from fcbtool.engine.model.steps import How
from fcbtool.engine.resolve.query import altered, amount, contains, holds


def refresh(game: State) -> None:
    if game.dirty:
        game.dirty = False
        if game.modified or game.matchup.has_statics or len(game.lasting) > 0:
            _work_out(game)


def tell(game: State, note: Note) -> None:
    """Callers first check that there is an observer, so that an unwatched game builds no notes."""
    observer = game.observer
    if observer is not None:
        refresh(game)
        observer.observe(game, note)


def protected(unit: Unit, harm: t.Harm, how: How, player: int) -> bool:
    """Whether the card is safe from this harm by an attack or effect of `player`."""
    if unit.protections == 0:
        return False
    causes = 1 | (2 if how == "attack" else 4 if player == unit.piece.owner else 12)
    return how != "" and unit.protections >> HARMS[harm] & causes != 0


def works_in_soul(game: State, piece: Piece) -> bool:
    """A face-down soul has no abilities."""
    host = game.host(piece)
    return host is not None and not has(host.face_down, piece)


def _work_out(game: State) -> None:
    actives = game.lasting.copy()
    for fighter in game.fighters:
        for unit in fighter.field:
            if game.modified:
                _reset(game, unit)
            for active in unit.piece.statics:
                if active.part.zones >> unit.area & 1:
                    actives.append(active)
    for active in game.matchup.remote_statics:
        place = game.where[active.scope.source.id]
        if active.part.zones & ~FIELD_BITS & 1 << place and (place != SOUL or works_in_soul(game, active.scope.source)):
            actives.append(active)
    game.fighter_rules = NO_ACTIVES
    game.modified = len(actives) > 0
    layers = 0
    for active in actives:
        layers |= 1 << active.part.layer
    for layer in range(LAYER_LAST + 1):
        if layers >> layer & 1:
            index = 0
            while index < len(actives):  # a gained static ability joins the list
                active = actives[index]
                index += 1
                if active.part.layer == layer:
                    layers |= _apply(game, active, actives)
    if game.modified:
        for fighter in game.fighters:
            for unit in fighter.field:
                unit.level = max(unit.level, 0)
                unit.power = max(unit.power, 0)
                unit.atk = max(unit.atk, 0)
                unit.defense = max(unit.defense, 0)


def _reset(game: State, unit: Unit) -> None:
    printed = unit.piece.printed
    if unit.level != printed.level:
        game.crowded = True
    unit.level = printed.level
    unit.power = printed.power
    unit.atk = printed.atk
    unit.defense = printed.defense
    unit.keywords = printed.keywords
    unit.lost = unit.marks = unit.protections = 0
    unit.nullified = False
    unit.gained = NO_USES
    unit.also = NO_TRAITS


def _apply(game: State, active: Active, actives: list[Active]) -> int:
    """Returns the layers of any static abilities that it gave to a card."""
    part, scope = active.part, active.scope
    source = game.unit(scope.source)
    nullifiable = not (active.until or active.gained or part.unnullifiable)
    if nullifiable and source is not None and source.nullified:
        return 0
    if part.condition is not None and not holds(game, part.condition, scope):
        return 0
    if part.change is None:
        game.fighter_rules = [*game.fighter_rules, active]
        return 0
    target = active.target
    if target is not None:
        unit = game.unit(target)
        return 0 if unit is None else _change(game, unit, active, active.value, actives)
    change = part.change
    value = amount(game, change.amount, scope) if isinstance(change, t.Alter) else 0
    if part.on_itself:
        return 0 if source is None else _change(game, source, active, value, actives)
    layers = 0
    for fighter in game.fighters:
        for other in fighter.field:
            if contains(game, part.cards, other.piece, scope):
                layers |= _change(game, other, active, value, actives)
    return layers


def _change(game: State, unit: Unit, active: Active, value: int, actives: list[Active]) -> int:
    part, player = active.part, active.scope.player
    change = part.change
    if isinstance(change, t.Alter):
        if not (value < 0 and change.stat != "level" and protected(unit, "weaken", "effect", player)):
            _alter(game, unit, change, value)
    elif isinstance(change, t.Grant):
        unit.keywords |= part.bit & ~unit.lost
    elif isinstance(change, t.Mark):
        unit.marks |= part.bit
    elif isinstance(change, t.Protect):
        unit.protections |= part.bit
    elif isinstance(change, t.AlsoIs):
        unit.also = [*unit.also, change.trait]
    elif isinstance(change, t.Nullify):
        if not protected(unit, "nullify", "effect", player):
            unit.lost |= part.bit
            unit.keywords &= ~part.bit if part.bit else 0
            unit.nullified = unit.nullified or part.bit == 0
    elif isinstance(change, t.Gain):
        return _gain(game, unit, id(change), actives)
    elif change is not None:
        assert_never(change)
    return 0


def _alter(game: State, unit: Unit, change: t.Alter, value: int) -> None:
    if change.stat == "power":
        unit.power = altered(unit.power, change.how, value)
    elif change.stat == "atk":
        unit.atk = altered(unit.atk, change.how, value)
    elif change.stat == "level":
        unit.level = max(altered(unit.level, change.how, value), 0)
        game.crowded = True
    elif change.stat == "defense":
        if unit.has_defense:  # a stat that a card lacks cannot be raised
            unit.defense = altered(unit.defense, change.how, value)
    else:
        assert_never(change.stat)


def _gain(game: State, unit: Unit, node: int, actives: list[Active]) -> int:
    use = game.matchup.inner_uses.get(node)
    if use is not None:
        unit.gained = [*unit.gained, use]
        return 0
    layers = 0
    for part in game.matchup.inner_parts[node]:
        gained = Active(part, unit.piece.scope)
        gained.gained = True
        actives.append(gained)
        layers |= 1 << part.layer
    return layers


def expire(game: State, until: Literal["battle", "turn"]) -> None:
    """Ends the lasting effects and "next time" triggers that were for this battle or turn."""
    if len(game.lasting) > 0:
        game.lasting = [a for a in game.lasting if not _ends(game, a.until, a.since, a.scope.player, until)]
        game.dirty = True
    if len(game.laters) > 0:
        game.laters = [c for c in game.laters if not _ends(game, c.until, c.since, c.scope.player, until)]


def _ends(game: State, until: t.Until | None, since: int, player: int, now: str) -> bool:
    if until == "battle":
        return True
    if until == "turn":
        return now == "turn"
    if until == "opponent_turn":
        return now == "turn" and game.player != player and game.turn > since
    if until == "source" or until == "game" or until is None:
        return False
    assert_never(until)
