"""Attacks: who may make them, and the five steps of a battle."""

from itertools import combinations
from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import (
    CENTER,
    COUNTERATTACK,
    DROP,
    FIGHTER,
    ITEM,
    LEFT,
    MOST_LINKERS,
    PENETRATE,
    POSTS,
    RIGHT,
    SET,
    USES_A_TURN,
)
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Option, Piece, attack_option, has, usual_attacks
from fcbtool.engine.model.state import NO_REACTIONS, NO_UNITS, PERIODS, Battle, Fighter, Note, State, Unit
from fcbtool.engine.model.steps import COUNTER_TIMING, FIGHT, NOBODY, QUIET_TIMING, Cause, Happening, Leaving
from fcbtool.engine.rules.check import check, is_settled
from fcbtool.engine.rules.continuous import expire, refresh, tell
from fcbtool.engine.rules.events import fire
from fcbtool.engine.rules.life import deal
from fcbtool.engine.rules.protection import forbidden, protected
from fcbtool.engine.rules.zones import turn_card

_HIT: Final = 0
_DAMAGE: Final = 1
_PENETRATE: Final = 2
_COUNTERATTACK: Final = 3
_END: Final = 4
_STAND: Final = 5


def add_attacks(game: State, options: list[Option], only: Piece | None = None) -> None:
    """Every legal group of attackers with every target, or those of the one card that an effect sends."""
    if (game.turn == 1 and game.attacks > 0) or game.attacks >= USES_A_TURN or game.fighter(game.player).stopped:
        return
    player = game.player
    attacker, defender = game.fighter(player), game.fighter(1 - player)
    ready = sides = center = direct = past = linkers = 0
    for unit in attacker.field:
        if unit.rested or unit.area == SET or not _may_attack(game, unit, only):
            continue
        post, marks = _post(game, attacker, unit), unit.marks
        ready |= post
        sides |= 0 if marks & codes.CANNOT_ATTACK_SIDES else post
        center |= 0 if marks & codes.CANNOT_ATTACK_CENTER else post
        direct |= 0 if marks & codes.CANNOT_ATTACK_FIGHTER else post
        past |= post if marks & codes.ATTACKS_PAST_CENTER else 0
        linkers |= 0 if marks & codes.CANNOT_LINK else post
    if ready == 0:
        return
    if (game.turn == 1 and not game.rules.first_turn_link) or forbidden(game, player, "link_attack"):
        linkers = 0
    for area in range(LEFT, RIGHT + 1):
        for target in defender.field:
            if target.area == area and not target.marks & codes.CANNOT_BE_ATTACKED:
                links = 0 if target.marks & codes.CANNOT_BE_LINK_ATTACKED else linkers
                _add_groups(options, area, _post(game, defender, target), center if area == CENTER else sides, links)
    links = 0 if forbidden(game, player, "link_attack_fighter") else linkers
    _add_groups(options, FIGHTER, 0, direct if defender.at(CENTER) is None else direct & past, links)


def compelled(game: State) -> Piece | None:
    """A card that must attack, and can."""
    for unit in game.fighter(game.player).field:
        if unit.marks & codes.MUST_ATTACK:
            options: list[Option] = []
            add_attacks(game, options, unit.piece)
            if len(options) > 0:
                return unit.piece
    return None


def _post(game: State, fighter: Fighter, unit: Unit) -> i64:
    return fighter.post(unit) if game.matchup.has_rooms else 1 << (unit.area - LEFT)


def _may_attack(game: State, unit: Unit, only: Piece | None) -> bool:
    if unit.marks & codes.CANNOT_ATTACK:
        return False
    if unit.area == ITEM and not unit.marks & codes.ATTACKS_WITH_CENTER:  # noqa: SIM102
        if game.fighter(game.player).at(CENTER) is not None:
            return False
    if only is not None:
        return unit.piece is only
    return (
        game.phase != "final" or unit.piece.printed.is_impact_monster or unit.marks & codes.ATTACKS_IN_FINAL_PHASE != 0
    )


def _add_groups(options: list[Option], area: i64, target: int, able: i64, linkers: i64) -> None:
    if able < 16 and target < 8 and able & ~linkers == 0:
        options.extend(usual_attacks(able, area))
        return
    if able >> MOST_LINKERS != 0 and int(able).bit_count() > MOST_LINKERS:
        _add_small_groups(options, area, target, able, linkers)
        return
    group = able & -able
    while group != 0:
        if group & (group - 1) == 0 or group & ~linkers == 0:
            options.append(attack_option(group, area, target))
        group = (group - able) & able  # the next larger subset


