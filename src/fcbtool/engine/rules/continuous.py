"""Working out every card's stats and keywords from static abilities and lasting effects."""

from typing import Literal, assert_never

from fcbtool.abilities import tree as t
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.engine.codes import (
    BUDDY,
    CHAOS_TERRITORY,
    FIELD_BITS,
    FIGHTING_FLAG,
    FLAG,
    LAYER_GAIN,
    LAYER_LAST,
    LEFT,
    SOUL,
)
from fcbtool.engine.model.pieces import Active, Piece, has
from fcbtool.engine.model.state import NO_ACTIVES, NO_TRAITS, NO_USES, Note, State, Unit
from fcbtool.engine.model.steps import Cause
from fcbtool.engine.prepare.modifiers import Continuous
from fcbtool.engine.resolve.query import altered, amount, contains, holds, is_who, select
from fcbtool.engine.rules.protection import protected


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


def has_text(game: State, piece: Piece) -> bool:
    """Off the field. A face-down card has none, nor a flag that is covered or reversed, nor an unusable card."""
    place, fighter = game.where[piece.id], game.fighter(piece.owner)
    if place == FLAG:
        return has(fighter.open_flags, piece)
    if place == SOUL:
        host = game.host(piece)
        return host is not None and not has(host.face_down, piece) and game.can_use(piece)
    return game.can_use(piece) and not (place == BUDDY and has(fighter.face_down, piece))


def _work_out(game: State) -> None:
    actives = game.lasting.copy()
    for fighter in game.fighters:
        if fighter.level_limit != LEVEL_LIMIT:
            fighter.level_limit, game.crowded = LEVEL_LIMIT, True
        fighter.stopped = False
        for unit in fighter.field:
            if game.modified:
                _reset(game, unit)
            for active in unit.piece.statics:
                if active.part.zones >> unit.area & 1:
                    actives.append(active)
    for active in game.matchup.remote_statics:
        source = active.scope.source
        if active.part.zones & ~FIELD_BITS & 1 << game.where[source.id] and has_text(game, source):
            actives.append(active)
    game.fighter_rules = game.off_field = NO_ACTIVES
    game.modified = len(actives) > 0
    if game.modified:
        _apply_layers(game, _looked_ahead(game, actives) if any(a.part.looks_ahead for a in actives) else actives)
        if len(game.fighter_rules) > 0:
            _rule_fighters(game)


def _looked_ahead(game: State, actives: list[Active]) -> list[Active]:
    """Those that look ahead are judged on the stats that all the others give, and are then aimed at their cards."""
    others = [active for active in actives if not active.part.looks_ahead]
    _apply_layers(game, others.copy())
    found: list[_Due] = []
    for active in actives:
        if active.part.looks_ahead:
            _apply(game, active, actives, found)
    for due in found:
        aimed = Active(due.active.part, due.active.scope)
        aimed.until, aimed.target, aimed.value, aimed.judged = due.active.until, due.unit.piece, due.value, True
        others.append(aimed)
    game.fighter_rules = game.off_field = NO_ACTIVES
    for fighter in game.fighters:
        for unit in fighter.field:
            _reset(game, unit)
    return others


def _apply_layers(game: State, actives: list[Active]) -> None:
    layers = 0
    for active in actives:
        layers |= 1 << active.part.layer
    for layer in range(LAYER_LAST + 1):
        if layers >> layer & 1:
            dependent = NO_ACTIVES
            index = 0
            while index < len(actives):  # a gained static ability joins the list
                active = actives[index]
                index += 1
                if active.part.layer != layer and not (active.gained and active.part.layer < layer == LAYER_GAIN):
                    continue
                if active.part.dependent:
                    dependent = [*dependent, active]
                else:
                    layers |= _apply(game, active, actives, None)
            if len(dependent) > 0:
                layers |= _apply_together(game, dependent, actives)
    for fighter in game.fighters:
        for unit in fighter.field:
            unit.level = max(unit.level, 0)
            unit.power = max(unit.power, 0)
            unit.atk = max(unit.atk, 0)
            unit.defense = max(unit.defense, 0)


class _Due:
    """A change that has been found to apply to a card."""

    def __init__(self, active: Active, unit: Unit, value: int) -> None:
        self.active = active
        self.unit = unit
        self.value = value


