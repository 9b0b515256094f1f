"""What it is worth to do one thing to one card."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.cards.flags import names_card
from fcbtool.cards.value import lasting, typical
from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, DECK, DROP, GAUGE, HAND, ITEM, LEFT, NOWHERE, PLACES, RIGHT, SOUL, SOULGUARD
from fcbtool.engine.model.pieces import Piece, has
from fcbtool.engine.model.state import Unit
from fcbtool.engine.model.steps import Frame, Leaving
from fcbtool.engine.prepare.ways_to_use import plays_as
from fcbtool.engine.resolve.costs import can_undergo
from fcbtool.engine.resolve.query import altered, amount, select
from fcbtool.engine.rules.zones import visible
from fcbtool.policies.scripted.board import EMPTY, Body, Camp
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.profiles import swings_of
from fcbtool.policies.scripted.trial import Trial
from fcbtool.policies.scripted.weights import WIN, ZERO

_IDLE_SOUL: Final = 15


def area_of(camp: Camp, piece: Piece) -> i64:
    area: i64
    for area in range(LEFT, ITEM + 1):
        if camp.at(area).piece is piece:
            return area
    return NOWHERE


def touch(trial: Trial, effect: t.Effect, piece: Piece, stays: bool, place: i64 = NOWHERE) -> i64:
    """What it is worth to do this to the card. `place` stands in for where a card not yet found is."""
    pilot = trial.pilot
    if place == NOWHERE:
        place = pilot.game.where[piece.id]
    if place == SOUL and not visible(pilot.game, pilot.player, piece):
        return trial.signed(piece.owner, -pilot.weights.soul // 2)
    if isinstance(effect, t.Play):
        return _play(trial, effect, piece, place, stays)
    if isinstance(effect, t.Flip) and effect.how == "reverse":
        return trial.guess(effect, piece, place) + trial.signed(piece.owner, _back_worth(pilot, piece))
    if not isinstance(
        effect, (t.Put, t.Destroy, t.Apply, t.Rest, t.Stand, t.MoveTo, t.Redirect, t.AttackWith, t.Later)
    ):
        # Choosing and looking change nothing, and `arrive` counts the card that another is put on top of.
        return ZERO if isinstance(effect, (t.Choose, t.Look, t.OnTopOf)) else trial.guess(effect, piece, place)
    unit = pilot.game.unit(piece) if place >= LEFT else None
    if unit is None:
        return _put(trial, effect, piece, place) if isinstance(effect, t.Put) else _elsewhere(trial, effect, piece)
    if unit.protections != 0 and not can_undergo(pilot.game, effect, piece, trial.scope):
        return 0
    if isinstance(effect, (t.Destroy, t.Put)):
        return _remove(trial, effect, unit, stays)
    camp = pilot.camp(piece.owner)
    area = area_of(camp, piece)
    if area == NOWHERE:
        return 0
    if isinstance(effect, t.MoveTo):
        return _move(trial, camp, area, effect, stays)
    if isinstance(effect, t.Redirect):
        points = trial.redirect(area) if camp is pilot.board.defender else ZERO
        if not stays:
            trial.end()
        return points
    body = camp.at(area).copy()
    unshown: i64 = 0
    if isinstance(effect, t.Apply):
        if effect.until == "battle" and not pilot.board.live:
            return 0
        unshown = _apply(trial, effect, unit, body)
    elif isinstance(effect, t.Rest):
        body.swings = body.swings if body.fighting else ZERO
    elif isinstance(effect, t.Stand):
        body.swings += 1 if unit.rested and body.swings == 0 and pilot.may_attack(piece, body.marks) else 0
    elif isinstance(effect, t.AttackWith):
        body.swings = ZERO if unit.rested else max(body.swings, 1)
    else:
        if _is_doomed(pilot, piece):
            return trial.signed(piece.owner, body.worth)
        if not (body.fighting and camp is pilot.board.defender):
            return 0
        body.hits += 1
        unshown = pilot.weights.soul if pilot.board.power_of(15) >= body.defense and _is_beaten(pilot, body) else ZERO
    return trial.signed(piece.owner, unshown) + trial.swap(camp, area, body, stays)


def _back_worth(pilot: Pilot, flag: Piece) -> i64:
    """A flag that fights is never lost, so it is worth several monsters like it."""
    for back in pilot.game.fighter(flag.owner).covered:
        if back.printed.fights and names_card(back.printed.card, "back_of", flag.printed.card):
            return 3 * pilot.profile(back).body
    return -3 * pilot.profile(flag).body if flag.printed.fights else ZERO


def _is_beaten(pilot: Pilot, target: Body) -> bool:
    camp = pilot.board.attacker
    power = sum([camp.at(area).power for area in range(LEFT, ITEM + 1) if camp.at(area).fighting])
    return pilot.board.live and power >= target.defense


def _is_doomed(pilot: Pilot, piece: Piece) -> bool:
    """It is leaving, or is the target of the opposing use being answered."""
    for step in pilot.game.stack:
        if isinstance(step, Leaving) and has(step.pieces, piece):
            return True
        if isinstance(step, Frame) and step.awaiting and step.use.target_slot >= 0 and step.scope.player != piece.owner:  # noqa: SIM102
            if has(step.scope.slot(step.use.target_slot).pieces, piece):
                return True
    return False


def _elsewhere(trial: Trial, effect: t.Effect, piece: Piece) -> i64:
    """Nullifying the Lifelink of a card that has just left is all that reaches beyond the field."""
    pilot = trial.pilot
    if isinstance(effect, t.Apply) and any(reaction.scope.source is piece for reaction in pilot.game.triggers):
        return trial.signed(piece.owner, pilot.camp(piece.owner).loss(pilot.profile(piece).lifelink))
    return 0


def _apply(trial: Trial, effect: t.Apply, unit: Unit, body: Body) -> i64:
    """Changes the body, and returns what the sketch cannot show."""
    pilot, modifier = trial.pilot, effect.modifier
    assert isinstance(modifier, t.Affect)
    rest: i64 = 0
    brief = lasting(effect.until) <= lasting("turn")
    for change in modifier.changes:
        shown = True
        if isinstance(change, t.Alter):
            by = (
                typical(change.amount)
                if pilot.is_blind(change.amount)
                else amount(pilot.game, change.amount, trial.scope)
            )
            by = max(min(by, t.INFINITE), -t.INFINITE)
            if change.stat == "power":
                body.power = max(altered(body.power, change.how, by), 0)
            elif change.stat == "atk":
                body.atk = max(altered(body.atk, change.how, by), 0)
            elif change.stat != "defense":
                shown = _is_applied(pilot, change, unit)
            elif unit.has_defense:
                body.defense = max(altered(body.defense, change.how, by), 0)
        elif isinstance(change, t.Grant):
            more = swings_of(body.keywords | codes.KEYWORDS[change.keyword]) - swings_of(body.keywords)
            if (body.swings > 0 or body.fighting) and unit.piece.owner == pilot.game.player:
                body.swings = min(body.swings + more, 7)
            body.keywords |= codes.KEYWORDS[change.keyword]
        elif isinstance(change, t.Mark):
            body.marks |= codes.MARKS[change.mark]
            body.swings = 0 if change.mark == "cannot_attack" else body.swings
            shown = (
                change.mark.startswith(("cannot_attack", "attacks_past", "attacks_with")) or body.marks == unit.marks
            )
        elif isinstance(change, t.Nullify):
            body.keywords &= 0 if change.keyword is None else ~codes.KEYWORDS[change.keyword]
            body.hits = body.hits if body.keywords & SOULGUARD else 1
        elif isinstance(change, t.Protect) and change.against in ("destroy", "leave") and unit.protections == 0:
            rest += body.worth if _is_doomed(pilot, unit.piece) else ZERO
            if change.by in ("anything", "attacks") and unit.is_monster:
                body.defense = 8 * t.INFINITE
        else:
            shown = _is_applied(pilot, change, unit)
        if not (shown and brief):
            rest += pilot.guess(change, unit.piece.owner, 0) // (2 if brief else 1)
    return rest


def _is_applied(pilot: Pilot, change: t.Change, unit: Unit) -> bool:
    return any(active.part.change is change and active.target is unit.piece for active in pilot.game.lasting)


def _remove(trial: Trial, effect: t.Effect, unit: Unit, stays: bool) -> i64:
    pilot, piece = trial.pilot, unit.piece
    camp = pilot.camp(piece.owner)
    area = area_of(camp, piece)
    given_up = isinstance(effect, t.Put) or (trial.eager and not pilot.game.rules.soulguard_still_destroyed)
    if camp.at(area).hits > 1 and not (given_up and piece.owner == trial.scope.player):
        body = camp.at(area).copy()
        body.hits -= 1
        return trial.signed(piece.owner, -pilot.weights.soul) + trial.swap(camp, area, body, stays)
    if area == NOWHERE and unit.area <= ITEM and not pilot.shared:
        return 0  # an earlier part of the effect took it
    loss = pilot.unit_worth(unit) if area == NOWHERE else camp.at(area).worth
    loss += (
        camp.loss(camp.at(area).lifelink) + (camp.at(area).hits - 1) * pilot.weights.soul if area != NOWHERE else ZERO
    )
    gain = _arrival(trial, effect, piece) if isinstance(effect, t.Put) else pilot.profile(piece).in_drop
    if isinstance(effect, t.Put) and effect.to == "hand" and piece.owner != pilot.player:
        gain = max(pilot.weights.draw // 2 + pilot.profile(piece).on_entry - pilot.profile(piece).gauge * 30, 0)
    if piece.owner == pilot.player and area < ITEM and pilot.game.phase == "main" and pilot.game.player == pilot.player:
        pilot.survey()
        if pilot.smallest <= unit.level and camp.level() + pilot.smallest > camp.limit:
            return gain - min(loss, pilot.weights.call + loss // 4)  # a monster in hand is waiting for the room
    points = trial.signed(piece.owner, gain - loss)
    return points if area == NOWHERE else points + trial.swap(camp, area, EMPTY, stays)


def _move(trial: Trial, camp: Camp, area: i64, effect: t.MoveTo, stays: bool) -> i64:
    if effect.oppress:
        return ZERO if trial.pilot.game.fighter(trial.scope.player).at(area) is None else trial.pilot.weights.draw
    for name in effect.areas:
        if camp.at(PLACES[name]).hits == 0:
            points = move_worth(trial, camp, area, PLACES[name])
            if not stays:
                trial.end()
            return points
    trial.failed = trial.failed or stays
    return 0


def move_worth(trial: Trial, camp: Camp, area: i64, to: i64) -> i64:
    before = trial.before()
    there = camp.at(to)
    camp.place(to, camp.at(area))
    camp.place(area, there)
    return trial.settle(before)


def _put(trial: Trial, effect: t.Put, piece: Piece, place: i64) -> i64:
    pilot = trial.pilot
    loss: i64 = 0
    if place == HAND:
        loss = pilot.keep(piece) if piece.owner == pilot.player else pilot.profile(piece).keep
    elif place == GAUGE:
        loss = -place_worth(pilot, "gauge", piece.owner, -1)
    elif place == SOUL:
        host = pilot.game.host(piece)
        loss = pilot.profile(piece).in_soul + (ZERO if host is None else _soul_of(pilot, host.piece))
    elif place == DROP:
        loss = pilot.profile(piece).in_drop + 1
    elif place == DECK and effect.to in ("drop", "bottom", "gauge"):
        loss = (pilot.profile(piece).keep - pilot.weights.draw) // 4
    return trial.signed(piece.owner, _arrival(trial, effect, piece) - loss)


def _arrival(trial: Trial, effect: t.Put, piece: Piece) -> i64:
    """What the card is worth to its owner where it is put."""
    pilot, profile = trial.pilot, trial.pilot.profile(piece)
    if effect.to == "hand":
        return pilot.keep(piece) + 20 if piece.owner == pilot.player else profile.keep
    if effect.to == "soul":
        castable = effect.face_down and len(piece.printed.plays) > 0 and not piece.printed.is_monster
        return soul_worth(trial, effect.host) + profile.in_soul + (profile.keep // 2 if castable else ZERO)
    if effect.to == "top":
        return (profile.keep - pilot.weights.draw) // 2
    return profile.in_drop if effect.to == "drop" else place_worth(pilot, effect.to, piece.owner, 1)


def place_worth(pilot: Pilot, zone: t.ZoneName | t.Destination, player: i64, number: i64) -> i64:
    """What so many more unknown cards in a zone are worth to their owner."""
    if zone == "gauge":
        return -pilot.gauge_price(-number) if player == pilot.player else number * pilot.weights.gauge // 2
    return number * pilot.tariffs[player].prices.lying(zone)


def soul_worth(trial: Trial, hosts: t.Cards | None) -> i64:
    """One more soul, for the best of these cards."""
    best: i64 = -WIN
    if hosts is not None and not trial.pilot.is_blind(hosts):
        for piece in select(trial.pilot.game, hosts, trial.scope):
            best = max(best, _soul_of(trial.pilot, piece))
    return best if best > 0 else _IDLE_SOUL if isinstance(hosts, t.Recall) else -trial.pilot.weights.soul


def _soul_of(pilot: Pilot, host: Piece) -> i64:
    unit = pilot.game.unit(host)
    if (host.printed.keywords if unit is None else unit.keywords) & SOULGUARD and (unit is None or unit.is_monster):
        return pilot.weights.soul + (20 if pilot.profile(host).uses_souls else 0)
    return pilot.weights.soul * 3 // 4 if pilot.profile(host).uses_souls else _IDLE_SOUL


def host_worth(pilot: Pilot, host: Piece) -> i64:
    """Which card should get a soul."""
    points = _soul_of(pilot, host) + pilot.profile(host).body // 10
    return points if host.owner == pilot.player else -points


def _play(trial: Trial, effect: t.Play, piece: Piece, place: i64, stays: bool) -> i64:
    pilot, profile = trial.pilot, trial.pilot.profile(piece)
    if piece.owner != pilot.player:
        return -profile.body
    if not pilot.game.can_use(piece):
        return -pilot.weights.call
    if not any(plays_as(use, effect.how) for use in piece.printed.free_plays):
        return 0
    if effect.pay and profile.gauge > len(pilot.me.gauge) - trial.spent:
        return 0
    price = (pilot.weights.call if place == HAND else ZERO) + (pilot.gauge_price(profile.gauge) if effect.pay else ZERO)
    if effect.how == "cast":
        return profile.keep - price
    area: i64 = ITEM
    if effect.how == "call":
        best: i64 = -WIN
        for name in effect.areas:
            if not (effect.open_area and pilot.camp(piece.owner).at(PLACES[name]).hits > 0):
                points = arrive(trial, piece, PLACES[name], False)
                if points > best:
                    best, area = points, PLACES[name]
        if best == -WIN:
            return 0
    if effect.on_top_of is not None:
        bases = [base for base in select(pilot.game, effect.on_top_of, trial.scope) if base.owner == piece.owner]
        area = area_of(pilot.camp(piece.owner), bases[0]) if bases else area
        price -= _soul_of(pilot, piece)
    return arrive(trial, piece, area, stays) + profile.on_entry - price


def arrive(trial: Trial, piece: Piece, area: i64, stays: bool) -> i64:
    """One's own card entering there, less the cards that must make way."""
    pilot = trial.pilot
    camp = pilot.camp(pilot.player)
    body, old = pilot.newcomer(piece, area), camp.at(area)
    if pilot.has_room(piece, area) and (area == ITEM or pilot.me.total_level() + body.level <= pilot.me.level_limit):
        return body.worth
    points = body.worth + pilot.seat_worth(body, area) - displaced(pilot, old) - pilot.seat_worth(old, area)
    if area == CENTER and old.hits == 0 and not camp.item.marks & codes.ATTACKS_WITH_CENTER:
        points -= min(camp.item.atk, 10) * pilot.weights.item_swing // 2
    excess = camp.level() - old.level + body.level - camp.limit
    dropped: i64 = 0
    while excess > 0:
        cheapest: i64 = NOWHERE
        for other in range(LEFT, RIGHT + 1):
            free = other != area and camp.at(other).level > 0 and not dropped >> other & 1
            if free and (cheapest == NOWHERE or camp.at(other).worth < camp.at(cheapest).worth):
                cheapest = other
        if cheapest == NOWHERE:
            return -pilot.weights.call
        victim = camp.at(cheapest)
        dropped |= 1 << cheapest
        excess -= victim.level
        points -= displaced(pilot, victim) + pilot.seat_worth(victim, cheapest)
    if dropped == 0:
        return points + trial.swap(camp, area, body, stays)
    before = trial.before()
    for other in range(LEFT, RIGHT + 1):
        camp.place(other, body if other == area else EMPTY if dropped >> other & 1 else camp.at(other))
    points += trial.settle(before)
    if not stays:
        trial.end()
    return points


def displaced(pilot: Pilot, body: Body) -> i64:
    """What it costs to drop one's own card."""
    if body.hits == 0:
        return 0
    fresh = body.piece is not None and pilot.game.moved_at[body.piece.id] > pilot.dawn and body.swings > 0
    return (
        (pilot.weights.fresh if fresh else ZERO)
        + body.worth
        + (body.hits - 1) * pilot.weights.soul
        + (pilot.ours.loss(body.lifelink) if body.lifelink else ZERO)
    )
