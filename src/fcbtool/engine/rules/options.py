"""Listing the cards and abilities that a fighter may declare."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.engine.codes import (
    AFTER_HIT,
    AS_COUNTER,
    AS_NAMED_COUNTER,
    AT_NAMED_TIME,
    BEFORE_HIT,
    CALM,
    DISCOUNT,
    FINAL_PHASE,
    HAND,
    LEFT,
    MAIN_PHASE,
    NO_COUNTER,
    NOWHERE,
    OF_PLAYING,
    OWN_PHASES,
    RIGHT,
    USES_A_TURN,
    USING,
)
from fcbtool.engine.model.pieces import Option, Piece, Reaction, Scope, has, is_new, options_for, without
from fcbtool.engine.model.state import Fighter, State, Unit
from fcbtool.engine.model.steps import RULES
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.costs import allowed, can_afford, can_call_to, worth_asking
from fcbtool.engine.resolve.query import amount, select
from fcbtool.engine.rules.check import has_room
from fcbtool.engine.rules.continuous import has_text, refresh
from fcbtool.engine.rules.protection import barred, forbidden, once_more

# A fighter's `quick_situations` has those of its hand, then of its field, then of its [Act]s that work elsewhere.
_ON_FIELD: Final = 6
_ELSEWHERE: Final = 12
_ANY_ELSEWHERE: Final = 1 << 18
_ANYWHERE: Final = 1 | 1 << _ON_FIELD | 1 << _ELSEWHERE


def may_counter(game: State, player: i64) -> bool:
    if game.fighter(player).counters > 0:
        cap = game.rules.counter_cap
        if cap == "turn" or (cap == "battle" and game.battle is not None):
            return False
    return not barred(game, player, NO_COUNTER, None, -1, RULES)


def counter_times(game: State, player: i64) -> i64:
    """Which [Counter]s the fighter may use now, as bits of `Use.when`."""
    if not may_counter(game, player):
        return 0
    if game.rules.counter_in_any_phase or player == game.player or game.phase_bit & (MAIN_PHASE | FINAL_PHASE) == 0:
        return AS_COUNTER
    return AS_NAMED_COUNTER


def opening_times(game: State, player: i64) -> i64:
    return counter_times(game, player) | AT_NAMED_TIME


def add_uses(game: State, player: i64, when: i64, options: list[Option]) -> None:
    """Every use with one of the bits of `when`. Of identical cards in hand, only the first is listed."""
    if game.resolutions >= USES_A_TURN:
        return
    fighter, situation = game.fighter(player), _situation(game, player)
    quick, own_phase, granted = _quick_situations(game, fighter), when & OWN_PHASES != 0, when & fighter.granted != 0
    if own_phase or quick & situation != 0:
        _add_hand_uses(game, fighter, when, situation, options)
    if own_phase or granted or quick >> _ON_FIELD & situation != 0:
        for unit in fighter.field:
            if unit.piece.printed.field_when & when != 0 or len(unit.gained) > 0:
                _add_field_uses(game, fighter, unit, when, situation, options)
    if quick & _ANY_ELSEWHERE != 0 if own_phase else quick >> _ELSEWHERE & situation != 0:
        for option in fighter.side.remote_acts:
            use, source = option.use, option.piece
            assert use is not None and source is not None
            place = game.where[source.id]
            if when & use.when != 0 and place != HAND and place < LEFT and _in_reach(game, use, source):  # noqa: SIM102
                if _may_declare(game, fighter, use, source.scope):
                    options.append(option)
    if granted and len(game.fighter_rules) > 0:
        for piece in castable_elsewhere(game, player):
            for use in piece.printed.plays:
                if when & use.when != 0 and use.kind == "cast" and not use.by_effect_only:  # noqa: SIM102
                    if _may_declare(game, fighter, use, piece.scope):
                        options.extend(options_for(piece, use))


def _situation(game: State, player: i64) -> i64:
    battle = game.battle
    situation: i64 = CALM
    if battle is not None:
        situation = BEFORE_HIT if battle.live else BEFORE_HIT | AFTER_HIT if battle.striking else AFTER_HIT
    return situation if player == game.player else situation << 3


def _quick_situations(game: State, fighter: Fighter) -> i64:
    if fighter.quick_situations < 0:
        found: i64 = 0
        for piece in fighter.hand:
            found |= piece.printed.quick_situations
        for unit in fighter.field:
            found |= unit.piece.printed.field_situations << _ON_FIELD
        for option in fighter.side.remote_acts:
            use, source = option.use, option.piece
            if use is not None and source is not None and use.zones >> game.where[source.id] & 1:
                found |= _ANY_ELSEWHERE | (use.situations << _ELSEWHERE if use.when & ~OWN_PHASES else 0)
        fighter.quick_situations = found
    return fighter.quick_situations


def may_react(game: State, player: i64) -> bool:
    """False if the fighter surely has no [Counter] now, as at most play timings."""
    fighter = game.fighter(player)
    if fighter.granted & ~OWN_PHASES:
        return True
    return _quick_situations(game, fighter) & _situation(game, player) * _ANYWHERE != 0


def _add_hand_uses(game: State, fighter: Fighter, when: i64, situation: i64, options: list[Option]) -> None:
    matchup, hand = game.matchup, fighter.hand
    usual = not matchup.has_rooms or (game.rules.may_call_over_level and not matchup.has_oppression)
    plain, own_phase = usual and fighter.ruled & OF_PLAYING == 0, when & OWN_PHASES != 0
    seen: i64 = 0
    for piece in hand:
        printed = piece.printed
        if printed.hand_when & when == 0 or not (own_phase or printed.quick_situations & situation != 0):
            continue
        if not is_new(hand, piece, seen):
            continue
        seen |= printed.twin_bit
        for index, use in enumerate(printed.hand_uses):
            if when & use.when == 0 or situation & use.situations == 0:
                continue
            if not (plain and use.only_costs):
                if _may_declare(game, fighter, use, piece.scope):
                    _add(game, fighter, use, piece.scope, piece.hand_options[index], options)
            elif use.gauge <= len(fighter.gauge) and (use.life == 0 or use.life < fighter.life) and game.can_use(piece):
                _add_paid_for(game, fighter, use, piece, piece.hand_options[index], options)


def _add_paid_for(
    game: State, fighter: Fighter, use: Use, piece: Piece, candidates: list[Option], options: list[Option]
) -> None:
    """The short way of `_add`, for a card in hand that needs only its gauge and life."""
    for option in candidates:
        if option.area == NOWHERE or (
            piece.printed.areas >> option.area & 1
            and (game.rules.may_call_over_level or _fits(game, fighter, use, piece.scope, option.area))
        ):
            options.append(option)


def _add_field_uses(
    game: State, fighter: Fighter, unit: Unit, when: i64, situation: i64, options: list[Option]
) -> None:
    piece = unit.piece
    for index, use in enumerate(piece.printed.field_uses):
        timely = when & use.when != 0 and situation & use.situations != 0
        if timely and _works_on_field(use, unit) and _may_declare(game, fighter, use, piece.scope):
            _add(game, fighter, use, piece.scope, piece.field_options[index], options)
    for use in unit.gained:
        if when & use.when != 0 and situation & use.situations != 0 and _may_declare(game, fighter, use, piece.scope):
            _add(game, fighter, use, piece.scope, options_for(piece, use), options)


def _works_on_field(use: Use, unit: Unit) -> bool:
    if unit.nullified or unit.lost & use.keyword or not use.zones >> unit.area & 1:
        return False
    return unit.is_monster or not use.plays_card


def _in_reach(game: State, use: Use, piece: Piece) -> bool:
    """The card is where this use works."""
    place = game.where[piece.id]
    if place >= LEFT:
        unit = game.unit(piece)
        return unit is not None and (_works_on_field(use, unit) or any(use is gained for gained in unit.gained))
    if use.zones >> place & 1:
        return has_text(game, piece)
    return use.kind == "cast" and len(game.fighter_rules) > 0 and has(castable_elsewhere(game, piece.owner), piece)


def castable_elsewhere(game: State, player: i64) -> list[Piece]:
    found: list[Piece] = []
    for in_force in game.fighter_rules:
        if isinstance(in_force.part.modifier, t.MayCast) and in_force.scope.player == player:
            named = in_force.part.others.select(game, in_force.scope)
            found += [piece for piece in named if piece.owner == player and not has(found, piece)]
    return found


def add_offers(
    game: State, player: i64, offers: list[Reaction], options: list[Option], answering: bool = False
) -> None:
    """The cards whose moment this is."""
    if game.resolutions >= USES_A_TURN:
        return
    for reaction in offers:
        use, piece = reaction.use, reaction.scope.source
        if piece.owner != player or not _in_reach(game, use, piece):
            continue
        if use.counter and not may_counter(game, player) and (answering or not in_own_main(game, player)):
            continue
        if game.where[piece.id] == HAND and any(_same_offer(game, option, reaction) for option in options):
            continue
        if _may_declare(game, game.fighter(player), use, reaction.scope):
            fresh = options_for(piece, use)
            for option in fresh:
                option.reaction = reaction
            _add(game, game.fighter(player), use, reaction.scope, fresh, options)


def in_own_main(game: State, player: i64) -> bool:
    """There a [Counter] that opens an exchange is an ordinary use."""
    return player == game.player and game.phase_bit == MAIN_PHASE


def _same_offer(game: State, option: Option, reaction: Reaction) -> bool:
    other = option.reaction
    if other is None or other.use is not reaction.use or other.scope.event is not reaction.scope.event:
        return False
    return game.where[other.scope.source.id] == HAND


def _may_declare(game: State, fighter: Fighter, use: Use, scope: Scope) -> bool:
    if use.gauge > len(fighter.gauge) and not fighter.ruled & DISCOUNT:
        return False
    if use.calls and scope.source.printed.is_impact_monster and not _may_call_impact(game, scope):
        return False
    if game.impact_transformed and use.kind == "impact transform":
        return False
    if not (allowed(game, use, scope) and can_afford(game, use, scope)):
        return False
    if use.targets is not None and use.targets.count(game, scope, 1) == 0:
        return False
    if use.prospect is not None and not worth_asking(game, use.prospect, scope):
        return False
    return not ((use.counter or use.once_a_game) and barred(game, scope.player, NO_COUNTER, None, -1, RULES))


def _add(
    game: State, fighter: Fighter, use: Use, scope: Scope, candidates: list[Option], options: list[Option]
) -> None:
    """Of a call's options, those to the areas that it can go to."""
    for option in candidates:
        if not use.calls or (
            can_call_to(game, use, scope, option.area)
            and (game.rules.may_call_over_level or _fits(game, fighter, use, scope, option.area))
        ):
            options.append(option)