def _apply_together(game: State, dependent: list[Active], actives: list[Active]) -> int:
    """All read the same state before any applies, in rounds until no more do, so that their order never matters."""
    done: list[_Due] = []
    layers = 0
    while True:
        found: list[_Due] = []
        for active in dependent:
            _apply(game, active, actives, found)
        fresh = [due for due in found if not any(d.active is due.active and d.unit is due.unit for d in done)]
        if len(fresh) > 1:
            # Of static abilities that set one stat, the lowest holds. Lasting effects come first, as they were made.
            fresh.sort(key=lambda due: -due.value if due.active.until is None else -t.INFINITE - 1)
        for due in fresh:
            layers |= _change(game, due.unit, due.active, due.value, actives, None)
        if len(fresh) == 0 or (len(dependent) == 1 and dependent[0].part.on_itself):
            return layers
        done += fresh


def _rule_fighters(game: State) -> None:
    for player, fighter in enumerate(game.fighters):
        for in_force in game.fighter_rules:
            rule = in_force.part.modifier
            if isinstance(rule, t.LevelLimit) and is_who(rule.who, player, in_force.scope):
                strict = min(rule.limit, fighter.level_limit)
                fighter.level_limit = strict if strict < LEVEL_LIMIT else max(rule.limit, fighter.level_limit)
                game.crowded = True
            elif isinstance(rule, t.Forbid) and rule.action == "anything":
                fighter.stopped = fighter.stopped or is_who(rule.who, player, in_force.scope)
        if fighter.stopped:
            for unit in fighter.field:
                unit.keywords &= CHAOS_TERRITORY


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
    unit.wards = NO_ACTIVES
    unit.gained = NO_USES
    unit.also = NO_TRAITS


def _apply(game: State, active: Active, actives: list[Active], due: list[_Due] | None) -> int:
    """Returns the layers of any static abilities that it gave to a card. With `due`, it only lists what it would do."""
    part, scope = active.part, active.scope
    source = game.unit(scope.source)
    nullifiable = not (active.until or active.gained or part.unnullifiable)
    if (nullifiable and source is not None and source.nullified) or (active.asleep and active.since == game.turn):
        return 0
    if part.condition is not None and not active.judged and not holds(game, part.condition, scope):
        return 0
    if part.change is None:
        game.fighter_rules = [*game.fighter_rules, active]
        return 0
    target = active.target
    if target is not None:
        unit = game.unit(target)
        if unit is None and part.anywhere:
            game.off_field = [*game.off_field, active]
        return 0 if unit is None else _change(game, unit, active, active.value, actives, due)
    change = part.change
    value = amount(game, change.amount, scope) if isinstance(change, t.Alter) else 0
    if part.reaches_out or (part.anywhere and part.on_itself and source is None):
        _reach_off_field(game, active)
    if part.on_itself:
        return 0 if source is None else _change(game, source, active, value, actives, due)
    layers = 0
    for fighter in game.fighters:
        for other in fighter.field:
            if contains(game, part.cards, other.piece, scope):
                layers |= _change(game, other, active, value, actives, due)
    return layers


def _reach_off_field(game: State, active: Active) -> None:
    for piece in select(game, active.part.cards, active.scope):
        if game.where[piece.id] < LEFT:
            aimed = Active(active.part, active.scope)
            aimed.target = piece
            game.off_field = [*game.off_field, aimed]


