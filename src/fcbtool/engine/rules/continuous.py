"""Working out every card's stats and keywords from static abilities and lasting effects.

The result follows from what was read on the way, so it stands until one of those things changes: `game.watched`.
"""

from typing import Final, Literal, assert_never

from mypy_extensions import i64, mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.engine.codes import (
    ACTIONS,
    BUDDY,
    CHAOS_TERRITORY,
    FIELD_BITS,
    FIELDS,
    FIGHTING_FLAG,
    FLAG,
    LAYER_GAIN,
    LEFT,
    SOUL,
    TURN,
)
from fcbtool.engine.model.pieces import Active, Piece, has
from fcbtool.engine.model.state import NO_ACTIVES, NO_TRAITS, NO_USES, Note, State, Unit
from fcbtool.engine.model.steps import Cause
from fcbtool.engine.prepare.modifiers import Continuous
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.query.kinds import includes
from fcbtool.engine.query.stats import ATK, LEVEL, POWER, altered
from fcbtool.engine.rules.protection import protected

_STOPS_TIME: Final[int] = ACTIONS["anything"]


def refresh(game: State) -> None:
    if game.dirty:
        game.dirty = False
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
    if game.modified:
        _undo(game)
    actives = _actives(game)
    game.modified, game.resizing, game.read = len(actives) > 0, False, 0
    if game.modified:
        _apply_layers(game, _looked_ahead(game, actives) if any(a.part.looks_ahead for a in actives) else actives)
        if len(game.fighter_rules) > 0:
            _rule_fighters(game)
    game.watched = game.read


def _undo(game: State) -> None:
    game.fighter_rules = game.off_field = NO_ACTIVES
    for fighter in game.fighters:
        if fighter.level_limit != LEVEL_LIMIT:
            fighter.level_limit, game.crowded = LEVEL_LIMIT, True
        fighter.stopped, fighter.ruled, fighter.granted = False, 0, 0
        for unit in fighter.field:
            if unit.changed:
                _reset(game, unit)


def _actives(game: State) -> list[Active]:
    """A card that comes to or leaves a place where a static ability of its own works always makes the game dirty."""
    actives = game.lasting.copy()
    for fighter in game.fighters:
        for unit in fighter.field:
            for active in unit.piece.statics:
                if active.part.zones >> unit.area & 1:
                    actives.append(active)
    if game.remote_stale:
        game.remote_stale = False
        game.remote = [
            active
            for active in game.matchup.remote_statics
            if active.part.zones & ~FIELD_BITS & 1 << game.where[active.scope.source.id]
        ]
    for active in game.remote:
        if has_text(game, active.scope.source):
            actives.append(active)
    return actives


def _looked_ahead(game: State, actives: list[Active]) -> list[Active]:
    """Those that look ahead are judged on the stats that all the others give, and are then aimed at their cards."""
    others = [active for active in actives if not active.part.looks_ahead]
    game.resizing = any(active.part.resizes for active in actives)
    _apply_layers(game, others.copy())
    found: list[_Due] = []
    for active in actives:
        if active.part.looks_ahead and _is_awake(game, active) and _holds(game, active):
            _apply(game, active, actives, found)
    for due in found:
        aimed = Active(due.active.part, due.active.scope)
        aimed.until, aimed.target, aimed.value, aimed.judged = due.active.until, due.unit.piece, due.value, True
        others.append(aimed)
    _undo(game)
    return others


def _apply_layers(game: State, actives: list[Active]) -> None:
    layers: i64 = 0
    for active in actives:
        layers |= active.part.layer_bit
        game.resizing = game.resizing or active.part.resizes
    layer: i64 = 0
    while layers >> layer != 0:
        if layers >> layer & 1 != 0:
            layers |= _apply_layer(game, layer, actives)
        layer += 1
    for fighter in game.fighters:
        for unit in fighter.field:
            if unit.changed:
                unit.level = max(unit.level, 0)
                unit.power = max(unit.power, 0)
                unit.atk = max(unit.atk, 0)
                unit.defense = max(unit.defense, 0)