def _add_small_groups(options: list[Option], area: i64, target: int, able: int, linkers: int) -> None:
    posts = [1 << bit for bit in range(able.bit_length()) if able >> bit & 1]
    links = [post for post in posts if post & linkers]
    groups = posts + [sum(group) for size in (2, 3) for group in combinations(links, size)]
    options += [attack_option(group, area, target) for group in groups + ([sum(links)] if len(links) > 3 else [])]


def declare_attack(game: State, option: Option) -> None:
    player = game.player
    attacker, defender = game.fighter(player), game.fighter(1 - player)
    attackers = NO_PIECES
    for area in range(LEFT, SET):
        for unit in attacker.field if option.attackers >> (area - LEFT) & 1 or game.matchup.has_rooms else NO_UNITS:
            if unit.area == area and _post(game, attacker, unit) & option.attackers:
                unit.rested = True
                attackers = unit.piece.alone if len(attackers) == 0 else attackers + unit.piece.alone
    target = defender.at(option.area) if option.target < 1 << POSTS else defender.units(option.target)[0]
    battle = Battle(player, attackers, NO_PIECES if target is None else target.piece.alone, option.area == FIGHTER)
    game.battle = battle
    game.touch(codes.BATTLE | codes.RESTING)
    refresh(game)
    if game.modified:
        _widen(game, battle)
    game.attacks += 1
    if game.rules.counter_cap == "battle":
        attacker.counters = defender.counters = 0
    game.stack.append(FIGHT)
    game.stack.append(COUNTER_TIMING)
    if game.observer is not None:
        note = Note("attack", player)
        note.sources, note.place = attackers, option.area
        tell(game, note)
    if game.hears_of(codes.ON_ATTACK, battle.attackers) or game.hears_of(codes.ON_ATTACKED, battle.targets):
        _announce_attack(game, battle)


def _widen(game: State, battle: Battle) -> None:
    """Judged once the battle has begun, since a card may attack all only "when it attacks alone"."""
    marks = 0
    for unit in game.fighter(battle.player).field:
        marks |= unit.marks if unit.marks != 0 and has(battle.attackers, unit.piece) else 0
    if marks & codes.ATTACKS_EVERYTHING or (marks & codes.ATTACKS_ALL_MONSTERS and not battle.at_fighter):
        battle.targets = [unit.piece for unit in game.fighter(1 - battle.player).field if unit.is_monster]
        battle.at_fighter = marks & codes.ATTACKS_EVERYTHING != 0
        game.touch(codes.BATTLE)


def _announce_attack(game: State, battle: Battle) -> None:
    """Cards that name an attack as their moment stay on offer until the hit."""
    cause, fighter = _cause(battle), 1 - battle.player if battle.at_fighter else NOBODY
    earlier = len(game.offers)
    if game.hears_of(codes.ON_ATTACK, battle.attackers):
        fire(game, Happening(codes.ON_ATTACK, fighter, battle.attackers, battle.targets, cause))
    if game.hears_of(codes.ON_ATTACKED, battle.targets):
        fire(game, Happening(codes.ON_ATTACKED, fighter, battle.targets, battle.attackers, cause))
    if len(game.offers) > earlier:
        battle.offers, game.offers = game.offers[earlier:], game.offers[:earlier]


def _cause(battle: Battle) -> Cause:
    return Cause("attack", battle.player, battle.attackers)


def _attacking(game: State, battle: Battle) -> list[Unit]:
    return [unit for unit in game.fighter(battle.player).field if has(battle.attackers, unit.piece)]


def run_battle(game: State) -> None:
    battle = game.battle
    assert battle is not None
    stage = battle.stage
    if stage == _HIT:
        _hit(game, battle)
    elif stage == _DAMAGE:
        _hit_fighter(game, battle)
    elif stage == _PENETRATE:
        if check(game):
            _penetrate(game, battle)
    elif stage == _COUNTERATTACK:
        if check(game):
            _counterattack(game, battle)
    elif stage == _END:
        battle.stage = _STAND
        if game.hears(codes.ON_BATTLE_END):
            cards = battle.attackers + battle.targets + battle.fallen
            if game.hears_of(codes.ON_BATTLE_END, cards):
                fire(game, Happening(codes.ON_BATTLE_END, battle.player, cards, NO_PIECES, _cause(battle)))
            if not is_settled(game):
                game.stack.append(QUIET_TIMING)
    else:
        _end(game, battle)


