"""What it is worth to do one thing to one card."""

from typing import Final

from mypy_extensions import i64

from fcbtool.cards import tree as t
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.engine import codes
from fcbtool.engine.codes import CENTER, DECK, DROP, GAUGE, HAND, ITEM, LEFT, NOWHERE, PLACES, RIGHT, SOUL, SOULGUARD
from fcbtool.engine.costs import can_undergo
from fcbtool.engine.pieces import Piece, has
from fcbtool.engine.query import altered, amount, select
from fcbtool.engine.state import Unit
from fcbtool.engine.steps import Frame, Leaving
from fcbtool.engine.zones import visible
from fcbtool.policies.board import EMPTY, Body, Camp
from fcbtool.policies.guesses import typical
from fcbtool.policies.mind import Mind
from fcbtool.policies.profiles import swings_of
from fcbtool.policies.trial import Trial
from fcbtool.policies.weights import WIN, ZERO

_IDLE_SOUL: Final = 15


def area_of(camp: Camp, piece: Piece) -> i64:
    area: i64
    for area in range(LEFT, ITEM + 1):
        if camp.at(area).piece is piece:
            return area
    return NOWHERE


def touch(trial: Trial, effect: t.Effect, piece: Piece, stays: bool, place: i64 = NOWHERE) -> i64:
    """What it is worth to do this to the card. `place` stands in for where a card not yet found is."""
    mind = trial.mind
    place = mind.game.where[piece.id] if place == NOWHERE else place
    if place == SOUL and not visible(mind.game, mind.player, piece):
        return trial.signed(piece.owner, -mind.weights.soul // 2)
    if isinstance(effect, t.Play):
        return _play(trial, effect, piece, place, stays)
    unit = mind.game.unit(piece) if place >= LEFT else None
    if unit is None:
        return _put(trial, effect, piece, place) if isinstance(effect, t.Put) else _elsewhere(trial, effect, piece)
    if unit.protections != 0 and not can_undergo(mind.game, effect, piece, trial.scope):
        return 0
    if isinstance(effect, (t.Destroy, t.Put)):
        return _remove(trial, effect, unit, stays)
    camp = mind.camp(piece.owner)
    area = area_of(camp, piece)
    if area == NOWHERE:
        return 0
    if isinstance(effect, t.MoveTo):
        return _move(trial, camp, area, effect, stays)
    if isinstance(effect, t.Redirect):
        points = trial.redirect(area) if camp is mind.board.defender else 0
        if not stays:
            trial.end()
        return points
    body = camp.at(area).copy()
    lasting: i64 = 0
    if isinstance(effect, t.Apply):
        if effect.until == "battle" and not mind.board.live:
            return 0
        lasting = _apply(trial, effect, unit, body)
    elif isinstance(effect, t.Rest):
        body.swings = body.swings if body.fighting else 0
    elif isinstance(effect, t.Stand):
        body.swings += 1 if unit.rested and body.swings == 0 and mind.may_attack(piece, body.marks) else 0
    elif isinstance(effect, t.AttackWith):
        body.swings = 0 if unit.rested else max(body.swings, 1)
    elif isinstance(effect, t.Later):
        if _is_doomed(mind, piece):
            return trial.signed(piece.owner, body.worth)
        if not (body.fighting and camp is mind.board.defender):
            return 0
        body.hits += 1
        lasting = mind.weights.soul if mind.board.power_of(15) >= body.defense and _is_beaten(mind, body) else 0
    else:
        return 0
    return trial.signed(piece.owner, lasting) + trial.swap(camp, area, body, stays)


def _is_beaten(mind: Mind, target: Body) -> bool:
    camp = mind.board.attacker
    power = sum([camp.at(area).power for area in range(LEFT, ITEM + 1) if camp.at(area).fighting])
    return mind.board.live and power >= target.defense


def _is_doomed(mind: Mind, piece: Piece) -> bool:
    """It is leaving, or is the target of the opposing use being answered."""
    for step in mind.game.stack:
        if isinstance(step, Leaving) and has(step.pieces, piece):
            return True
        if isinstance(step, Frame) and step.awaiting and step.use.target_slot >= 0 and step.scope.player != piece.owner:  # noqa: SIM102
            if has(step.scope.slot(step.use.target_slot).pieces, piece):
                return True
    return False


def _elsewhere(trial: Trial, effect: t.Effect, piece: Piece) -> i64:
    """Nullifying the Lifelink of a card that has just left is all that reaches beyond the field."""
    mind = trial.mind
    if isinstance(effect, t.Apply) and any(cue.scope.source is piece for cue in mind.game.triggers):
        return trial.signed(piece.owner, mind.camp(piece.owner).loss(mind.profile(piece).lifelink))
    return 0


def _apply(trial: Trial, effect: t.Apply, unit: Unit, body: Body) -> i64:
    """Changes the body, and returns what the sketch cannot show."""
    mind, modifier = trial.mind, effect.modifier
    assert isinstance(modifier, t.Affect)
    rest: i64 = 0
    brief = effect.until == "battle" or effect.until == "turn"
    for change in modifier.changes:
        shown = True
        if isinstance(change, t.Alter):
            by = (
                typical(change.amount)
                if mind.is_blind(change.amount)
                else amount(mind.game, change.amount, trial.scope)
            )
            by = max(min(by, t.INFINITE), -t.INFINITE)
            if change.stat == "power":
                body.power = max(altered(body.power, change.how, by), 0)
            elif change.stat == "atk":
                body.atk = max(altered(body.atk, change.how, by), 0)
            elif change.stat == "defense" and unit.has_defense:
                body.defense = max(altered(body.defense, change.how, by), 0)
        elif isinstance(change, t.Grant):
            more = swings_of(body.keywords | codes.KEYWORDS[change.keyword]) - swings_of(body.keywords)
            if (body.swings > 0 or body.fighting) and unit.piece.owner == mind.game.player:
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
            rest += body.worth if _is_doomed(mind, unit.piece) else 0
            if change.by in ("anything", "attacks") and unit.is_monster:
                body.defense = 8 * t.INFINITE
        else:
            shown = any(active.part.change is change and active.target is unit.piece for active in mind.game.lasting)
        if not (shown and brief):
            rest += mind.guesser.change(change) // (2 if brief else 1)
    return rest


def _remove(trial: Trial, effect: t.Effect, unit: Unit, stays: bool) -> i64:
    mind, piece = trial.mind, unit.piece
    camp = mind.camp(piece.owner)
    area = area_of(camp, piece)
    given_up = isinstance(effect, t.Put) or (trial.eager and not mind.game.rules.soulguard_still_destroyed)
    if camp.at(area).hits > 1 and not (given_up and piece.owner == trial.scope.player):
        body = camp.at(area).copy()
        body.hits -= 1
        return trial.signed(piece.owner, -mind.weights.soul) + trial.swap(camp, area, body, stays)
    if area == NOWHERE and unit.area <= ITEM:
        return 0  # an earlier part of the effect took it
    loss = mind.unit_worth(unit) if area == NOWHERE else camp.at(area).worth
    loss += camp.loss(camp.at(area).lifelink) + (camp.at(area).hits - 1) * mind.weights.soul if area != NOWHERE else 0
    gain = _arrival(trial, effect, piece) if isinstance(effect, t.Put) else mind.profile(piece).in_drop
    if isinstance(effect, t.Put) and effect.to == "hand" and piece.owner != mind.player:
        gain = max(mind.weights.draw // 2 + mind.profile(piece).on_entry - mind.profile(piece).gauge * 30, 0)
    if piece.owner == mind.player and area < ITEM and mind.game.phase == "main" and mind.game.player == mind.player:
        mind.survey()
        if mind.smallest <= unit.level and camp.level() + mind.smallest > LEVEL_LIMIT:
            return gain - min(loss, mind.weights.call + loss // 4)  # a monster in hand is waiting for the room
    points = trial.signed(piece.owner, gain - loss)
    return points if area == NOWHERE else points + trial.swap(camp, area, EMPTY, stays)


def _move(trial: Trial, camp: Camp, area: i64, effect: t.MoveTo, stays: bool) -> i64:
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
    camp.place(to, camp.at(area))
    camp.place(area, EMPTY)
    return trial.settle(before)


def _put(trial: Trial, effect: t.Put, piece: Piece, place: i64) -> i64:
    mind = trial.mind
    loss: i64 = 0
    if place == HAND:
        loss = mind.keep(piece) if piece.owner == mind.player else mind.profile(piece).keep
    elif place == GAUGE:
        loss = -place_worth(mind, "gauge", piece.owner, -1)
    elif place == SOUL:
        host = mind.game.host(piece)
        loss = mind.profile(piece).in_soul + (0 if host is None else _soul_of(mind, host.piece))
    elif place == DROP:
        loss = mind.profile(piece).in_drop + 1
    elif place == DECK and effect.to in ("drop", "bottom", "gauge"):
        loss = (mind.profile(piece).keep - mind.weights.draw) // 4
    return trial.signed(piece.owner, _arrival(trial, effect, piece) - loss)


def _arrival(trial: Trial, effect: t.Put, piece: Piece) -> i64:
    """What the card is worth to its owner where it is put."""
    mind, profile = trial.mind, trial.mind.profile(piece)
    if effect.to == "hand":
        return mind.keep(piece) + 20 if piece.owner == mind.player else profile.keep
    if effect.to == "soul":
        castable = effect.face_down and len(piece.kit.plays) > 0 and not piece.kit.is_monster
        return soul_worth(trial, effect.host) + profile.in_soul + (profile.keep // 2 if castable else 0)
    if effect.to == "top":
        return (profile.keep - mind.weights.draw) // 2
    return profile.in_drop if effect.to == "drop" else place_worth(mind, effect.to, piece.owner, 1)


def place_worth(mind: Mind, zone: str, player: int, number: i64) -> i64:
    """What so many more unknown cards in a zone are worth to their owner."""
    if zone == "gauge":
        return -mind.gauge_price(-number) if player == mind.player else number * mind.weights.gauge // 2
    return number * mind.weights.draw if zone == "hand" else 0


def soul_worth(trial: Trial, hosts: t.Cards | None) -> i64:
    """One more soul, for the best of these cards."""
    best: i64 = -WIN
    if hosts is not None and not trial.mind.is_blind(hosts):
        for piece in select(trial.mind.game, hosts, trial.scope):
            best = max(best, _soul_of(trial.mind, piece))
    return best if best > 0 else _IDLE_SOUL if isinstance(hosts, t.Recall) else -trial.mind.weights.soul


def _soul_of(mind: Mind, host: Piece) -> i64:
    unit = mind.game.unit(host)
    if (host.kit.keywords if unit is None else unit.keywords) & SOULGUARD and (unit is None or unit.is_monster):
        return mind.weights.soul + (20 if mind.profile(host).uses_souls else 0)
    return mind.weights.soul * 3 // 4 if mind.profile(host).uses_souls else _IDLE_SOUL


def host_worth(mind: Mind, host: Piece) -> i64:
    """Which card should get a soul."""
    points = _soul_of(mind, host) + mind.profile(host).body // 10
    return points if host.owner == mind.player else -points


def _play(trial: Trial, effect: t.Play, piece: Piece, place: i64, stays: bool) -> i64:
    mind, profile = trial.mind, trial.mind.profile(piece)
    if piece.owner != mind.player:
        return -profile.body
    if not any(use.kind == effect.how for use in piece.kit.free_plays):
        return 0
    if effect.pay and profile.gauge > len(mind.me.gauge) - trial.spent:
        return 0
    price = (mind.weights.call if place == HAND else 0) + (mind.gauge_price(profile.gauge) if effect.pay else 0)
    if effect.how == "cast":
        return profile.keep - price
    area: i64 = ITEM
    if effect.how == "call":
        best: i64 = -WIN
        for name in effect.areas:
            if not (effect.open_area and mind.camp(piece.owner).at(PLACES[name]).hits > 0):
                points = arrive(trial, piece, PLACES[name], False)
                if points > best:
                    best, area = points, PLACES[name]
        if best == -WIN:
            return 0
    if effect.on_top_of is not None:
        bases = [base for base in select(mind.game, effect.on_top_of, trial.scope) if base.owner == piece.owner]
        area = area_of(mind.camp(piece.owner), bases[0]) if bases else area
        price -= _soul_of(mind, piece)
    return arrive(trial, piece, area, stays) + profile.on_entry - price


def arrive(trial: Trial, piece: Piece, area: i64, stays: bool) -> i64:
    """One's own card entering there, less the cards that must make way."""
    mind = trial.mind
    camp = mind.camp(mind.player)
    body, old = mind.newcomer(piece, area), camp.at(area)
    points = body.worth + mind.seat_worth(body, area) - displaced(mind, old) - mind.seat_worth(old, area)
    if area == CENTER and old.hits == 0 and not camp.item.marks & codes.ATTACKS_WITH_CENTER:
        points -= min(camp.item.atk, 10) * mind.weights.item_swing // 2
    excess = camp.level() - old.level + body.level - LEVEL_LIMIT
    dropped: i64 = 0
    while excess > 0:
        cheapest: i64 = NOWHERE
        for other in range(LEFT, RIGHT + 1):
            free = other != area and camp.at(other).level > 0 and not dropped >> other & 1
            if free and (cheapest == NOWHERE or camp.at(other).worth < camp.at(cheapest).worth):
                cheapest = other
        if cheapest == NOWHERE:
            return -mind.weights.call
        victim = camp.at(cheapest)
        dropped |= 1 << cheapest
        excess -= victim.level
        points -= displaced(mind, victim) + mind.seat_worth(victim, cheapest)
    if dropped == 0:
        return points + trial.swap(camp, area, body, stays)
    before = trial.before()
    for other in range(LEFT, RIGHT + 1):
        camp.place(other, body if other == area else EMPTY if dropped >> other & 1 else camp.at(other))
    points += trial.settle(before)
    if not stays:
        trial.end()
    return points


def displaced(mind: Mind, body: Body) -> i64:
    """What it costs to drop one's own card."""
    if body.hits == 0:
        return 0
    fresh = body.piece is not None and mind.game.moved_at[body.piece.id] > mind.dawn and body.swings > 0
    return (
        (mind.weights.fresh if fresh else ZERO)
        + body.worth
        + (body.hits - 1) * mind.weights.soul
        + (mind.ours.loss(body.lifelink) if body.lifelink else ZERO)
    )