def _may_call_impact(game: State, scope: Scope) -> bool:
    """From hand, that is also casting an impact."""
    player = scope.player
    return game.impact_calls <= once_more(game, player, None) and not forbidden(game, player, "cast", scope.source)


def _fits(game: State, fighter: Fighter, use: Use, scope: Scope, area: i64) -> bool:
    """Whether the call can leave total level within the limit, counting the monsters that it replaces or pays with."""
    replaced = fighter.at(area)
    if game.matchup.has_rooms:
        excess = _excess_with(game, fighter, scope.source, area, use.on_top_of is not None)
    else:
        freed = 0 if replaced is None else replaced.level
        excess = fighter.total_level() + scope.source.printed.level - freed - fighter.level_limit
    if excess <= 0 or use.plain_cost or use.cost is None:
        return excess <= 0
    gone = [] if replaced is None else [replaced.piece]
    for part in parts_of(use.cost):
        action = part.action if isinstance(part, t.Attempt) else part
        if isinstance(action, (t.Put, t.Destroy)):
            cards = action.cards
            for group in cards.parts if isinstance(cards, t.Joined) else (cards,):
                excess -= _levels_freed(game, group, scope, gone)
    return excess <= 0


def _excess_with(game: State, fighter: Fighter, piece: Piece, area: i64, on_top: bool) -> int:
    """How far over the level limit the field would be."""
    newcomer = Unit(piece, area)
    there = [unit for unit in fighter.field if unit.area == area and not unit.oppressing]
    replaced = there[0] if there and (on_top or not has_room(game, [*there, newcomer])) else None
    if game.resizing or piece.printed.text.changes_room or piece.printed.text.inherits:
        return _excess_on_trial(game, fighter, newcomer, replaced)
    return fighter.total_level() + newcomer.level - (0 if replaced is None else replaced.level) - fighter.level_limit