def _hit(game: State, battle: Battle) -> None:
    live = battle.live and not game.cut_short
    battle.hit, battle.offers = True, NO_REACTIONS
    game.touch(codes.STAGE)
    if not live:
        battle.stage = _END
        game.stack.append(COUNTER_TIMING)
        return
    battle.stage, battle.striking = _DAMAGE, True
    for unit in game.fighter(battle.player).field:
        if has(battle.attackers, unit.piece):
            battle.power += unit.power
            battle.atk += unit.atk
            if unit.keywords & PENETRATE:
                battle.piercing = battle.piercing + unit.piece.alone
    beaten, guard = NO_PIECES, game.fighter(1 - battle.player).guard() if battle.at_fighter else None
    for unit in game.fighter(1 - battle.player).field:
        if has(battle.targets, unit.piece) or (battle.at_fighter and ITEM <= unit.area < SET):
            waiting = battle.counterattackers
            battle.counterattackers = unit.piece.alone if len(waiting) == 0 else waiting + unit.piece.alone
            if unit.area >= ITEM:
                battle.atk = 0 if unit is guard and battle.power < unit.defense else battle.atk
            elif battle.power >= unit.defense:
                beaten = unit.piece.alone if len(beaten) == 0 else beaten + unit.piece.alone
            if unit.area == CENTER:
                battle.center = unit.piece
    if beaten:
        game.stack.append(Leaving(beaten, DROP, True, _cause(battle), NOBODY))


def _hit_fighter(game: State, battle: Battle) -> None:
    battle.stage = _PENETRATE
    if battle.at_fighter:
        deal(game, 1 - battle.player, battle.atk, _cause(battle))


def _penetrate(game: State, battle: Battle) -> None:
    battle.stage = _COUNTERATTACK
    if len(battle.piercing) > 0 and battle.center is not None and has(battle.destroyed, battle.center):
        units = [unit for unit in _attacking(game, battle) if has(battle.piercing, unit.piece)]
        if units:
            cause = Cause("effect", battle.player, [unit.piece for unit in units], ["penetrate"])
            deal(game, 1 - battle.player, sum([unit.atk for unit in units]), cause)


def _counterattack(game: State, battle: Battle) -> None:
    for index, piece in enumerate(battle.counterattackers):
        unit = game.unit(piece)
        if unit is not None and unit.keywords & COUNTERATTACK:
            options = [
                other.piece.pick_option
                for other in _attacking(game, battle)
                if other.area <= RIGHT and other.defense <= unit.power
            ]
            if options:
                battle.counterattacker, battle.counterattackers = piece, battle.counterattackers[index + 1 :]
                game.ask("counterattack", piece.owner, [*options, PASS]).scope = piece.scope
                return
    battle.stage, battle.striking = _END, False
    game.touch(codes.STAGE)
    game.stack.append(COUNTER_TIMING)


def resume_battle(game: State, option: Option) -> None:
    source = None if game.battle is None else game.battle.counterattacker
    if option.piece is not None and source is not None:
        cause = Cause("effect", source.owner, source.alone, ["counterattack"])
        game.stack.append(Leaving(option.piece.alone, DROP, True, cause, NOBODY))


def attacks_a_turn(keywords: i64) -> i64:
    if keywords & codes.MANY_ATTACKS:
        for attacks, keyword in codes.ATTACKS_A_TURN:
            if keywords & keyword:
                return attacks
    return 1


def _end(game: State, battle: Battle) -> None:
    for unit in game.fighter(battle.player).field:
        if unit.restands >= attacks_a_turn(unit.keywords) - 1 or not has(battle.attackers, unit.piece):
            continue
        cause = Cause("effect", battle.player, unit.piece.alone)
        if unit.rested and not (unit.marks & codes.CANNOT_STAND or protected(game, unit, "stand", cause)):
            unit.restands += 1
            turn_card(game, unit, False, cause)
    game.stack.pop()
    game.battle = None
    game.touch(codes.BATTLE)
    expire(game, "battle")
    forget_spent(game, "battle")
    refresh(game)
    if game.observer is not None:
        tell(game, Note("battle_end", battle.player))


def forget_spent(game: State, over: t.Period) -> None:
    """Limits start afresh: a battle's, a phase's too, or a turn's too."""
    if len(game.spent) > 0:
        period = PERIODS.index(over)
        if any(spent.period <= period for spent in game.spent):
            game.spent = [spent for spent in game.spent if spent.period > period]
