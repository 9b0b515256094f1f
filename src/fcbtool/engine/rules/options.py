"""Listing the cards and abilities that a fighter may declare."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.engine.codes import (
    AFTER_HIT,
    AREA_BITS,
    AS_COUNTER,
    AS_NAMED_COUNTER,
    AT_NAMED_TIME,
    BEFORE_HIT,
    CALM,
    HAND,
    LEFT,
    NOWHERE,
    OWN_PHASES,
    RIGHT,
    USES_A_TURN,
    USING,
)
from fcbtool.engine.model.pieces import Option, Piece, Reaction, Scope, has, is_first, options_for, without
from fcbtool.engine.model.state import Fighter, State, Unit
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.resolve.costs import allowed, can_afford, can_call_to, worth_asking
from fcbtool.engine.resolve.query import amount, count, select
from fcbtool.engine.rules.check import has_room
from fcbtool.engine.rules.continuous import has_text, refresh
from fcbtool.engine.rules.protection import forbidden, once_more


def may_counter(game: State, player: int) -> bool:
    if game.fighter(player).counters > 0:
        cap = game.rules.counter_cap
        if cap == "turn" or (cap == "battle" and game.battle is not None):
            return False
    return len(game.fighter_rules) == 0 or not forbidden(game, player, "counter")


def counter_times(game: State, player: int) -> int:
    """Which [Counter]s the fighter may use now, as bits of `Use.when`."""
    if not may_counter(game, player):
        return 0
    if game.rules.counter_in_any_phase or player == game.player or game.phase not in ("main", "final"):
        return AS_COUNTER
    return AS_NAMED_COUNTER


def opening_times(game: State, player: int) -> int:
    return counter_times(game, player) | AT_NAMED_TIME


def add_uses(game: State, player: int, when: int, options: list[Option]) -> None:
    """Every use with one of the bits of `when`. Of identical cards in hand, only the first is listed."""
    fighter = game.fighter(player)
    side = fighter.side
    if not side.when & when or game.resolutions >= USES_A_TURN:
        return
    situation = _situation(game, player)
    if when & OWN_PHASES or _quick_situations(fighter) & situation:
        hand, plain = fighter.hand, len(game.fighter_rules) == 0 and not game.matchup.has_rooms
        for piece in hand:
            printed = piece.printed
            if (
                printed.hand_when & when
                and (when & OWN_PHASES or printed.quick_situations & situation)
                and is_first(hand, piece)
            ):
                for index, own in enumerate(printed.hand_uses):
                    if not (own.when & when and own.situations & situation):
                        continue
                    if not (plain and own.only_costs):
                        _add(game, own, piece.scope, piece.hand_options[index], options)
                    elif own.gauge <= len(fighter.gauge) and (own.life == 0 or own.life < fighter.life):
                        _add_paid_for(game, fighter, own, piece, index, options)
    if side.field_when & when:
        for unit in fighter.field:
            if len(unit.piece.printed.field_uses) > 0 or len(unit.gained) > 0:
                _add_field_uses(game, unit, when, options)
    for option in side.remote_acts:
        use, source = option.use, option.piece
        assert use is not None and source is not None
        place = game.where[source.id]
        if use.when & when and place != HAND and place < LEFT and _in_reach(game, use, source):
            _add(game, use, source.scope, [option], options)
    if len(game.fighter_rules) > 0:
        for piece in castable_elsewhere(game, player):
            for use in piece.printed.plays:
                if use.when & when and use.kind == "cast" and not use.by_effect_only:
                    _add(game, use, piece.scope, options_for(piece, use), options)


def _situation(game: State, player: int) -> int:
    battle = game.battle
    situation = CALM if battle is None else BEFORE_HIT if battle.live else AFTER_HIT
    return situation if player == game.player else situation << 3


def _quick_situations(fighter: Fighter) -> int:
    if fighter.quick_situations < 0:
        fighter.quick_situations = 0
        for piece in fighter.hand:
            fighter.quick_situations |= piece.printed.quick_situations
    return fighter.quick_situations


def may_react(game: State, player: int) -> bool:
    """False if the fighter surely has no [Counter] now, as at most play timings."""
    fighter = game.fighter(player)
    side = fighter.side
    if side.field_when & ~OWN_PHASES or len(side.remote_acts) > 0 or len(game.fighter_rules) > 0:
        return True
    return _quick_situations(fighter) & _situation(game, player) != 0


def _add_paid_for(game: State, fighter: Fighter, use: Use, piece: Piece, index: int, options: list[Option]) -> None:
    """The short way of `_add`, for a card in hand that needs only its gauge and life."""
    if not fighter.usable[piece.printed.index]:
        return
    if game.rules.may_call_over_level and piece.printed.areas == AREA_BITS:
        options.extend(piece.hand_options[index])
        return
    for option in piece.hand_options[index]:
        if option.area == NOWHERE or (
            piece.printed.areas >> option.area & 1
            and (game.rules.may_call_over_level or _fits(game, fighter, use, piece.scope, option.area))
        ):
            options.append(option)


def _add_field_uses(game: State, unit: Unit, when: int, options: list[Option]) -> None:
    piece = unit.piece
    uses = piece.printed.field_uses
    for index in range(len(uses)):
        use = uses[index]
        if use.when & when and _works_on_field(use, unit):
            _add(game, use, piece.scope, piece.field_options[index], options)
    for use in unit.gained:
        if use.when & when:
            _add(game, use, piece.scope, options_for(piece, use), options)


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


def castable_elsewhere(game: State, player: int) -> list[Piece]:
    found: list[Piece] = []
    for in_force in game.fighter_rules:
        rule = in_force.part.modifier
        if isinstance(rule, t.MayCast) and in_force.scope.player == player:
            found += [p for p in select(game, rule.cards, in_force.scope) if p.owner == player and not has(found, p)]
    return found


def add_offers(
    game: State, player: int, offers: list[Reaction], options: list[Option], answering: bool = False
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
        fresh = options_for(piece, use)
        for option in fresh:
            option.reaction = reaction
        _add(game, use, reaction.scope, fresh, options)


def in_own_main(game: State, player: int) -> bool:
    """There a [Counter] that opens an exchange is an ordinary use."""
    return player == game.player and game.phase == "main"


def _same_offer(game: State, option: Option, reaction: Reaction) -> bool:
    other = option.reaction
    if other is None or other.use is not reaction.use or other.scope.event is not reaction.scope.event:
        return False
    return game.where[other.scope.source.id] == HAND


def _add(game: State, use: Use, scope: Scope, candidates: list[Option], options: list[Option]) -> None:
    if use.kind == "call" and scope.source.printed.is_impact_monster and not _may_call_impact(game, scope):
        return
    if game.impact_transformed and use.kind == "impact transform":
        return
    if not (allowed(game, use, scope) and can_afford(game, use, scope)):
        return
    needs = use.needs
    if needs is not None and count(game, needs.among, scope) == 0:
        return
    if use.kind == "act" and use.cost is None and not worth_asking(game, use.effect, scope):
        return
    if (use.counter or use.once_a_game) and len(game.fighter_rules) > 0 and forbidden(game, scope.player, "counter"):
        return
    if use.kind != "call":
        options.append(candidates[0])
        return
    fighter = game.fighter(scope.player)
    for option in candidates:
        if not can_call_to(game, use, scope, option.area):
            continue
        if game.rules.may_call_over_level or _fits(game, fighter, use, scope, option.area):
            options.append(option)


def _may_call_impact(game: State, scope: Scope) -> bool:
    """From hand, that is also casting an impact."""
    player = scope.player
    return game.impact_calls <= once_more(game, player, None) and not forbidden(game, player, "cast", scope.source)


def _fits(game: State, fighter: Fighter, use: Use, scope: Scope, area: int) -> bool:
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


def _excess_with(game: State, fighter: Fighter, piece: Piece, area: int, on_top: bool) -> int:
    """How far over the level limit the field would be. The card is put there for a moment, since levels can change."""
    field, hand, origin, crowded = fighter.field, fighter.hand.copy(), game.where[piece.id], game.crowded
    newcomer = Unit(piece, area)
    there = [unit for unit in field if unit.area == area and not unit.oppressing]
    replaced = there[0] if there and (on_top or not has_room(game, [*there, newcomer])) else None
    fighter.field = [unit for unit in field if unit is not replaced] + [newcomer]
    fighter.hand[:] = without(hand, piece)
    game.where[piece.id] = area
    if replaced is not None:
        game.where[replaced.piece.id] = USING
    game.dirty = True
    refresh(game)
    excess = fighter.total_level() - fighter.level_limit
    fighter.field, fighter.hand[:], game.where[piece.id] = field, hand, origin
    if replaced is not None:
        game.where[replaced.piece.id] = area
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