def _change(game: State, unit: Unit, active: Active, value: int, actives: list[Active], due: list[_Due] | None) -> int:
    if due is not None:
        due.append(_Due(active, unit, value))
        return 0
    part = active.part
    change = part.change
    assert change is not None
    if len(unit.wards) > 0 and protected(game, unit, "affect", _cause(active)):
        return 0
    if isinstance(change, t.Alter):
        if (unit.protections == 0 and len(unit.wards) == 0) or not _resists(game, unit, active, change, value):
            _alter(game, unit, change, value)
    elif isinstance(change, t.Grant):
        unit.keywords |= part.bit & ~unit.lost
    elif isinstance(change, t.Mark):
        unit.marks |= part.bit
    elif isinstance(change, t.Protect):
        if change.source is None:
            unit.protections |= part.bit
        else:
            unit.wards = [*unit.wards, active]
    elif isinstance(change, t.AlsoIs):
        unit.also = [*unit.also, change.trait]
    elif isinstance(change, t.AlsoNamed):
        named = select(game, change.cards, active.scope)
        unit.also = unit.also + [t.Is("name", piece.printed.name, piece.printed.name_key) for piece in named]
    elif isinstance(change, t.Nullify):
        if unit.area != FIGHTING_FLAG and not protected(game, unit, "nullify", _cause(active)):
            unit.lost |= part.bit
            unit.keywords &= ~part.bit if part.bit else 0
            unit.nullified = unit.nullified or part.bit == 0
    elif isinstance(change, t.Gain):
        return _gain(game, unit, id(change), actives)
    elif isinstance(change, t.Inherit):
        return _inherit(game, unit, change, active, actives)
    else:
        assert_never(change)
    return 0


def _cause(active: Active) -> Cause:
    return Cause("effect", active.scope.player, active.scope.source.alone)


def _resists(game: State, unit: Unit, active: Active, change: t.Alter, value: int) -> bool:
    stat, cause = change.stat, _cause(active)
    if stat == "level":
        return False
    now = unit.power if stat == "power" else unit.atk if stat == "atk" else unit.defense
    after = altered(now, change.how, value)
    if after >= now:
        return after > now and protected(game, unit, "strengthen", cause)
    harm: t.Harm = "weaken_power" if stat == "power" else "weaken_atk" if stat == "atk" else "weaken_defense"
    return protected(game, unit, "weaken", cause) or protected(game, unit, harm, cause)


def _alter(game: State, unit: Unit, change: t.Alter, value: int) -> None:
    if change.stat == "power":
        unit.power = altered(unit.power, change.how, value)
    elif change.stat == "atk":
        unit.atk = altered(unit.atk, change.how, value)
    elif change.stat == "level":
        unit.level = altered(unit.level, change.how, value)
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
    return _gain_statics(unit, game.matchup.inner_parts[node], actives)


def _inherit(game: State, unit: Unit, change: t.Inherit, active: Active, actives: list[Active]) -> int:
    """An ability that was itself inherited inherits nothing, or two such cards would never end."""
    only = None if change.only is None else name_key(change.only)
    layers = 0
    for piece in select(game, change.cards, active.scope):
        for bundle in piece.printed.bundles if game.where[piece.id] != SOUL or has_text(game, piece) else []:
            if only == "d":
                for gain in bundle.shared:
                    layers |= _gain(game, unit, id(gain), actives)
            elif only is None or only in bundle.titles:
                unit.keywords |= bundle.keywords & ~unit.lost
                unit.gained = unit.gained + [use for use in bundle.uses if use.zones >> unit.area & 1]
                parts = [p for p in bundle.statics if p.zones >> unit.area & 1 and not isinstance(p.change, t.Inherit)]
                layers |= _gain_statics(unit, parts, actives)
    return layers


def _gain_statics(unit: Unit, parts: list[Continuous], actives: list[Active]) -> int:
    layers = 0
    for part in parts:
        gained = Active(part, unit.piece.scope)
        gained.gained = True
        actives.append(gained)
        layers |= 1 << part.layer
    return layers


def expire(game: State, until: Literal["battle", "phase", "turn"]) -> None:
    """Ends the lasting effects and "next time" triggers that were for this battle, phase or turn."""
    if len(game.lasting) > 0:
        game.lasting = [a for a in game.lasting if not _ends(game, a.until, a.since, a.scope.player, until)]
        game.dirty = True
    if len(game.laters) > 0:
        game.laters = [c for c in game.laters if not _ends(game, c.until, c.since, c.scope.player, until)]


def _ends(game: State, until: t.Until | None, since: int, player: int, now: str) -> bool:
    if until == "battle":
        return True
    if until == "phase":
        return now != "battle"
    if until == "turn":
        return now == "turn"
    if until == "next_turn" or until == "own_turn" or until == "opponent_turn":
        whose = until == "next_turn" or (game.player == player) == (until == "own_turn")
        return now == "turn" and game.turn > since and whose
    if until == "source" or until == "game" or until is None:
        return False
    assert_never(until)