def _excess_on_trial(game: State, fighter: Fighter, newcomer: Unit, replaced: Unit | None) -> int:
    """The card is put there for a moment, since levels can change."""
    piece = newcomer.piece
    field, hand, origin, crowded = fighter.field, fighter.hand.copy(), game.where[piece.id], game.crowded
    fighter.field = [unit for unit in field if unit is not replaced] + [newcomer]
    fighter.hand[:] = without(hand, piece)
    game.relocate(piece, newcomer.area)
    if replaced is not None:
        game.relocate(replaced.piece, USING)
    refresh(game)
    excess = fighter.total_level() - fighter.level_limit
    fighter.field, fighter.hand[:] = field, hand
    game.relocate(piece, origin)
    if replaced is not None:
        game.relocate(replaced.piece, newcomer.area)
        if replaced.changed:
            game.dirty = game.modified = True
    refresh(game)
    game.crowded = crowded
    return excess


def _levels_freed(game: State, cards: t.Cards, scope: Scope, gone: list[Piece]) -> int:
    while isinstance(cards, t.Named):
        cards = cards.cards
    most = amount(game, cards.most, scope) if isinstance(cards, t.Pick) else t.ANY_NUMBER
    found = select(game, cards, scope)
    units = [u for u in game.fighter(scope.player).field if u.area <= RIGHT and has(found, u.piece)]
    units = sorted([unit for unit in units if not has(gone, unit.piece)], key=lambda unit: -unit.level)[:most]
    gone += [unit.piece for unit in units]
    return sum([unit.level for unit in units])