def _apply_layer(game: State, layer: i64, actives: list[Active]) -> i64:
    dependent, layers, held = NO_ACTIVES, 0, False
    asked: Active | None = None  # the changes of one ability share a condition
    for active in actives:  # a gained static ability joins the list
        part = active.part
        if part.layer != layer and not (active.gained and part.layer < layer == LAYER_GAIN):
            continue
        if part.dependent:
            dependent = [*dependent, active]
        elif _is_awake(game, active):
            if (
                asked is None
                or asked.part.test is not part.test
                or asked.scope is not active.scope
                or asked.judged
                or active.judged
            ):
                asked, held = active, _holds(game, active)
            if held:
                layers |= _apply(game, active, actives, None)
    return layers | _apply_together(game, dependent, actives) if len(dependent) > 0 else layers


@mypyc_attr(acyclic=True, free_list_len=1)
class _Due:
    """A change that has been found to apply to a card."""

    def __init__(self, active: Active, unit: Unit, value: int) -> None:
        self.active = active
        self.unit = unit
        self.value = value


def _apply_together(game: State, dependent: list[Active], actives: list[Active]) -> i64:
    """All read the same state before any applies, in rounds until no more do, so that their order never matters."""
    done: list[_Due] = []
    layers = 0
    while True:
        found: list[_Due] = []
        for active in dependent:
            if _is_awake(game, active) and _holds(game, active):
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
    for player in range(2):
        fighter = game.fighter(player)
        for in_force in game.fighter_rules:
            rule = in_force.part.modifier
            if not includes(in_force.part.whose, player, in_force.scope):
                continue
            fighter.ruled |= in_force.part.action
            if isinstance(rule, t.LevelLimit):
                strict = min(rule.limit, fighter.level_limit)
                fighter.level_limit = strict if strict < LEVEL_LIMIT else max(rule.limit, fighter.level_limit)
                game.crowded = True
            elif isinstance(rule, t.MayCast):
                fighter.granted = -1
        fighter.stopped = fighter.ruled & _STOPS_TIME != 0
        if fighter.stopped:
            game.read |= FIELDS
            for unit in fighter.field:
                unit.keywords, unit.changed = unit.keywords & CHAOS_TERRITORY, True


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
    unit.nullified = unit.changed = False
    unit.wards = NO_ACTIVES
    unit.gained = NO_USES
    unit.also = NO_TRAITS


def _is_awake(game: State, active: Active) -> bool:
    if active.until is not None:
        game.read |= TURN if active.asleep else 0
        return not (active.asleep and active.since == game.turn)
    if active.gained or active.part.unnullifiable:
        return True
    source = game.unit(active.scope.source)
    return source is None or not source.nullified


def _holds(game: State, active: Active) -> bool:
    test = active.part.test
    return test is None or active.judged or test.holds(game, active.scope)


def _apply(game: State, active: Active, actives: list[Active], due: list[_Due] | None) -> i64:
    """Returns the layers of any static abilities that it gave to a card. With `due`, it only lists what it would do."""
    part, scope = active.part, active.scope
    if part.change is None:
        if len(game.fighter_rules) == 0:
            game.fighter_rules = []
        game.fighter_rules.append(active)
        return 0
    target = active.target
    if target is not None:
        unit = game.locate(target)
        if unit is None and part.anywhere:
            game.off_field = [*game.off_field, active]
        return 0 if unit is None else _change(game, unit, active, active.value, actives, due)
    value, layers = part.amount.value(game, scope), 0
    if part.reaches_out or (part.anywhere and part.on_itself):
        _reach_off_field(game, active)
    if part.on_itself or part.on_host:
        for piece in part.reach.select(game, scope):
            unit = game.locate(piece)
            layers |= 0 if unit is None else _change(game, unit, active, value, actives, due)
        return layers
    game.read |= FIELDS
    for fighter in game.fighters:
        for other in fighter.field:
            if part.reach.covers(game, other.piece, other, scope):
                layers |= _change(game, other, active, value, actives, due)
    return layers


def _reach_off_field(game: State, active: Active) -> None:
    for piece in active.part.reach.select(game, active.scope):
        if game.place_of(piece) < LEFT:
            aimed = Active(active.part, active.scope)
            aimed.target = piece
            game.off_field = [*game.off_field, aimed]


def _change(game: State, unit: Unit, active: Active, value: int, actives: list[Active], due: list[_Due] | None) -> i64:
    if due is not None:
        due.append(_Due(active, unit, value))
        return 0
    part = active.part
    change = part.change
    assert change is not None
    unit.changed = True
    if len(unit.wards) > 0 and protected(game, unit, "affect", _cause(active)):
        return 0
    if isinstance(change, t.Alter):
        if (unit.protections == 0 and len(unit.wards) == 0) or not _resists(game, unit, active, change, value):
            _alter(game, unit, part.stat, change.how, value)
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
        named = part.others.select(game, active.scope)
        unit.also = unit.also + [t.Is("name", piece.printed.name, piece.printed.name_key) for piece in named]
    elif isinstance(change, t.Nullify):
        if unit.area != FIGHTING_FLAG and not protected(game, unit, "nullify", _cause(active)):
            unit.lost |= part.bit
            unit.keywords &= ~part.bit if part.bit else 0
            unit.nullified = unit.nullified or part.bit == 0
    elif isinstance(change, t.Gain):
        return _gain(game, unit, part, actives)
    elif isinstance(change, t.Inherit):
        return _inherit(game, unit, active, actives)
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


def _alter(game: State, unit: Unit, stat: i64, how: t.Alteration, value: int) -> None:
    if stat == POWER:
        unit.power = altered(unit.power, how, value)
    elif stat == ATK:
        unit.atk = altered(unit.atk, how, value)
    elif stat == LEVEL:
        unit.level = altered(unit.level, how, value)
        game.crowded = True
    elif unit.has_defense:  # a stat that a card lacks cannot be raised
        unit.defense = altered(unit.defense, how, value)


def _gain(game: State, unit: Unit, part: Continuous, actives: list[Active]) -> i64:
    if part.gained_use is not None:
        _gain_use(game, unit, part.gained_use)
    return _gain_statics(unit, part.gained_parts, actives)


def _gain_use(game: State, unit: Unit, use: Use) -> None:
    unit.gained = [*unit.gained, use]
    game.fighter(unit.piece.owner).granted |= use.when


def _inherit(game: State, unit: Unit, active: Active, actives: list[Active]) -> i64:
    """An ability that was itself inherited inherits nothing, or two such cards would never end."""
    only, layers = active.part.only, 0
    for piece in active.part.others.select(game, active.scope):
        for bundle in piece.printed.text.bundles if game.place_of(piece) != SOUL or has_text(game, piece) else []:
            if only == "d":
                for gain in bundle.shared:
                    layers |= _gain(game, unit, gain, actives)
            elif only is None or only in bundle.titles:
                unit.keywords |= bundle.keywords & ~unit.lost
                for use in bundle.uses:
                    if use.zones >> unit.area & 1:
                        _gain_use(game, unit, use)
                parts = [p for p in bundle.statics if p.zones >> unit.area & 1 and not isinstance(p.change, t.Inherit)]
                layers |= _gain_statics(unit, parts, actives)
    return layers


def _gain_statics(unit: Unit, parts: list[Continuous], actives: list[Active]) -> i64:
    layers = 0
    for part in parts:
        gained = Active(part, unit.piece.scope)
        gained.gained = True
        actives.append(gained)
        layers |= part.layer_bit
    return layers


def expire(game: State, until: Literal["battle", "phase", "turn"]) -> None:
    """Ends the lasting effects and "next time" triggers that were for this battle, phase or turn."""
    if any(_ends(game, a.until, a.since, a.scope.player, until) for a in game.lasting):
        keep_lasting(game, [a for a in game.lasting if not _ends(game, a.until, a.since, a.scope.player, until)])
    if len(game.laters) > 0:
        game.laters = [c for c in game.laters if not _ends(game, c.until, c.since, c.scope.player, until)]


def keep_lasting(game: State, kept: list[Active]) -> None:
    """The other lasting effects end."""
    if len(kept) < len(game.lasting):
        game.lasting, game.dirty = kept, True


def _ends(game: State, until: t.Until | None, since: i64, player: i64, now: str) -> bool:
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
